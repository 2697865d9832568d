// Collapses a binary BVH into a wide one, on the device.
//
// The probability that a ray visits a node is proportional to its surface area (the SAH). So this
// keeps the set of binary nodes with the least total area, and collapses the others into their
// parents.
//
// It finds that set by dynamic programming. From the leaves up, each node computes what its subtree
// would cost if it could take 1, 2, ... 7 slots of a parent. A pass from the root down then makes
// the choices.
#include <array>

#include "common/engines/ray/bvh_buffers.h"

namespace rb {
namespace {

constexpr int block = 128;

struct Subtree {
    float costs[slots_per_node - 1];  // with at most 1, 2, ... slots
    int parent;
    int children_done;
};

struct SlotSplit {
    float cost = infinity;
    int left_slots = 1;
};

// A child of a wide node, with its index in the binary tree.
struct Child {
    enum class Kind { none, node, primitive };

    Kind kind = Kind::none;
    int index = 0;
    Box box{};
};

using Children = std::array<Child, slots_per_node>;

// A wide node before it is encoded: the binary node that it comes from, and where its children go.
struct Draft {
    int binary_node;
    int first_child;
    int first_primitive;
};

struct Totals {
    int nodes;
    int primitives;
};

struct Widening {
    DeviceBvh binary;
    DeviceSpan<Subtree> subtrees;

    // The cheapest way to divide this many slots between the two children of an inner node.
    __device__ SlotSplit best_split(const BvhNode& node, int slot_count) const {
        SlotSplit best;
        for (int left = 1; left < slot_count; ++left) {
            const float cost = subtrees[node.first].costs[left - 1] +
                               subtrees[node.first + 1].costs[slot_count - left - 1];
            if (cost < best.cost) best = {cost, left};
        }
        return best;
    }

    // The cost of a node's subtree, if the node is collapsed and its descendants take this many
    // slots.
    __device__ float cost_collapsed(const BvhNode& node, int slot_count) const {
        if (node.is_leaf()) return node.count <= slot_count ? 0 : infinity;
        return best_split(node, slot_count).cost;
    }

    __device__ float cost_kept(const BvhNode& node) const {
        return node.box().area() + cost_collapsed(node, slots_per_node);
    }

    __device__ Children children_of(int top) const {
        struct Part {
            int node;
            int slot_count;
        };
        Part stack[slots_per_node] = {{top, slots_per_node}};
        Children children;
        for (int size = 1, count = 0; size > 0;) {
            const auto [index, slot_count] = stack[--size];
            const BvhNode node = binary.nodes[index];
            if (index != top && cost_kept(node) < cost_collapsed(node, slot_count)) {
                children[count++] = {Child::Kind::node, index, node.box()};
            } else if (node.is_leaf()) {
                for (int i = node.first; i < node.first + node.count; ++i) {
                    const Box whole = padded(bounds_of(binary.primitives[i]));
                    children[count++] = {Child::Kind::primitive, i, overlap(whole, node.box())};
                }
            } else {
                const int left_slots = best_split(node, slot_count).left_slots;
                stack[size++] = {node.first + 1, slot_count - left_slots};
                stack[size++] = {node.first, left_slots};
            }
        }
        return children;
    }

    // Assigns the children to slots. Two children swap whenever that moves them further towards
    // their slots' corners.
    __device__ Children in_slots(int top) const {
        Children children = children_of(top);
        const vec3 middle = binary.nodes[top].box().center();
        const auto offset = [&](const Child& child) {
            return child.kind == Child::Kind::none ? vec3(0) : child.box.center() - middle;
        };
        const auto corner = [](int slot) { return vec3(slot & 1, slot >> 1 & 1, slot >> 2); };
        constexpr int rounds = 3;  // further rounds hardly ever swap anything
        for (int round = 0; round < rounds; ++round) {
            for (int a = 0; a < slots_per_node; ++a) {
                for (int b = a + 1; b < slots_per_node; ++b) {
                    const vec3 apart = offset(children[a]) - offset(children[b]);
                    if (dot(apart, corner(b) - corner(a)) > 0) std::swap(children[a], children[b]);
                }
            }
        }
        return children;
    }
};

__global__ void parents_kernel(Widening work) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= work.binary.nodes.size()) return;

    const BvhNode node = work.binary.nodes[i];
    work.subtrees[i].children_done = 0;
    if (!node.is_leaf()) {
        work.subtrees[node.first].parent = work.subtrees[node.first + 1].parent = i;
    }
}

