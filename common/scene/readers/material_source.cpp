#include "common/scene/readers/material_source.h"

#include "common/scene/readers/texture_file.h"
#include "common/system/errors.h"

namespace rb {
namespace {

TextureMap load_map(Scene& scene, Map map, const ImageSource& source) {
    const bool is_color = map == Map::color || map == Map::emission;
    Decoding decoding = is_color ? Decoding::srgb : Decoding::linear;
    if (source.channel == Channel::alpha) decoding = Decoding::alpha;
    if (source.channel == Channel::alpha_or_grey) decoding = Decoding::alpha_or_grey;
    return {add_image(scene, source, decoding), source.mapping,
            decoding == Decoding::linear ? static_cast<int>(source.channel) : 0};
}

// The rasterizers have no microfacets. This Phong highlight is about as wide and as strong.
void imitate_with_phong(Material& material, const MaterialDetails& details) {
    constexpr float min_alpha = 0.05F;
    constexpr float max_strength = 0.5F;  // the diffuse colour stays, even on a metal
    const float alpha = std::max(material.roughness, min_alpha);
    const bool is_known = !details[Map::metallic].exists() && !details[Map::color].exists();
    const Rgb reflectance = mix(Rgb(0.04F), material.color, is_known ? details.metallic : 0);
    material.shininess = std::max(1 / (2 * alpha * alpha), 1.0F);
    material.specular =
        reflectance * std::min(material.shininess / 2 * (1 - alpha),
                               max_strength / std::max(brightness(reflectance), 0.04F));
}

}  // namespace

int add_material(Scene& scene, const MaterialSource& source, std::vector<std::string>* faults) {
    Material material = source.material;
    MaterialDetails details = source.details;
    for (const auto& [map, image] : source.images) {
        try {
            details[map] = load_map(scene, map, image);
        } catch (const InputError& error) {
            if (faults == nullptr) throw;
            faults->emplace_back(error.what());
        }
    }
    if (details.transmission == 0 && material.type != MaterialType::glass) details.is_thin = false;
    if (material.type == MaterialType::pbr && material.specular == Rgb(0)) {
        imitate_with_phong(material, details);
    }
    // The tasks themselves can look up a colour image that simply repeats.
    if (TextureMap& color = details[Map::color]; color.exists() && color.mapping == Mapping{}) {
        material.texture = {.type = TextureType::image, .image = color.image};
        color = {};
    }
    scene.materials.push_back(material);
    scene.details.resize(scene.materials.size());
    scene.details.back() = details;
    return static_cast<int>(scene.materials.size()) - 1;
}

int copy_material(Scene& scene, int material) {
    scene.materials.push_back(scene.materials[material]);
    scene.details.push_back(scene.details[material]);
    return static_cast<int>(scene.materials.size()) - 1;
}

Rgb absorption_of(Rgb color, float distance) {
    constexpr float darkest = 1e-6F;  // keeps the logarithm finite
    return -log(clamp(color, darkest, 1.0F)) / distance;
}

}  // namespace rb
