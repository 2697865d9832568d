// Task 5.2: The cluster grid (15 points, contract 1)
//
// The image is divided evenly into grid.counts.x columns from the left and grid.counts.y rows from
// the top. A tile need not be a whole number of pixels. Depth is divided exponentially into
// n = grid.counts.z slices, and slice k starts at
//
//     grid.near * (grid.far / grid.near)^(k / n)
//
// But slice 0 starts at the eye, at depth 0. Cluster (column, row, slice) has the number
// (slice * counts.y + row) * counts.x + column.
//
// bound_clusters: set boxes[cluster] to the smallest axis-aligned box around that cluster, in view
// space. There, y points up. At depth d, the image lies at z = -d, and its x and y run from
// -d * grid.view.half_film to d * grid.view.half_film.
//
// find_clusters: set clusters[pixel] to the cluster that contains the pixel's centre at the depth
// depths[pixel], or to -1 if that depth is 0. The image's size is grid.view.size. A depth of
// grid.far or more is in the last slice.
//
// Off limits: cluster_box, cluster_of.
//
//     ./renderbook run 5 --show slices
//     ./renderbook run 5 --show clusters
//     ./renderbook grade 5.2
#include "labs/05_forwardplus/contract.h"

namespace rb::forwardplus {

constexpr int block = 256;

__global__ void boxes_kernel(ClusterGrid grid, DeviceSpan<Box> boxes) {
    // SOLUTION: Find this cluster's tile at depth 1, and its two depths. A box has `low` and `high`.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= boxes.size()) return;
    const int column = i % grid.counts.x;
    const int row = i / grid.counts.x % grid.counts.y;
    const int slice = i / (grid.counts.x * grid.counts.y);

    const auto corner = [&](int across, int down) {
        const vec2 uv = vec2(across, down) / vec2(grid.counts);
        return vec2(2 * uv.x - 1, 1 - 2 * uv.y) * grid.view.half_film;
    };
    const auto start_of = [&](float k) {
        return grid.near * powf(grid.far / grid.near, k / grid.counts.z);
    };
    const vec2 low = corner(column, row + 1);
    const vec2 high = corner(column + 1, row);
    const float front = slice == 0 ? 0 : start_of(slice);
    const float back = start_of(slice + 1);
    boxes[i] = {vec3(min(low * front, low * back), -back),
                vec3(max(high * front, high * back), -front)};
    // END
}

void bound_clusters(ClusterGrid grid, DeviceSpan<Box> boxes) {
    // SOLUTION: Launch a thread for each cluster, and delete the next line.
    // STARTER: not_done_yet();
    boxes_kernel<<<divide_up(boxes.size(), block), block>>>(grid, boxes);
    // END
}

__global__ void find_kernel(ClusterGrid grid, DeviceSpan<const float> depths,
                            DeviceSpan<int> clusters) {
    // SOLUTION: Find the tile from the pixel, and the slice from the depth.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= depths.size()) return;
    const float depth = depths[i];
    if (depth == 0) {
        clusters[i] = -1;
        return;
    }

    const auto [width, height] = grid.view.size;
    const vec2 center = vec2(i % width, i / width) + 0.5F;
    const ivec2 tile(center * vec2(grid.counts) / vec2(width, height));
    const float slices = grid.counts.z * logf(depth / grid.near) / logf(grid.far / grid.near);
    const int slice = static_cast<int>(glm::clamp(slices, 0.0F, grid.counts.z - 1.0F));
    clusters[i] = (slice * grid.counts.y + tile.y) * grid.counts.x + tile.x;
    // END
}

void find_clusters(ClusterGrid grid, DeviceSpan<const float> depths, DeviceSpan<int> clusters) {
    // SOLUTION: Launch a thread for each pixel, and delete the next line.
    // STARTER: not_done_yet();
    find_kernel<<<divide_up(depths.size(), block), block>>>(grid, depths, clusters);
    // END
}

}  // namespace rb::forwardplus
