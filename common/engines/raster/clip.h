// Clipping and the viewport transform, which turn a triangle in clip space into triangles on the
// screen.
#pragma once

#include "common/engines/raster/clip_planes.h"
#include "common/engines/raster/screen.h"

namespace rb {

// The perspective divide and the viewport transform, snapped to the subpixel grid. The point must
// be inside all the clip planes.
__host__ __device__ inline ScreenVertex screen_vertex(vec4 point, ImageSize size) {
    const ivec2 middle = ivec2(size.width, size.height) * (subpixels / 2);
    const vec2 offset = vec2(point.x, -point.y) / point.w * vec2(middle);
    return {middle + ivec2(rintf(offset.x), rintf(offset.y)), 1 / point.w};
}

// One step of Sutherland-Hodgman clipping: the part of a polygon that is inside one plane.
//
// Two faces run along their shared edge in opposite directions. The intersection is always computed
// from the edge's inner end, so both faces get exactly the same point, and no crack opens.
__host__ __device__ inline ClipPolygon clipped_by(int plane, const ClipPolygon& polygon) {
    const auto cut = [&](vec4 inner, vec4 outer) {
        const float inner_distance = inside_by(plane, inner);
        return mix(inner, outer, inner_distance / (inner_distance - inside_by(plane, outer)));
    };
    ClipPolygon kept;
    for (int i = 0; i < polygon.count; ++i) {
        const vec4 from = polygon.corners[i];
        const vec4 to = polygon.corners[i + 1 == polygon.count ? 0 : i + 1];
        const bool starts_inside = inside_by(plane, from) >= 0;
        if (starts_inside) kept.add(from);
        if (starts_inside != (inside_by(plane, to) >= 0)) {
            kept.add(cut(starts_inside ? from : to, starts_inside ? to : from));
        }
    }
    return kept;
}

// Clips a face, splits what is left into a triangle fan, and calls visit(ScreenTriangle) for each
// triangle.
template <class Visit>
__host__ __device__ void for_each_piece(vec4 a, vec4 b, vec4 c, int primitive, ImageSize size,
                                        Visit visit) {
    if (is_inside_all(a) && is_inside_all(b) && is_inside_all(c)) {
        return visit(ScreenTriangle{screen_vertex(a, size), screen_vertex(b, size),
                                    screen_vertex(c, size), primitive});
    }
    ClipPolygon polygon{{a, b, c}, 3};
    for (int plane = 0; plane < clip_planes; ++plane) {
        polygon = clipped_by(plane, polygon);
    }
    const auto corner = [&](int i) { return screen_vertex(polygon.corners[i], size); };
    for (int i = 2; i < polygon.count; ++i) {
        visit(ScreenTriangle{corner(0), corner(i - 1), corner(i), primitive});
    }
}

}  // namespace rb
