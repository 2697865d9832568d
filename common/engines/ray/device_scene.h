// A scene and its BVH in device memory.
#pragma once

#include "common/engines/ray/bvh.h"
#include "common/scene/scene.h"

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
    DeviceSpan<const MeshRange> meshes;
    DeviceSpan<const Field> fields;
    DeviceSpan<const FieldStep> field_steps;
    DeviceSpan<const TriangleUv> uvs;
    DeviceSpan<const Texel> texels;
    DeviceSpan<const Emitter> emitters;
    float emitted_power;
    DeviceBvh bvh;
};

}  // namespace rb
