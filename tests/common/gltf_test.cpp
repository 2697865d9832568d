#include <fmt/format.h>
#include <sys/stat.h>

#include "common/scene/meshes/smooth_normals.h"
#include "common/scene/readers/gltf/glb.h"
#include "common/scene/readers/gltf/gltf_file.h"
#include "tests/support/catch.h"
#include "tests/support/sandbox.h"
#include "tests/support/warnings.h"

namespace rb {
namespace {

template <class Number>
std::string bytes_of(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

std::string in_list(const Words& items) {
    return "[" + join(items, ",") + "]";
}

// A glTF file in the making. At first it shows one triangle, whose positions are accessor 0.
struct Gltf {
    Sandbox sandbox;
    std::string buffer;
    Words views;
    Words accessors;
    std::map<std::string, std::string> members{{"asset", R"({"version": "2.0"})"},
                                               {"nodes", R"([{"mesh": 0}])"}};

    Gltf() {
        add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
        set_primitive("");
    }

    void add_view(const std::string& bytes, const std::string& more = "") {
        views.push_back(fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}{}}})",
                                    buffer.size(), bytes.size(), more));
        buffer += bytes;
    }

    // Adds a buffer view and its accessor.
    template <class Number>
    void add(const std::string& type, const std::vector<Number>& numbers,
             bool is_normalized = false) {
        const std::map<std::string, std::size_t> widths{
            {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
        const int integer_code = 5118 + 2 * sizeof(Number) + std::is_unsigned_v<Number>;
        accessors.push_back(fmt::format(
            R"({{"bufferView": {}, "count": {}, "type": "{}", "componentType": {}, "normalized": {}}})",
            views.size(), numbers.size() / widths.at(type), type,
            std::is_integral_v<Number> ? integer_code : 5126, is_normalized));
        add_view(bytes_of(numbers));
    }

    // Each argument is empty, or starts with a comma.
    void set_primitive(const std::string& attributes, const std::string& more = "") {
        members["meshes"] =
            R"([{"primitives": [{"attributes": {"POSITION": 0)" + attributes + "}" + more + "}]}]";
    }

    std::string json(const std::string& uri = R"(, "uri": "data.bin")") const {
        std::map<std::string, std::string> all = members;
        all.emplace("buffers", fmt::format(R"([{{"byteLength": {}{}}}])", buffer.size(), uri));
        all.emplace("bufferViews", in_list(views));
        all.emplace("accessors", in_list(accessors));
        Words parts;
        for (const auto& [key, value] : all) {
            parts.push_back(fmt::format(R"("{}": {})", key, value));
        }
        return "{" + join(parts, ",") + "}";
    }

    std::string glb() const { return gltf::pack_glb({json(""), buffer}); }

    Model read_from(const std::string& text, ModelMaterials use = ModelMaterials::read) const {
        sandbox.write("data.bin", buffer);
        return read_gltf(sandbox.write("model.gltf", text), use);
    }

    Model read() const { return read_from(json()); }
    std::string error_from(const std::string& text) const {
        return input_error_of([&] { read_from(text); });
    }
    std::string error() const { return error_from(json()); }
    std::string warnings() const {
        return warnings_of([&] { read(); });
    }
};

bool is_near(vec3 a, vec3 b) {
    return distance(a, b) < 1e-4F;
}

vec3 position_at(const Mesh& mesh, int face, int corner) {
    return mesh.positions[mesh.faces[face].corners[corner].position];
}

vec3 normal_at(const Mesh& mesh, int face) {
    return mesh.normals[mesh.faces[face].corners[0].normal];
}

TEST_CASE("a glTF triangle reads the same in every container", "[gltf]") {
    const Gltf file;
    file.sandbox.write("Ein Ordner/größe 100%.bin", file.buffer);
    for (const std::string& text :
         {file.json(), "\xEF\xBB\xBF" + file.json(), file.glb(),
          file.json(R"(, "uri": "Ein Ordner/größe 100%.bin")"),
          file.json(R"(, "uri": "ein%20ordner/gr%C3%B6%C3%9Fe%20100%25.BIN")"),
          file.json(
              R"(, "uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA")")}) {
        CAPTURE(text);
        const Mesh mesh = file.read_from(text).mesh;
        REQUIRE(mesh.faces.size() == 1);
        CHECK(position_at(mesh, 0, 1) == vec3(1, 0, 0));
        CHECK(position_at(mesh, 0, 2) == vec3(0, 1, 0));
        CHECK(normal_at(mesh, 0) == vec3(0, 0, 1));
    }
}

TEST_CASE("strips and fans face one way, and lines are named", "[gltf]") {
    Gltf file;
    file.add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
    file.add<std::uint8_t>("SCALAR", {0, 1, 3, 2});
    file.members["meshes"] = R"([{"primitives": [
        {"attributes": {"POSITION": 1}, "mode": 5}, {"attributes": {"POSITION": 1}, "mode": 1},
        {"attributes": {"POSITION": 1}, "mode": 6, "indices": 2}]}])";
    Mesh mesh;
    CHECK(contains(warnings_of([&] { mesh = file.read().mesh; }), "left out its points and lines"));
    REQUIRE(mesh.faces.size() == 4);
    for (const Face& face : mesh.faces) {
        CHECK(face_normal(mesh, face) == vec3(0, 0, 1));
    }
}

