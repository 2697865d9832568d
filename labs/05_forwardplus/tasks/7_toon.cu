// Task 5.7: Toon shading (15 points, contract 1)
//
// shade_toon: shade as shade_deferred does, but without highlights. Round each positive cosine up
// to a multiple of 1 / toon_steps. A light then adds point.color / pi, times the rounded cosine,
// times the irradiance that it would give a surface that faced it directly.
//
// draw_outlines: multiply colors[pixel] by 1 - ink, unless the pixel's depth is 0.
//
//     ink    = max(smoothstep(pen.least_step, 2 * pen.least_step, step),
//                  smoothstep(pen.least_crease, 2 * pen.least_crease, crease))
//     step   = slope of 1 / depth, times this pixel's depth and its `facing`
//     crease = slope of the normal
//     facing = |dot(normal, the direction from its position to pen.eye)|
//     slope  = sqrt(|across|^2 + |down|^2) / 8, from the two Sobel sums over 3x3 pixels
//
// For a neighbour with a depth of 0, use 0 for both 1 / depth and the normal. For a neighbour
// outside the image, use the nearest pixel inside it. Load the neighbours into shared memory: on
// average, you may read each depth and each normal from the G-buffer at most 4 times.
//
// Provided: for_each_light(lighting, lists, pixel, depth, visit) calls visit(light) for each light
// in a cluster's list, and returns the list's length. irradiance_at(position, normal, light) gives
// the irradiance for a surface that faces the light if you pass the direction to the light as the
// normal. Reflector(point, lighting).unlit is the emitted and ambient light. GLM has
// glm::smoothstep.
//
//     ./renderbook run 5 --show outlines
//     ./renderbook run 5 --toon
//     ./renderbook grade 5.7
#include "common/scene/lighting.h"
#include "labs/05_forwardplus/contract.h"

namespace rb::forwardplus {

constexpr int side = 16;  // of a block

__global__ void toon_kernel(GBuffer gbuffer, Lighting lighting, LightLists lists,
                            Framebuffer target) {
    // SOLUTION: Light this pixel's point, with each cosine rounded up.
    const int x = blockIdx.x * side + threadIdx.x;
    const int y = blockIdx.y * side + threadIdx.y;
    const int pixel = y * gbuffer.size.width + x;
    if (x >= gbuffer.size.width || y >= gbuffer.size.height || gbuffer.depths[pixel] == 0) return;

    const SurfacePoint point{gbuffer.positions[pixel], gbuffer.depths[pixel],
                             gbuffer.normals[pixel], gbuffer.colors[pixel],
                             gbuffer.finishes[pixel]};
    Rgb irradiance(0);
    target.lights_tried[pixel] =
        for_each_light(lighting, lists, pixel, point.depth, [&](const PointLight& light) {
            const vec3 offset = light.position - point.position;
            if (dot(offset, offset) >= light.range * light.range) return;
            const vec3 to_light = direction_or(offset, vec3(0));
            const float steps = ceilf(toon_steps * __saturatef(dot(point.normal, to_light)));
            irradiance += steps / toon_steps * irradiance_at(point.position, to_light, light);
        });
    target.colors[pixel] = Reflector(point, lighting).unlit + point.color / pi * irradiance;
    // END
}

void shade_toon(GBuffer gbuffer, Lighting lighting, LightLists lists, Framebuffer target) {
    // SOLUTION: Launch a thread for each pixel, and delete the next line.
    // STARTER: not_done_yet();
    const dim3 grid(divide_up(gbuffer.size.width, side), divide_up(gbuffer.size.height, side));
    toon_kernel<<<grid, dim3(side, side)>>>(gbuffer, lighting, lists, target);
    // END
}

__global__ void outlines_kernel(GBuffer gbuffer, Pen pen, DeviceSpan<Rgb> colors) {
    // SOLUTION: Load the block's pixels and their halo, synchronize, and compute the slopes.
    constexpr int wide = side + 2;
    __shared__ vec4 tile[wide][wide];  // the normal, and 1 / depth

    const ivec2 size(gbuffer.size.width, gbuffer.size.height);
    const ivec2 corner = side * ivec2(blockIdx.x, blockIdx.y);
    for (int i = threadIdx.y * side + threadIdx.x; i < wide * wide; i += side * side) {
        const ivec2 place = clamp(corner + ivec2(i % wide, i / wide) - 1, ivec2(0), size - 1);
        const int from = place.y * size.x + place.x;
        const float depth = gbuffer.depths[from];
        tile[i / wide][i % wide] = depth == 0 ? vec4(0) : vec4(gbuffer.normals[from], 1 / depth);
    }
    __syncthreads();

    const auto at = [&](int right, int down) {
        return tile[threadIdx.y + 1 + down][threadIdx.x + 1 + right];
    };
    const ivec2 place = corner + ivec2(threadIdx.x, threadIdx.y);
    if (place.x >= size.x || place.y >= size.y || at(0, 0).w == 0) return;

    const vec4 across =
        at(1, -1) - at(-1, -1) + 2.0F * (at(1, 0) - at(-1, 0)) + at(1, 1) - at(-1, 1);
    const vec4 down = at(-1, 1) - at(-1, -1) + 2.0F * (at(0, 1) - at(0, -1)) + at(1, 1) - at(1, -1);
    const vec4 squares = (across * across + down * down) / 64.0F;

    const int pixel = place.y * size.x + place.x;
    const float facing = fabsf(dot(vec3(at(0, 0)), normalize(pen.eye - gbuffer.positions[pixel])));
    const float step = sqrtf(squares.w) / at(0, 0).w * facing;
    const float crease = sqrtf(squares.x + squares.y + squares.z);
    colors[pixel] *= 1 - fmaxf(glm::smoothstep(pen.least_step, 2 * pen.least_step, step),
                               glm::smoothstep(pen.least_crease, 2 * pen.least_crease, crease));
    // END
}

void draw_outlines(GBuffer gbuffer, Pen pen, DeviceSpan<Rgb> colors) {
    // SOLUTION: Launch a thread for each pixel, and delete the next line.
    // STARTER: not_done_yet();
    const dim3 grid(divide_up(gbuffer.size.width, side), divide_up(gbuffer.size.height, side));
    outlines_kernel<<<grid, dim3(side, side)>>>(gbuffer, pen, colors);
    // END
}

}  // namespace rb::forwardplus
