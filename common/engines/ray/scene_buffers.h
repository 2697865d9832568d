// A scene and its BVH in one kind of memory.
#pragma once

#include <optional>
#include <utility>

#include "common/device/arena.h"
#include "common/engines/ray/bvh_buffers.h"
#include "common/engines/ray/device_scene.h"
#include "common/scene/light_buffer.h"

namespace rb {

// In host memory it copies only the lights, so there the scene and the BVH must outlive it.
class SceneBuffers {
public:
    // Its tree is still to come.
    SceneBuffers(const Scene& scene, Memory memory) : arena_(memory), lights_(memory) {
        const auto share = [&](const auto& values) { return arena_.share(values); };
        view_ = {convert_arrays<ReadOnlySpan>(scene, share), {}};
        move_lights(scene.lights);
    }

    SceneBuffers(const Scene& scene, const Bvh& bvh, Memory memory = Memory::device)
        : SceneBuffers(scene, memory) {
        view_.bvh = {arena_.share(bvh.nodes), arena_.share(bvh.primitives)};
    }

    // One that was built on the device.
    void take_tree(BvhBuffers tree) { view_.bvh = view_of(built_tree_.emplace(std::move(tree))); }

    // The first call makes it.
    WideBvh wide_tree() {
        if (!wide_tree_) wide_tree_ = widen_bvh(view_.bvh);
        return view_of(*wide_tree_);
    }

    void move_lights(const std::vector<PointLight>& lights) { view_.lights = lights_.of(lights); }

    DeviceScene view() const { return view_; }

private:
    Arena arena_;
    LightBuffer lights_;
    std::optional<BvhBuffers> built_tree_;
    std::optional<WideBvhBuffers> wide_tree_;
    DeviceScene view_{};
};

}  // namespace rb