TEST_CASE("interleaved, sparse and quantised accessors", "[gltf]") {
    Gltf file;
    file.add_view(bytes_of<float>({9, 0, 0, 0, 9, 2, 0, 0, 9, 0, 2, 0}), R"(, "byteStride": 16)");
    file.add_view(bytes_of<std::uint8_t>({1}));
    file.add_view(bytes_of<float>({5, 0, 0}));
    const std::string interleaved =
        R"({"bufferView": 1, "byteOffset": 4, "count": 3, "type": "VEC3", "componentType": 5126)";
    file.accessors = {interleaved + "}"};
    CHECK(position_at(file.read().mesh, 0, 2) == vec3(0, 2, 0));

    file.accessors = {interleaved + R"(, "sparse": {"count": 1, "values": {"bufferView": 3},
        "indices": {"bufferView": 2, "componentType": 5121}}})"};
    CHECK(position_at(file.read().mesh, 0, 1) == vec3(5, 0, 0));
    CHECK(position_at(file.read().mesh, 0, 2) == vec3(0, 2, 0));

    file.accessors.clear();
    file.add<std::int16_t>("VEC3", {0, 0, 0, -32768, 0, 0, 0, 32767, 0}, true);
    CHECK(position_at(file.read().mesh, 0, 1) == vec3(-1, 0, 0));
}

TEST_CASE("attributes stay with their vertices, and v grows upwards", "[gltf]") {
    Gltf file;
    file.add<std::uint8_t>("SCALAR", {2, 0, 1});
    file.add<std::uint16_t>("VEC2", {0, 0, 0, 0, 65535, 0}, true);
    file.add<float>("VEC2", {0, 0, 0, 0, 0.5, 0.25});
    file.add<std::uint8_t>("VEC4", {0, 0, 0, 0, 0, 0, 0, 0, 255, 51, 0, 102}, true);
    file.members["meshes"] = R"([{"primitives": [
        {"attributes": {"POSITION": 0}},
        {"attributes": {"POSITION": 0, "TEXCOORD_0": 2, "TEXCOORD_1": 3, "COLOR_0": 4}, "indices": 1},
        {"attributes": {"POSITION": 0, "COLOR_0": 0}},
        {"attributes": {"POSITION": 0}}]}])";
    const Mesh mesh = file.read().mesh;
    const Corner corner = mesh.faces[1].corners[0];
    CHECK(position_at(mesh, 1, 0) == vec3(0, 1, 0));
    CHECK(mesh.uv_of(corner) == vec2(1, 1));
    CHECK(mesh.second_uvs[corner.position] == vec2(0.5, 0.75));
    CHECK(is_near(mesh.colors[corner.position], {1, 0.2, 0}));
    CHECK(mesh.alphas[corner.position] == 0.4F);
    CHECK(mesh.alphas[mesh.faces[2].corners[0].position] == 1);
    CHECK(mesh.colors.front() == Rgb(1));
    CHECK(mesh.colors.back() == Rgb(1));
    CHECK(mesh.colors.size() == mesh.positions.size());
    CHECK(mesh.alphas.size() == mesh.positions.size());
    CHECK(mesh.second_uvs.size() == mesh.positions.size());
    CHECK(mesh.tangents.empty());
}

