// What real models need beyond a Material: more parameters, an image for each of them, and more
// attributes at each vertex. They are stored apart, so that a plain scene never loads them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <glm/mat3x2.hpp>

#include "common/scene/material.h"

namespace rb {

// What an image shows outside [0, 1].
enum class Wrap : std::uint8_t { repeat, clamp, mirror };

// How an image is laid onto a surface.
struct Mapping {
    glm::mat3x2 transform{1};  // the image is looked up at transform * vec3(uv, 1)
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    bool is_nearest = false;  // and not filtered bilinearly
    bool uses_second_uv = false;

    bool operator==(const Mapping&) const = default;
};

// The properties that an image can vary. It multiplies the property, except for the normal.
enum class Map : std::uint8_t { color, alpha, metallic, roughness, transmission, normal, emission };
constexpr int map_count = 7;

struct TextureMap {
    ImagePlace image{};
    Mapping mapping{};
    int channel = 0;  // for a property that is one number

    __host__ __device__ bool exists() const { return image.width > 0; }
};

// Alpha is coverage: the fraction of the surface that is there at all.
enum class AlphaMode : std::uint8_t {
    opaque,  // alpha is ignored
    mask,    // the surface is cut out where alpha is below the cutoff
    blend,   // alpha is the probability that a ray hits the surface
};

struct MaterialDetails {
    std::array<TextureMap, map_count> maps{};
    float normal_scale = 1;

    float alpha = 1;
    float alpha_cutoff = 0.5F;
    AlphaMode alpha_mode = AlphaMode::opaque;
    bool hides_back = false;  // a reversed twin of the face lies in the same place
    bool emits_from_back = false;
    bool is_thin = false;            // it transmits as a pane does, with no medium behind it
    bool is_liquid_surface = false;  // though it is an open sheet, a medium lies behind it

    // Of MaterialType::pbr.
    float metallic = 0;
    float transmission = 0;

    // The absorption coefficient inside a solid that transmits. Over a distance d, the fraction
    // exp(-absorption * d) of the light is left (the Beer-Lambert law).
    Rgb absorption{0};

    bool has_map() const { return std::ranges::any_of(maps, &TextureMap::exists); }

    __host__ __device__ bool may_be_cut_out() const {
        return alpha_mode != AlphaMode::opaque || hides_back;
    }

    __host__ __device__ const TextureMap& operator[](Map map) const {
        return maps[static_cast<int>(map)];
    }
    TextureMap& operator[](Map map) { return maps[static_cast<int>(map)]; }
};

// The colours and alphas of a triangle's corners, on the scale of a Texel.
struct TriangleColors {
    glm::u16vec4 a{0xFFFF}, b{0xFFFF}, c{0xFFFF};
};

// For normal maps. xyz is the direction in which u grows, and v grows along w * cross(normal, xyz).
// Zeros mean that the model has none.
struct TriangleTangents {
    vec4 a{0}, b{0}, c{0};
};

}  // namespace rb
