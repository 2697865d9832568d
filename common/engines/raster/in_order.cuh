// Draws as a hardware pipeline with an early depth test does: one triangle after another, shading
// each fragment that passes the test at that moment, even if a later one will hide it.
#pragma once

#include "common/device/warp.cuh"
#include "common/engines/raster/ordered_bins.h"

namespace rb {

// A mask with one bit for each column of the tile that the box overlaps, and above those, one bit
// for each row.
__device__ inline unsigned lines_of(const PixelBox& box, ivec2 tile_corner) {
    const ivec2 low = glm::max(box.low - tile_corner, 0);
    const ivec2 end = glm::min(box.end - tile_corner, OrderedBins::side);
    return ((1U << end.x) - (1U << low.x)) | ((1U << end.y) - (1U << low.y)) << OrderedBins::side;
}

// Advances to the next group of 32 triangles that has a candidate for this thread's pixel.
// `remaining` has one bit for each triangle of `group` that the pixel has yet to test.
__device__ inline void skip_empty_groups(const unsigned (*on_line)[2 * OrderedBins::side],
                                         int groups, int& group, unsigned& remaining) {
    while (remaining == 0 && group + 1 < groups) {
        ++group;
        remaining = on_line[group][threadIdx.x] & on_line[group][OrderedBins::side + threadIdx.y];
    }
}

struct NothingCutOut {
    __device__ Key operator()(int /*pixel*/) const { return 0; }
};

// Launch one block for each of bins.tiles(), with one thread for each pixel of a tile. All threads
// of the block must call this. A thread calls shade(pixel, key) for its own pixel, and each key is
// nearer than the one before. Fragments with keys below cut_below(pixel) are cut out.
template <class Shade, class CutBelow = NothingCutOut>
__device__ void draw_in_order(const OrderedBins& bins, Shade shade, CutBelow cut_below = {}) {
    constexpr int batch_size = OrderedBins::side * OrderedBins::side;
    __shared__ Coverage batch[batch_size];
    // Most triangles are small. For each group of 32 triangles, each column and each row of the
    // tile has a mask of the triangles that overlap it.
    __shared__ unsigned on_line[batch_size / warp_lanes][2 * OrderedBins::side];

    const int slot = threadIdx.y * OrderedBins::side + threadIdx.x;
    const int tile = blockIdx.y * gridDim.x + blockIdx.x;
    const ivec2 corner = OrderedBins::side * ivec2(blockIdx.x, blockIdx.y);
    const ivec2 pixel = corner + ivec2(threadIdx.x, threadIdx.y);
    const bool is_in_image = pixel.x < bins.size.width && pixel.y < bins.size.height;
    const int end = bins.starts[tile + 1];

    Key nearest = no_fragment;
    for (int first = bins.starts[tile]; first < end; first += batch_size) {
        const int count = min(batch_size, end - first);
        const int groups = divide_up(count, warp_lanes);
        unsigned lines = 0;
        if (slot < count) {
            const ScreenTriangle triangle = bins.triangles[bins.entries[first + slot]];
            batch[slot] = Coverage(triangle);
            lines = lines_of(pixel_box(triangle, bins.size), corner);
        }
        if (slot / warp_lanes < groups) on_line[slot / warp_lanes][lane_id()] = transposed(lines);
        __syncthreads();

        // Each lane searches ahead for its next fragment that passes the depth test, so that the
        // lanes of a warp shade together.
        int group = -1;
        unsigned remaining = 0;
        while (true) {
            Key key = no_fragment;
            while (is_in_image && key >= nearest) {
                skip_empty_groups(on_line, groups, group, remaining);
                if (remaining == 0) break;
                key = batch[group * warp_lanes + __ffs(remaining) - 1].key_at(pixel);
                remaining &= remaining - 1;
            }
            if (lanes_with(key < nearest) == 0) break;  // the vote also makes the lanes reconverge
            const int index = pixel.y * bins.size.width + pixel.x;
            if (key >= nearest || key < cut_below(index)) continue;
            nearest = key;
            shade(index, key);
        }
        __syncthreads();
    }
}

}  // namespace rb
