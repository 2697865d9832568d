// The clip planes, which bound the part of clip space that can be put on the screen.
#pragma once

#include "common/math/vector.h"

namespace rb {

// A triangle may extend beyond the image, since the rasterizer visits only the image's pixels. It
// is clipped only where x / w or y / w reaches this guard band, before its fixed-point coordinates
// overflow.
constexpr float guard_band = 4;

constexpr int clip_planes = 5;

// The signed distance of a point from a clip plane, which is negative outside. Plane 0 is the near
// plane, and the others bound the guard band.
__host__ __device__ inline float inside_by(int plane, vec4 point) {
    if (plane == 0) return point.w - point.z;
    const float across = plane <= 2 ? point.x : point.y;
    return guard_band * point.w + (plane % 2 == 0 ? across : -across);
}

// This is true for nearly all vertices. If it is for all three of a triangle, that needs no
// clipping (a trivial accept).
__host__ __device__ inline bool is_inside_all(vec4 point) {
    bool is_inside = true;
    for (int plane = 0; plane < clip_planes; ++plane) {
        is_inside = is_inside && inside_by(plane, point) >= 0;
    }
    return is_inside;
}

// A triangle in clip space, or the convex polygon that clipping has left of it.
struct ClipPolygon {
    // Each plane adds at most one corner in exact arithmetic. With rounding it can add two, which
    // lie almost on one edge.
    static constexpr int most_corners = 3 + 2 * clip_planes;

    vec4 corners[most_corners];
    int count = 0;

    __host__ __device__ void add(vec4 corner) {
        if (count < most_corners) corners[count++] = corner;
    }
};

}  // namespace rb
