// The point of a surface that a pixel shows, with all that lighting needs to know of it.
#pragma once

#include "common/engines/raster/vertex.h"
#include "common/math/triangle.h"
#include "common/scene/light.h"
#include "common/scene/textures.h"

namespace rb {

constexpr int no_material = -1;

// As wide as an int: a bool would leave a gap in a Fragment, and writes with gaps are slow.
enum class Side { front, back };

struct Fragment {
    vec3 position{0};
    vec3 normal{0};  // of length 1, on the side that is seen
    Rgb color{0};  // the material's, with its pattern and the vertices' colours, but not its image
    vec2 uv{0};
    int material = no_material;  // stays so for a pixel that shows the background
    Side side = Side::back;
};

// What is the same for all fragments.
struct Shading {
    vec3 eye;
    Rgb background;
    Rgb ambient;
    DeviceSpan<const PointLight> lights;
    DeviceSpan<const Material> materials;
    DeviceSpan<const Texel> texels;
};

// `shading` is a Shading, or its like on the host. `face` is in the world.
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
        // A floor often lies just between two cubes of a checker, and so do the points that the middle
        // column of an odd width sees. Looking beneath the face, and a little along it, settles which.
        const float margin = 2 * rounding_margin * largest_magnitude(a, b, c);
        const vec3 along = vec3(0.5F) - dot(vec3(0.5F), front) * front;
        const vec3 beneath = varyings.position + margin * (along - front);
        color = mix(color, texture.color, pattern_share(texture, beneath));
    }
    return {.position = varyings.position,
            .normal = (dot(normal, front) < 0) == is_front ? -normal : normal,
            .color = color * varyings.color,
            .uv = varyings.uv,
            .material = material,
            .side = is_front ? Side::front : Side::back};
}

}  // namespace rb
