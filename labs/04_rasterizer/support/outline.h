// Dots and lines, so that the first three tasks have something to show. They write only to pixels of
// the image, whatever a task has left in their input.
#pragma once

#include "common/device/processor.h"
#include "common/engines/raster/clip.h"
#include "reference_cpu/04_rasterizer/reference.h"

namespace rb::rasterizer {

// The depth test, as an atomic minimum on either processor.
__host__ __device__ inline void plot(ivec2 pixel, Key key, const Target& target) {
    Key& stored = target.keys[pixel.y * target.size.width + pixel.x];
    RENDERBOOK_ON_GPU_OR_CPU(void(atomicMin(&stored, key)), reference::keep_nearer(stored, key));
}

// The 2x2 pixels around a vertex. Their keys hold the vertex's index in place of a primitive.
__host__ __device__ inline void draw_dot(vec4 clip_position, int vertex, const Target& target) {
    if (!(clip_position.w > 0) || !is_inside_all(clip_position)) return;

    const ivec2 point = screen_vertex(clip_position, target.size).point;
    const PixelBox box = pixel_box(
        {{point - subpixels, 0}, {point + (subpixels - 1), 0}, {point, 0}, 0}, target.size);
    for (int y = box.low.y; y < box.end.y; ++y) {
        for (int x = box.low.x; x < box.end.x; ++x) {
            plot({x, y}, key_of(clip_position.w, vertex), target);
        }
    }
}

// One pixel in each column that the line crosses, or in each row if the line is steep.
__host__ __device__ inline void draw_line(ScreenVertex from, ScreenVertex to, int primitive,
                                          const Target& target) {
    const glm::dvec2 start = glm::dvec2(from.point) / double{subpixels};
    const glm::dvec2 delta = glm::dvec2(to.point) / double{subpixels} - start;
    const ivec2 extent(target.size.width, target.size.height);
    const int along = fabs(delta.x) >= fabs(delta.y) ? 0 : 1;
    const int across = 1 - along;

    const double end = fmin(fmax(start[along], start[along] + delta[along]), 1.0 * extent[along]);
    const double begin = fmax(fmin(start[along], start[along] + delta[along]), 0.0);
    for (auto step = static_cast<int>(ceil(begin - 0.5)); step + 0.5 < end; ++step) {
        const double fraction = (step + 0.5 - start[along]) / delta[along];
        const double beside = start[across] + fraction * delta[across];
        if (beside < 0 || beside >= extent[across]) continue;
        const ivec2 pixel = along == 0 ? ivec2(step, beside) : ivec2(beside, step);
        const double inverse_w = from.inverse_w * (1 - fraction) + to.inverse_w * fraction;
        plot(pixel, key_of(static_cast<float>(1 / inverse_w), primitive), target);
    }
}

__host__ __device__ inline void draw_edges(const ScreenTriangle& triangle, const Target& target) {
    draw_line(triangle.a, triangle.b, triangle.primitive, target);
    draw_line(triangle.b, triangle.c, triangle.primitive, target);
    draw_line(triangle.c, triangle.a, triangle.primitive, target);
}

}  // namespace rb::rasterizer
