// The clusters, and their lists of lights.
#include <numeric>

#include "common/system/errors.h"
#include "reference_cpu/05_forwardplus/reference.h"

namespace rb::forwardplus::reference {
namespace {

bool reaches(vec4 sphere, const Box& box) {
    const vec3 gap = max(max(box.low - vec3(sphere), vec3(sphere) - box.high), 0.0F);
    return dot(gap, gap) <= sphere.w * sphere.w;
}

}  // namespace

void bound_clusters(const ClusterGrid& grid, std::span<Box> boxes) {
#pragma omp parallel for
    for (int i = 0; i < std::ssize(boxes); ++i) {
        boxes[i] = cluster_box(grid, i);
    }
}

void find_clusters(const ClusterGrid& grid, std::span<const float> depths,
                   std::span<int> clusters) {
#pragma omp parallel for
    for (int i = 0; i < std::ssize(depths); ++i) {
        clusters[i] = depths[i] == 0 ? -1 : cluster_of(grid, i, depths[i]);
    }
}

void count_lights(const mat4& view_from_world, std::span<const PointLight> lights,
                  std::span<const Box> boxes, std::span<vec4> spheres, std::span<int> counts) {
    std::ranges::transform(lights, spheres.begin(), [&](const PointLight& light) {
        return vec4(vec3(transformed(view_from_world, light.position)), light.range);
    });
#pragma omp parallel for
    for (int i = 0; i < std::ssize(boxes); ++i) {
        counts[i] = static_cast<int>(
            std::ranges::count_if(spheres, [&](vec4 sphere) { return reaches(sphere, boxes[i]); }));
    }
}

int entries_for(std::span<const int> counts) {
    constexpr std::int64_t most_entries = 1 << 29;  // 2 GB
    const std::int64_t total = std::accumulate(counts.begin(), counts.end(), std::int64_t{0});
    if (total <= most_entries) return static_cast<int>(total);
    throw InputError(
        "the clusters' lists would have {} entries, and there is room for {}; try fewer --clusters "
        "or a shorter --light-range",
        with_commas(total), with_commas(most_entries));
}

void fill_lists(std::span<const vec4> spheres, std::span<const Box> boxes,
                std::span<const int> counts, std::span<int> starts, std::span<int> entries) {
    starts[0] = 0;
    std::partial_sum(counts.begin(), counts.end(), starts.begin() + 1);
#pragma omp parallel for
    for (int cluster = 0; cluster < std::ssize(boxes); ++cluster) {
        int place = starts[cluster];
        for (int i = 0; i < std::ssize(spheres); ++i) {
            if (reaches(spheres[i], boxes[cluster])) entries[place++] = i;
        }
    }
}

}  // namespace rb::forwardplus::reference
