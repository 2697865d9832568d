// A scene's BVH from any builder, on the host.
#pragma once

#include "common/engines/ray/scene_buffers.h"

namespace rb {

inline Bvh bvh_by(BvhBuilder builder, const Scene& scene, int depth_limit = max_bvh_depth) {
    if (builder != BvhBuilder::fast) return build_bvh(scene, builder, depth_limit);
    const DeviceBuffer<Triangle> triangles(scene.triangles);
    const DeviceBuffer<Sphere> spheres(scene.spheres);
    return downloaded(view_of(cluster_bvh(triangles, spheres, depth_limit)));
}

}  // namespace rb
