// A scene as the renderers see it: flat arrays.
#pragma once

#include <optional>
#include <vector>

#include "common/math/bounds.h"
#include "common/scene/camera.h"
#include "common/scene/field.h"
#include "common/scene/light_field.h"
#include "common/scene/material.h"
#include "common/scene/models.h"
#include "common/scene/transport.h"

namespace rb {

// The triangle test multiplies three lengths, and that product must fit a float.
constexpr float farthest_coordinate = 1e12F;

// The triangles of one object, and a box around them with a margin for rounding.
struct MeshRange {
    Box bounds;
    int first;
    int count;
};

// Primitives are numbered through the triangles, then the spheres, then the fields.
struct Scene {
    Transport transport = Transport::direct;
    Camera camera;
    Rgb background{0};
    Rgb ambient{0};
    std::vector<PointLight> lights;  // they end with those of the field, as it starts with seed 0
    LightField light_field;
    std::optional<Box> studio;  // a bare model's bounds: its lights turn with the camera
    std::vector<Material> materials;
    std::vector<Texel> texels;

    Models models;  // with Transport::rasterized, in place of all that follows

    std::vector<Triangle> triangles;
    std::vector<TriangleShading> shading;  // one for each triangle
    std::vector<Sphere> spheres;
    std::vector<int> sphere_materials;  // one for each sphere
    std::vector<MeshRange> meshes;

    // Only if the transport has_bounces.
    std::vector<Field> fields;
    std::vector<FieldStep> field_steps;
    std::vector<TriangleUv> uvs;  // one for each triangle, up to the last that has an image
    std::vector<Emitter> emitters;
    float emitted_power = 0;  // of those, as a brightness()
};

}  // namespace rb
