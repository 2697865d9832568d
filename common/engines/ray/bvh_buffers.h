// The owners of a tree in device memory, and the kernels that make one.
#pragma once

#include "common/device/buffer.h"
#include "common/engines/ray/build_bvh.h"
#include "common/engines/ray/wide_bvh.h"

namespace rb {

template <class Node>
struct TreeBuffers {
    DeviceBuffer<Node> nodes;
    DeviceBuffer<BvhPrimitive> primitives;
};

using BvhBuffers = TreeBuffers<BvhNode>;
using WideBvhBuffers = TreeBuffers<WideNode>;

inline DeviceBvh view_of(const BvhBuffers& tree) {
    return {tree.nodes, tree.primitives};
}

inline WideBvh view_of(const WideBvhBuffers& tree) {
    return {tree.nodes, tree.primitives};
}

inline Bvh downloaded(const DeviceBvh& tree) {
    return {download(tree.nodes), download(tree.primitives)};
}

// The fast builder, in cluster_bvh.cu. Each leaf has one primitive.
BvhBuffers cluster_bvh(DeviceSpan<const Triangle> triangles, DeviceSpan<const Sphere> spheres,
                       int depth_limit = max_bvh_depth);

// In widen_bvh.cu.
WideBvhBuffers widen_bvh(DeviceBvh binary);

}  // namespace rb
