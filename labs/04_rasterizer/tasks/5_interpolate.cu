// Task 4.5: Perspective-correct interpolation (10 points, contract 1)
//
// Pixel i shows the face mesh.faces[primitive_in(keys[i])]. Interpolate the varyings of that face's
// vertices a, b and c at the point that is seen through the pixel's centre, and write the result to
// pixels[i]. The normal must have length 1, unless it is zero. Where the key is no_fragment, set
// all of pixels[i] to zero.
//
// A vertex may lie behind the eye, or have a w of 0. A face with no area may get any weights, but
// must not produce NaN. If `is_affine` is set, interpolate linearly on the screen instead. That is
// wrong, and exists only for comparison. It is tested only with every w above 0.
//
// Provided: ndc_of(i, size) returns a pixel's centre in normalized device coordinates (x / w and
// y / w). to_shares(weights) scales three weights to add up to 1, even for a face with no area.
// Off limits: shares_at, blend_of.
//
//     ./renderbook run 4 shapes --show normal --raster triangle
//     ./renderbook run 4 cards --show uv --raster triangle
//     ./renderbook grade 4.5
#include "common/engines/raster/interpolation.h"
#include "labs/04_rasterizer/contract.h"

namespace rb::rasterizer {

// The barycentric coordinates of the point seen at `ndc`, for three corners in clip space. They
// add up to 1.
__device__ vec3 corner_shares(vec2 ndc, vec4 a, vec4 b, vec4 c, bool is_affine) {
    // SOLUTION: Weight each corner by the area that the other two form with the pixel.
    // STARTER: return vec3(1, 0, 0);
    const auto offset = [&](vec4 corner) { return vec2(corner) - ndc * corner.w; };
    const auto area = [](vec2 p, vec2 q) { return p.x * q.y - p.y * q.x; };
    const vec3 weights(area(offset(b), offset(c)), area(offset(c), offset(a)),
                       area(offset(a), offset(b)));
    return to_shares(is_affine ? weights * vec3(a.w, b.w, c.w) : weights);
    // END
}

__global__ void interpolate_kernel(ShadedMesh mesh, ImageSize size, DeviceSpan<const Key> keys,
                                   bool is_affine, DeviceSpan<Varyings> pixels) {
    // SOLUTION: Find this pixel's face, read its three vertices, and interpolate them.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= pixels.size()) return;
    if (keys[i] == no_fragment) {
        pixels[i] = {vec3(0), vec3(0), Rgb(0), vec2(0)};
        return;
    }

    const IndexedFace face = mesh.faces[primitive_in(keys[i])];
    const vec3 weights =
        corner_shares(ndc_of(i, size), mesh.clip_positions[face.a], mesh.clip_positions[face.b],
                      mesh.clip_positions[face.c], is_affine);
    const auto blend = [&](auto of_a, auto of_b, auto of_c) {
        return weights.x * of_a + weights.y * of_b + weights.z * of_c;
    };
    const Varyings a = mesh.varyings[face.a];
    const Varyings b = mesh.varyings[face.b];
    const Varyings c = mesh.varyings[face.c];
    pixels[i] = {.position = blend(a.position, b.position, c.position),
                 .normal = direction_or(blend(a.normal, b.normal, c.normal), vec3(0)),
                 .color = blend(a.color, b.color, c.color),
                 .uv = blend(a.uv, b.uv, c.uv)};
    // END
}

void interpolate(ShadedMesh mesh, ImageSize size, DeviceSpan<const Key> keys, bool is_affine,
                 DeviceSpan<Varyings> pixels) {
    // SOLUTION: Launch a thread for each pixel, and delete the next line.
    // STARTER: not_done_yet();
    constexpr int block = 256;
    interpolate_kernel<<<divide_up(pixels.size(), block), block>>>(mesh, size, keys, is_affine,
                                                                   pixels);
    // END
}

}  // namespace rb::rasterizer
