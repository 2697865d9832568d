// Triangles, and a watertight ray-triangle intersection test.
//
// The test projects the triangle along the ray onto a plane, in which the ray is just the origin.
// An edge function for each edge then says on which side of that edge the origin lies. Two
// triangles project a shared vertex to exactly the same point, and the signs of the edge functions
// are exact, so no ray can pass between them.
#pragma once

#include "common/math/ray.h"
#include "common/math/rounding.h"

namespace rb {

// The front is the side from which the corners run counter-clockwise.
struct Triangle {
    vec3 a, b, c;
};

// The projection along one ray. Make it once, and use it to test any number of triangles.
struct RayView {
    vec3 origin;
    vec3 direction;
    vec3 right;  // this and `up` are at right angles to the ray
    vec3 up;

    __host__ __device__ explicit RayView(const Ray& ray)
        : origin(ray.origin), direction(ray.direction) {
        // Both vectors include the direction's largest component, so that neither is close to zero.
        const vec3 d = direction;
        const vec3 magnitude = glm::abs(d);
        if (magnitude.x >= magnitude.y && magnitude.x >= magnitude.z) {
            right = {-d.y, d.x, 0};
            up = {-d.z, 0, d.x};
        } else if (magnitude.y >= magnitude.z) {
            right = {0, -d.z, d.y};
            up = {d.y, -d.x, 0};
        } else {
            right = {d.z, 0, -d.x};
            up = {0, d.z, -d.y};
        }
    }

    __host__ __device__ vec2 project(vec3 point) const {
        return {repeatable_dot(point - origin, right), repeatable_dot(point - origin, up)};
    }

    __host__ __device__ float depth(vec3 point) const {
        return repeatable_dot(point - origin, direction);
    }
};

// The three edge functions: for each corner, twice the signed area between the ray and the opposite
// edge. Divided by their sum, they are the barycentric coordinates of the point where the ray
// crosses the triangle's plane.
__host__ __device__ inline vec3 corner_weights(const RayView& view, const Triangle& triangle) {
    const vec2 a = view.project(triangle.a);
    const vec2 b = view.project(triangle.b);
    const vec2 c = view.project(triangle.c);
    return {exact_cross(b, c), exact_cross(c, a), exact_cross(a, b)};
}

// The t > 0 at which the ray hits the triangle, from either side, or infinity.
__host__ __device__ inline float triangle_distance(const RayView& view, const Triangle& triangle) {
    const vec3 weights = corner_weights(view, triangle);
    const bool any_negative = weights.x < 0 || weights.y < 0 || weights.z < 0;
    const bool any_positive = weights.x > 0 || weights.y > 0 || weights.z > 0;
    if (any_negative == any_positive) return infinity;  // outside, or seen edge-on

    const vec3 depths(view.depth(triangle.a), view.depth(triangle.b), view.depth(triangle.c));
    const float distance = repeatable_dot(weights, depths) / (weights.x + weights.y + weights.z);
    return distance > 0 ? distance : infinity;
}

}  // namespace rb
