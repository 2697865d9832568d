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

template <class T>
using Vector = std::vector<T>;

// All that a ray can meet. `Array` is a vector where a scene is loaded, and a span where it is
// rendered. Primitives are numbered through the triangles, then the spheres, then the fields.
template <template <class> class Array>
struct SceneContents {
    Rgb background;
    Rgb ambient;
    Array<PointLight> lights;  // they end with those of the light field, as it starts with seed 0
    Array<Material> materials;
    Array<Texel> texels;

    Array<Triangle> triangles;
    Array<TriangleShading> shading;  // one for each triangle
    Array<Sphere> spheres;
    Array<int> sphere_materials;  // one for each sphere
    Array<MeshRange> meshes;

    // Only if the transport has_bounces.
    Array<Field> fields;
    Array<FieldStep> field_steps;
    Array<TriangleUv> uvs;  // one for each triangle, up to the last that has an image
    Array<Emitter> emitters;
    float emitted_power;  // of those, as a brightness()
};

// The same contents, with convert(array) for each array. The compiler warns if a member is left out.
template <template <class> class Array, class Convert>
SceneContents<Array> convert_arrays(const SceneContents<Vector>& from, Convert convert) {
    return {from.background,         from.ambient,           convert(from.lights),
            convert(from.materials), convert(from.texels),   convert(from.triangles),
            convert(from.shading),   convert(from.spheres),  convert(from.sphere_materials),
            convert(from.meshes),    convert(from.fields),   convert(from.field_steps),
            convert(from.uvs),       convert(from.emitters), from.emitted_power};
}

struct Scene : SceneContents<Vector> {
    Scene() : SceneContents() {}

    Transport transport = Transport::direct;
    Camera camera;
    LightField light_field;
    std::optional<Box> studio;  // a bare model's bounds: its lights turn with the camera
    Models models;              // with Transport::rasterized, instead of the shapes above
};

}  // namespace rb
