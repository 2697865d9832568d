// Triangles in screen space, and the depth buffer that they are drawn into.
#pragma once

#include <bit>
#include <cstdint>

#include "common/device/span.h"
#include "common/image/image_size.h"
#include "common/math/vector.h"

namespace rb {

using glm::ivec2;

// Screen coordinates are fixed-point integers, with this many steps per pixel. (0, 0) is the top
// left corner of the image, and y runs down.
constexpr int subpixels = 256;

__host__ __device__ inline ivec2 center_of(ivec2 pixel) {
    return pixel * subpixels + subpixels / 2;
}

// w is the depth: how far in front of the eye a point lies, along the view direction.
struct ScreenVertex {
    ivec2 point;
    float inverse_w;
};

// A face, or one of the pieces into which clipping has cut it.
struct alignas(8) ScreenTriangle {
    ScreenVertex a, b, c;
    int primitive;  // the face's index
};

// A rectangle of pixels, from `low` up to, but not including, `end`.
struct PixelBox {
    ivec2 low;
    ivec2 end;

    __host__ __device__ bool is_empty() const { return low.x >= end.x || low.y >= end.y; }
    __host__ __device__ int count() const {
        return is_empty() ? 0 : (end.x - low.x) * (end.y - low.y);
    }

    __host__ __device__ PixelBox within(const PixelBox& other) const {
        return {glm::max(low, other.low), glm::min(end, other.end)};
    }
};

// The image's pixels whose centres lie in a triangle's bounding box.
__host__ __device__ inline PixelBox pixel_box(const ScreenTriangle& triangle, ImageSize size) {
    const ivec2 low = glm::min(triangle.a.point, glm::min(triangle.b.point, triangle.c.point));
    const ivec2 high = glm::max(triangle.a.point, glm::max(triangle.b.point, triangle.c.point));
    const PixelBox box{(low + (subpixels / 2 - 1)) / subpixels, (high + subpixels / 2) / subpixels};
    return box.within({ivec2(0), {size.width, size.height}});
}

// How many square tiles with this side an image has, across and down.
__host__ __device__ inline ImageSize tiles_in(ImageSize size, int side) {
    return {divide_up(size.width, side), divide_up(size.height, side)};
}

// The pixels of the tile in this column and row. Some may lie beyond the image.
__host__ __device__ inline PixelBox box_of_tile(ivec2 tile, int side) {
    return {tile * side, (tile + 1) * side};
}

// The range of tiles that a box overlaps, in a grid of square tiles with this side.
__host__ __device__ inline PixelBox tiles_of(const PixelBox& box, int side) {
    if (box.is_empty()) return {ivec2(0), ivec2(0)};
    return {box.low / side, (box.end + (side - 1)) / side};
}

// An entry of the depth buffer, with a fragment's depth in the upper 32 bits and its primitive in
// the lower 32. Positive floats sort in the same order as their bits. So the smallest key is the
// nearest fragment, and at equal depth the lower primitive wins.
using Key = unsigned long long;

constexpr Key no_fragment = ~Key{0};

__host__ __device__ inline Key key_of(float depth, int primitive) {
    return Key{std::bit_cast<std::uint32_t>(depth)} << 32 | static_cast<std::uint32_t>(primitive);
}

__host__ __device__ inline float depth_in(Key key) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(key >> 32));
}

__host__ __device__ inline int primitive_in(Key key) {
    return static_cast<int>(key);
}

// The render target. Each span has one element for every pixel.
struct Target {
    ImageSize size;
    DeviceSpan<Key> keys;    // the depth buffer
    DeviceSpan<int> layers;  // depth complexity: counts all fragments; empty if not wanted
};

}  // namespace rb
