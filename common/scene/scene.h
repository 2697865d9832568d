// A scene as the renderers see it: flat arrays.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/math/bounds.h"
#include "common/scene/body.h"
#include "common/scene/camera.h"
#include "common/scene/details.h"
#include "common/scene/environment.h"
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

    Array<TriangleUv> uvs;  // one for each triangle, up to the last that has an image

    // Only if the transport has_bounces.
    Array<Field> fields;
    Array<FieldStep> field_steps;
    Array<Emitter> emitters;
    float emitted_power;  // of those, as a brightness()

    // The details of real models. Only provided code reads them, and only if is_detailed().
    bool uses_details;
    bool blends;           // a surface may let a ray pass at random; if not, it is there or cut out
    bool carries_photons;  // rays come from the lights, and not from the camera
    bool
        has_photon_caustics;  // photons bring the light that glass refracts, so shadow rays must not
    Array<MaterialDetails> details;  // one for each material
    Array<TriangleUv> second_uvs;    // these three end with the last triangle that has any
    Array<TriangleColors> colors;
    Array<TriangleTangents> tangents;
    Array<SpotLight> spots;
    Environment<Array> environment;  // if it exists, `background` is its mean
    Array<Body> bodies;
    Array<int> primitive_bodies;  // one for each primitive, if there is a body
    Box absorbing_bounds;         // around all bodies that absorb

    __host__ __device__ bool is_detailed() const { return details_are_compiled && uses_details; }
};

// The same contents, with convert(array) for each array. The compiler warns if a member is left out.
template <template <class> class Array, class Convert>
SceneContents<Array> convert_arrays(const SceneContents<Vector>& from, Convert convert) {
    const Environment<Vector>& sky = from.environment;
    return {from.background,
            from.ambient,
            convert(from.lights),
            convert(from.materials),
            convert(from.texels),
            convert(from.triangles),
            convert(from.shading),
            convert(from.spheres),
            convert(from.sphere_materials),
            convert(from.meshes),
            convert(from.uvs),
            convert(from.fields),
            convert(from.field_steps),
            convert(from.emitters),
            from.emitted_power,
            from.uses_details,
            from.blends,
            from.carries_photons,
            from.has_photon_caustics,
            convert(from.details),
            convert(from.second_uvs),
            convert(from.colors),
            convert(from.tangents),
            convert(from.spots),
            {sky.size, sky.turn, sky.distance, sky.chance, sky.sun_threshold, convert(sky.texels),
             convert(sky.cdfs)},
            convert(from.bodies),
            convert(from.primitive_bodies),
            from.absorbing_bounds};
}

struct Scene : SceneContents<Vector> {
    Scene() : SceneContents() {}

    Transport transport = Transport::direct;
    Camera camera;
    LightField light_field;
    std::optional<Box> studio;  // a bare model's bounds: its lights turn with the camera
    Models models;              // with Transport::rasterized, instead of the shapes above
    std::map<std::string, ImagePlace> loaded_images;  // so that each is loaded only once
};

}  // namespace rb
