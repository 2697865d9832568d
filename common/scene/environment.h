// An environment map: the radiance that arrives from infinitely far away, for every direction.
//
// The image is equirectangular. Its top row is +y, its middle column is -z, and three quarters
// across is +x.
#pragma once

#include "common/image/image_size.h"
#include "common/math/vector.h"

namespace rb {

struct EnvironmentSample {
    vec3 direction;  // towards the environment
    float pdf;       // per solid angle
};

template <template <class> class Array>
struct Environment {
    ImageSize size;
    float turn;           // about y, in whole turns
    float distance;       // from any point of the scene, a ray this long has left the scene
    float chance;         // the probability that light sampling picks it
    float sun_threshold;  // a direction with a greater brightness() counts as part of a sun
    Array<Rgb> texels;

    // Cumulative distribution functions (CDFs) for importance sampling: one for each row, of its
    // texels, and then one of the rows. Each has a value for the end of every bin.
    Array<float> cdfs;

    __host__ __device__ bool exists() const { return !texels.empty(); }

    // With bilinear filtering.
    __host__ __device__ Rgb radiance(vec3 direction) const {
        const vec2 point = point_of(direction) - 0.5F;
        const glm::ivec2 corner(floor(point));
        const vec2 fraction = fract(point);
        const auto at = [&](int right, int down) {
            const int x = (corner.x + right + size.width) % size.width;
            return texels[glm::clamp(corner.y + down, 0, size.height - 1) * size.width + x];
        };
        return mix(mix(at(0, 0), at(1, 0), fraction.x), mix(at(0, 1), at(1, 1), fraction.x),
                   fraction.y);
    }

    // Picks a row, and then a texel of that row, each in proportion to the light that it sends.
    __host__ __device__ EnvironmentSample sample(vec2 random) const {
        const Bin row = find_bin(size.pixel_count(), size.height, random.y);
        const Bin column = find_bin(row.index * size.width, size.width, random.x);
        const float azimuth = 2 * pi * ((column.index + column.within) / size.width - 0.5F - turn);
        const float polar = pi * (row.index + row.within) / size.height;
        const float sine = sinf(polar);
        return {{sine * sinf(azimuth), cosf(polar), -sine * cosf(azimuth)},
                pdf_of(column.index, row.index, sine)};
    }

    // The pdf with which sample() returns this direction.
    __host__ __device__ float pdf(vec3 direction) const {
        const glm::ivec2 texel(point_of(direction));
        return pdf_of(glm::min(texel.x, size.width - 1), glm::min(texel.y, size.height - 1),
                      length(vec2(direction.x, direction.z)));
    }

private:
    struct Bin {
        int index;
        float within;  // from 0 to 1
    };

    // In texels, from the top left corner.
    __host__ __device__ vec2 point_of(vec3 direction) const {
        const float u = 0.5F + turn + atan2f(direction.x, -direction.z) / (2 * pi);
        const float v = atan2f(length(vec2(direction.x, direction.z)), direction.y) / pi;
        return {glm::fract(u) * size.width, v * size.height};
    }

    __host__ __device__ float start_of(int first, int bin) const {
        return bin > 0 ? cdfs[first + bin - 1] : 0;
    }

    __host__ __device__ float chance_of(int first, int bin) const {
        return cdfs[first + bin] - start_of(first, bin);
    }

    // A binary search in the CDF that starts at cdfs[first].
    __host__ __device__ Bin find_bin(int first, int count, float random) const {
        int bin = 0;
        for (; count > 1; count -= count / 2) {
            if (cdfs[first + bin + count / 2 - 1] <= random) bin += count / 2;
        }
        return {bin, (random - start_of(first, bin)) / chance_of(first, bin)};
    }

    // A texel covers the solid angle 2 pi^2 sin(polar angle) / the number of texels.
    __host__ __device__ float pdf_of(int x, int y, float sine) const {
        const float texel = chance_of(size.pixel_count(), y) * chance_of(y * size.width, x);
        return sine > 0 ? texel * size.pixel_count() / (2 * pi * pi * sine) : 0;
    }
};

}  // namespace rb
