// After Karras and Aila (2013). Cuts are made before the tree is, so they follow the planes that halve
// the scene again and again: neighbours are then cut alike, and near where the builder will part them.
#include "common/engines/ray/split_triangles.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace rb {
namespace {

struct Plane {
    int axis = 0;
    float position = 0;
    float spacing = 0;  // of the planes of its level; 0 if there is no plane
};

// The first plane that halving the scene puts through this box.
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

// The area that its pieces' boxes would come to, if they were ever smaller.
float least_area_of(const Triangle& triangle) {
    const vec3 shadows = abs(cross(triangle.b - triangle.a, triangle.c - triangle.a));
    return shadows.x + shadows.y + shadows.z;
}

// Its box has so many times that area, or more.
bool is_sliver(const Triangle& triangle) {
    constexpr float least_ratio = 16;
    return bounds_of(triangle).area() > least_ratio * least_area_of(triangle);
}

// How much a triangle deserves cuts: by the area that they could save, and by how early a plane parts it.
// A floor or a wall deserves none. Whole, it stays near the root, where nearly every ray would meet it anyway.
float need_of(const Triangle& triangle, const Box& scene) {
    constexpr float least_share_of_a_wall = 0.1F;
    const Box box = bounds_of(triangle);
    if (box.area() > least_share_of_a_wall * scene.area() && !is_sliver(triangle)) return 0;
    const float waste = std::max(box.area() - least_area_of(triangle), 0.0F);
    return std::cbrt(coarsest_plane(box, scene).spacing * waste);
}

struct Cutter {
    Box scene;
    std::vector<Piece> pieces;

    void add(const Triangle& triangle, int number, const Box& box, int cuts) {
        const Plane plane = cuts > 0 ? coarsest_plane(box, scene) : Plane{};
        if (plane.spacing == 0) {
            // Rounding in a ray's test goes with the whole triangle, however small the piece.
            const Box whole = bounds_of(triangle);
            const vec3 margin = whole.low - padded(whole).low;
            pieces.push_back({{box.low - margin, box.high + margin}, number});
            return;
        }
        const auto [below, above] = halves_of(triangle, plane);
        const Box first = overlap(below, box);
        const Box second = overlap(above, box);
        const float length = largest_magnitude(first.size());
        const float share = length / (length + largest_magnitude(second.size()));
        const auto first_cuts = static_cast<int>(std::lround(share * static_cast<float>(cuts - 1)));
        add(triangle, number, first, first_cuts);
        add(triangle, number, second, cuts - 1 - first_cuts);
    }
};

}  // namespace

int cuts_for(const Scene& scene) {
    constexpr std::ptrdiff_t cuts_for_a_sliver = 8;
    constexpr std::ptrdiff_t most_for_slivers =
        10000;  // so that memory grows with the triangles alone
    const auto slivers = std::ranges::count_if(scene.triangles, is_sliver);
    return static_cast<int>(std::ssize(scene.triangles) / 3 +
                            std::min(cuts_for_a_sliver * slivers, most_for_slivers));
}

std::vector<Piece> pieces_of(const Scene& scene, int most_cuts) {
    Cutter cutter;
    for (const Triangle& triangle : scene.triangles) {
        cutter.scene.add(bounds_of(triangle));
    }
    std::vector<float> needs(scene.triangles.size());
#pragma omp parallel for
    for (std::size_t i = 0; i < needs.size(); ++i) {
        needs[i] = need_of(scene.triangles[i], cutter.scene);
    }
    const double all_needs = std::accumulate(needs.begin(), needs.end(), 0.0);

    int number = 0;
    for (const Triangle& triangle : scene.triangles) {
        const auto& [a, b, c] = triangle;
        const int cuts =
            all_needs > 0 ? static_cast<int>(needs[number] / all_needs * most_cuts) : 0;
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
