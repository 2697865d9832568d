// A bounding volume hierarchy (BVH): a binary tree of boxes, each of which contains everything
// below it.
#pragma once

#include "common/device/span.h"
#include "common/math/bounds.h"

namespace rb {

// No path from the root to a leaf has more nodes than this, so a traversal stack of this size never
// overflows.
constexpr int max_bvh_depth = 64;
constexpr int max_leaf_size = 4;

// In the slab test, rounding can put the exit distance just before the entry distance, and so lose
// a ray that grazes the box. Multiply the exit distance by this before comparing the two.
constexpr float box_slack = 1 + rounding_margin;

struct alignas(16) BvhNode {
    static constexpr int inner = -1;

    vec3 low;
    int first;  // inner node: its children are nodes first and first + 1; leaf: its first primitive
    vec3 high;
    int count;  // the number of a leaf's primitives, or `inner`

    __host__ __device__ bool is_leaf() const { return count != inner; }
    __host__ __device__ Box box() const { return {low, high}; }
};

inline BvhNode empty_leaf() {
    return {vec3(0), 0, vec3(0), 0};
}

// A triangle or a sphere. It is copied into the order of the leaves, so that one read fetches all
// of it.
struct alignas(16) BvhPrimitive {
    Triangle triangle;  // a sphere's centre is triangle.a
    float radius;       // 0 for a triangle
    int number;         // its index in the scene, which is what a Hit records
};

// `shapes` has a scene's triangles and spheres, on the host or on the device.
template <class Shapes>
__host__ __device__ BvhPrimitive primitive_of(const Shapes& shapes, int number) {
    const int sphere = number - static_cast<int>(shapes.triangles.size());
    if (sphere < 0) return {shapes.triangles[number], 0, number};
    const auto [center, radius] = shapes.spheres[sphere];
    return {{center, center, center}, radius, number};
}

__host__ __device__ inline Box bounds_of(const BvhPrimitive& primitive) {
    const Box corners = bounds_of(primitive.triangle);
    return {corners.low - primitive.radius, corners.high + primitive.radius};
}

// The t > 0 at which the ray hits the primitive, or infinity.
__host__ __device__ inline float primitive_distance(const RayView& view,
                                                    const BvhPrimitive& primitive) {
    // This comes before the branch, so that a GPU loads the whole primitive at once.
    const float to_triangle = triangle_distance(view, primitive.triangle);
    if (primitive.radius == 0) return to_triangle;
    return sphere_distance({view.origin, view.direction, infinity},
                           {primitive.triangle.a, primitive.radius});
}

// The same, but only for a hit that comes after `passed`, in the order of Hit::keep_nearer.
__host__ __device__ inline float distance_after(const Hit& passed, const RayView& view,
                                                const BvhPrimitive& primitive) {
    const auto is_after = [&](float distance) {
        return distance > passed.distance ||
               (distance == passed.distance && primitive.number > passed.primitive);
    };
    const float distance = primitive_distance(view, primitive);
    if (is_after(distance)) return distance;
    if (primitive.radius == 0) return infinity;
    const vec3 to_center = primitive.triangle.a - view.origin;
    const bool starts_inside = length(to_center) < primitive.radius;
    const float far_side = 2 * dot(to_center, view.direction) - distance;
    return !starts_inside && is_after(far_side) ? far_side : infinity;
}

// Node 0 is the root, which always exists: a scene without primitives has one empty leaf.
struct DeviceBvh {
    DeviceSpan<const BvhNode> nodes;
    DeviceSpan<const BvhPrimitive> primitives;
};

}  // namespace rb
