#include "common/scene/readers/gltf/materials.h"

#include <algorithm>

#include "common/scene/readers/decoded_mesh.h"

namespace rb::gltf {
namespace {

// An index of 0 in a file stands for infinity. This one reflects 99.6% of the light.
constexpr double largest_ior = 1000;

constexpr float shortest_attenuation = 1e-20F;  // keeps the absorption coefficient finite

float fraction_or(const JsonValue& object, const std::string& key, double fallback) {
    return static_cast<float>(std::clamp(number_or(object, key, fallback), 0.0, 1.0));
}

class MaterialReader {
public:
    MaterialReader(Document& document, Textures& textures)
        : document_(document), textures_(textures) {}

    MaterialSource read(const JsonValue& json) && {
        material_.type = MaterialType::pbr;
        read_coverage(json);
        read_emission(json);
        read_transmission(json);
        add_image(Map::normal, json, "normalTexture");
        details_.normal_scale = number_or(object_of(json, "normalTexture"), "scale", 1);

        const std::optional<JsonValue> older =
            find_extension(json, "KHR_materials_pbrSpecularGlossiness");
        if (older && !json.find("pbrMetallicRoughness")) {
            read_specular_glossiness(*older);
        } else {
            read_metallic_roughness(object_of(json, "pbrMetallicRoughness"));
        }
        if (find_extension(json, "KHR_materials_unlit")) make_unlit();
        return {material_, details_, std::move(images_)};
    }

private:
    void add_image(Map map, const JsonValue& object, const std::string& key,
                   Channel channel = Channel::red) {
        const std::optional<JsonValue> use = object.find(key);
        if (!use) return;
        if (std::optional<ImageSource> image = textures_.image_for(*use, channel)) {
            images_[map] = *std::move(image);
        }
    }

    void read_coverage(const JsonValue& json) {
        static const std::map<std::string, AlphaMode> modes{
            {"OPAQUE", AlphaMode::opaque}, {"MASK", AlphaMode::mask}, {"BLEND", AlphaMode::blend}};
        if (const std::optional<JsonValue> mode = json.find("alphaMode")) {
            details_.alpha_mode = mode->one_of(modes);
        }
        details_.alpha_cutoff = number_or(json, "alphaCutoff", 0.5);
    }

    void read_emission(const JsonValue& json) {
        const float strength =
            number_or(extension_of(json, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
        material_.emission = max(vector_or(json, "emissiveFactor", Rgb(0)), 0.0F) * strength;
        if (strength < 0 || !is_finite(vec4(material_.emission, 0))) {
            json.fail("its emission is negative, or too large for a float");
        }
        if (material_.emission != Rgb(0)) add_image(Map::emission, json, "emissiveTexture");
        details_.emits_from_back = flag_of(json, "doubleSided");
    }

    void read_transmission(const JsonValue& json) {
        const double ior = number_or(extension_of(json, "KHR_materials_ior"), "ior", 1.5);
        material_.ior = ior == 0 ? largest_ior : std::clamp(ior, 1.0, largest_ior);

        const JsonValue transmission = extension_of(json, "KHR_materials_transmission");
        details_.transmission = fraction_or(transmission, "transmissionFactor", 0);
        add_image(Map::transmission, transmission, "transmissionTexture", Channel::red);

        // The thickness is a rasterizer's guess at the distance that a ray tracer measures.
        const JsonValue volume = extension_of(json, "KHR_materials_volume");
        details_.is_thin = number_or(volume, "thicknessFactor", 0) <= 0;
        const float distance = number_or(volume, "attenuationDistance", 0);
        if (!details_.is_thin && distance > 0) {
            details_.absorption = absorption_of(vector_or(volume, "attenuationColor", Rgb(1)),
                                                std::max(distance, shortest_attenuation));
        }
    }

    void read_color(const JsonValue& json, const std::string& name) {
        const vec4 color = clamp(vector_or(json, name + "Factor", vec4(1)), 0.0F, 1.0F);
        material_.color = color;
        details_.alpha = color.a;
        add_image(Map::color, json, name + "Texture");
        if (details_.alpha_mode != AlphaMode::opaque) {
            add_image(Map::alpha, json, name + "Texture", Channel::alpha);
        }
    }

    void read_metallic_roughness(const JsonValue& json) {
        read_color(json, "baseColor");
        details_.metallic = fraction_or(json, "metallicFactor", 1);
        material_.roughness = ggx_alpha_of(fraction_or(json, "roughnessFactor", 1));
        add_image(Map::metallic, json, "metallicRoughnessTexture", Channel::blue);
        add_image(Map::roughness, json, "metallicRoughnessTexture", Channel::green);
    }

    // glTF's older model, as a dielectric. The factors say nothing if an image multiplies them.
    void read_specular_glossiness(const JsonValue& json) {
        constexpr float typical_glossiness = 0.5F;
        read_color(json, "diffuse");
        const float glossiness = fraction_or(json, "glossinessFactor", 1) *
                                 (json.find("specularGlossinessTexture") ? typical_glossiness : 1);
        material_.roughness = ggx_alpha_of(1 - glossiness);
        document_.left_out.insert("the specular part of 'KHR_materials_pbrSpecularGlossiness'");
    }

    // It emits its base colour, and reflects nothing.
    void make_unlit() {
        material_ = {.type = MaterialType::pbr,
                     .color = Rgb(0),
                     .emission = material_.color,
                     .ior = 1,
                     .roughness = 1};
        details_.metallic = 0;
        details_.transmission = 0;
        std::erase_if(images_, [](const auto& image) {
            return image.first != Map::color && image.first != Map::alpha;
        });
        if (const auto color = images_.extract(Map::color)) images_[Map::emission] = color.mapped();
    }

    Document& document_;
    Textures& textures_;
    Material material_{};
    MaterialDetails details_{};
    std::map<Map, ImageSource> images_;
};

}  // namespace

std::vector<MaterialSource> read_materials(Document& document, Textures& textures) {
    JsonList list = list_of(document.root, "materials");
    list.push_back(JsonValue::parse("{}", "the default material"));
    std::vector<MaterialSource> materials;
    materials.reserve(list.size());
    for (const JsonValue& json : list) {
        materials.push_back(MaterialReader(document, textures).read(json));
    }
    return materials;
}

}  // namespace rb::gltf
