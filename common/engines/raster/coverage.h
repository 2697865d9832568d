// Which pixels a triangle covers, and at what depth. Coverage is exact, and so the same on any device.
#pragma once

#include "common/engines/raster/screen.h"
#include "common/math/rounding.h"

namespace rb {

// Twice the area of the triangle (from, to, point): positive if it runs clockwise on the screen.
template <class Integer = std::int64_t>
__host__ __device__ Integer edge_function(ivec2 from, ivec2 to, ivec2 point) {
    const ivec2 along = to - from;
    const ivec2 across = point - from;
    return Integer{along.x} * across.y - Integer{along.y} * across.x;
}

// Whether 32 bits hold its edge functions everywhere in its box. A GPU needs twice as long for 64.
__host__ __device__ inline bool is_compact(const ScreenTriangle& triangle) {
    const auto& [a, b, c, primitive] = triangle;
    const ivec2 size = max(a.point, max(b.point, c.point)) - min(a.point, min(b.point, c.point));
    return std::int64_t{size.x} * size.y < 1 << 30;
}

__host__ __device__ inline bool shows_its_front(const ScreenTriangle& triangle) {
    return edge_function(triangle.a.point, triangle.b.point, triangle.c.point) < 0;
}

// Make it once for a triangle of either winding, and ask it about any number of pixels.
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

        // Counted from the farthest corner, a triangle that faces the eye has exactly one depth.
        least_inverse_w_ = fminf(a.inverse_w, fminf(b.inverse_w, c.inverse_w));
        slopes_ = (vec3(a.inverse_w, b.inverse_w, c.inverse_w) - least_inverse_w_) *
                  (1 / fabsf(static_cast<float>(area)));
    }

    // no_fragment for a pixel that it does not cover.
    template <class Integer = std::int64_t>
    __host__ __device__ Key key_at(ivec2 pixel) const {
        const ivec2 point = center_of(pixel);
        const auto a = edge_function<Integer>(edges_[0].from, edges_[0].to, point);
        const auto b = edge_function<Integer>(edges_[1].from, edges_[1].to, point);
        const auto c = edge_function<Integer>(edges_[2].from, edges_[2].to, point);
        if (((a - edges_[0].least()) | (b - edges_[1].least()) | (c - edges_[2].least())) < 0) {
            return no_fragment;
        }
        return key_of(1 / (least_inverse_w_ + repeatable_dot(vec3(a, b, c), slopes_)), primitive_);
    }

    // True if one edge has all of the box outside.
    __host__ __device__ bool misses(const PixelBox& box) const {
        return edges_[0].most_in(box) < 0 || edges_[1].most_in(box) < 0 ||
               edges_[2].most_in(box) < 0;
    }

private:
    // Of a clockwise triangle.
    struct Edge {
        ivec2 from, to;

        // The top-left rule: only a left edge, or a level one at the top, owns the points on it.
        __host__ __device__ int least() const {
            return to.y < from.y || (to.y == from.y && to.x > from.x) ? 0 : 1;
        }

        __host__ __device__ std::int64_t most_in(const PixelBox& box) const {
            return edge_function(from, to,
                                 center_of({to.y < from.y ? box.end.x - 1 : box.low.x,
                                            to.x > from.x ? box.end.y - 1 : box.low.y}));
        }
    };

    Edge edges_[3];  // opposite to a, b and c
    vec3 slopes_;
    float least_inverse_w_;
    int primitive_;
};

}  // namespace rb
