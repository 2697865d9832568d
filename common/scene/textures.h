// Procedural and image textures: a material's colour at a point.
#pragma once

#include "common/math/noise.h"
#include "common/scene/checker.h"
#include "common/scene/material.h"

namespace rb {

// Fractional Brownian motion (fBm): four octaves of noise, each with twice the frequency and half
// the amplitude of the one before.
__host__ __device__ inline float fractal_noise(vec3 point) {
    float sum = 0;
    for (int octave = 0; octave < 4; ++octave) {
        const auto frequency = static_cast<float>(1 << octave);
        sum += noise(point * frequency) / frequency;
    }
    return sum;
}

// The weight of a pattern's colour against the material's own, from 0 to 1.
__host__ __device__ inline float pattern_weight(const Texture& texture, vec3 position) {
    if (texture.type == TextureType::checker) return is_in_odd_cube(position, texture.size) ? 1 : 0;

    const vec3 point = position / texture.size;
    const float fbm = fractal_noise(point);
    if (texture.type == TextureType::noise) return glm::clamp(0.5F + fbm, 0.0F, 1.0F);
    const float vein = 1 - fabsf(sinf(point.x + point.y + point.z + 2.5F * fbm));
    return vein * vein * vein;
}

// An image lookup with bilinear filtering. The image repeats outside [0, 1].
template <class Texels>
__host__ __device__ Rgb image_color(const Texels& texels, ImagePlace image, vec2 uv) {
    const vec2 point = fract(vec2(uv.x, -uv.y)) * vec2(image.width, image.height) - 0.5F;
    const glm::ivec2 corner(floor(point));
    const vec2 fraction = point - floor(point);
    const auto at = [&](int right, int down) {
        const int x = (corner.x + right + image.width) % image.width;
        const int y = (corner.y + down + image.height) % image.height;
        return Rgb(texels[image.first + y * image.width + x]);
    };
    return mix(mix(at(0, 0), at(1, 0), fraction.x), mix(at(0, 1), at(1, 1), fraction.x),
               fraction.y) /
           full_texel;
}

// Longitude and latitude as texture coordinates. u starts at the back of the sphere, so that the
// middle of an image faces +z.
__host__ __device__ inline vec2 sphere_uv(vec3 outward) {
    return {0.5F + atan2f(outward.x, outward.z) / (2 * pi),
            0.5F + asinf(glm::clamp(outward.y, -1.0F, 1.0F)) / pi};
}

}  // namespace rb
