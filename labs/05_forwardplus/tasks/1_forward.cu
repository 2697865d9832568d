// Task 5.1: Forward shading (10 points, contract 1)
//
// Draw the scene, and light each fragment as soon as it passes the depth test, with every light. Set
// target.colors[pixel] to
//
//     surface.unlit + for each of lighting.lights, surface.reflectance(to_light) * irradiance
//     irradiance = power * max(cosine, 0) / (4 pi d^2) * max(1 - (d / range)^4, 0)^2
//
// d is the distance to the light, `to_light` the direction, and the cosine is between that and
// point.normal. A light without a range has an infinite one. Add the number of lights to
// target.lights_tried[pixel], for each fragment.
//
// Given: draw(drawing, shader) calls shader(pixel, point) for each such fragment. All threads of a
// launch <<<tiles_for(drawing), tile_threads()>>> must call it. Reflector(point, lighting) is `surface`.
// Off limits: irradiance_at, light_from.
//
//     ./renderbook run 5 --shading forward
//     ./renderbook grade 5.1
#include "common/engines/lights/draw.cuh"
#include "labs/05_forwardplus/contract.h"

namespace rb::forwardplus {

__device__ Rgb reflected(const Reflector& surface, const PointLight& light) {
    // SOLUTION: Return what one light adds. Most are out of range, so find those cheaply, and first.
    // STARTER: return Rgb(0);
    const vec3 offset = light.position - surface.point.position;
    const float squared = dot(offset, offset);
    const float squared_range = light.range * light.range;
    if (squared >= squared_range) return Rgb(0);

    const vec3 to_light = offset * rsqrtf(squared);
    const float cosine = dot(surface.point.normal, to_light);
    if (!(cosine > 0)) return Rgb(0);  // also for a light at the point itself, where it is NaN

    const float reach = squared / squared_range;
    const float root = 1 - reach * reach;
    return surface.reflectance(to_light) * light.power *
           (cosine * root * root / (4 * pi * squared));
    // END
}

// To fit a block of 1024, the compiler keeps a thread to 64 registers. So four tiles fit where three would.
__global__ void __launch_bounds__(1024)
    forward_kernel(Drawing drawing, Lighting lighting, Framebuffer target) {
    // SOLUTION: Call draw with a lambda that adds up the lights.
    draw(drawing, [&](int pixel, const SurfacePoint& point) {
        const Reflector surface(point, lighting);
        Rgb sum = surface.unlit;
        for (const PointLight& light : lighting.lights) {
            sum += reflected(surface, light);
        }
        target.colors[pixel] = sum;
        target.lights_tried[pixel] += lighting.lights.size();
    });
    // END
}

void shade_forward(Drawing drawing, Lighting lighting, Framebuffer target) {
    // SOLUTION: Launch a block for each tile, and delete the next line.
    // STARTER: not_done_yet();
    forward_kernel<<<tiles_for(drawing), tile_threads()>>>(drawing, lighting, target);
    // END
}

}  // namespace rb::forwardplus
