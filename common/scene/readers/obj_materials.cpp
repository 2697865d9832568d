#include "common/scene/readers/obj_materials.h"

#include <set>

#include <fmt/format.h>

#include "common/scene/readers/find_file.h"
#include "common/scene/readers/mtl_material.h"
#include "common/scene/readers/obj_text.h"
#include "common/scene/readers/texture_file.h"
#include "common/system/errors.h"

namespace rb {
namespace {

// The MTL files that `mtllib` lines name. Such a line holds one name with spaces, or several. A model
// and its MTL file are often renamed together, and the line left as it was.
std::set<fs::path> library_paths(std::string_view text, const fs::path& model) {
    const auto find = [&](const std::string& name) { return find_file(model.parent_path(), name); };
    std::set<std::string> lines;
    for_each_statement(text, [&](auto keyword, auto rest, int /*line_number*/) {
        if (keyword == "mtllib" && !rest.empty()) lines.emplace(rest);
    });
    std::set<fs::path> paths;
    for (const std::string& line : lines) {
        const std::vector<std::string> several = split(line, ' ');
        const bool is_list = !is_file(find(line)) && is_file(find(several[0]));
        for (const std::string& name : is_list ? several : std::vector{line}) {
            paths.insert(find(name));
        }
    }
    const fs::path namesake = find(model.stem().string() + ".mtl");
    const bool was_renamed = paths.size() == 1 && !is_file(*paths.begin()) && is_file(namesake);
    return was_renamed ? std::set{namesake} : paths;
}

void warn_of_missing(const fs::path& path, const std::vector<std::string>& missing,
                     const char* fallback) {
    if (missing.empty()) return;
    warn(fmt::format("{}: cannot find {}{}; using {}", shown(path), missing[0],
                     missing.size() > 1 ? fmt::format(" and {} more", missing.size() - 1) : "",
                     fallback));
}

std::vector<MtlMaterial> look_up(const std::vector<std::string>& names, std::string_view text,
                                 const fs::path& path) {
    MaterialLibrary library{{"", {}}};
    std::vector<std::string> missing;
    for (const fs::path& file : library_paths(text, path)) {
        if (is_file(file)) {
            library.merge(read_mtl(file));
        } else {
            missing.push_back("the file " + in_quotes(shown(file)));
        }
    }
    const bool has_all_files = missing.empty();
    std::vector<MtlMaterial> materials;
    for (const std::string& name : names) {
        if (has_all_files && !library.contains(name)) {
            missing.push_back("the material " + in_quotes(name));
        }
        materials.push_back(library[name]);
    }
    warn_of_missing(path, missing, "grey");
    return materials;
}

// The bump statement was meant for heights, but Blender and most games name a normal map in it. Nearly
// all texels of one are unit vectors that point out of the surface.
bool is_normal_map(const fs::path& image) try {
    Scene scratch;
    add_image(scratch, {.path = image}, Decoding::linear);
    double normals = 0;
    const auto count = static_cast<double>(scratch.texels.size());
    glm::dvec3 sum(0);
    for (const Texel texel : scratch.texels) {
        const vec3 normal = 2.0F * vec3(texel) / full_texel - 1.0F;
        if (normal.z <= 0 || std::abs(length(normal) - 1) > 0.25F) continue;
        ++normals;
        sum += normal;
    }
    // A light grey passes for a unit vector too, but it leans to one side.
    return normals > count / 2 && sum.z > 2 * length(glm::dvec2(sum));
} catch (const InputError&) {
    return false;
}

void find_normal_maps(std::vector<MtlMaterial>& materials) {
    std::map<fs::path, bool> verdicts;
    for (MtlMaterial& material : materials) {
        for (const char* keyword : {"map_bump", "bump"}) {
            if (material.images.contains("norm") || !material.images.contains(keyword)) continue;
            const MtlImage& bump = material.images.at(keyword);
            const auto [verdict, is_new] = verdicts.try_emplace(bump.path);
            if (is_new) verdict->second = is_file(bump.path) && is_normal_map(bump.path);
            if (verdict->second) material.images["norm"] = bump;
        }
    }
}

void drop_missing_images(std::vector<MtlMaterial>& materials, const fs::path& path) {
    std::vector<std::string> missing;
    for (MtlMaterial& material : materials) {
        for (const char* keyword : drawn_images) {
            const auto image = material.images.find(keyword);
            if (image == material.images.end() || is_file(image->second.path)) continue;
            missing.push_back("the image " + in_quotes(shown(image->second.path)));
            material.images.erase(image);
        }
    }
    warn_of_missing(path, missing, "plain colours");
}

// Some exporters write d for Tr, or Tr for d.
void show_if_invisible(Mesh& mesh, const fs::path& path) {
    const auto is_invisible = [&](const Face& face) {
        return mesh.materials[face.material].details.alpha == 0;
    };
    if (!std::ranges::all_of(mesh.faces, is_invisible)) return;
    warn(shown(path) + ": by its d and Tr the whole model is invisible; drawing it opaque");
    for (MaterialSource& source : mesh.materials) {
        source.details.alpha = 1;
        source.details.alpha_mode = AlphaMode::opaque;
    }
}

}  // namespace

void take_materials(Mesh& mesh, const std::vector<std::string>& names, std::string_view text,
                    const fs::path& path) {
    std::vector<MtlMaterial> found = look_up(names, text, path);
    drop_missing_images(found, path);
    find_normal_maps(found);
    std::ranges::transform(found, mesh.materials.begin(), interpret);
    show_if_invisible(mesh, path);
}

void note_materials(std::string_view text, const fs::path& path) {
    for (const fs::path& file : library_paths(text, path)) {
        try {
            if (is_file(file)) read_mtl(file);  // which notes it, and its images
        } catch (const InputError&) {
            note_input(file);  // the picture does not need it to be valid
        }
    }
}

}  // namespace rb
