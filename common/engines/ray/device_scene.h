// A scene and its BVH in device memory.
#pragma once

#include "common/device/buffer.h"
#include "common/engines/ray/build_bvh.h"

namespace rb {

// What kernels get, by value. The members are those of Scene.
struct DeviceScene {
    Rgb background;
    Rgb ambient;
    DeviceSpan<const PointLight> lights;
    DeviceSpan<const Material> materials;
    DeviceSpan<const Triangle> triangles;
    DeviceSpan<const TriangleShading> shading;
    DeviceSpan<const Sphere> spheres;
    DeviceSpan<const int> sphere_materials;
    DeviceBvh bvh;
};

class SceneBuffers {
public:
    SceneBuffers(const Scene& scene, const Bvh& bvh)
        : background_(scene.background),
          ambient_(scene.ambient),
          host_lights_(scene.lights),
          lights_(scene.lights),
          materials_(scene.materials),
          triangles_(scene.triangles),
          shading_(scene.shading),
          spheres_(scene.spheres),
          sphere_materials_(scene.sphere_materials),
          nodes_(bvh.nodes),
          primitives_(bvh.primitives) {}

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
                .bvh = {nodes_, primitives_}};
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
    DeviceBuffer<BvhNode> nodes_;
    DeviceBuffer<BvhPrimitive> primitives_;
};

}  // namespace rb
