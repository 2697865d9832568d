// Task 4.2: Primitive assembly (20 points, contract 1)
//
// Face i has the corners clip_positions[faces[i].a], .b and .c. Clip it against each of the
// `clip_planes` planes. Split the polygon that remains into triangles with the same winding order,
// and append them to `triangles` in any order, with i as their `primitive`. You may leave out any
// triangle that cannot be seen.
//
// The viewport transform maps x / w from [-1, 1] to [0, width * subpixels], and y / w from [1, -1]
// to [0, height * subpixels]. Round to the nearest integer. Each corner stores that point, and
// 1 / w. Faces that share an edge must still meet exactly after clipping.
//
// count[0] starts at 0. Leave the number of triangles in it, even if `triangles` is too short for
// them. In that case write only those that fit, and the pipeline calls you again with a larger
// buffer. There may be no faces.
//
// Provided: inside_by(plane, point) is a signed distance, which is negative outside the plane.
// is_inside_all(point) tests every plane. A ClipPolygon has corners[], count and add(corner).
// Off limits: clipped_by, for_each_piece, screen_vertex.
//
//     ./renderbook run 4 shapes --show wireframe
//     ./renderbook run 4 room --show wireframe
//     ./renderbook grade 4.2
#include "labs/04_rasterizer/contract.h"

namespace rb::rasterizer {

// The point at which the edge from `inner` to `outer` crosses the plane.
__device__ vec4 crossing(int plane, vec4 inner, vec4 outer) {
    // SOLUTION: inside_by changes linearly along the edge. Where is it 0?
    // STARTER: return inner;
    const float room = inside_by(plane, inner);
    return mix(inner, outer, room / (room - inside_by(plane, outer)));
    // END
}

// The part of a polygon that is inside one plane: one step of Sutherland-Hodgman clipping.
__device__ ClipPolygon clip(int plane, const ClipPolygon& polygon) {
    // SOLUTION: Go round the edges. Keep each corner that is inside, and add each crossing.
    // STARTER: return polygon;
    ClipPolygon kept;
    for (int i = 0; i < polygon.count; ++i) {
        const vec4 from = polygon.corners[i];
        const vec4 to = polygon.corners[(i + 1) % polygon.count];
        const bool starts_inside = inside_by(plane, from) >= 0;
        if (starts_inside) kept.add(from);
        if (starts_inside == (inside_by(plane, to) >= 0)) continue;

        // The neighbouring face runs along this edge backwards, and must round in the same way.
        kept.add(crossing(plane, starts_inside ? from : to, starts_inside ? to : from));
    }
    return kept;
    // END
}

__device__ ScreenVertex to_screen(vec4 point, ImageSize size) {
    // SOLUTION: Do the perspective divide, and then the viewport transform.
    // STARTER: return {};
    const ivec2 middle = ivec2(size.width, size.height) * (subpixels / 2);
    const vec2 offset = vec2(point.x, -point.y) / point.w * vec2(middle);
    return {middle + ivec2(rintf(offset.x), rintf(offset.y)), 1 / point.w};
    // END
}

__global__ void assemble_kernel(ImageSize size, DeviceSpan<const IndexedFace> faces,
                                DeviceSpan<const vec4> clip_positions, DeviceSpan<int> count,
                                DeviceSpan<ScreenTriangle> triangles) {
    // SOLUTION: Read this face's corners, clip against each plane, and append a triangle fan.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= faces.size()) return;

    const IndexedFace face = faces[i];
    ClipPolygon polygon;
    bool is_whole = true;
    for (const int vertex : {face.a, face.b, face.c}) {
        const vec4 point = clip_positions[vertex];
        polygon.add(point);
        is_whole = is_whole && is_inside_all(point);
    }
    for (int plane = 0; plane < clip_planes && !is_whole; ++plane) {
        polygon = clip(plane, polygon);
    }
    const auto corner = [&](int k) { return to_screen(polygon.corners[k], size); };
    for (int k = 2; k < polygon.count; ++k) {
        const int slot = atomicAdd(&count[0], 1);
        if (slot < triangles.size()) triangles[slot] = {corner(0), corner(k - 1), corner(k), i};
    }
    // END
}

void assemble(ImageSize size, DeviceSpan<const IndexedFace> faces,
              DeviceSpan<const vec4> clip_positions, DeviceSpan<int> count,
              DeviceSpan<ScreenTriangle> triangles) {
    // SOLUTION: Launch a thread for each face, and delete the next line.
    // STARTER: not_done_yet();
    if (faces.empty()) return;

    constexpr int block = 256;
    assemble_kernel<<<divide_up(faces.size(), block), block>>>(size, faces, clip_positions, count,
                                                               triangles);
    // END
}

}  // namespace rb::rasterizer
