// The ways to build a BVH. All give the same picture.
#pragma once

namespace rb {

enum class BvhBuilder {
    fast,   // PLOC, on the device: cluster_bvh.cu
    plain,  // binned SAH, on the host: build_bvh.cpp
    cut,    // `plain`, after splitting long triangles: split_triangles.cpp
    best,   // `cut`, followed by reinsertion of subtrees: reinsert.cpp
};

}  // namespace rb
