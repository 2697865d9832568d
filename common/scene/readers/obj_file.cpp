#include "common/scene/readers/obj_file.h"

#include <map>
#include <span>
#include <sstream>

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include "common/scene/generators/piles.h"
#include "common/scene/meshes/polygon.h"
#include "common/scene/meshes/smooth_normals.h"
#include "common/scene/readers/obj_colors.h"
#include "common/scene/readers/obj_materials.h"
#include "common/scene/readers/obj_text.h"
#include "common/system/errors.h"

namespace rb {
namespace {

// Collects what tinyobjloader finds. Faces may name vertices that come later in the file, so
// polygons are cut up only once all has been read.
struct Collector {
    struct Entry {
        std::size_t end;  // in `corners`
        int material;
    };

    Mesh mesh;
    std::vector<Corner> corners;
    std::vector<Entry> polygons;
    std::vector<std::string> material_names{""};
    std::map<std::string, int> material_numbers;
    int material = 0;

    // Indices count from 1, or backwards from the latest if negative. Ours count from 0.
    static int resolve(int index, std::size_t count_so_far) {
        constexpr int out_of_range = std::numeric_limits<int>::max();
        if (index > 0) return index - 1;
        const int from_end = static_cast<int>(count_so_far) + index;
        return index < 0 && from_end >= 0 ? from_end : out_of_range;
    }

    void add_face(std::span<const tinyobj::index_t> indices) {
        for (const tinyobj::index_t& index : indices) {
            Corner& corner =
                corners.emplace_back(Corner{resolve(index.vertex_index, mesh.positions.size())});
            if (index.normal_index != 0) {
                corner.normal = resolve(index.normal_index, mesh.normals.size());
            }
            if (index.texcoord_index != 0) {
                corner.uv = resolve(index.texcoord_index, mesh.uvs.size());
            }
        }
        polygons.push_back({corners.size(), material});
    }