TEST_CASE("a Draco mesh is read, or refused by name", "[gltf]") {
    Gltf file;
    file.members["extensionsRequired"] = R"(["KHR_draco_mesh_compression"])";
    file.members["buffers"] =
        R"([{"byteLength": 94, "uri": "data:;base64,RFJBQ08CAgEAAAABAwEAAQIBAgAJAwAAAgIDAAEAAQAAA)"
        R"(AAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AAAAAAABAQAIA60qE1UVA69agQEzAAAAAAAA/wAAAA=="}])";
    file.views = {R"({"buffer": 0, "byteLength": 94})"};
    file.accessors = {R"({"count": 3, "type": "VEC3", "componentType": 5126})",
                      R"({"count": 3, "type": "VEC3", "componentType": 5121, "normalized": true})",
                      R"({"count": 3, "type": "SCALAR", "componentType": 5125})"};
    file.set_primitive(R"(, "COLOR_0": 1)", R"(, "indices": 2, "extensions": {
        "KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0, "COLOR_0": 1}}})");
    if (contains(file.error(), "not every assimp can decode KHR_draco_mesh_compression")) {
        return skip_for_lack_of("an assimp with Draco");
    }
    const Mesh mesh = file.read().mesh;
    CHECK(position_at(mesh, 0, 1) == vec3(1, 0, 0));
    CHECK(is_near(mesh.colors[0], {1, 0.2, 0}));
}

TEST_CASE("the default scene's nodes are placed by their ancestors", "[gltf]") {
    Gltf file;
    file.members["scene"] = "1";
    file.members["scenes"] = R"([{"nodes": [3]}, {"nodes": [1]}])";
    file.members["nodes"] = R"([
        {"mesh": 0, "translation": [1, 0, 0], "rotation": [0, 0, 1, 1], "scale": [2, 1, 1]},
        {"children": [0, 2], "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1]},
        {"mesh": 0, "scale": [0, 0, 0]}, {"mesh": 0}])";
    const Mesh mesh = file.read().mesh;
    REQUIRE(mesh.faces.size() == 1);
    CHECK(is_near(position_at(mesh, 0, 1), {1, 2, 5}));
}

TEST_CASE("a mirrored and stretched node keeps its front, normals and tangents", "[gltf]") {
    Gltf file;
    file.add<float>("VEC3", {0.6, 0, 0.8, 0.6, 0, 0.8, 0.6, 0, 0.8});
    file.add<float>("VEC4", {0.8, 0, -0.6, 1, 0.8, 0, -0.6, 1, 0.8, 0, -0.6, 1});
    file.set_primitive(R"(, "NORMAL": 1, "TANGENT": 2)");
    file.members["nodes"] = R"([{"mesh": 0, "scale": [-2, 1, 1]}])";
    const Mesh mesh = file.read().mesh;
    const vec4 tangent = mesh.tangents[0];
    CHECK(face_normal(mesh, mesh.faces[0]) == vec3(0, 0, 1));
    CHECK(is_near(normal_at(mesh, 0), normalize(vec3(-0.3, 0, 0.8))));
    CHECK(is_near(tangent.w * cross(normal_at(mesh, 0), vec3(tangent)), {0, 1, 0}));
}

