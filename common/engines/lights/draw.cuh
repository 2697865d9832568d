// Runs a fragment shader of your own inside a kernel of your own.
#pragma once

#include "common/engines/lights/drawing.h"
#include "common/engines/raster/in_order.cuh"

namespace rb {

// Launch a kernel that calls draw() as <<<tiles_for(drawing), tile_threads()>>>.
inline dim3 tiles_for(const Drawing& drawing) {
    const ImageSize tiles = drawing.bins.tiles();
    return {static_cast<unsigned>(tiles.width), static_cast<unsigned>(tiles.height)};
}

inline dim3 tile_threads() {
    return {OrderedBins::side, OrderedBins::side};
}

// Draws the triangles in the scene's order. Each thread has one pixel, and calls shade(pixel,
// point) for every fragment there that passes the depth test.
//
// This function contains barriers. Every thread of the block must call it, even one outside the
// image, and `shade` must not contain a barrier itself.
template <class Shade>
__device__ void draw(const Drawing& drawing, Shade shade) {
    int passed = 0;
    draw_in_order(
        drawing.bins,
        [&](int pixel, Key key) {
            shade(pixel, point_on(drawing, primitive_in(key), pixel));
            ++passed;
        },
        [&](int pixel) { return drawing.cut_below(pixel); });
    const auto [width, height] = drawing.bins.size;
    const int x = blockIdx.x * OrderedBins::side + threadIdx.x;
    const int y = blockIdx.y * OrderedBins::side + threadIdx.y;
    if (x < width && y < height) drawing.overdraw[y * width + x] = passed;
}

}  // namespace rb
