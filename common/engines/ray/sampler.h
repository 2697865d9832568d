// A whole ray caster as one call, which returns what is seen at a point within a pixel.
#pragma once

#include "common/engines/ray/device_scene.h"
#include "common/scene/pinhole.h"

namespace rb {

// The rows of a camera's image from `top` down. Pixel (0, 0) is the first pixel of row `top`.
struct Viewport {
    Pinhole camera;
    ImageSize whole_image;
    int top = 0;

    // `offset` is in pixels, from the pixel's centre: right and down.
    __host__ __device__ Ray ray_at(int x, int y, vec2 offset) const {
        const vec2 point = vec2(x, top + y) + 0.5F + offset;
        return camera.ray_through(point / vec2(whole_image.width, whole_image.height));
    }
};

struct Sample {
    Rgb color;
    float depth;  // the distance from the eye; infinity if nothing is hit
    vec3 normal;
};

// Kernels take it by value. To call its functions, include sampler.cuh.
struct Sampler {
    DeviceScene scene;
    Viewport viewport;

    __device__ inline Sample sample_at(int x, int y, vec2 offset) const;
    __device__ inline Rgb color_at(int x, int y, vec2 offset) const;
};

}  // namespace rb
