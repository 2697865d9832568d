// The ray engine: closest hit and any hit, to be called from any kernel. It finds the same hits as
// lab 1's last task. That lab's handout is a guide to how.
#pragma once

#include "common/engines/ray/walk.cuh"

namespace rb {
namespace detail {

enum class Query { closest, any };

template <Query query>
__device__ Hit traverse(const WideBvh& bvh, const Ray& ray, const Hit& so_far) {
    WalkStack stack;
    Walk walk(ray);
    walk.hit = so_far;
    do {
        if (!walk.has_primitive()) walk.open_node(bvh, stack);
        if (walk.has_primitive()) walk.test_primitive(bvh);
    } while (!walk.is_over() && !(query == Query::any && walk.hit.found()));
    return walk.hit;
}

}  // namespace detail

__device__ inline Hit trace_closest(const WideBvh& bvh, const Ray& ray) {
    return detail::traverse<detail::Query::closest>(bvh, ray, no_hit(ray));
}

// The same, for a ray that has a hit already.
__device__ inline Hit trace_closer(const WideBvh& bvh, const Ray& ray, const Hit& so_far) {
    return detail::traverse<detail::Query::closest>(bvh, ray, so_far);
}

// It stops at the first hit, near or far, which is all a shadow needs.
__device__ inline Hit trace_any(const WideBvh& bvh, const Ray& ray) {
    return detail::traverse<detail::Query::any>(bvh, ray, no_hit(ray));
}

__device__ inline bool is_blocked(const WideBvh& bvh, const Ray& ray) {
    return trace_any(bvh, ray).found();
}

}  // namespace rb
