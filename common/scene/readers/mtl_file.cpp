#include "common/scene/readers/mtl_file.h"

#include <algorithm>
#include <sstream>

#include <tiny_obj_loader.h>

#include "common/scene/readers/find_file.h"
#include "common/scene/readers/obj_text.h"
#include "common/system/text.h"

namespace rb {
namespace {

// MTL's illumination models: 3 and 5 trace reflections; 6 and 7 refract as well.
MaterialType type_of(int illum) {
    if (illum == 3 || illum == 5) return MaterialType::mirror;
    if (illum == 6 || illum == 7) return MaterialType::glass;
    return MaterialType::diffuse;
}

// No surface reflects more than it gets. Some tools count up to 255.
Rgb reflectance(Rgb written) {
    constexpr float least_of_255 = 10;
    return min(largest_magnitude(written) < least_of_255 ? written : written / 255.0F, 1.0F);
}

Material convert(const tinyobj::material_t& source) {
    const auto rgb = [](const tinyobj::real_t* values) {
        return max(Rgb(values[0], values[1], values[2]), 0.0F);
    };
    Material material{.type = type_of(source.illum),
                      .color = reflectance(rgb(source.diffuse)),
                      .emission = rgb(source.emission)};
    // Maya writes black where an image gives the colour.
    if (material.color == Rgb(0) && !source.diffuse_texname.empty()) {
        material.color = Material{}.color;
    }
    if (material.type == MaterialType::mirror && rgb(source.specular) != Rgb(0)) {
        material.color = reflectance(rgb(source.specular));
    }
    if (material.type == MaterialType::glass) {
        material.color = Rgb(1);
        if (source.ior > 0) material.ior = static_cast<float>(source.ior);
    }
    // Model 2 adds a Phong highlight. Its Ks is not a reflectance: modellers write 0.5 for a coat
    // that reflects about a twentieth head-on. This index reflects (Ks / 2)^2.
    const float gloss = std::min(brightness(rgb(source.specular)), 1.0F);
    if (source.illum == 2 && gloss > 0) {
        const auto exponent = static_cast<float>(std::max(source.shininess, 0.0));
        material.type = MaterialType::glossy;
        material.ior = (2 + gloss) / (2 - gloss);
        material.roughness = std::max(std::sqrt(2 / (exponent + 2)), min_roughness);
        material.specular = rgb(source.specular);
        material.shininess = std::max(exponent, 1.0F);
    }
    return material;
}

fs::path image_of(const tinyobj::material_t& source, const fs::path& folder) {
    return source.diffuse_texname.empty() ? fs::path() : find_file(folder, source.diffuse_texname);
}

// The model needs all of its images, though we draw only one, and not in every lab.
void note_images_of(const tinyobj::material_t& source, const fs::path& folder) {
    for (const std::string& name :
         {source.diffuse_texname, source.ambient_texname, source.specular_texname,
          source.specular_highlight_texname, source.bump_texname, source.displacement_texname,
          source.alpha_texname, source.reflection_texname, source.roughness_texname,
          source.metallic_texname, source.sheen_texname, source.emissive_texname,
          source.normal_texname}) {
        if (!name.empty()) note_input(find_file(folder, name), "the model's image");
    }
}

}  // namespace

MaterialLibrary read_mtl(const fs::path& path) {
    // The parser gets numbers for names, which some of its versions cut at a #. It also gets our
    // grey first, or a material without Kd would be black.
    const float grey = Material{}.color.r;
    std::vector<std::string> names;
    std::stringstream text;
    for_each_statement(tidy_statements(path), [&](auto keyword, auto rest, int /*line_number*/) {
        if (keyword == "newmtl") {
            text << "newmtl " << names.size() << "\nKd " << grey << ' ' << grey << ' ' << grey
                 << '\n';
            names.emplace_back(rest);
        } else {
            text << keyword << ' ' << rest << '\n';
        }
    });

    std::map<std::string, int> indices;
    std::vector<tinyobj::material_t> materials;
    std::string remarks;  // on keys that we do not use
    tinyobj::LoadMtl(&indices, &materials, &text, &remarks, &remarks);

    MaterialLibrary library;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const tinyobj::material_t& source = materials[indices.at(std::to_string(i))];
        note_images_of(source, path.parent_path());
        library.emplace(names[i],
                        MtlMaterial{convert(source), image_of(source, path.parent_path())});
    }
    return library;
}

}  // namespace rb
