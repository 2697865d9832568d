// Task 5.6: A smaller G-buffer (15 points, contract 1)
//
// draw_packed and shade_packed work like task 5's two functions, but they store no positions, and
// they store each normal as a code. unpack writes each pixel's position and normal, so that they
// can be displayed. It may skip pixels with a depth of 0.
//
// A normal's code is its octahedral encoding:
//
//  1. Let (u, v) be its x and y, divided by |x| + |y| + |z|.
//  2. If z < 0, fold that to (1 - |v|, 1 - |u|), with the signs that u and v had. 0 may count as
//     positive or as negative.
//  3. Map the range from -1 to 1 onto the range from 0 to 2^bits - 1, and round to the nearest
//     integer.
//  4. Put u into the lowest packed.bits bits of the code, and v into the bits above them.
//
// A decoded normal must have length 1.
//
// Reconstruct a position from its depth. In view space, the centre of a pixel at depth d is
// d * (ndc * half_film, -1). packed.view has size, half_film and world_from_view.
//
// Provided: draw and lit_by_cluster, as in task 5. ndc_of(pixel, size) returns a pixel's centre in
// normalized device coordinates, which run from -1 to 1, with y up.
// Off limits: octahedral_code, octahedral_direction, octahedral_fold, position_at, view_position_at.
//
//     ./renderbook run 5 --packed-normals --show normal --normal-bits 3
//     ./renderbook run 5 --packed-normals
//     ./renderbook grade 5.6
#include "common/engines/lights/draw.cuh"
#include "labs/05_forwardplus/contract.h"

namespace rb::forwardplus {

__device__ vec2 folded(vec2 point) {
    // SOLUTION: Fold the point. Encoding and decoding use the same fold.
    // STARTER: return point;
    return {copysignf(1 - fabsf(point.y), point.x), copysignf(1 - fabsf(point.x), point.y)};
    // END
}

__device__ unsigned encoded(vec3 normal, int bits) {
    // SOLUTION: Project onto the octahedron, fold into the square, and round to integers.
    // STARTER: return 0;
    vec2 point = vec2(normal) / (fabsf(normal.x) + fabsf(normal.y) + fabsf(normal.z));
    if (normal.z < 0) point = folded(point);
    const float top = (1 << bits) - 1;
    const glm::uvec2 levels(round((point + 1.0F) / 2.0F * top));
    return levels.x | levels.y << bits;
    // END
}

__device__ vec3 decoded(unsigned code, int bits) {
    // SOLUTION: Undo the steps of the encoding, in reverse order.
    // STARTER: return vec3(0, 0, 1);
    const unsigned top = (1 << bits) - 1;
    const vec2 point = vec2(code & top, code >> bits) * (2.0F / top) - 1.0F;
    const float z = 1 - fabsf(point.x) - fabsf(point.y);
    return normalize(vec3(z < 0 ? folded(point) : point, z));
    // END
}

__device__ SurfacePoint point_in(const PackedGBuffer& packed, int pixel) {
    // SOLUTION: Reconstruct the position, and decode the normal.
    // STARTER: return {};
    const float depth = packed.depths[pixel];
    const vec3 in_view = depth * vec3(ndc_of(pixel, packed.view.size) * packed.view.half_film, -1);
    return {vec3(packed.view.world_from_view * vec4(in_view, 1)), depth,
            decoded(packed.codes[pixel], packed.bits), packed.colors[pixel],
            packed.finishes[pixel]};
    // END
}

__global__ void __launch_bounds__(1024) packed_kernel(Drawing drawing, PackedGBuffer packed) {
    // SOLUTION: Call draw with a lambda that stores four channels.
    draw(drawing, [&](int pixel, const SurfacePoint& point) {
        packed.depths[pixel] = point.depth;
        packed.codes[pixel] = encoded(point.normal, packed.bits);
        packed.colors[pixel] = point.color;
        packed.finishes[pixel] = point.finish;
    });
    // END
}

void draw_packed(Drawing drawing, PackedGBuffer packed) {
    // SOLUTION: Launch a block for each tile, and delete the next line.
    // STARTER: not_done_yet();
    packed_kernel<<<tiles_for(drawing), tile_threads()>>>(drawing, packed);
    // END
}

__global__ void unpack_kernel(PackedGBuffer packed, DeviceSpan<vec3> positions,
                              DeviceSpan<vec3> normals) {
    // SOLUTION: Write out this pixel's position and normal.
    const int pixel = blockIdx.x * blockDim.x + threadIdx.x;
    if (pixel >= positions.size() || packed.depths[pixel] == 0) return;
    const SurfacePoint point = point_in(packed, pixel);
    positions[pixel] = point.position;
    normals[pixel] = point.normal;
    // END
}

void unpack(PackedGBuffer packed, DeviceSpan<vec3> positions, DeviceSpan<vec3> normals) {
    // SOLUTION: Launch a thread for each pixel, and delete the next line.
    // STARTER: not_done_yet();
    constexpr int block = 256;
    unpack_kernel<<<divide_up(positions.size(), block), block>>>(packed, positions, normals);
    // END
}

__global__ void shade_packed_kernel(PackedGBuffer packed, Lighting lighting, LightLists lists,
                                    Framebuffer target) {
    // SOLUTION: Light this pixel's point.
    const auto [width, height] = packed.view.size;
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    const int pixel = y * width + x;
    if (x >= width || y >= height || packed.depths[pixel] == 0) return;
    const Lit lit = lit_by_cluster(lighting, lists, pixel, point_in(packed, pixel));
    target.colors[pixel] = lit.color;
    target.lights_tried[pixel] = lit.lights_tried;
    // END
}

void shade_packed(PackedGBuffer packed, Lighting lighting, LightLists lists, Framebuffer target) {
    // SOLUTION: Launch a thread for each pixel, and delete the next line.
    // STARTER: not_done_yet();
    const dim3 block(8, 16);
    const dim3 grid(divide_up(packed.view.size.width, block.x),
                    divide_up(packed.view.size.height, block.y));
    shade_packed_kernel<<<grid, block>>>(packed, lighting, lists, target);
    // END
}

}  // namespace rb::forwardplus
