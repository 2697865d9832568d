// Which pixels a triangle covers, and at what depth. Coverage is computed exactly, in integers, so
// it is the same on any device.
#pragma once

#include "common/engines/raster/screen.h"
#include "common/math/rounding.h"

namespace rb {

// The edge function (Pineda, 1988): twice the signed area of the triangle (from, to, point). It is
// positive if those run clockwise on the screen.
template <class Integer = std::int64_t>
__host__ __device__ Integer edge_function(ivec2 from, ivec2 to, ivec2 point) {
    const ivec2 along = to - from;
    const ivec2 across = point - from;
    return Integer{along.x} * across.y - Integer{along.y} * across.x;
}

// Whether the triangle's edge functions fit in 32 bits everywhere in its bounding box. A GPU takes
// twice as long with 64 bits.
__host__ __device__ inline bool is_compact(const ScreenTriangle& triangle) {
    const auto& [a, b, c, primitive] = triangle;
    const ivec2 size = max(a.point, max(b.point, c.point)) - min(a.point, min(b.point, c.point));
    return std::int64_t{size.x} * size.y < 1 << 30;
}

// The test for back-face culling: a front face runs counter-clockwise on the screen.
__host__ __device__ inline bool shows_its_front(const ScreenTriangle& triangle) {
    return edge_function(triangle.a.point, triangle.b.point, triangle.c.point) < 0;
}

// Triangle setup. Make it once for a triangle of either winding, and then test any number of pixels
// with it.
class Coverage {
public:
    Coverage() = default;

    __host__ __device__ explicit Coverage(const ScreenTriangle& triangle)
        : primitive_(triangle.primitive) {
        const std::int64_t area =
            edge_function(triangle.a.point, triangle.b.point, triangle.c.point);
        const ScreenVertex a = triangle.a;
        const ScreenVertex b = area < 0 ? triangle.c : triangle.b;
        const ScreenVertex c = area < 0 ? triangle.b : triangle.c;
        edges_[0] = {b.point, c.point};
        edges_[1] = {c.point, a.point};
        edges_[2] = {a.point, b.point};

        // 1 / w is linear on the screen. It is interpolated relative to the farthest corner, so
        // that a triangle parallel to the screen has exactly the same depth everywhere.
        min_inverse_w_ = fminf(a.inverse_w, fminf(b.inverse_w, c.inverse_w));
        slopes_ = (vec3(a.inverse_w, b.inverse_w, c.inverse_w) - min_inverse_w_) *
                  (1 / fabsf(static_cast<float>(area)));
    }

    // The key of the triangle's fragment at this pixel, or no_fragment if it does not cover the
    // pixel's centre.
    template <class Integer = std::int64_t>
    __host__ __device__ Key key_at(ivec2 pixel) const {
        const ivec2 point = center_of(pixel);
        const auto a = edge_function<Integer>(edges_[0].from, edges_[0].to, point);
        const auto b = edge_function<Integer>(edges_[1].from, edges_[1].to, point);
        const auto c = edge_function<Integer>(edges_[2].from, edges_[2].to, point);
        if (((a - edges_[0].fill_bias()) | (b - edges_[1].fill_bias()) |
             (c - edges_[2].fill_bias())) < 0) {
            return no_fragment;
        }
        return key_of(1 / (min_inverse_w_ + repeatable_dot(vec3(a, b, c), slopes_)), primitive_);
    }

    // A trivial reject: true if the whole box is outside one of the edges.
    __host__ __device__ bool misses(const PixelBox& box) const {
        return edges_[0].max_in(box) < 0 || edges_[1].max_in(box) < 0 || edges_[2].max_in(box) < 0;
    }

private:
    // An edge of a clockwise triangle.
    struct Edge {
        ivec2 from, to;

        // The smallest value of the edge function that counts as inside. By the top-left rule, only
        // a left edge or a horizontal top edge owns the points that lie exactly on it.
        __host__ __device__ int fill_bias() const {
            return to.y < from.y || (to.y == from.y && to.x > from.x) ? 0 : 1;
        }

        // The largest value of the edge function at any pixel centre in the box.
        __host__ __device__ std::int64_t max_in(const PixelBox& box) const {
            return edge_function(from, to,
                                 center_of({to.y < from.y ? box.end.x - 1 : box.low.x,
                                            to.x > from.x ? box.end.y - 1 : box.low.y}));
        }
    };

    Edge edges_[3];  // opposite to a, b and c
    vec3 slopes_;
    float min_inverse_w_;
    int primitive_;
};

}  // namespace rb
