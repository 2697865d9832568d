// Task 4.3: Back-face culling (10 points, contract 1)
//
// Move the front-facing triangles to the start of `triangles`, in any order, and set `count` to
// their number. A triangle is front-facing if its corners a, b and c run counter-clockwise as you
// look at the screen. A triangle with no area is not front-facing. There may be no triangles.
//
// Coordinates can be as large as 2^24. Do the stream compaction with Thrust: use one of its
// compaction functions, its scan or its sort.
//
// Provided: thrust_begin(span) and thrust_end(span) are a span's iterators for Thrust.
// Off limits: edge_function, shows_its_front.
//
//     ./renderbook run 4 shapes --show wireframe --cull
//     ./renderbook grade 4.3
#include <thrust/remove.h>

#include "common/device/thrust_pointer.h"
#include "labs/04_rasterizer/contract.h"

namespace rb::rasterizer {

// A predicate that is true for a triangle to be removed. Thrust calls it from its own kernels.
struct IsCulled {
    __host__ __device__ bool operator()(const ScreenTriangle& triangle) const {
        // SOLUTION: The sign of its area gives its winding order.
        // STARTER: return false;
        const ivec2 to_b = triangle.b.point - triangle.a.point;
        const ivec2 to_c = triangle.c.point - triangle.a.point;
        // With y down, a counter-clockwise triangle's area is negative.
        return std::int64_t{to_b.x} * to_c.y - std::int64_t{to_b.y} * to_c.x >= 0;
        // END
    }
};

void cull_back_faces(DeviceSpan<ScreenTriangle> triangles, int& count) {
    // SOLUTION: Remove the culled triangles, count the rest, and delete the next line.
    // STARTER: not_done_yet();
    const auto end = thrust::remove_if(thrust_begin(triangles), thrust_end(triangles), IsCulled{});
    count = static_cast<int>(end - thrust_begin(triangles));
    // END
}

}  // namespace rb::rasterizer