TEST_CASE("instances lie within their node", "[gltf]") {
    Gltf file;
    file.add<float>("VEC3", {0, 0, 1, 0, 0, 2});
    file.add<std::int8_t>("VEC4", {0, 0, 0, 127, 0, 0, 127, 0}, true);
    file.members["nodes"] = R"([{"mesh": 0, "scale": [3, 3, 3], "extensions": {
        "EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1, "ROTATION": 2}}}}])";
    const Mesh mesh = file.read().mesh;
    REQUIRE(mesh.faces.size() == 2);
    CHECK(is_near(position_at(mesh, 0, 1), {3, 0, 3}));
    CHECK(is_near(position_at(mesh, 1, 1), {-3, 0, 6}));
}

TEST_CASE("a skinned mesh follows its joints and not its node", "[gltf]") {
    Gltf file;
    file.add<std::uint8_t>("VEC4", {0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0});
    file.add<float>("VEC4", {1, 0, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0});
    file.add<float>("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0,  1,  //
                             1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -1, 1});
    file.set_primitive(R"(, "JOINTS_0": 1, "WEIGHTS_0": 2)");
    file.members["skins"] = R"([{"joints": [1, 2], "inverseBindMatrices": 3}])";
    file.members["nodes"] =
        R"([{"mesh": 0, "skin": 0, "translation": [9, 9, 9]}, {}, {"translation": [0, 0, 5]}])";
    const Mesh mesh = file.read().mesh;
    CHECK(position_at(mesh, 0, 0) == vec3(0));
    CHECK(position_at(mesh, 0, 1) == vec3(1, 0, 2));
    CHECK(position_at(mesh, 0, 2) == vec3(0, 1, 4));

    file.members["skins"] = R"([{"joints": [1]}])";
    CHECK(contains(file.error(), "its skin has no joint 1"));
}

TEST_CASE("morph targets have their node's weights, or else their mesh's", "[gltf]") {
    Gltf file;
    file.add<float>("VEC3", {0, 0, 0, 0, 0, 4, 0, 0, 0});
    file.members["meshes"] = R"([{"weights": [0.5], "primitives": [
        {"attributes": {"POSITION": 0}, "targets": [{"POSITION": 1}]}]}])";
    file.members["nodes"] = R"([{"mesh": 0}, {"mesh": 0, "weights": [1]}])";
    const Mesh mesh = file.read().mesh;
    CHECK(position_at(mesh, 0, 1) == vec3(1, 0, 2));
    CHECK(position_at(mesh, 1, 1) == vec3(1, 0, 4));
}

MaterialSource material_from(const std::string& json, const std::string& sampler = "{}") {
    Gltf file;
    file.set_primitive("", R"(, "material": 0)");
    file.members["materials"] = "[" + json + "]";
    file.members["images"] = R"([{"bufferView": 0}, {"uri": "lost.png"}])";
    file.members["samplers"] = "[" + sampler + "]";
    file.members["textures"] = R"([{"source": 0, "sampler": 0}, {"source": 1}])";
    const Mesh mesh = file.read().mesh;
    return mesh.materials[mesh.faces[0].material];
}

TEST_CASE("glTF's default material is a rough white metal", "[gltf]") {
    const Mesh mesh = Gltf().read().mesh;
    const auto& [material, details, images] = mesh.materials[mesh.faces[0].material];
    CHECK(material.type == MaterialType::pbr);
    CHECK(material.color == Rgb(1));
    CHECK(material.roughness == 1);
    CHECK(details.metallic == 1);
    CHECK(details.is_thin);
    CHECK(images.empty());
}

