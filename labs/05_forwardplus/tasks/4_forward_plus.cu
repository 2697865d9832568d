// Task 5.4: Forward+ (10 points, contract 1)
//
// Shade as in task 1, but light each fragment only with its own cluster's list. The list of cluster
// c runs from lists.entries[lists.starts[c]] up to, but not including,
// lists.entries[lists.starts[c + 1]]. An entry is an index into lighting.lights. Add the list's
// length to target.lights_tried[pixel].
//
// Provided: draw and Reflector, as in task 1. light_from(light, surface) returns what one light
// adds. cluster_of(lists.grid, pixel, point.depth) finds the cluster, as you did in task 2.
// Off limits: for_each_light, lit_by_cluster.
//
//     ./renderbook run 5 --shading forward-plus
//     ./renderbook run 5 --shading forward-plus --show work
//     ./renderbook grade 5.4
#include "common/engines/lights/draw.cuh"
#include "labs/05_forwardplus/contract.h"

namespace rb::forwardplus {

__global__ void __launch_bounds__(1024)
    forward_plus_kernel(Drawing drawing, Lighting lighting, LightLists lists, Framebuffer target) {
    // SOLUTION: Call draw with a lambda that finds the fragment's list, and adds up those lights.
    draw(drawing, [&](int pixel, const SurfacePoint& point) {
        const int cluster = cluster_of(lists.grid, pixel, point.depth);
        const int start = lists.starts[cluster];
        const int end = lists.starts[cluster + 1];

        const Reflector surface(point, lighting);
        Rgb sum = surface.unlit;
        for (int entry = start; entry < end; ++entry) {
            sum += light_from(lighting.lights[lists.entries[entry]], surface);
        }
        target.colors[pixel] = sum;
        target.lights_tried[pixel] += end - start;
    });
    // END
}

void shade_forward_plus(Drawing drawing, Lighting lighting, LightLists lists, Framebuffer target) {
    // SOLUTION: Launch a block for each tile, and delete the next line.
    // STARTER: not_done_yet();
    forward_plus_kernel<<<tiles_for(drawing), tile_threads()>>>(drawing, lighting, lists, target);
    // END
}

}  // namespace rb::forwardplus
