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
    if (texture.type != TextureType::checker && source.transport == Transport::direct) {
        refuse(json["type"], "rasterization, path tracing and photon mapping");
    }
    if (texture.type == TextureType::image) {
        texture.image = read_image(json, source, scene);
        return texture;
    }
    json.allow_only({"type", "color", "size"});
    if (auto color = json.find("color")) texture.color = color->color();
    if (auto size = json.find("size")) texture.size = size->positive();
    return texture;
}

}  // namespace

Material read_material(const JsonValue& json, const SceneSource& source, Scene& scene) {
    using enum MaterialType;
    json.allow_only(
        {"type", "color", "emission", "ior", "roughness", "texture", "specular", "shininess"});
    const std::map<std::string, MaterialType> types{{"diffuse", diffuse},
                                                    {"mirror", mirror},
                                                    {"glass", glass},
                                                    {"metal", metal},
                                                    {"glossy", glossy}};
    Material material;
    if (auto type = json.find("type")) material.type = type->one_of(types);
    if (auto texture = json.find("texture")) {
        material.texture = read_texture(*texture, source, scene);
    }

    const bool is_grey = (material.type == diffuse || material.type == glossy) &&
                         material.texture.type != TextureType::image;
    if (!is_grey) material.color = Rgb(1);
    if (auto color = json.find("color")) material.color = color->color();
    if (auto emission = json.find("emission")) material.emission = emission->color();
    if (auto ior = json.find("ior")) material.ior = ior->positive();
    if (auto specular = json.find("specular")) material.specular = specular->color();
    material.shininess = json.positive_or("shininess", material.shininess);
    if (auto roughness = json.find("roughness")) {
        if (material.type != metal && material.type != glossy) {
            roughness->fail("only the types metal and glossy have a roughness");
        }
        material.roughness = roughness->positive();
        if (material.roughness < min_roughness || material.roughness > 1) {
            roughness->fail(fmt::format("expected a number from {:g} to 1", min_roughness));
        }
    }
    return material;
}

}  // namespace rb
