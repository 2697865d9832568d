#include "common/scene/readers/gltf/primitives.h"

#include <algorithm>

#include "common/scene/readers/gltf/stripped_copy.h"
#include "common/scene/readers/scene_size.h"

namespace rb::gltf {
namespace {

const std::string draco_extension = "KHR_draco_mesh_compression";

// The lower modes are points and lines. The higher ones are the strip and the fan.
constexpr int triangle_list = 4;
constexpr int last_mode = 6;

// The attributes that we read, and the most components that each has.
const std::map<std::string, int> attribute_widths{
    {"POSITION", 3}, {"NORMAL", 3},   {"TEXCOORD_0", 2}, {"TEXCOORD_1", 2}, {"COLOR_0", 4},
    {"TANGENT", 4},  {"JOINTS_0", 4}, {"JOINTS_1", 4},   {"WEIGHTS_0", 4},  {"WEIGHTS_1", 4},
};

// A primitive on its way through assimp.
struct Request {
    JsonValue json;
    std::size_t shape;
    int mode;
    int vertex_count;
    int triangle_count;
    std::vector<std::string> uv_names{};
    std::vector<std::string> color_names{};

    // The name under which an attribute travels. assimp copies colours as they are, and keeps them
    // with their vertices however it reorders those. So what it would change or lose becomes a set
    // of colours. Sets must be numbered without gaps.
    std::string add_channel(const std::string& name) {
        if (name == "POSITION" || name == "NORMAL") return name;
        const bool is_uv = name.starts_with("TEXCOORD");
        std::vector<std::string>& names = is_uv ? uv_names : color_names;
        names.push_back(name);
        return fmt::format("{}_{}", is_uv ? "TEXCOORD" : "COLOR", names.size() - 1);
    }
};

// Nothing if the primitive has no triangles.
std::optional<Request> request_for(Document& document, const JsonValue& json, std::size_t shape) {
    const std::optional<JsonValue> given_mode = json.find("mode");
    const int mode = given_mode ? given_mode->whole_number(0, last_mode) : triangle_list;
    if (mode < triangle_list) document.left_out.insert("its points and lines");
    const std::optional<JsonValue> positions = json["attributes"].find("POSITION");
    if (mode < triangle_list || !positions) return std::nullopt;

    const int vertices = find_accessor(document, *positions, 3, 3).count;
    const std::optional<JsonValue> indices = json.find("indices");
    const int corners = indices ? find_accessor(document, *indices, 1, 1).count : vertices;
    if (corners < 3) return std::nullopt;
    return Request{json, shape, mode, vertices, mode == triangle_list ? corners / 3 : corners - 2};
}

std::vector<Request> list_requests(Document& document, const std::vector<Shape>& shapes) {
    std::vector<Request> requests;
    std::size_t primitive_count = 0;
    std::int64_t triangle_count = 0;
    for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
        for (const JsonValue& json : shapes[shape].mesh["primitives"].elements()) {
            if (++primitive_count > max_primitives) {
                json.fail(
                    fmt::format("a model may have {} primitives", with_commas(max_primitives)));
            }
            if (triangle_count > max_triangles) break;  // before it can overflow
            if (std::optional<Request> request = request_for(document, json, shape)) {
                triangle_count += shapes[shape].copies * request->triangle_count;
                requests.push_back(*std::move(request));
            }
        }
    }
    try {
        require_room_for_triangles(triangle_count);
    } catch (const InputError& error) {
        document.root.fail(error.what());
    }
    return requests;
}

Accessor find_attribute(Document& document, const Request& request, const JsonValue& reference,
                        int min_width, int max_width) {
    Accessor accessor = find_accessor(document, reference, min_width, max_width);
    if (accessor.count != request.vertex_count) {
        reference.fail(fmt::format("it has {}, but POSITION has {}",
                                   count_of(accessor.count, "element"), request.vertex_count));
    }
    document.reserve_memory(reference, accessor.count * sizeof(vec4));
    return accessor;
}

// How far the morph targets together move an attribute. It is empty if they do not.
std::vector<double> morph_offsets(Document& document, const Request& request,
                                  const std::vector<double>& weights, const std::string& name) {
    std::vector<double> sum;
    const JsonList targets = weights.empty() ? JsonList{} : list_of(request.json, "targets");
    for (std::size_t target = 0; target < std::min(targets.size(), weights.size()); ++target) {
        const std::optional<JsonValue> reference = targets[target].find(name);
        if (!reference || weights[target] == 0) continue;
        const std::vector<double> offsets =
            read_numbers(document, find_attribute(document, request, *reference, 3, 3));
        sum.resize(offsets.size());
        for (std::size_t i = 0; i < sum.size(); ++i) {
            sum[i] += weights[target] * offsets[i];
        }
    }
    return sum;
}

// assimp would drop a face with an index that is out of range.
std::vector<double> checked_indices(Document& document, const Request& request) {
    const JsonValue reference = request.json["indices"];
    std::vector<double> indices = read_numbers(document, find_accessor(document, reference, 1, 1));
    for (const double index : indices) {
        if (is_index(index, request.vertex_count)) continue;
        reference.fail(fmt::format("{} is out of range: the number of vertices is {}", index,
                                   request.vertex_count));
    }
    return indices;
}

void add_to_copy(Document& document, Request& request, const std::vector<double>& weights,
                 StrippedCopy& copy) {
    nlohmann::json primitive{{"mode", request.mode}};
    const JsonValue draco = extension_of(request.json, draco_extension);
    if (const std::optional<JsonValue> view = draco.find("bufferView")) {
        primitive["extensions"][draco_extension]["bufferView"] =
            copy.add_view(document.view(*view));
        primitive["mode"] = triangle_list;
        // assimp 5.2 loses the indices of a Draco stream if they have 32 bits.
        const bool is_small = request.vertex_count <= 1 << 16;
        primitive["indices"] = copy.add_placeholder(
            3 * request.triangle_count, 1, is_small ? Component::uint16 : Component::uint32);
    } else if (request.json.find("indices")) {
        primitive["indices"] = copy.add_indices(checked_indices(document, request));
    }

    for (const auto& [name, width] : attribute_widths) {
        const std::optional<JsonValue> reference = request.json["attributes"].find(name);
        if (!reference) continue;
        const Accessor accessor =
            find_attribute(document, request, *reference, name == "COLOR_0" ? 3 : width, width);
        const std::string channel = request.add_channel(name);
        if (const std::optional<JsonValue> id = object_of(draco, "attributes").find(name)) {
            primitive["extensions"][draco_extension]["attributes"][channel] = natural(*id);
            primitive["attributes"][channel] =
                copy.add_placeholder(accessor.count, accessor.width, Component::float32);
        } else {
            primitive["attributes"][channel] = copy.add_attribute(accessor);
        }
    }
    for (const std::string name : {"POSITION", "NORMAL"}) {
        const std::vector<double> offsets = morph_offsets(document, request, weights, name);
        if (offsets.empty()) continue;
        primitive["attributes"][request.add_channel(name + " offsets")] =
            copy.add_floats(offsets, 3);
    }
    copy.add_primitive(std::move(primitive));
}

void add_offsets(Attribute& attribute, const Attribute& offsets) {
    for (std::size_t i = 0; i < std::min(attribute.size(), offsets.size()); ++i) {
        attribute[i] += offsets[i];
    }
}

// Gives a colour of three components its alpha. A Draco stream may not know that its integers are
// normalised.
void finish_colors(Attribute& colors, const Accessor& accessor) {
    const bool has_integers =
        std::ranges::any_of(colors, [](vec4 color) { return largest_magnitude(color) > 1; });
    for (vec4& color : colors) {
        if (has_integers) color /= accessor.divisor();
        if (accessor.width == 3) color.a = 1;
    }
}

Primitive primitive_from(const Document& document, const Request& request, DecodedMesh mesh) {
    if (std::ssize(mesh.corners) != 3 * request.triangle_count) {
        request.json.fail("its data does not decode to as many triangles as it declares");
    }
    std::map<std::string, Attribute> named;
    for (std::size_t set = 0; set < request.uv_names.size(); ++set) {
        named[request.uv_names[set]] = std::move(mesh.uvs[set]);
    }
    for (std::size_t set = 0; set < request.color_names.size(); ++set) {
        named[request.color_names[set]] = std::move(mesh.colors[set]);
    }
    const auto take = [&](const std::string& name) { return std::move(named[name]); };
    Primitive primitive{.json = request.json,
                        .corners = std::move(mesh.corners),
                        .positions = std::move(mesh.positions),
                        .normals = std::move(mesh.normals),
                        .tangents = take("TANGENT"),
                        .colors = take("COLOR_0"),
                        .uvs = {take("TEXCOORD_0"), take("TEXCOORD_1")},
                        .joints = {take("JOINTS_0"), take("JOINTS_1")},
                        .weights = {take("WEIGHTS_0"), take("WEIGHTS_1")}};
    add_offsets(primitive.positions, take("POSITION offsets"));
    add_offsets(primitive.normals, take("NORMAL offsets"));
    if (const std::optional<JsonValue> colors = request.json["attributes"].find("COLOR_0")) {
        finish_colors(primitive.colors, find_accessor(document, *colors, 3, 4));
    }
    return primitive;
}

std::vector<DecodedMesh> decode(const Document& document, const StrippedCopy& copy,
                                const std::vector<Request>& requests) {
    try {
        return decode_meshes(copy.glb(), "glb", document.path);
    } catch (const InputError& error) {
        const auto is_compressed = [](const Request& request) {
            return find_extension(request.json, draco_extension).has_value();
        };
        if (std::ranges::none_of(requests, is_compressed)) throw;
        throw InputError("{}; not every assimp can decode {}, so try exporting it uncompressed",
                         error.what(), draco_extension);
    }
}

}  // namespace

std::vector<std::vector<Primitive>> read_primitives(Document& document,
                                                    const std::vector<Shape>& shapes) {
    std::vector<std::vector<Primitive>> primitives(shapes.size());
    std::vector<Request> requests = list_requests(document, shapes);
    if (requests.empty()) return primitives;

    StrippedCopy copy(document);
    for (Request& request : requests) {
        add_to_copy(document, request, shapes[request.shape].weights, copy);
    }
    std::vector<DecodedMesh> meshes = decode(document, copy, requests);
    meshes.resize(requests.size());
    for (std::size_t i = 0; i < requests.size(); ++i) {
        primitives[requests[i].shape].push_back(
            primitive_from(document, requests[i], std::move(meshes[i])));
    }
    return primitives;
}

}  // namespace rb::gltf