    void use_material(const std::string& name) {
        const auto [known, is_new] = material_numbers.try_emplace(name, material_names.size());
        if (is_new) material_names.push_back(name);
        material = known->second;
    }
};

Collector parse(const std::string& text) {
    using tinyobj::real_t;
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = [](void* to, real_t x, real_t y, real_t z, real_t /*w*/) {
        static_cast<Collector*>(to)->mesh.positions.emplace_back(x, y, z);
    };
    callbacks.normal_cb = [](void* to, real_t x, real_t y, real_t z) {
        static_cast<Collector*>(to)->mesh.normals.emplace_back(x, y, z);
    };
    callbacks.texcoord_cb = [](void* to, real_t u, real_t v, real_t /*w*/) {
        const vec2 uv(u, v);
        static_cast<Collector*>(to)->mesh.uvs.push_back(std::isfinite(uv.x + uv.y) ? uv : vec2(0));
    };
    callbacks.index_cb = [](void* to, tinyobj::index_t* indices, int count) {
        static_cast<Collector*>(to)->add_face({indices, indices + count});
    };
    callbacks.usemtl_cb = [](void* to, const char* name, int /*index*/) {
        static_cast<Collector*>(to)->use_material(name);
    };
    Collector collector;
    std::istringstream stream(text);
    tinyobj::LoadObjWithCallback(stream, callbacks, &collector);
    return collector;
}

int line_of_face(std::string_view text, std::size_t face) {
    std::vector<int> lines;
    for_each_statement(text, [&](auto keyword, auto rest, int line_number) {
        if (keyword == "f" && !rest.empty()) lines.push_back(line_number);
    });
    return lines[face];
}

// What is wrong with a polygon's indices, or nothing.
std::string index_fault(const Mesh& mesh, std::span<const Corner> corners) {
    for (const Corner& corner : corners) {
        if (corner.position >= std::ssize(mesh.positions)) {
            return fmt::format("no such vertex: indices start at 1 and end at {}",
                               mesh.positions.size());
        }
        if (corner.normal >= std::ssize(mesh.normals)) {
            return fmt::format("no such normal: the file has {}", mesh.normals.size());
        }
        // Some tools strip all texture coordinates, and leave their indices.
        if (!mesh.uvs.empty() && corner.uv >= std::ssize(mesh.uvs)) {
            return fmt::format("no such texture coordinate: the file has {}", mesh.uvs.size());
        }
    }
    return "";
}

bool has_statement(std::string_view text, const std::string& keyword) {
    return text.starts_with(keyword + ' ') || contains(text, '\n' + keyword + ' ');
}

// CAD programs such as Rhino can export surfaces as splines.
bool has_splines(std::string_view text) {
    return has_statement(text, "surf");
}

// For each triangle, the group of the latest `s` statement, which tinyobjloader does not report.
std::vector<int> smoothing_groups(std::string_view text) {
    std::map<std::string, int> numbers{{"off", flat_group}, {"0", flat_group}, {"", flat_group}};
    std::vector<int> groups;
    int group = flat_group;
    for_each_statement(text, [&](auto keyword, auto rest, int /*line_number*/) {
        if (keyword == "s") {
            group =
                numbers.try_emplace(lower_case(std::string(rest)), numbers.size()).first->second;
        } else if (keyword == "f") {
            const auto corners = std::ranges::count(rest, ' ') + 1;
            if (corners >= 3) groups.insert(groups.end(), corners - 2, group);
        }
    });
    return groups;
}

std::string why_no_faces(const Mesh& mesh, std::string_view text) {
    if (has_splines(text)) return "its surfaces are splines; export it as a polygon mesh";
    return mesh.positions.empty() ? "not an OBJ model: it has no vertices and no faces"
                                  : "the model has no faces, only points, lines or curves";
}

}  // namespace

Mesh read_obj(const fs::path& path, ModelMaterials materials) {
    const std::string text = tidy_statements(path);
    Collector found = parse(text);
    Mesh mesh = std::move(found.mesh);
    std::vector<Polygon> polygons;
    polygons.reserve(found.polygons.size());
    const Corner* start = found.corners.data();
    for (std::size_t i = 0; i < found.polygons.size(); ++i) {
        const Corner* end = found.corners.data() + found.polygons[i].end;
        if (const std::string fault = index_fault(mesh, {start, end}); !fault.empty()) {
            throw InputError("{}:{}: {}", shown(path), line_of_face(text, i), fault);
        }
        if (end - start >= 3) polygons.push_back({{start, end}, found.polygons[i].material});
        start = end;
    }
    add_polygons(mesh, polygons);
    const auto too_short = std::ssize(found.polygons) - std::ssize(polygons);
    if (mesh.faces.empty() && too_short > 0) {
        throw InputError("{}:{}: a face needs at least 3 corners", shown(path),
                         line_of_face(text, 0));
    }
    if (mesh.faces.empty()) throw InputError("{}: {}", shown(path), why_no_faces(mesh, text));
    if (has_splines(text)) warn(shown(path) + ": its spline surfaces are left out");
    if (too_short > 0) {
        warn(fmt::format("{}: left out {} with fewer than 3 corners", shown(path),
                         count_of(too_short, "face")));
    }
    if (has_statement(text, "s") && lacks_normals(mesh)) {
        add_normals_by_group(mesh, smoothing_groups(text));
    }
    if (const int copies = remove_repeated_faces(mesh); copies > 0) {
        warn(
            fmt::format("{}: left out {} copies of other faces", shown(path), with_commas(copies)));
    }
    mesh.materials.resize(found.material_names.size());
    if (materials == ModelMaterials::read) {
        take_materials(mesh, found.material_names, text, path);
    } else {
        note_materials(text, path);
    }
    mesh.colors = read_vertex_colors(text, path);
    return mesh;
}

}  // namespace rb
