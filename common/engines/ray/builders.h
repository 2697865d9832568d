// The ways to build a BVH. All give the same picture.
#pragma once

namespace rb {

enum class BvhBuilder {
    fast,   // on the device: cluster_bvh.cu
    plain,  // on the host: build_bvh.cpp
    cut,    // and before that, split_triangles.cpp
    best,   // and after it, reinsert.cpp
};

}  // namespace rb
