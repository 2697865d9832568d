// Task 5.5: Deferred shading (10 points, contract 1)
//
// draw_gbuffer is the geometry pass: draw the scene without lighting it. Leave each pixel's nearest
// SurfacePoint in the G-buffer, with one member in each channel.
//
// shade_deferred is the lighting pass: light each pixel's point once, with its cluster's list, and
// set target.colors and target.lights_tried. A pixel with a depth of 0 shows the background. Leave
// its target unchanged, and do not use its other channels, which are not initialized.
//
// Provided: draw, as in task 1. lit_by_cluster(lighting, lists, pixel, point) shades as you did in
// task 4, and returns a `color` and `lights_tried`.
//
//     ./renderbook run 5 --show normal
//     ./renderbook run 5
//     ./renderbook grade 5.5
#include "common/engines/lights/draw.cuh"
#include "labs/05_forwardplus/contract.h"

namespace rb::forwardplus {

__global__ void __launch_bounds__(1024) gbuffer_kernel(Drawing drawing, GBuffer gbuffer) {
    // SOLUTION: Call draw with a lambda that stores its point.
    draw(drawing, [&](int pixel, const SurfacePoint& point) {
        gbuffer.depths[pixel] = point.depth;
        gbuffer.positions[pixel] = point.position;
        gbuffer.normals[pixel] = point.normal;
        gbuffer.colors[pixel] = point.color;
        gbuffer.finishes[pixel] = point.finish;
    });
    // END
}

void draw_gbuffer(Drawing drawing, GBuffer gbuffer) {
    // SOLUTION: Launch a block for each tile, and delete the next line.
    // STARTER: not_done_yet();
    gbuffer_kernel<<<tiles_for(drawing), tile_threads()>>>(drawing, gbuffer);
    // END
}

__global__ void deferred_kernel(GBuffer gbuffer, Lighting lighting, LightLists lists,
                                Framebuffer target) {
    // SOLUTION: Read this pixel's point from the G-buffer, and light it.
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= gbuffer.size.width || y >= gbuffer.size.height) return;
    const int pixel = y * gbuffer.size.width + x;
    if (gbuffer.depths[pixel] == 0) return;

    const SurfacePoint point{.position = gbuffer.positions[pixel],
                             .depth = gbuffer.depths[pixel],
                             .normal = gbuffer.normals[pixel],
                             .color = gbuffer.colors[pixel],
                             .finish = gbuffer.finishes[pixel]};
    const Lit lit = lit_by_cluster(lighting, lists, pixel, point);
    target.colors[pixel] = lit.color;
    target.lights_tried[pixel] = lit.lights_tried;
    // END
}

void shade_deferred(GBuffer gbuffer, Lighting lighting, LightLists lists, Framebuffer target) {
    // SOLUTION: Launch a thread for each pixel, and delete the next line.
    // STARTER: not_done_yet();
    const dim3 block(8, 16);  // a warp of 8x4 pixels covers fewer clusters than a row of 32
    const dim3 grid(divide_up(gbuffer.size.width, block.x),
                    divide_up(gbuffer.size.height, block.y));
    deferred_kernel<<<grid, block>>>(gbuffer, lighting, lists, target);
    // END
}

}  // namespace rb::forwardplus
