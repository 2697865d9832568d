// Task 4.4: Rasterization (20 points, contract 1)
//
// Draw each triangle with a thread of its own, whichever winding order it has. A triangle covers a
// pixel if center_of(pixel) lies inside it. A centre on its boundary is covered only if every edge
// that it lies on is a left edge or a horizontal top edge (the top-left rule). A triangle with no
// area covers nothing. Coordinates can be negative, and as large as 2^24, so test only the pixels
// of the bounding box that lie in the image.
//
// At a covered pixel, interpolate the corners' inverse_w with the barycentric coordinates. The
// depth w is 1 divided by the result. The fragment's key has the bits of that float in its upper
// 32 bits, and the triangle's `primitive` in its lower 32 bits.
//
// target.keys is the depth buffer, with a key for each pixel, row by row. Each must end as the
// minimum of its old value and the keys of the pixel's fragments. Unless target.layers is empty,
// add 1 to the pixel's element there for every fragment, hidden or not. There may be no triangles.
//
// Provided: __float_as_uint(x) returns the bits of a float.
// Off limits: Coverage, edge_function, pixel_box, key_of.
//
//     ./renderbook run 4 shapes --show depth --raster triangle
//     ./renderbook run 4 room --show overdraw --raster triangle
//     ./renderbook grade 4.4
#include "labs/04_rasterizer/contract.h"

namespace rb::rasterizer {

// The edge function: twice the signed area of the triangle (from, to, point). It is positive if
// that triangle runs clockwise on the screen.
__device__ std::int64_t edge(ivec2 from, ivec2 to, ivec2 point) {
    // SOLUTION: Compute a cross product. It does not fit into an int.
    // STARTER: return 0;
    return std::int64_t{to.x - from.x} * (point.y - from.y) -
           std::int64_t{to.y - from.y} * (point.x - from.x);
    // END
}

// Whether a point with this value of edge() is on the inner side of a clockwise triangle's edge.
__device__ bool is_inside(std::int64_t value, ivec2 from, ivec2 to) {
    // SOLUTION: A value of 0 is inside only for a left edge or a top edge. Which way do those run?
    // STARTER: return false;
    const bool is_top_or_left = to.y < from.y || (to.y == from.y && to.x > from.x);
    return value > 0 || (value == 0 && is_top_or_left);
    // END
}

__global__ void triangles_kernel(DeviceSpan<const ScreenTriangle> triangles, Target target) {
    // SOLUTION: Make this triangle clockwise, and test each pixel of its bounding box.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= triangles.size()) return;

    const ScreenTriangle triangle = triangles[i];
    const std::int64_t area = edge(triangle.a.point, triangle.b.point, triangle.c.point);
    if (area == 0) return;
    const ScreenVertex a = triangle.a;
    const ScreenVertex b = area > 0 ? triangle.b : triangle.c;
    const ScreenVertex c = area > 0 ? triangle.c : triangle.b;

    const ivec2 last(target.size.width - 1, target.size.height - 1);
    const ivec2 low = max(min(a.point, min(b.point, c.point)) / subpixels, ivec2(0));
    const ivec2 high = min(max(a.point, max(b.point, c.point)) / subpixels, last);

    // Interpolate only the differences between the corners. Then rounding cannot vary the depth
    // across a wall that faces the eye.
    const float base = fminf(a.inverse_w, fminf(b.inverse_w, c.inverse_w));
    const vec3 deltas = vec3(a.inverse_w, b.inverse_w, c.inverse_w) - base;
    const float inverse_area = 1 / fabsf(static_cast<float>(area));

    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            const ivec2 point = center_of({x, y});
            const std::int64_t of_a = edge(b.point, c.point, point);
            const std::int64_t of_b = edge(c.point, a.point, point);
            const std::int64_t of_c = edge(a.point, b.point, point);
            if (!is_inside(of_a, b.point, c.point) || !is_inside(of_b, c.point, a.point) ||
                !is_inside(of_c, a.point, b.point)) {
                continue;
            }
            const vec3 barycentrics = vec3(of_a, of_b, of_c) * inverse_area;
            const float depth = 1 / (base + dot(barycentrics, deltas));
            const Key key = Key{__float_as_uint(depth)} << 32 | triangle.primitive;

            const int pixel = y * target.size.width + x;
            atomicMin(&target.keys[pixel], key);
            if (!target.layers.empty()) atomicAdd(&target.layers[pixel], 1);
        }
    }
    // END
}

void rasterize(DeviceSpan<const ScreenTriangle> triangles, Target target) {
    // SOLUTION: Launch a thread for each triangle, and delete the next line.
    // STARTER: not_done_yet();
    if (triangles.empty()) return;

    constexpr int block = 128;
    triangles_kernel<<<divide_up(triangles.size(), block), block>>>(triangles, target);
    // END
}

}  // namespace rb::rasterizer
