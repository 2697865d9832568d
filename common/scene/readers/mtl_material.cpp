#include "common/scene/readers/mtl_material.h"

#include <algorithm>

#include "common/system/text.h"

namespace rb {
namespace {

// The values of `illum` that matter here.
enum Illumination {
    highlight = 2,
    reflection = 3,
    traced_window = 4,
    fresnel_reflection = 5,
    refraction = 6,
    fresnel_refraction = 7,
    window = 9,
};

// Blender writes a roughness r as Ns = 1000 (1 - r)^2. These are the numbers of its default material.
constexpr float blender_max_exponent = 1000;
constexpr float blender_default_exponent = 250;
constexpr float blender_default_specular = 0.5F;

bool is_grey(Rgb color) {
    constexpr float tolerance = 0.01F;
    return largest_magnitude(color - color.g) <= tolerance;
}

// No surface reflects more than it gets. Some tools count up to 255.
Rgb reflectance(Rgb written) {
    constexpr float least_of_255 = 10;
    return min(largest_magnitude(written) < least_of_255 ? written : written / 255.0F, 1.0F);
}

// An image multiplies its property. Exporters leave such a property out, or write 0, and mean 1.
template <class Value>
Value factor(std::optional<Value> written, bool has_image, Value otherwise) {
    return has_image && written.value_or(Value(0)) == Value(0) ? Value(1)
                                                               : written.value_or(otherwise);
}

float fraction(float value) {
    return std::clamp(value, 0.0F, 1.0F);
}

// A black Kd says only that an image gives the colour. If that image is missing, grey shows the shape.
Rgb diffuse_of(const MtlMaterial& mtl) {
    const Rgb grey = Material{}.color;
    const Rgb color = factor(mtl.color("kd"), mtl.images.contains("map_kd"), grey);
    return color == Rgb(0) && mtl.has("map_kd") ? grey : reflectance(color);
}

// The statements that most rules need.
struct Basics {
    explicit Basics(const MtlMaterial& mtl)
        : illum(mtl.has("illum") ? leading_number(mtl.statements.at("illum").words[0]) : 0),
          diffuse(diffuse_of(mtl)),
          specular(mtl.color("ks").value_or(Rgb(0))),
          filter(reflectance(mtl.color("tf").value_or(Rgb(1)))),
          exponent(mtl.number("ns")),
          ior(mtl.number("ni").value_or(0)) {}