// One thread climbs from each leaf. The first thread to reach a node stops, and the second one
// continues, because both children are then done.
__global__ void costs_kernel(Widening work) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= work.binary.nodes.size() || !work.binary.nodes[i].is_leaf()) return;

    while (i != 0) {
        const BvhNode node = work.binary.nodes[i];
        const float kept = work.cost_kept(node);
        for (int count = 1; count < slots_per_node; ++count) {
            work.subtrees[i].costs[count - 1] = min(kept, work.cost_collapsed(node, count));
        }
        i = work.subtrees[i].parent;
        __threadfence();
        if (atomicAdd(&work.subtrees[i].children_done, 1) == 0) return;
        __threadfence();
    }
}

// For each node of one level of the wide tree, allocates its children, which become the drafts of
// the next level.
__global__ void level_kernel(Widening work, int first, int end, DeviceSpan<Draft> drafts,
                             DeviceSpan<Totals> totals) {
    const int i = first + blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= end) return;

    const Children children = work.in_slots(drafts[i].binary_node);
    Totals own{};
    for (const Child& child : children) {
        if (child.kind == Child::Kind::node) ++own.nodes;
        if (child.kind == Child::Kind::primitive) ++own.primitives;
    }
    drafts[i].first_primitive = atomicAdd(&totals[0].primitives, own.primitives);
    int next = drafts[i].first_child = atomicAdd(&totals[0].nodes, own.nodes);
    for (const Child& child : children) {
        if (child.kind == Child::Kind::node) drafts[next++].binary_node = child.index;
    }
}

__device__ unsigned slots_with(const Children& children, Child::Kind kind) {
    unsigned bits = 0;
    for (int slot = 0; slot < slots_per_node; ++slot) {
        if (children[slot].kind == kind) bits |= 1U << slot;
    }
    return bits;
}

// Quantises the children's boxes. They are rounded outwards, with a little extra for the rounding
// error of a ray test.
__device__ WideNode encode(const Box& box, const Children& children, const Draft& draft) {
    constexpr float slack = 1.0F / 64;  // of a cell
    constexpr float max_byte = 255;
    const auto with_byte = [](float value, unsigned byte) {
        return __uint_as_float((__float_as_uint(value) & ~0xFFU) | byte);
    };
    WideNode node{};
    node.first_child = draft.first_child;
    node.first_primitive = draft.first_primitive;
    node.cell = max(box.size() / (max_byte - 1), std::numeric_limits<float>::min());
    node.cell.x = with_byte(node.cell.x, slots_with(children, Child::Kind::node));
    node.cell.y = with_byte(node.cell.y, slots_with(children, Child::Kind::primitive));
    node.origin = box.low - 2 * slack * node.cell;
    for (int slot = 0; slot < slots_per_node; ++slot) {
        if (children[slot].kind == Child::Kind::none) continue;
        const vec3 low = floor((children[slot].box.low - node.origin) / node.cell - slack);
        const vec3 high = ceil((children[slot].box.high - node.origin) / node.cell + slack);
        for (int axis = 0; axis < 3; ++axis) {
            node.low[axis].add(slot, static_cast<unsigned>(max(low[axis], 0.0F)));
            node.high[axis].add(slot, static_cast<unsigned>(min(high[axis], max_byte)));
        }
    }
    return node;
}

__global__ void encode_kernel(Widening work, DeviceSpan<const Draft> drafts,
                              DeviceSpan<WideNode> nodes, DeviceSpan<BvhPrimitive> primitives) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= nodes.size()) return;

    const Draft draft = drafts[i];
    const Children children = work.in_slots(draft.binary_node);
    nodes[i] = encode(work.binary.nodes[draft.binary_node].box(), children, draft);
    int next = draft.first_primitive;
    for (const Child& child : children) {
        if (child.kind == Child::Kind::primitive) {
            primitives[next++] = work.binary.primitives[child.index];
        }
    }
}

}  // namespace

WideBvhBuffers widen_bvh(DeviceBvh binary) {
    DeviceBuffer<Subtree> subtrees(binary.nodes.size());
    const Widening work{binary, subtrees};
    parents_kernel<<<divide_up(subtrees.size(), block), block>>>(work);
    costs_kernel<<<divide_up(subtrees.size(), block), block>>>(work);

    // Each wide node has two children or more, unless it is the only one.
    DeviceBuffer<Draft> drafts(binary.primitives.size() + 1);
    upload({Draft{}}, drafts.part(0, 1));
    DeviceBuffer<Totals> totals(std::vector<Totals>{{.nodes = 1, .primitives = 0}});
    int done = 0;
    for (int end = 1; done < end; done = std::exchange(end, totals.download().front().nodes)) {
        level_kernel<<<divide_up(end - done, block), block>>>(work, done, end, drafts, totals);
    }

    WideBvhBuffers wide{DeviceBuffer<WideNode>(done),
                        DeviceBuffer<BvhPrimitive>(binary.primitives.size())};
    encode_kernel<<<divide_up(done, block), block>>>(work, drafts, wide.nodes, wide.primitives);
    finish_kernels();
    return wide;
}

}  // namespace rb
