#include "common/scene/meshes/shells.h"

#include <algorithm>
#include <tuple>

#include "common/scene/meshes/position_hash.h"

namespace rb {
namespace {

using glm::dvec3;

struct HalfEdge {
    std::uint64_t place;  // the same in both directions
    int material;
    int slot;  // 3 * the triangle's place in the list, plus the edge's number
    bool is_reversed;
};

// What lies across one edge of a triangle.
struct Neighbour {
    static constexpr int rim = -1;
    static constexpr int junction =
        -2;  // the surface goes on, but not into one triangle of its own kind

    int triangle = rim;  // its place in the list
    bool disagrees = false;
};

std::array<vec3, 3> corners_of(const Triangle& triangle) {
    return {triangle.a, triangle.b, triangle.c};
}

std::vector<Neighbour> find_neighbours(const Scene& scene, std::span<const int> triangles) {
    std::vector<Neighbour> neighbours(3 * triangles.size());
    std::vector<HalfEdge> edges;
    edges.reserve(neighbours.size());
    for (int i = 0; i < std::ssize(triangles); ++i) {
        const auto [a, b, c] = scene.triangles[triangles[i]];
        if (a == b || b == c || c == a) continue;  // as at the pole of a sphere
        const std::array hashes{hash_of(a), hash_of(b), hash_of(c)};
        for (int edge = 0; edge < 3; ++edge) {
            const std::uint64_t from = hashes[edge];
            const std::uint64_t to = hashes[(edge + 1) % 3];
            edges.push_back(
                {from + to, scene.shading[triangles[i]].material, 3 * i + edge, from < to});
        }
    }
    const auto key = [](const HalfEdge& edge) { return std::tuple(edge.place, edge.material); };
    std::ranges::sort(edges, {}, key);

    const auto count = std::ssize(edges);
    const auto is_like = [&](std::ptrdiff_t i, std::ptrdiff_t other) {
        return other >= 0 && other < count && key(edges[other]) == key(edges[i]);
    };
    for (std::ptrdiff_t i = 0; i + 1 < count; ++i) {
        const HalfEdge& one = edges[i];
        const HalfEdge& next = edges[i + 1];
        if (one.place != next.place) continue;
        const bool is_pair = is_like(i, i + 1) && !is_like(i, i - 1) && !is_like(i, i + 2);
        for (const auto& [from, to] : {std::pair(one, next), std::pair(next, one)}) {
            if (is_pair) {
                neighbours[from.slot] = {to.slot / 3, from.is_reversed == to.is_reversed};
            } else if (neighbours[from.slot].triangle == Neighbour::rim) {
                neighbours[from.slot].triangle = Neighbour::junction;
            }
        }
    }
    return neighbours;
}

void flip_triangle(Scene& scene, int triangle) {
    const auto swap_corners = [&](auto& array) {
        if (triangle < std::ssize(array)) std::swap(array[triangle].b, array[triangle].c);
    };
    swap_corners(scene.triangles);
    swap_corners(scene.uvs);
    swap_corners(scene.second_uvs);
    swap_corners(scene.colors);
    swap_corners(scene.tangents);
    std::swap(scene.shading[triangle].normal_b, scene.shading[triangle].normal_c);
}

void measure(const Scene& scene, Shell& shell) {
    for (const int triangle : shell.triangles) {
        shell.bounds.add(padded(bounds_of(scene.triangles[triangle])));
    }
    const dvec3 center = shell.bounds.center();
    for (const int triangle : shell.triangles) {
        const auto [a, b, c] = scene.triangles[triangle];
        const dvec3 area = cross(dvec3(b) - dvec3(a), dvec3(c) - dvec3(a)) / 2.0;
        shell.area += length(area);
        shell.area_vector += area;
        shell.volume += dot(dvec3(a) - center, area) / 3;
    }
}

}  // namespace

// A breadth-first search across the edges.
std::vector<Shell> find_shells(Scene& scene, std::span<const int> triangles) {
    const std::vector<Neighbour> neighbours = find_neighbours(scene, triangles);
    std::vector<bool> is_found(triangles.size());
    std::vector<bool> disagrees(triangles.size());  // with the first triangle of its shell
    std::vector<Shell> shells;
    for (int first = 0; first < std::ssize(triangles); ++first) {
        if (is_found[first]) continue;
        is_found[first] = true;
        Shell& shell = shells.emplace_back();
        std::vector<int> queue{first};
        for (std::size_t next = 0; next < queue.size(); ++next) {
            const int at = queue[next];
            const std::array corners = corners_of(scene.triangles[triangles[at]]);
            for (int edge = 0; edge < 3; ++edge) {
                const Neighbour across = neighbours[3 * at + edge];
                if (across.triangle == Neighbour::rim) {
                    shell.rim_length += distance(corners[edge], corners[(edge + 1) % 3]);
                }
                if (across.triangle < 0 || is_found[across.triangle]) continue;
                is_found[across.triangle] = true;
                disagrees[across.triangle] = disagrees[at] != across.disagrees;
                queue.push_back(across.triangle);
            }
        }
        const auto disagreeing =
            std::ranges::count_if(queue, [&](int at) { return disagrees[at]; });
        const bool is_first_wrong = 2 * disagreeing > std::ssize(queue);
        for (const int at : queue) {
            if (disagrees[at] != is_first_wrong) flip_triangle(scene, triangles[at]);
            shell.triangles.push_back(triangles[at]);
        }
        measure(scene, shell);
    }
    return shells;
}

void flip(Scene& scene, Shell& shell) {
    for (const int triangle : shell.triangles) {
        flip_triangle(scene, triangle);
    }
    shell.volume = -shell.volume;
    shell.area_vector = -shell.area_vector;
}

}  // namespace rb
