// BVH traversal for the closest hit and for any hit, to be called from any kernel.
//
// It finds the same hits as a plain traversal with a stack. These differences make it faster:
//  - The slab test uses only multiply-adds, because the work on the ray is done once, beforehand.
//  - The stack holds what a node links to, so a node is read once, and not again when it is popped.
//  - The stack also holds each box's distance, so a box behind a newer hit is never opened.
//  - Inner nodes and leaves each have their own loop (a while-while traversal), so more lanes of a
//    warp run the same kind of test together.
// The tuned back ends go further, with the tree of wide_bvh.h. That is faster only in a kernel that
// is designed around it.
#pragma once

#include "common/engines/ray/bvh.h"

namespace rb {
namespace detail {

// The slab test. Along one axis, a ray is between two planes from t = (near - origin) / direction
// to t = (far - origin) / direction, and the sign of the direction says which plane is the near
// one. Splitting 1 / direction into a positive and a negative part, one of which is zero, makes
// that choice by arithmetic. A GPU does a multiply-add at twice the rate of a min or a max.
class BoxTester {
public:
    __device__ explicit BoxTester(const Ray& ray) {
        // Each box is grown by the rounding error of the origin. The builders' padding covers the
        // other errors.
        const float margin = rounding_margin * largest_magnitude(ray.origin);
        for (int axis = 0; axis < 3; ++axis) {
            constexpr float min_step = 1e-20F;  // avoids infinities, which would lead to NaNs
            const float step = ray.direction[axis];
            const float inverse = 1 / copysignf(max(fabsf(step), min_step), step);
            positive_[axis] = max(inverse, 0.0F);
            negative_[axis] = min(inverse, 0.0F);
            enter_offset_[axis] = -ray.origin[axis] * inverse - margin * fabsf(inverse);
            leave_offset_[axis] = -ray.origin[axis] * inverse + margin * fabsf(inverse);
        }
    }

    // Whether the ray is inside the box anywhere before `limit`. `distance` is set to where it
    // enters.
    __device__ bool enters(const BvhNode& node, float limit, float& distance) const {
        const vec3 enter = node.low * positive_ + (node.high * negative_ + enter_offset_);
        const vec3 leave = node.high * positive_ + (node.low * negative_ + leave_offset_);
        distance = max(max(enter.x, enter.y), max(enter.z, 0.0F));
        return distance <= min(min(leave.x, leave.y), min(leave.z, limit));
    }

private:
    vec3 positive_, negative_;
    vec3 enter_offset_, leave_offset_;
};

// A node's `first` and `count` in one word.
struct Link {
    static constexpr int count_bits = 3;
    static constexpr int count_mask = (1 << count_bits) - 1;
    static_assert(max_leaf_size < count_mask, "all ones mark an inner node");

    int bits;

    __device__ static Link of(const BvhNode& node) {
        return {node.first << count_bits | (node.count & count_mask)};
    }
    __device__ int first() const { return bits >> count_bits; }
    __device__ int count() const { return bits & count_mask; }
    __device__ bool is_inner() const { return count() == count_mask; }
};

// A box that the ray enters, and at which distance.
struct alignas(8) Entry {
    Link link;
    float distance;
};

// Pops boxes until it finds one that the ray enters by `limit`. Returns false if the stack runs
// out.
__device__ inline bool pop(const Entry* stack, int& size, float limit, Link& link) {
    while (size > 0) {
        const Entry entry = stack[--size];
        link = entry.link;
        if (entry.distance <= limit) return true;
    }
    return false;
}

// Descends from `link` to a leaf, visiting the nearer child first. Returns false if the traversal
// is over.
__device__ inline bool find_leaf(const DeviceBvh& bvh, const BoxTester& boxes, Entry* stack,
                                 int& stack_size, Link& link, Hit& hit) {
    while (link.is_inner()) {
        ++hit.nodes_visited;
        const BvhNode left_node = bvh.nodes[link.first()];
        const BvhNode right_node = bvh.nodes[link.first() + 1];
        Entry left{Link::of(left_node), 0};
        Entry right{Link::of(right_node), 0};
        const bool enters_left = boxes.enters(left_node, hit.distance, left.distance);
        const bool enters_right = boxes.enters(right_node, hit.distance, right.distance);
        if (enters_left && enters_right) {
            const bool right_first = right.distance < left.distance;
            stack[stack_size++] = right_first ? left : right;
            link = right_first ? right.link : left.link;
        } else if (enters_left || enters_right) {
            link = enters_left ? left.link : right.link;
        } else if (!pop(stack, stack_size, hit.distance, link)) {
            return false;
        }
    }
    return true;
}

enum class Query { closest, any, next };

template <Query query>
__device__ Hit traverse(const DeviceBvh& bvh, const Ray& ray, const Hit& passed = {}) {
    const BoxTester boxes(ray);
    const RayView view(ray);
    Hit hit = no_hit(ray);
    Entry stack[max_bvh_depth];
    int stack_size = 0;
    Link link = Link::of(bvh.nodes[0]);

    while (find_leaf(bvh, boxes, stack, stack_size, link, hit)) {
        ++hit.nodes_visited;
        for (int i = link.first(); i < link.first() + link.count(); ++i) {
            const BvhPrimitive primitive = bvh.primitives[i];
            hit.keep_nearer(query == Query::next ? distance_after(passed, view, primitive)
                                                 : primitive_distance(view, primitive),
                            primitive.number);
        }
        if (query == Query::any && hit.found()) break;
        if (!pop(stack, stack_size, hit.distance, link)) break;
    }
    return hit;
}

}  // namespace detail

__device__ inline Hit trace_closest(const DeviceBvh& bvh, const Ray& ray) {
    return detail::traverse<detail::Query::closest>(bvh, ray);
}

// Stops at the first hit that it finds, which need not be the closest. That is all that a shadow
// ray needs.
__device__ inline Hit trace_any(const DeviceBvh& bvh, const Ray& ray) {
    return detail::traverse<detail::Query::any>(bvh, ray);
}

// The closest hit after one that the ray has passed through.
__device__ inline Hit trace_next(const DeviceBvh& bvh, const Ray& ray, const Hit& passed) {
    return detail::traverse<detail::Query::next>(bvh, ray, passed);
}

__device__ inline bool is_blocked(const DeviceBvh& bvh, const Ray& ray) {
    return trace_any(bvh, ray).found();
}

}  // namespace rb
