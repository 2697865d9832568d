#include "common/scene/readers/material_file.h"

#include <fmt/format.h>

#include "common/scene/generators/painted_images.h"
#include "common/scene/readers/texture_file.h"
#include "common/system/text.h"

namespace rb {
namespace {

ImagePlace read_image(const JsonValue& json, const SceneSource& source, Scene& scene) {
    json.allow_only({"type", "file", "built_in"});
    const std::optional<JsonValue> name = json.find("built_in");
    if (!name) return add_image(scene, {source.path_of(json["file"])}, Decoding::srgb);
    if (json.find("file")) name->fail("an image is built in or a file, and not both");
    return add_image(scene, name->one_of(painted_images())());
}

Texture read_texture(const JsonValue& json, const SceneSource& source, Scene& scene) {
    const std::map<std::string, TextureType> types{{"checker", TextureType::checker},
                                                   {"noise", TextureType::noise},
                                                   {"marble", TextureType::marble},
                                                   {"image", TextureType::image}};
    Texture texture{.type = json["type"].one_of(types)};
    if (texture.type == TextureType::image) {
        texture.image = read_image(json, source, scene);
        return texture;
    }
    json.allow_only({"type", "color", "size"});
    if (auto color = json.find("color")) texture.color = color->color();
    if (auto size = json.find("size")) texture.size = size->positive();
    return texture;
}

float fraction_in(const JsonValue& json) {
    if (json.not_negative() > 1) json.fail("expected a number from 0 to 1");
    return json.not_negative();
}

// "maps": {"color": "wood.png", ...}. One image can hold roughness and metal, as in glTF.
void read_maps(const JsonValue& json, const SceneSource& source, MaterialSource& target) {
    const std::map<std::string, std::pair<Map, Channel>> uses{
        {"color", {Map::color, Channel::red}},
        {"alpha", {Map::alpha, Channel::alpha_or_grey}},
        {"metallic", {Map::metallic, Channel::blue}},
        {"roughness", {Map::roughness, Channel::green}},
        {"transmission", {Map::transmission, Channel::red}},
        {"normal", {Map::normal, Channel::red}},
        {"emission", {Map::emission, Channel::red}}};
    json.allow_only(
        {"color", "alpha", "metallic", "roughness", "transmission", "normal", "emission"});
    for (const auto& [name, file] : json.members()) {
        const auto [map, channel] = uses.at(name);
        target.images[map] = {.path = source.path_of(file), .channel = channel};
    }
}

void read_absorption(const JsonValue& json, MaterialDetails& details) {
    json.allow_only({"color", "distance"});
    details.absorption = absorption_of(json["color"].color(), json.positive_or("distance", 1));
}

// What has a map is 1 by default, so that the map alone decides it.
void read_pbr(const JsonValue& json, const SceneSource& source, MaterialSource& target) {
    if (auto maps = json.find("maps")) read_maps(*maps, source, target);
    const auto fraction = [&](const std::string& key, Map map, float default_value) {
        if (auto value = json.find(key)) return fraction_in(*value);
        return target.images.contains(map) ? 1 : default_value;
    };
    auto& [material, details, images] = target;
    if (images.contains(Map::color)) {
        if (auto texture = json.find("texture")) texture->fail("the colour already has a map");
        material.color = Rgb(1);
    }
    if (images.contains(Map::emission)) material.emission = Rgb(1);
    material.roughness = ggx_alpha_of(fraction("roughness", Map::roughness, 0.5F));
    details.metallic = fraction("metallic", Map::metallic, 0);
    details.transmission = fraction("transmission", Map::transmission, 0);
    if (details.transmission > 0) material.color = Rgb(1);
    if (auto thin = json.find("thin")) details.is_thin = thin->boolean();
    details.alpha = fraction("alpha", Map::alpha, 1);
    if (details.alpha < 1 || images.contains(Map::alpha)) details.alpha_mode = AlphaMode::blend;
    if (auto cutoff = json.find("alpha_cutoff")) {
        details.alpha_mode = AlphaMode::mask;
        details.alpha_cutoff = fraction_in(*cutoff);
    }
}

void read_ggx_alpha(const JsonValue& json, Material& material) {
    if (material.type != MaterialType::metal && material.type != MaterialType::glossy) {
        json.fail(
            "only the types metal, glossy and pbr have a roughness; frosted glass is pbr with a "
            "transmission of 1");
    }
    material.roughness = json.positive();
    if (material.roughness < min_roughness || material.roughness > 1) {
        json.fail(fmt::format("expected a number from {:g} to 1", min_roughness));
    }
}

void check_keys(const JsonValue& json, MaterialType type) {
    const std::vector<std::string> of_pbr{"metallic", "transmission", "thin",
                                          "alpha",    "alpha_cutoff", "maps"};
    std::vector<std::string> keys{"type",    "color",    "emission",  "ior",       "roughness",
                                  "texture", "specular", "shininess", "absorption"};
    keys.insert(keys.end(), of_pbr.begin(), of_pbr.end());
    json.allow_only(keys);
    if (type == MaterialType::pbr) return;
    for (const std::string& key : of_pbr) {
        if (auto value = json.find(key)) value->fail("only the type pbr has this key");
    }
    if (auto absorption = json.find("absorption"); absorption && type != MaterialType::glass) {
        absorption->fail("only the types glass and pbr absorb");
    }
}

}  // namespace

int read_material(const JsonValue& json, const SceneSource& source, Scene& scene) {
    using enum MaterialType;
    const std::map<std::string, MaterialType> types{{"diffuse", diffuse}, {"mirror", mirror},
                                                    {"glass", glass},     {"metal", metal},
                                                    {"glossy", glossy},   {"pbr", pbr}};
    MaterialSource target;
    Material& material = target.material;
    if (auto type = json.find("type")) material.type = type->one_of(types);
    check_keys(json, material.type);
    if (auto texture = json.find("texture")) {
        material.texture = read_texture(*texture, source, scene);
    }
    const bool is_grey =
        (material.type == diffuse || material.type == glossy || material.type == pbr) &&
        material.texture.type != TextureType::image;
    if (!is_grey) material.color = Rgb(1);
    if (material.type == pbr) {
        read_pbr(json, source, target);
    } else if (auto roughness = json.find("roughness")) {
        read_ggx_alpha(*roughness, material);
    }
    if (auto color = json.find("color")) material.color = color->color();
    if (auto emission = json.find("emission")) material.emission = emission->color();
    if (auto ior = json.find("ior")) material.ior = ior->positive();
    if (auto absorption = json.find("absorption")) read_absorption(*absorption, target.details);
    if (auto specular = json.find("specular")) material.specular = specular->color();
    material.shininess = json.positive_or("shininess", material.shininess);
    return add_material(scene, target);
}

}  // namespace rb
