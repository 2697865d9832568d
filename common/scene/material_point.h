// A material at one point of a detailed scene: its parameters, times its images and the vertex colours.
#pragma once

#include "common/math/triangle.h"
#include "common/scene/details.h"
#include "common/scene/textures.h"

namespace rb {

// Brings a texture coordinate to where an image that repeats shows what this mode would.
__host__ __device__ inline float wrapped(float u, Wrap wrap, bool is_nearest, int texels) {
    const float half_texel = 0.5F / texels;
    if (wrap == Wrap::mirror) u = 1 - fabsf(1 - 2 * glm::fract(u / 2));
    if (wrap != Wrap::repeat) u = glm::clamp(u, half_texel, 1 - half_texel);
    return is_nearest ? floorf(u * texels) / texels + half_texel : u;
}

template <class SceneArrays>
class MaterialPoint {
public:
    const Material& material;
    const MaterialDetails& details;

    // On a triangle, or on a rasterizer's face.
    __host__ __device__ MaterialPoint(const SceneArrays& scene, int material_index, int triangle,
                                      vec3 barycentrics)
        : MaterialPoint(scene, material_index, vec2(0)) {
        triangle_ = triangle;
        barycentrics_ = barycentrics;
        if (has(scene.uvs)) uv_ = blend<vec2>(scene.uvs);
        second_uv_ = has(scene.second_uvs) ? blend<vec2>(scene.second_uvs) : uv_;
        if (has(scene.colors)) vertex_color_ = blend<vec4>(scene.colors) / float{full_texel};
    }

    // On any other shape.
    __host__ __device__ MaterialPoint(const SceneArrays& scene, int material_index, vec2 uv)
        : material(scene.materials[material_index]),
          details(scene.details[material_index]),
          scene_(scene),
          uv_(uv),
          second_uv_(uv) {}

    // What multiplies the colour, apart from Material::texture.
    __host__ __device__ Rgb tint() const { return look_up(Map::color) * Rgb(vertex_color_); }

    // It lacks only a procedural pattern.
    __host__ __device__ Rgb color() const {
        if (material.texture.type != TextureType::image) return material.color * tint();
        return material.color * tint() * image_color(scene_.texels, material.texture.image, uv_);
    }

    __host__ __device__ Rgb emission(bool is_front) const {
        if (!is_front && !details.emits_from_back) return Rgb(0);
        return material.emission * look_up(Map::emission);
    }

    __host__ __device__ float metallic() const { return details.metallic * factor(Map::metallic); }

    // GGX's alpha, which is the square of what a roughness map holds.
    __host__ __device__ float roughness() const {
        return material.roughness * factor(Map::roughness) * factor(Map::roughness);
    }

    // The fraction of the surface that is a clear dielectric, and neither metal nor diffuse.
    __host__ __device__ float transmission() const {
        if (material.type == MaterialType::glass) return 1;
        if (details.transmission == 0) return 0;
        return details.transmission * factor(Map::transmission) * (1 - metallic());
    }

    // The probability that a ray which comes to this side meets the surface at all.
    __host__ __device__ float coverage(bool is_front) const {
        if (details.hides_back && !is_front) return 0;
        if (details.alpha_mode == AlphaMode::opaque) return 1;
        const float varying = factor(Map::alpha) * vertex_color_.a;
        if (details.alpha_mode == AlphaMode::mask) {
            return details.alpha * varying >= details.alpha_cutoff ? 1 : 0;
        }
        if (scene_.blends) return details.alpha * varying;
        return details.alpha > 0 && varying >= 0.5F ? 1 : 0;
    }

    // Normal mapping, for a normal of the front side. `along` is the triangle, or a sphere's tangent plane
    // with the default texture coordinates.
    __host__ __device__ vec3 mapped_normal(vec3 normal, const Triangle& along) const {
        if (!details[Map::normal].exists()) return normal;
        vec4 tangent = has(scene_.tangents) ? blend<vec4>(scene_.tangents) : vec4(0);
        if (vec3(tangent) == vec3(0)) tangent = tangent_from_uvs(normal, along);
        const vec3 right =
            direction_or(vec3(tangent) - dot(vec3(tangent), normal) * normal, vec3(0));
        const vec3 up = tangent.w < 0 ? cross(right, normal) : cross(normal, right);
        const vec3 bent = 2.0F * look_up(Map::normal) - 1.0F;
        return direction_or(
            details.normal_scale * (bent.x * right + bent.y * up) + glm::max(bent.z, 0.0F) * normal,
            normal);
    }

private:
    template <class Corners>
    __host__ __device__ bool has(const Corners& array) const {
        return triangle_ >= 0 && triangle_ < static_cast<int>(array.size());
    }

    template <class Value, class Corners>
    __host__ __device__ Value blend(const Corners& array) const {
        const auto& [a, b, c] = array[triangle_];
        return barycentrics_.x * Value(a) + barycentrics_.y * Value(b) + barycentrics_.z * Value(c);
    }

    __host__ __device__ Rgb look_up(Map which) const {
        const TextureMap& map = details[which];
        if (!map.exists()) return Rgb(1);
        const Mapping& how = map.mapping;
        const vec2 uv = how.transform * vec3(how.uses_second_uv ? second_uv_ : uv_, 1);
        if (!std::isfinite(uv.x + uv.y)) return Rgb(1);
        return image_color(scene_.texels, map.image,
                           {wrapped(uv.x, how.wrap_u, how.is_nearest, map.image.width),
                            wrapped(uv.y, how.wrap_v, how.is_nearest, map.image.height)});
    }

    __host__ __device__ float factor(Map which) const {
        return look_up(which)[details[which].channel];
    }

    // The direction in which the normal map's u grows, as in TriangleTangents.
    __host__ __device__ vec4 tangent_from_uvs(vec3 normal, const Triangle& along) const {
        const Mapping& how = details[Map::normal].mapping;
        TriangleUv uv{{0, 0}, {1, 0}, {0, 1}};
        if (has(scene_.uvs)) uv = scene_.uvs[triangle_];
        if (how.uses_second_uv && has(scene_.second_uvs)) uv = scene_.second_uvs[triangle_];
        const vec2 to_b = how.transform * vec3(uv.b - uv.a, 0);
        const vec2 to_c = how.transform * vec3(uv.c - uv.a, 0);
        const float area = to_b.x * to_c.y - to_b.y * to_c.x;
        const vec3 edge_b = along.b - along.a;
        const vec3 edge_c = along.c - along.a;
        const vec3 tangent = direction_or(to_c.y * edge_b - to_b.y * edge_c, vec3(0));
        return {area < 0 ? -tangent : tangent, area * dot(cross(edge_b, edge_c), normal)};
    }

    const SceneArrays& scene_;
    int triangle_ = -1;
    vec3 barycentrics_{0};
    vec2 uv_;
    vec2 second_uv_;
    vec4 vertex_color_{1};
};

}  // namespace rb
