// The Phong reflection model: point lights on a fragment, without shadows.
#pragma once

#include "common/engines/raster/fragment.h"
#include "common/scene/lighting.h"

namespace rb {

__host__ __device__ inline Rgb phong_color(const Fragment& fragment, const Shading& shading) {
    if (fragment.material == no_material) return shading.background;

    const Material material = shading.materials[fragment.material];
    Rgb color = fragment.color;
    if (material.texture.type == TextureType::image) {
        color *= image_color(shading.texels, material.texture.image, fragment.uv);
    }
    const vec3 reflected_view =
        reflect(direction_or(fragment.position - shading.eye, vec3(0)), fragment.normal);

    Rgb sum = color * shading.ambient + (fragment.side == Side::front ? material.emission : Rgb(0));
    for (const PointLight& light : shading.lights) {
        const vec3 to_light = direction_or(light.position - fragment.position, vec3(0));
        const float cosine = glm::clamp(dot(reflected_view, to_light), 0.0F, 1.0F);
        sum += (color + material.specular * powf(cosine, material.shininess)) / pi *
               irradiance_at(fragment.position, fragment.normal, light);
    }
    return sum;
}

}  // namespace rb