TEST_CASE("a material's factors and extensions", "[gltf]") {
    const MaterialSource source = material_from(R"({
        "pbrMetallicRoughness":
            {"baseColorFactor": [1, 0.5, 0, 0.25], "metallicFactor": 0, "roughnessFactor": 0.5},
        "emissiveFactor": [1, 0, 0.5], "alphaMode": "MASK", "alphaCutoff": 0.125, "doubleSided": true,
        "extensions": {
            "KHR_materials_emissive_strength": {"emissiveStrength": 4},
            "KHR_materials_ior": {"ior": 0},
            "KHR_materials_transmission": {"transmissionFactor": 0.75},
            "KHR_materials_volume":
                {"thicknessFactor": 1, "attenuationDistance": 2, "attenuationColor": [1, 0.5, 1]}}})");
    CHECK(source.material.color == Rgb(1, 0.5, 0));
    CHECK(source.material.roughness == 0.25F);
    CHECK(source.material.emission == Rgb(4, 0, 2));
    CHECK(source.material.ior > 100);
    CHECK(source.details.alpha == 0.25F);
    CHECK(source.details.alpha_mode == AlphaMode::mask);
    CHECK(source.details.alpha_cutoff == 0.125F);
    CHECK(source.details.emits_from_back);
    CHECK(source.details.transmission == 0.75F);
    CHECK_FALSE(source.details.is_thin);
    CHECK(is_near(exp(-2.0F * source.details.absorption), {1, 0.5, 1}));
}

TEST_CASE("a material's images have their channels, and share their bytes", "[gltf]") {
    const std::string textures = R"("normalTexture": {"index": 1, "scale": 2, "texCoord": 1},
        "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicRoughnessTexture": {"index": 0}})";
    CHECK_FALSE(material_from("{" + textures + "}").images.contains(Map::alpha));

    MaterialSource source = material_from(R"({"alphaMode": "BLEND", )" + textures + "}");
    auto& images = source.images;
    CHECK(images[Map::color].path.filename() == "model.gltf#image0");
    CHECK(images[Map::color].mapping == Mapping{});
    CHECK(images[Map::color].embedded->size() == 36);
    CHECK(images[Map::color].embedded == images[Map::roughness].embedded);
    CHECK(images[Map::alpha].channel == Channel::alpha);
    CHECK(images[Map::metallic].channel == Channel::blue);
    CHECK(images[Map::roughness].channel == Channel::green);
    CHECK(images[Map::normal].path.filename() == "lost.png");
    CHECK(images[Map::normal].mapping.uses_second_uv);
    CHECK(source.details.normal_scale == 2);
}

TEST_CASE("samplers and texture transforms", "[gltf]") {
    MaterialSource source = material_from(R"({"normalTexture": {"index": 0, "extensions": {
        "KHR_texture_transform": {"offset": [0.5, 0.25], "rotation": 1.5707963, "scale": [2, 3], "texCoord": 1}}}})",
                                          R"({"wrapS": 33071, "wrapT": 33648, "magFilter": 9728})");
    const Mapping& mapping = source.images[Map::normal].mapping;
    CHECK(mapping.wrap_u == Wrap::clamp);
    CHECK(mapping.wrap_v == Wrap::mirror);
    CHECK(mapping.is_nearest);
    CHECK(mapping.uses_second_uv);
    // In glTF's coordinates, (1, 1) is scaled to (2, 3), turned to (3, -2) and moved to (3.5, -1.75).
    CHECK(is_near({mapping.transform * vec3(1, 0, 1), 0}, {3.5, 2.75, 0}));
}

TEST_CASE("an unlit material emits its base colour", "[gltf]") {
    const MaterialSource source = material_from(R"({"extensions": {"KHR_materials_unlit": {}},
        "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 1], "baseColorTexture": {"index": 0}}})");
    CHECK(source.material.color == Rgb(0));
    CHECK(source.material.emission == Rgb(1, 0.5, 0));
    CHECK(source.images.size() == 1);
    CHECK(source.images.contains(Map::emission));
}

