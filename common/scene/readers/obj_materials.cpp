#include "common/scene/readers/obj_materials.h"

#include <set>

#include <fmt/format.h>

#include "common/scene/readers/find_file.h"
#include "common/scene/readers/mtl_file.h"
#include "common/scene/readers/obj_text.h"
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

}  // namespace

void take_materials(Mesh& mesh, const std::vector<std::string>& names, std::string_view text,
                    const fs::path& path, bool with_images) {
    const std::vector<MtlMaterial> found = look_up(names, text, path);
    std::vector<std::string> missing;
    for (int i = 0; i < std::ssize(found); ++i) {
        const auto& [material, image] = found[i];
        mesh.materials[i].material = material;
        if (!with_images || image.empty()) continue;
        if (is_file(image)) {
            mesh.materials[i].images[Map::color] = {image};
        } else {
            missing.push_back("the image " + in_quotes(shown(image)));
        }
    }
    warn_of_missing(path, missing, "plain colours");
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
