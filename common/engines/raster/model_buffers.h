// A rasterized scene in one kind of memory.
#pragma once

#include <algorithm>

#include "common/device/arena.h"
#include "common/engines/raster/fragment.h"
#include "common/engines/ray/device_scene.h"
#include "common/scene/light_buffer.h"
#include "common/scene/scene.h"

namespace rb {

class ModelBuffers {
public:
    // The scene outlives it.
    explicit ModelBuffers(const Scene& scene, Memory memory = Memory::device)
        : scene_(scene),
          arena_(memory),
          models_{arena_.share(scene.models.positions), arena_.share(scene.models.normals),
                  arena_.share(scene.models.colors),    arena_.share(scene.models.uvs),
                  arena_.share(scene.models.objects),   arena_.share(scene.models.model_matrices),
                  arena_.share(scene.models.faces)},
          contents_{convert_arrays<ReadOnlySpan>(
                        scene, [&](const auto& values) { return arena_.share(values); }),
                    {}},
          lights_(memory) {
        lights_.of(scene.lights);
    }

    DeviceModels models() const { return models_; }
    const DeviceScene& contents() const { return contents_; }  // the materials and their details

    // With the camera and the lights where the scene has them now.
    Shading shading() {
        return {scene_.camera.eye,         scene_.background,   scene_.ambient,
                lights_.of(scene_.lights), contents_.materials, contents_.texels};
    }

private:
    const Scene& scene_;
    Arena arena_;
    DeviceModels models_;
    DeviceScene contents_;
    LightBuffer lights_;
};

inline std::vector<mat3> normal_matrices_of(const Models& models) {
    std::vector<mat3> matrices(models.model_matrices.size());
    std::ranges::transform(models.model_matrices, matrices.begin(), normal_matrix_of);
    return matrices;
}

}  // namespace rb