TEST_CASE("punctual lights, and the first perspective camera", "[gltf]") {
    Gltf file;
    file.members["extensions"] = R"({"KHR_lights_punctual": {"lights": [
        {"type": "point", "intensity": 2, "color": [1, 0, 0], "range": 7},
        {"type": "spot", "spot": {"outerConeAngle": 1}}, {"type": "directional", "intensity": 3}]}})";
    file.members["cameras"] = R"([{"type": "perspective", "perspective": {"yfov": 1}},
        {"type": "orthographic"}, {"type": "perspective", "perspective": {"yfov": 0.5}}])";
    file.members["nodes"] = R"([{"mesh": 0, "camera": 1},
        {"children": [2, 3, 4], "translation": [0, 5, 0], "rotation": [-1, 0, 0, 1], "scale": [2, 2, 2]},
        {"extensions": {"KHR_lights_punctual": {"light": 0}}, "camera": 2},
        {"extensions": {"KHR_lights_punctual": {"light": 1}}},
        {"extensions": {"KHR_lights_punctual": {"light": 2}}}])";
    Model model;
    CHECK(contains(warnings_of([&] { model = file.read(); }), "orthographic camera"));
    CHECK(model.points == std::vector<PointLight>{{{0, 5, 0}, {8 * pi, 0, 0}, 7}});
    CHECK(is_near(model.spots.at(0).direction, {0, -1, 0}));
    CHECK(is_near({model.spots[0].cos_inner, model.spots[0].cos_outer, 0}, {1, std::cos(1), 0}));
    CHECK(model.directionals.at(0).irradiance == Rgb(3));

    const Camera camera = model.camera.value_or(Camera{});
    CHECK(is_near(camera.target, {0, 4, 0}));
    CHECK(is_near(camera.up, {0, 0, -1}));
    CHECK(std::abs(camera.fov_degrees - 28.648F) < 1e-3F);
}

TEST_CASE("extensions that we lack are named", "[gltf]") {
    Gltf file;
    file.members["extensionsUsed"] = R"(["KHR_materials_ior", "KHR_xmp_json_ld"])";
    CHECK(file.warnings().empty());
    file.members["extensionsUsed"] = R"(["KHR_materials_sheen", "KHR_materials_clearcoat"])";
    CHECK(contains(file.warnings(), "'KHR_materials_clearcoat', 'KHR_materials_sheen'\n"));
    file.members["extensionsRequired"] = R"(["KHR_materials_sheen"])";
    CHECK(contains(file.error(), "requires 'KHR_materials_sheen'"));
}

TEST_CASE("buffers and images are inputs, even if the materials are ignored", "[gltf]") {
    Gltf file;
    const fs::path image = file.sandbox.write("wood.png", "?");
    file.members["images"] = R"([{"uri": "wood.png"}])";
    file.members["materials"] = "[{}, {}]";
    const Mesh mesh = file.read_from(file.json(), ModelMaterials::ignore).mesh;
    CHECK(mesh.materials.size() == 1);
    CHECK(mesh.faces[0].material == 0);
    CHECK(noted_inputs().contains(image));
    CHECK(noted_inputs().contains(file.sandbox / "data.bin"));
}

TEST_CASE("a glTF file's pipes and URLs are never opened", "[gltf]") {
    Gltf file;
    REQUIRE(mkfifo((file.sandbox / "pipe").c_str(), S_IRWXU) == 0);
    const std::string url = R"("uri": "https://example.invalid/a")";
    CHECK(contains(file.error_from(file.json(R"(, "uri": "pipe")")), "not a regular file"));
    CHECK(contains(file.error_from(file.json(", " + url)), "network"));
    file.members["images"] = R"([{"uri": "pipe"}, {)" + url + "}]";
    const std::string warnings = file.warnings();
    CHECK(contains(warnings, "not a regular file"));
    CHECK(contains(warnings, "network"));
}

