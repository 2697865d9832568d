// What surfaces are made of.
#pragma once

#include <cstdint>

#include "common/math/vector.h"

namespace rb {

// A kernel reserves registers for everything that it might do, and the code for detailed scenes (details.h)
// would triple them. So a task is compiled without that code, until a scene needs it.
#ifdef RENDERBOOK_PLAIN_SCENES
constexpr bool details_are_compiled = false;
#else
constexpr bool details_are_compiled = true;
#endif

enum class MaterialType : std::uint8_t {
    diffuse,  // Lambertian
    mirror,   // perfect specular reflection
    glass,    // a smooth dielectric, which reflects and refracts
    metal,    // a rough mirror: GGX microfacets
    glossy,   // diffuse, under a rough clear coat
    pbr,      // glTF's metallic-roughness material; details.h has its other parameters

    // No Material has these types. They are what a hit finds where a material transmits.
    frosted,  // the surface of a solid, rough or smooth
    pane,     // a sheet too thin to bend light
};

enum class TextureType { none, checker, noise, marble, image };

// Where an image is stored in Scene::texels, row by row from the top.
struct ImagePlace {
    int first = 0;
    int width = 0;
    int height = 0;
};

// A pattern is a procedural solid texture: it fills all of space, and blends the material's colour
// with its own. An image is mapped onto the surface, and multiplies the material's colour.
struct Texture {
    TextureType type = TextureType::none;
    Rgb color{0};
    float size = 1;  // of a pattern's cubes, blots or stripes
    ImagePlace image{};

    __host__ __device__ bool is_pattern() const {
        return type != TextureType::none && type != TextureType::image;
    }
};

// The GGX distribution of a smoother surface would need more precision than a float has.
constexpr float min_roughness = 0.01F;

struct Material {
    MaterialType type = MaterialType::diffuse;
    Rgb color{0.7F};
    Rgb emission{0};         // radiance, from the front only
    float ior = 1.5F;        // index of refraction, of glass or of a coat
    float roughness = 0.2F;  // of microfacets: GGX's alpha
    Texture texture{};
    Rgb specular{0};       // the colour of a rasterizer's Phong highlight
    float shininess = 32;  // the Phong exponent
};

// The data of a triangle that shading needs and the intersection test does not.
struct TriangleShading {
    vec3 normal_a, normal_b, normal_c;
    int material;
};

// The texture coordinates of a triangle's corners. An image runs from (0, 0) at its bottom left to
// (1, 1) at its top right.
struct TriangleUv {
    vec2 a, b, c;
};

// A texture's pixel, in linear RGB. The value full_texel stands for 1.
using Texel = glm::u16vec3;
constexpr float full_texel = 65535;

}  // namespace rb
