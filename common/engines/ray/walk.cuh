// One ray's traversal (walk) of the wide BVH. It advances one step at a time, so that a kernel can
// do other work between the steps.
#pragma once

#include "common/engines/ray/wide_bvh.h"

namespace rb {

// A node group or a primitive group: those children of one node, all of one kind, that a ray has
// yet to visit.
struct alignas(8) Group {
    int first;
    unsigned bits;  // byte 0 marks the slots still to visit, and byte 1 all slots of this kind

    __device__ static Group of(int first, unsigned all, unsigned entered) {
        return {first, all << slots_per_node | (all & entered)};
    }

    __device__ unsigned waiting() const { return bits & 0xFF; }

    // Marks the child whose slot has this bit as visited, and returns its index.
    __device__ int take(unsigned bit) {
        bits ^= bit;
        return first + __popc(bits >> slots_per_node & (bit - 1));
    }
};

namespace detail {

#ifdef __CUDA_ARCH__
// A GPU converts an integer to a float at an eighth of its usual rate, so this avoids the
// conversion. For a float near 2^16, adding 128 to its bits adds 1 to its value. So __dp4a, a dot
// product of bytes that runs at half rate, can select one byte and add it to this bias.
constexpr float byte_bias = 0x1p16F;

__device__ inline float biased(SlotBytes bytes, int slot) {
    const unsigned selector = 128U << 8 * (slot % 4);
    return __uint_as_float(__dp4a(bytes.words[slot / 4], selector, __float_as_uint(byte_bias)));
}

// Positive floats sort in the same order as their bits, and newer GPUs find the minimum or maximum
// of three integers in one instruction.
__device__ inline float max_distance_of(float a, float b) {
    return __int_as_float(max(__float_as_int(a), __float_as_int(b)));
}

__device__ inline float min_distance_of(float a, float b) {
    return __int_as_float(min(__float_as_int(a), __float_as_int(b)));
}
#else
// The same functions, in a form that a CPU's compiler can vectorise.
constexpr float byte_bias = 0;

__device__ inline float biased(const SlotBytes& bytes, int slot) {
    return static_cast<float>(bytes.at(slot));
}

__device__ inline float max_distance_of(float a, float b) {
    return a > b ? a : b;
}

__device__ inline float min_distance_of(float a, float b) {
    return a < b ? a : b;
}
#endif

}  // namespace detail

// The slab test of one ray against all eight boxes of a node.
class BoxTester {
public:
    __device__ explicit BoxTester(const Ray& ray)
        : origin_(ray.origin), margin_(rounding_margin * largest_magnitude(ray.origin)) {
        constexpr float min_step = 1e-20F;  // avoids infinities, which would lead to NaNs
        const vec3 step = ray.direction;
        const vec3 speed = abs(step);
        for (int axis = 0; axis < 3; ++axis) {
            inverse_[axis] = __fdividef(1, copysignf(max(speed[axis], min_step), step[axis]));
        }
        const unsigned x = step.x > 0 ? 0b01010101 : 0b10101010;
        const unsigned y = step.y > 0 ? 0b00110011 : 0b11001100;
        const unsigned z = step.z > 0 ? 0b00001111 : 0b11110000;
        const unsigned fastest = speed.x > max(speed.y, speed.z) ? x : speed.y > speed.z ? y : z;
        const unsigned slowest = speed.x > min(speed.y, speed.z) ? speed.y > speed.z ? z : y : x;
        near_halves_ = fastest | (x ^ y ^ z ^ fastest ^ slowest) << 8 | slowest << 16;
    }

