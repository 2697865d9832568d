// Task 5.1: Forward shading (10 points, contract 1)
//
// Draw the scene, and light each fragment as soon as it passes the depth test, with every light. Set
// target.colors[pixel] to
//
//     surface.unlit + for each of lighting.lights, surface.reflectance(to_light) * irradiance
//     irradiance = power * max(cosine, 0) / (4 pi d^2) * max(1 - (d / range)^4, 0)^2
//
// d is the distance to the light, and `to_light` is the direction to it. The cosine is between that
// direction and point.normal. A light with no limit has an infinite range. For each fragment, add
// the number of lights to target.lights_tried[pixel].
//
// Provided: draw(drawing, shader) calls shader(pixel, point) for each fragment that passes the
// depth test. All threads of a launch <<<tiles_for(drawing), tile_threads()>>> must call it.
// `surface` is Reflector(point, lighting). Its `unlit` is the emitted and ambient light, and its
// reflectance() is the BRDF.
// Off limits: irradiance_at, light_from.
//
//     ./renderbook run 5 --shading forward
//     ./renderbook grade 5.1
#include "common/engines/lights/draw.cuh"
#include "labs/05_forwardplus/contract.h"

namespace rb::forwardplus {

__device__ Rgb reflected(const Reflector& surface, const PointLight& light) {
    // SOLUTION: Return what one light adds. Most are out of range, so test the range first.
    // STARTER: return Rgb(0);
    const vec3 offset = light.position - surface.point.position;
    const float squared = dot(offset, offset);
    const float squared_range = light.range * light.range;
    if (squared >= squared_range) return Rgb(0);

    const vec3 to_light = offset * rsqrtf(squared);
    const float cosine = dot(surface.point.normal, to_light);
    if (!(cosine > 0)) return Rgb(0);  // also for a light at the point itself, where it is NaN

    const float ratio = squared / squared_range;
    const float window = 1 - ratio * ratio;
    return surface.reflectance(to_light) * light.power *
           (cosine * window * window / (4 * pi * squared));
    // END
}

// __launch_bounds__(1024) makes the compiler limit a thread to 64 registers, so that a block of
// 1024 would fit. Then a multiprocessor can run four of our tiles at once instead of three.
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
