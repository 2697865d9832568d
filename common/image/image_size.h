// The size of an image, for host code and kernels alike.
#pragma once

#include <cuda_runtime.h>

namespace rb {

// Pixels are stored row by row from the top left: pixel (x, y) is element y * width + x.
struct ImageSize {
    int width;
    int height;

    __host__ __device__ int pixel_count() const { return width * height; }
    __host__ __device__ float aspect() const {
        return static_cast<float>(width) / static_cast<float>(height);
    }

    bool operator==(const ImageSize&) const = default;
};

}  // namespace rb
