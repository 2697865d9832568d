// The bounding box of a cluster, and the cluster of a pixel.
#pragma once

#include "common/engines/lights/cluster_grid.h"
#include "common/engines/raster/interpolation.h"

namespace rb {

// Reconstructs the point seen at a pixel's centre from its depth. The first function gives it in
// view space, and the second in world space.
__host__ __device__ inline vec3 view_position_at(const ViewSpace& view, int pixel, float depth) {
    return depth * vec3(ndc_of(pixel, view.size) * view.half_film, -1);
}

__host__ __device__ inline vec3 position_at(const ViewSpace& view, int pixel, float depth) {
    return view.world_from_view * vec4(view_position_at(view, pixel, depth), 1);
}

// A cluster's axis-aligned bounding box, in view space.
__host__ __device__ inline Box cluster_box(const ClusterGrid& grid, int cluster) {
    const ivec3 counts = grid.counts;
    const vec2 tile(cluster % counts.x, counts.y - 1 - cluster / counts.x % counts.y);
    const vec2 low = (2.0F * tile / vec2(counts) - 1.0F) * grid.view.half_film;
    const vec2 high = (2.0F * (tile + 1.0F) / vec2(counts) - 1.0F) * grid.view.half_film;

    const int slice = cluster / (counts.x * counts.y);
    const auto start_of = [&](int k) {
        return k == 0 ? 0
                      : grid.near * powf(grid.far / grid.near, static_cast<float>(k) / counts.z);
    };
    const float front = start_of(slice);
    const float back = start_of(slice + 1);
    return {vec3(min(low * front, low * back), -back),
            vec3(max(high * front, high * back), -front)};
}

// The index of the cluster that contains the point seen at this pixel and depth. The depth must be
// above 0.
__host__ __device__ inline int cluster_of(const ClusterGrid& grid, int pixel, float depth) {
    const auto [width, height] = grid.view.size;
    const int column = (2 * (pixel % width) + 1) * grid.counts.x / (2 * width);
    const int row = (2 * (pixel / width) + 1) * grid.counts.y / (2 * height);
    const float slices = logf(depth / grid.near) / logf(grid.far / grid.near) * grid.counts.z;
    const auto slice = static_cast<int>(fminf(fmaxf(slices, 0), grid.counts.z - 1.0F));
    return (slice * grid.counts.y + row) * grid.counts.x + column;
}

}  // namespace rb
