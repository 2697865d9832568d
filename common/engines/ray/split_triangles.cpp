// Triangle pre-splitting, after Karras and Aila (2013). Triangles are cut before the tree is built,
// along the spatial median planes that halve the scene again and again. So neighbouring triangles
// are cut in the same places, and near where the builder will separate them.
#include "common/engines/ray/split_triangles.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace rb {
namespace {

struct Plane {
    int axis = 0;
    float position = 0;
    float spacing = 0;  // between the planes of its level; 0 if there is no plane
};

// The most important spatial median plane through this box: the first that repeated halving of the
// scene produces.
Plane coarsest_plane(const Box& box, const Box& scene) {
    constexpr int levels = 20;
    Plane plane;
    float spacing = largest_magnitude(scene.size());
    for (int level = 0; level < levels && plane.spacing == 0; ++level) {
        spacing /= 2;
        const vec3 nearest = scene.low + spacing * round((box.center() - scene.low) / spacing);
        for (int axis = 0; axis < 3; ++axis) {
            const bool is_inside = box.low[axis] < nearest[axis] && nearest[axis] < box.high[axis];
            const bool is_longer = plane.spacing == 0 || box.size()[axis] > box.size()[plane.axis];
            if (is_inside && is_longer) plane = {axis, nearest[axis], spacing};
        }
    }
    return plane;
}

// The boxes of a triangle's parts below a plane and above it.
std::array<Box, 2> halves_of(const Triangle& triangle, const Plane& plane) {
    std::array<Box, 2> halves;
    for (const auto& [from, to] :
         {std::pair{triangle.a, triangle.b}, {triangle.b, triangle.c}, {triangle.c, triangle.a}}) {
        const double start = double{from[plane.axis]} - plane.position;
        const double end = double{to[plane.axis]} - plane.position;
        halves[start > 0 ? 1 : 0].add(from);
        if ((start > 0) == (end > 0)) continue;
        vec3 crossing = mix(glm::dvec3(from), glm::dvec3(to), start / (start - end));
        crossing[plane.axis] = plane.position;
        halves[0].add(crossing);
        halves[1].add(crossing);
    }
    return halves;
}

// The total surface area of the pieces' boxes, in the limit of infinitely many cuts.
float ideal_area_of(const Triangle& triangle) {
    const vec3 projected_areas = abs(cross(triangle.b - triangle.a, triangle.c - triangle.a));
    return projected_areas.x + projected_areas.y + projected_areas.z;
}

// A sliver is a long, thin, slanted triangle, whose box has many times its ideal area.
bool is_sliver(const Triangle& triangle) {
    constexpr float min_ratio = 16;
    return bounds_of(triangle).area() > min_ratio * ideal_area_of(triangle);
}

// A triangle's priority for cuts grows with the area that they could save, and with the importance
// of the plane that crosses it. A floor or a wall gets none. Left whole, it stays near the root,
// and nearly every ray would have to test it anyway.
float priority_of(const Triangle& triangle, const Box& scene) {
    constexpr float min_wall_fraction = 0.1F;
    const Box box = bounds_of(triangle);
    if (box.area() > min_wall_fraction * scene.area() && !is_sliver(triangle)) return 0;
    const float waste = std::max(box.area() - ideal_area_of(triangle), 0.0F);
    return std::cbrt(coarsest_plane(box, scene).spacing * waste);
}

struct Cutter {
    Box scene;
    std::vector<Piece> pieces;

    void add(const Triangle& triangle, int number, const Box& box, int cuts) {
        const Plane plane = cuts > 0 ? coarsest_plane(box, scene) : Plane{};
        if (plane.spacing == 0) {
            // The rounding error of a ray test depends on the whole triangle, however small the
            // piece is.
            const Box whole = bounds_of(triangle);
            const vec3 margin = whole.low - padded(whole).low;
            pieces.push_back({{box.low - margin, box.high + margin}, number});
            return;
        }
        const auto [below, above] = halves_of(triangle, plane);
        const Box first = overlap(below, box);
        const Box second = overlap(above, box);
        const float length = largest_magnitude(first.size());
        const float fraction = length / (length + largest_magnitude(second.size()));
        const auto first_cuts =
            static_cast<int>(std::lround(fraction * static_cast<float>(cuts - 1)));
        add(triangle, number, first, first_cuts);
        add(triangle, number, second, cuts - 1 - first_cuts);
    }
};

}  // namespace

int cuts_for(const Scene& scene) {
    constexpr std::ptrdiff_t cuts_per_sliver = 8;
    // The limit keeps the memory in proportion to the number of triangles.
    constexpr std::ptrdiff_t max_sliver_cuts = 10000;
    const auto slivers = std::ranges::count_if(scene.triangles, is_sliver);
    return static_cast<int>(std::ssize(scene.triangles) / 3 +
                            std::min(cuts_per_sliver * slivers, max_sliver_cuts));
}

std::vector<Piece> pieces_of(const Scene& scene, int max_cuts) {
    Cutter cutter;
    for (const Triangle& triangle : scene.triangles) {
        cutter.scene.add(bounds_of(triangle));
    }
    std::vector<float> priorities(scene.triangles.size());
#pragma omp parallel for
    for (std::size_t i = 0; i < priorities.size(); ++i) {
        priorities[i] = priority_of(scene.triangles[i], cutter.scene);
    }
    const double total_priority = std::accumulate(priorities.begin(), priorities.end(), 0.0);

    int number = 0;
    for (const Triangle& triangle : scene.triangles) {
        const auto& [a, b, c] = triangle;
        const int cuts = total_priority > 0
                             ? static_cast<int>(priorities[number] / total_priority * max_cuts)
                             : 0;
        const bool can_be_hit = a != b && b != c && c != a;
        if (can_be_hit) cutter.add(triangle, number, bounds_of(triangle), cuts);
        ++number;
    }
    for (const Sphere& sphere : scene.spheres) {
        cutter.pieces.push_back({padded(bounds_of(sphere)), number++});
    }
    return std::move(cutter.pieces);
}

}  // namespace rb
