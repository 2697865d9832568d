// The compressed wide BVH of the tuned back ends. A node has eight children, and each side of their
// boxes is quantised to one byte.
//
// A ray reads about half as many bytes as in a binary tree, and waits for half as many reads. It
// follows Ylitie, Karras and Laine (2017), except that a leaf here is always one primitive.
#pragma once

#include <bit>
#include <cstdint>

#include "common/engines/ray/bvh.h"

namespace rb {

// A node has one slot for each corner (octant) of its box, and each child takes the slot of the
// corner that it lies towards. Bit 0 of a slot's number means high x, bit 1 high y and bit 2 high
// z.
constexpr int slots_per_node = 8;

// A byte for each slot.
struct SlotBytes {
    std::uint32_t words[2];

    __host__ __device__ int at(int slot) const {
        return reinterpret_cast<const std::uint8_t*>(words)[slot];
    }
    __host__ __device__ void add(int slot, unsigned byte) {
        words[slot / 4] |= byte << 8 * (slot % 4);
    }
};

struct alignas(16) WideNode {
    vec3 origin;
    int first_child;      // the children that are nodes start here, in the order of their slots
    vec3 cell;            // the quantisation step: a side lies at origin + its byte * cell
    int first_primitive;  // the same for the children that are primitives
    SlotBytes low[3];     // by axis
    SlotBytes high[3];

    // Masks with one bit for each slot. They are stored in the lowest bytes of cell.x and cell.y,
    // where they barely change the values.
    __host__ __device__ unsigned node_slots() const { return lowest_byte(cell.x); }
    __host__ __device__ unsigned primitive_slots() const { return lowest_byte(cell.y); }

private:
    __host__ __device__ static unsigned lowest_byte(float value) {
        return std::bit_cast<unsigned>(value) & 0xFF;
    }
};
static_assert(sizeof(WideNode) == 80, "five loads of 16 bytes");

// Node 0 is the root, which always exists.
struct WideBvh {
    DeviceSpan<const WideNode> nodes;
    DeviceSpan<const BvhPrimitive> primitives;
};

}  // namespace rb