    // Returns one bit for each slot whose box the ray is inside anywhere before `limit`.
    __device__ unsigned slots_entered(const WideNode& node, float limit) const {
        using namespace detail;
        // The distance to a side is byte * per_cell + an offset, which is one multiply-add.
        const vec3 per_cell = node.cell * inverse_;
        const vec3 offset = (node.origin - origin_) * inverse_ - byte_bias * per_cell;
        const vec3 enter_offset = offset - margin_ * abs(inverse_);
        const vec3 leave_offset = offset + margin_ * abs(inverse_);
        float enter[slots_per_node];
        float leave[slots_per_node];
        for (int slot = 0; slot < slots_per_node; ++slot) {
            enter[slot] = 0;
            leave[slot] = limit;
        }
        for (int axis = 0; axis < 3; ++axis) {
            const SlotBytes near = inverse_[axis] > 0 ? node.low[axis] : node.high[axis];
            const SlotBytes far = inverse_[axis] > 0 ? node.high[axis] : node.low[axis];
            for (int slot = 0; slot < slots_per_node; ++slot) {
                enter[slot] = max_distance_of(
                    enter[slot], biased(near, slot) * per_cell[axis] + enter_offset[axis]);
                leave[slot] = min_distance_of(
                    leave[slot], biased(far, slot) * per_cell[axis] + leave_offset[axis]);
            }
        }
        unsigned missed = 0;
        for (int slot = slots_per_node - 1; slot >= 0; --slot) {
            missed = missed << 1 | __float_as_uint(leave[slot] - enter[slot]) >> 31;
        }
        return ~missed;
    }

    // Of the slots in the mask, the one closest to the corner at which the ray enters. This gives
    // an approximate front-to-back order without sorting.
    __device__ unsigned nearest_of(unsigned slot_bits) const {
        for (int shift = 0; shift < 24; shift += 8) {
            const unsigned near = slot_bits & near_halves_ >> shift;
            if (near != 0) slot_bits = near;
        }
        return slot_bits;
    }

private:
    vec3 origin_;
    vec3 inverse_;
    float margin_;

    // One byte for each axis, which marks the four slots on the side that the ray comes from. The
    // axis along which the ray moves fastest is in the lowest byte.
    unsigned near_halves_;
};

// The stack is separate from Walk, because an array with a variable index would force the whole
// struct out of registers and into local memory.
using WalkStack = Group[max_bvh_depth];

class Walk {
public:
    Hit hit;

    __device__ explicit Walk(const Ray& ray) : hit(no_hit(ray)), view_(ray), boxes_(ray) {}

    __device__ const RayView& view() const { return view_; }
    __device__ bool is_over() const { return (nodes_.waiting() | primitives_.waiting()) == 0; }
    __device__ bool has_node() const { return nodes_.waiting() != 0; }
    __device__ bool has_primitive() const { return primitives_.waiting() != 0; }
    __device__ void end() { nodes_.bits = primitives_.bits = 0; }

    // Call this only if the traversal is not over, and has no primitive to test.
    __device__ void open_node(const WideBvh& bvh, WalkStack& stack) {
        const WideNode node = bvh.nodes[nodes_.take(boxes_.nearest_of(nodes_.waiting()))];
        const unsigned entered = boxes_.slots_entered(node, hit.distance);
        ++hit.nodes_visited;
        primitives_ = Group::of(node.first_primitive, node.primitive_slots(), entered);
        const Group below = Group::of(node.first_child, node.node_slots(), entered);
        if (below.waiting() != 0) {
            if (nodes_.waiting() != 0) stack[stack_size_++] = nodes_;
            nodes_ = below;
        } else if (nodes_.waiting() == 0 && stack_size_ > 0) {
            nodes_ = stack[--stack_size_];
        }
    }

    __device__ void test_primitive(const WideBvh& bvh) {
        const unsigned lowest_bit = primitives_.bits & -primitives_.bits;
        const BvhPrimitive primitive = bvh.primitives[primitives_.take(lowest_bit)];
        hit.keep_nearer(primitive_distance(view_, primitive), primitive.number);
    }

private:
    RayView view_;
    BoxTester boxes_;
    Group nodes_ = Group::of(0, 1, 1);  // the root
    Group primitives_{};
    int stack_size_ = 0;
};

// Traces one ray to the end. Returns the closest hit, or `so_far` if none is closer.
__device__ inline Hit walk_alone(const WideBvh& bvh, const Ray& ray, const Hit& so_far) {
    WalkStack stack;
    Walk walk(ray);
    walk.hit = so_far;
    while (!walk.is_over()) {
        if (!walk.has_primitive()) walk.open_node(bvh, stack);
        if (walk.has_primitive()) walk.test_primitive(bvh);
    }
    return walk.hit;
}

}  // namespace rb
