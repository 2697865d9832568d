// The owner of a scene's copy on the device.
#pragma once

#include <optional>
#include <utility>

#include "common/engines/ray/bvh_buffers.h"
#include "common/engines/ray/device_scene.h"

namespace rb {

class SceneBuffers {
public:
    // Its tree is still to come.
    explicit SceneBuffers(const Scene& scene)
        : background_(scene.background),
          ambient_(scene.ambient),
          host_lights_(scene.lights),
          lights_(scene.lights),
          materials_(scene.materials),
          triangles_(scene.triangles),
          shading_(scene.shading),
          spheres_(scene.spheres),
          sphere_materials_(scene.sphere_materials),
          meshes_(scene.meshes),
          fields_(scene.fields),
          field_steps_(scene.field_steps),
          uvs_(scene.uvs),
          texels_(scene.texels),
          emitters_(scene.emitters),
          emitted_power_(scene.emitted_power) {}

    SceneBuffers(const Scene& scene, const Bvh& bvh) : SceneBuffers(scene) {
        take_tree(uploaded(bvh));
    }

    void take_tree(BvhBuffers tree) { tree_ = std::move(tree); }
    const BvhBuffers& tree() const { return tree_; }

    // The first call makes it.
    WideBvh wide_tree() {
        if (!wide_tree_) wide_tree_ = widen_bvh(view_of(tree_));
        return view_of(*wide_tree_);
    }

    // It costs nothing if they are where they were.
    void move_lights(const std::vector<PointLight>& lights) {
        if (lights == host_lights_) return;
        host_lights_ = lights;
        lights_ = DeviceBuffer<PointLight>(lights);
    }

    DeviceScene view() const {
        return {.background = background_,
                .ambient = ambient_,
                .lights = lights_,
                .materials = materials_,
                .triangles = triangles_,
                .shading = shading_,
                .spheres = spheres_,
                .sphere_materials = sphere_materials_,
                .meshes = meshes_,
                .fields = fields_,
                .field_steps = field_steps_,
                .uvs = uvs_,
                .texels = texels_,
                .emitters = emitters_,
                .emitted_power = emitted_power_,
                .bvh = view_of(tree_)};
    }

private:
    Rgb background_;
    Rgb ambient_;
    std::vector<PointLight> host_lights_;
    DeviceBuffer<PointLight> lights_;
    DeviceBuffer<Material> materials_;
    DeviceBuffer<Triangle> triangles_;
    DeviceBuffer<TriangleShading> shading_;
    DeviceBuffer<Sphere> spheres_;
    DeviceBuffer<int> sphere_materials_;
    DeviceBuffer<MeshRange> meshes_;
    DeviceBuffer<Field> fields_;
    DeviceBuffer<FieldStep> field_steps_;
    DeviceBuffer<TriangleUv> uvs_;
    DeviceBuffer<Texel> texels_;
    DeviceBuffer<Emitter> emitters_;
    float emitted_power_;
    BvhBuffers tree_{DeviceBuffer<BvhNode>(0), DeviceBuffer<BvhPrimitive>(0)};
    std::optional<WideBvhBuffers> wide_tree_;
};

}  // namespace rb