TEST_CASE("a malformed glTF file is refused with its cause", "[gltf]") {
    const std::string vectors = R"("type": "VEC3", "componentType": 5126}])";
    for (const Words& row : std::vector<Words>{
             {"asset", R"({"version": "1.0"})", "it is glTF 1"},
             {"buffers", R"([{"byteLength": 36, "uri": "lost.bin"}])", "lost.bin"},
             {"buffers", R"([{"byteLength": 40, "uri": "data.bin"}])", "36 of its 40 bytes"},
             {"buffers", R"([{"byteLength": 36, "uri": "data:;base64,?"}])", "base64"},
             {"bufferViews", R"([{"buffer": 0, "byteLength": 37}])", "the end of its buffer"},
             {"accessors", R"([{"bufferView": 0, "count": 4, )" + vectors, "of its buffer view"},
             {"accessors", R"([{"count": 10000002, )" + vectors, "10,000,000 elements"},
             {"nodes", R"([{"mesh": 1}])", "nodes[0].mesh: there is no item 1"},
             {"nodes", R"([{"mesh": 0, "children": [1]}, {"children": [0]}])", "cycle"},
             {"nodes", R"([{"children": [1, 1]}, {"mesh": 0}])", "already has a parent"},
             {"nodes", R"([{"children": [1], "scale": [1e30, 1, 1]}, {"scale": [1e30, 1, 1]}])",
              "too large"},
             {"nodes", "[{}]", "no triangles"}}) {
        Gltf file;
        file.members[row[0]] = row[1];
        const std::string error = file.error();
        CAPTURE(row[1], error);
        CHECK(contains(error, row[2]));
    }
}

TEST_CASE("bad indices, counts and positions are refused", "[gltf]") {
    Gltf file;
    file.add<std::uint16_t>("SCALAR", {0, 1, 2, 0, 1, 3});
    file.add<float>("VEC2", {0, 0});
    file.set_primitive("", R"(, "indices": 1)");
    CHECK(contains(file.error(), "indices: 3 is out of range"));
    file.set_primitive(R"(, "TEXCOORD_0": 2)");
    CHECK(contains(file.error(), "it has 1 element, but POSITION has 3"));
    file.set_primitive("");
    file.buffer.replace(0, 4, bytes_of<float>({std::nanf("")}));
    CHECK(contains(file.error(), "not a finite number"));
}

TEST_CASE("a GLB file that is cut off anywhere is refused as truncated", "[gltf]") {
    const Gltf file;
    const std::string glb = file.glb();
    for (std::size_t size = 4; size < glb.size(); size += 13) {
        CHECK(contains(file.error_from(glb.substr(0, size)), "truncated"));
    }
}

TEST_CASE("too many instances or triangles are refused before they are made", "[gltf]") {
    Gltf file;
    const auto set_counts = [&](int vertices, int instances) {
        const auto zeros = [](int count) {
            return fmt::format(R"({{"count": {}, "type": "VEC3", "componentType": 5126}})", count);
        };
        file.accessors = {zeros(vertices), zeros(instances)};
    };
    file.members["nodes"] = R"([{"mesh": 0, "extensions": {
        "EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}}])";
    set_counts(3, 2'000'000'000);
    CHECK(contains(file.error(), "1,000,000 instances"));
    set_counts(3'000'000, 1000);
    CHECK(contains(file.error(), "100,000,000 triangles"));
}

TEST_CASE("a hierarchy may be deep", "[gltf]") {
    constexpr int depth = 5000;
    Words nodes;
    for (int child = 1; child <= depth; ++child) {
        nodes.push_back(fmt::format(R"({{"children": [{}], "translation": [1, 0, 0]}})", child));
    }
    nodes.emplace_back(R"({"mesh": 0})");
    Gltf file;
    file.members["nodes"] = in_list(nodes);
    CHECK(position_at(file.read().mesh, 0, 0) == vec3(depth, 0, 0));
}

}  // namespace
}  // namespace rb
