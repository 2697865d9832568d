// A scene and its BVH as spans: what kernels and the CPU reference both get, by value.
#pragma once

#include "common/engines/ray/build_bvh.h"
#include "common/scene/scene.h"

namespace rb {

template <class T>
using ReadOnlySpan = DeviceSpan<const T>;

struct DeviceScene : SceneContents<ReadOnlySpan> {
    DeviceBvh bvh;
};

// For the CPU reference. Nothing is copied, so the arguments must outlive the result.
inline DeviceBvh host_view(const Bvh& bvh) {
    return {host_span(bvh.nodes), host_span(bvh.primitives)};
}

inline DeviceScene host_view(const Scene& scene, const Bvh& bvh = {}) {
    const auto span_of = [](const auto& values) { return host_span(values); };
    return {convert_arrays<ReadOnlySpan>(scene, span_of), host_view(bvh)};
}

}  // namespace rb