    int illum;
    Rgb diffuse;
    Rgb specular;
    Rgb filter;  // of transmitted light
    std::optional<float> exponent;
    float ior;  // 0 if there is none
};

float opacity_of(const MtlMaterial& mtl) {
    std::optional<float> opacity = mtl.number("d");
    if (!opacity) opacity = 1 - mtl.number("tr").value_or(0);
    return fraction(factor(opacity, mtl.has("map_d"), 1.0F));
}

// Blender marks a metal with illum 3, and leaves its colour in Kd. A classic mirror has its colour in
// Ks, which outshines a dull Kd.
bool is_blender_metal(const MtlMaterial& mtl, const Basics& basics) {
    constexpr float dark = 0.1F;
    if (basics.illum != reflection || !is_grey(basics.specular) || basics.specular == Rgb(0)) {
        return false;
    }
    if (mtl.images.contains("map_kd")) return true;
    const float diffuse = mtl.has("kd") ? largest_magnitude(basics.diffuse) : 0;
    if (diffuse > dark && !is_grey(basics.diffuse)) return true;
    return basics.exponent && diffuse > 0 &&
           (diffuse > basics.specular.g || basics.specular.g == blender_default_specular);
}

// How metallic Blender's metal is. It writes that as Ka, in a material that always has Ns and Ni.
float metallic_in_ambient(const MtlMaterial& mtl) {
    if (!mtl.has("ns") || !mtl.has("ni")) return 1;
    const Rgb ambient = mtl.color("ka").value_or(Rgb(1));
    return is_grey(ambient) && ambient.g > 0 ? fraction(ambient.g) : 1;
}

// Ks is not a reflectance here: modellers write 0.5 for a coat that reflects about a twentieth head-on.
// This index reflects (Ks / 2)^2.
void add_highlight(Material& material, const Basics& basics) {
    const float gloss = std::min(brightness(basics.specular), 1.0F);
    if (gloss == 0) return;
    const float exponent = std::max(basics.exponent.value_or(1), 0.0F);
    material.type = MaterialType::glossy;
    material.ior = (2 + gloss) / (2 - gloss);
    material.roughness = std::max(std::sqrt(2 / (exponent + 2)), min_roughness);
    material.specular = basics.specular;
    material.shininess = std::max(exponent, 1.0F);
}

// The material as the original format means it.
Material classic_material(const MtlMaterial& mtl, const Basics& basics, bool is_window) {
    Material material{.color = basics.diffuse};
    // Blender writes illum 6 for a metal that has an alpha.
    const bool refracts = basics.illum == fresnel_refraction ||
                          (basics.illum == refraction && mtl.number("pm").value_or(0) == 0);
    if (refracts) {
        material = {.type = MaterialType::glass, .color = Rgb(1)};
        if (basics.ior > 0) material.ior = basics.ior;
    } else if (basics.illum == reflection || basics.illum == fresnel_reflection) {
        material.type = MaterialType::mirror;
        if (basics.specular != Rgb(0)) material.color = reflectance(basics.specular);
    } else if (basics.illum == highlight || is_window) {
        add_highlight(material, basics);
    }
    return material;
}

// Turns a classic material into a metallic-roughness one, by the statements of MTL's PBR extension.
void make_pbr(MaterialSource& source, const MtlMaterial& mtl, const Basics& basics) {
    const Material classic = source.material;
    Material& material = source.material;
    MaterialDetails& details = source.details;
    material = {.type = MaterialType::pbr, .color = basics.diffuse};
    if (basics.ior > 1) material.ior = basics.ior;

    const float exponent = basics.exponent.value_or(blender_default_exponent);
    float roughness = 1 - std::sqrt(fraction(exponent / blender_max_exponent));
    float metallic = 0;
    if (classic.type == MaterialType::glass) {
        // A grey Tf is no tint. Files disagree on whether it is what passes or what is absorbed.
        material.color = is_grey(basics.filter) ? Rgb(1) : basics.filter;
        material.ior = classic.ior;
        details.transmission = 1;
        roughness = 0;
    } else if (is_blender_metal(mtl, basics)) {
        metallic = metallic_in_ambient(mtl);
    } else if (classic.type == MaterialType::mirror && !mtl.has("pm") && !mtl.has("map_pm")) {
        material.color = classic.color;
        metallic = 1;
        roughness = 0;
    }
    // Blender's PBR export has no Ns, and a Tf only where it transmits. Other exporters have Ns, and
    // give every opaque material a Tf of 1.
    if (classic.type != MaterialType::glass && mtl.has("tf") && !mtl.has("ns") &&
        (mtl.has("pr") || mtl.has("map_pr"))) {
        details.transmission = largest_magnitude(basics.filter);
        if (!is_grey(basics.filter)) material.color = basics.filter / details.transmission;
    }
    material.roughness =
        ggx_alpha_of(fraction(factor(mtl.number("pr"), mtl.images.contains("map_pr"), roughness)));
    details.metallic = fraction(factor(mtl.number("pm"), mtl.images.contains("map_pm"), metallic));
}

bool needs_pbr(const MtlMaterial& mtl, const Basics& basics, MaterialType classic_type) {
    const auto is_there = [&](const char* keyword) { return mtl.images.contains(keyword); };
    return mtl.has("pr") || mtl.has("pm") ||
           std::ranges::any_of(std::array{"map_pr", "map_pm", "norm"}, is_there) ||
           is_blender_metal(mtl, basics) ||
           (classic_type == MaterialType::glass && !is_grey(basics.filter));
}

void add_images(MaterialSource& source, const MtlMaterial& mtl) {
    const auto are_one_file = [&](const char* first, const char* second) {
        return mtl.images.contains(first) && mtl.images.contains(second) &&
               mtl.images.at(first).path == mtl.images.at(second).path;
    };
    // A map of single numbers has a default channel.
    const auto add = [&](Map map, const char* keyword, std::optional<Channel> channel = {}) {
        if (!mtl.images.contains(keyword)) return;
        const MtlImage& image = mtl.images.at(keyword);
        source.images[map] = {.path = image.path, .mapping = image.mapping};
        if (channel) source.images[map].channel = image.channel.value_or(*channel);
    };
    add(Map::color, "map_kd");
    add(Map::emission, "map_ke");
    add(Map::normal, "norm");
    add(Map::alpha, "map_d",
        are_one_file("map_d", "map_kd") ? Channel::alpha : Channel::alpha_or_grey);
    const bool is_packed = are_one_file("map_pr", "map_pm");  // as glTF packs them
    add(Map::roughness, "map_pr", is_packed ? Channel::green : Channel::red);
    add(Map::metallic, "map_pm", is_packed ? Channel::blue : Channel::red);
    if (mtl.images.contains("norm")) {
        source.details.normal_scale = mtl.images.at("norm").bump_multiplier;
    }
}

}  // namespace

MaterialSource interpret(const MtlMaterial& mtl) {
    const Basics basics(mtl);
    const float opacity = opacity_of(mtl);
    const bool is_window = (basics.illum == traced_window || basics.illum == window) && opacity < 1;
    MaterialSource source{.material = classic_material(mtl, basics, is_window)};
    MaterialDetails& details = source.details;
    if (is_window && !is_grey(basics.filter)) {  // stained glass
        source.material.type = MaterialType::glass;
        details.is_thin = true;
    }
    if (needs_pbr(mtl, basics, source.material.type)) make_pbr(source, mtl, basics);
    source.material.emission = factor(mtl.color("ke"), mtl.images.contains("map_ke"), Rgb(0));
    add_images(source, mtl);

    // The d of glass is for viewers that cannot refract. With it, glass would be transparent twice.
    const bool transmits = source.material.type == MaterialType::glass || details.transmission > 0;
    details.alpha = transmits ? 1 : opacity;
    if (details.alpha < 1 || source.images.contains(Map::alpha)) {
        details.alpha_mode = AlphaMode::blend;
    }
    return source;
}

}  // namespace rb
