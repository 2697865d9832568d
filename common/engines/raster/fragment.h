// A fragment: the surface point that is seen at a pixel, with everything that lighting needs.
#pragma once

#include "common/engines/raster/vertex.h"
#include "common/math/triangle.h"
#include "common/scene/light.h"
#include "common/scene/textures.h"

namespace rb {

constexpr int no_material = -1;

// This is as wide as an int. A bool would leave padding in a Fragment, and a struct with padding is
// slow to store.
enum class Side { front, back };

struct Fragment {
    vec3 position{0};
    vec3 normal{0};  // of length 1, on the side that is seen
    Rgb color{0};    // includes the pattern and the vertex colours, but not the image texture
    vec2 uv{0};
    int material = no_material;  // no_material for a pixel that shows the background
    Side side = Side::back;
};

// The inputs of shading that are the same for every fragment (the uniforms).
struct Shading {
    vec3 eye;
    Rgb background;
    Rgb ambient;
    DeviceSpan<const PointLight> lights;
    DeviceSpan<const Material> materials;
    DeviceSpan<const Texel> texels;
};

// `shading` is a Shading, or its equivalent on the host. `face` is in world space.
template <class AnyShading>
__host__ __device__ Fragment fragment_on(const Triangle& face, int material,
                                         const Varyings& varyings, const AnyShading& shading) {
    const auto [a, b, c] = face;
    const vec3 to_eye = shading.eye - varyings.position;
    const vec3 front = direction_or(cross(b - a, c - a), direction_or(to_eye, vec3(0, 0, 1)));
    const bool is_front = dot(front, to_eye) > 0;
    const vec3 normal = varyings.normal == vec3(0) ? front : varyings.normal;

    Rgb color = shading.materials[material].color;
    if (const Texture texture = shading.materials[material].texture; texture.is_pattern()) {
        // A floor often lies exactly between two cubes of a checker, and so do the points seen by
        // the middle column of an image of odd width. Looking up the pattern just beneath the face,
        // and a little along it, keeps rounding from choosing the cube.
        const float margin = 2 * rounding_margin * largest_magnitude(a, b, c);
        const vec3 along = vec3(0.5F) - dot(vec3(0.5F), front) * front;
        const vec3 beneath = varyings.position + margin * (along - front);
        color = mix(color, texture.color, pattern_weight(texture, beneath));
    }
    return {.position = varyings.position,
            .normal = (dot(normal, front) < 0) == is_front ? -normal : normal,
            .color = color * varyings.color,
            .uv = varyings.uv,
            .material = material,
            .side = is_front ? Side::front : Side::back};
}

}  // namespace rb
