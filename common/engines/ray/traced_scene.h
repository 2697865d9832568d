// What all renderers of one scene share: its tree, and its copy in each kind of memory.
#pragma once

#include <memory>
#include <optional>

#include "common/device/shared_upload.h"
#include "common/device/stage_timer.h"
#include "common/engines/ray/scene_buffers.h"

namespace rb {

// The scene outlives it.
class TracedScene {
public:
    // Builds the tree, as a stage of `setup`.
    TracedScene(const Scene& scene, BvhBuilder builder, StageTimer& setup);

    const Scene& scene() const { return scene_; }

    // A tree that was built on the device is copied back at the first call.
    const Bvh& bvh() const;

    std::shared_ptr<SceneBuffers> in(Memory memory);

private:
    const Scene& scene_;
    mutable std::optional<Bvh> bvh_;
    SharedUpload<SceneBuffers> copies_;
    std::shared_ptr<SceneBuffers> built_on_device_;
};

}  // namespace rb
