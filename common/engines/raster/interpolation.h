// Barycentric interpolation of a face's vertex attributes at a pixel.
#pragma once

#include "common/engines/raster/screen.h"
#include "common/engines/raster/vertex.h"

namespace rb {

// The normalised device coordinates (NDC), x / w and y / w, of a pixel's centre. Pixels are
// numbered row by row.
__host__ __device__ inline vec2 ndc_of(int pixel, ImageSize size) {
    const vec2 center = vec2(pixel % size.width, pixel / size.width) + 0.5F;
    return {2 * center.x / size.width - 1, 1 - 2 * center.y / size.height};
}

// Scales three weights to barycentric coordinates, which add up to 1. Coverage uses snapped
// vertices, so a pixel can lie just outside its face, or on a face with no area. The results are
// between 0 and 1 even then.
__host__ __device__ inline vec3 to_shares(vec3 weights) {
    const vec3 kept = glm::max(weights.x + weights.y + weights.z < 0 ? -weights : weights, 0.0F);
    const float sum = kept.x + kept.y + kept.z;
    return sum == 0 ? vec3(1.0F / 3) : kept / sum;
}

// The barycentric coordinates of the point seen at `ndc`, on the face with the clip-space corners
// a, b and c. They are perspective-correct, unless `is_affine` asks for those that are linear on
// the screen.
__host__ __device__ inline vec3 shares_at(vec2 ndc, vec4 a, vec4 b, vec4 c, bool is_affine) {
    const auto from_ray = [&](vec4 corner) { return vec2(corner) - ndc * corner.w; };
    const vec3 weights(exact_cross(from_ray(b), from_ray(c)), exact_cross(from_ray(c), from_ray(a)),
                       exact_cross(from_ray(a), from_ray(b)));
    return to_shares(is_affine ? weights * vec3(a.w, b.w, c.w) : weights);
}

// Interpolates the attributes of three vertices. `shares` are the barycentric coordinates.
__host__ __device__ inline Varyings blend_of(vec3 shares, const Varyings& a, const Varyings& b,
                                             const Varyings& c) {
    const auto blend = [&](auto of_a, auto of_b, auto of_c) {
        return shares.x * of_a + shares.y * of_b + shares.z * of_c;
    };
    return {blend(a.position, b.position, c.position),
            direction_or(blend(a.normal, b.normal, c.normal), vec3(0)),
            blend(a.color, b.color, c.color), blend(a.uv, b.uv, c.uv)};
}

}  // namespace rb
