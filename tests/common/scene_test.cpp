#include <algorithm>
#include <map>

#include "common/engines/ray/host_trace.h"
#include "common/scene/generators/knot.h"
#include "common/scene/readers/built_in.h"
#include "common/scene/readers/load_scene.h"
#include "common/system/text.h"
#include "tests/support/catch.h"
#include "tests/support/sandbox.h"
#include "tests/support/scenes.h"

namespace rb {
namespace {

Scene scene_from(const std::string& text) {
    const Sandbox sandbox;
    sandbox.write("models/one.obj", "v 1 0 0\nv 0 1 0\nv 0 0 1\nvn 1 1 0\nf 1//1 2//1 3//1\n");
    return load_scene(sandbox.write("scene.json", text), {});
}

Scene mesh_with(const std::string& keys) {
    return scene_from(R"({"objects": [{"type": "mesh", "file": "models/one.obj", )" + keys + "}]}");
}

bool is_close(vec3 a, vec3 b) {
    return distance(a, b) < 1e-6F;
}

TEST_CASE("every key of format version 1 is read", "[scene]") {
    const Scene scene = scene_from(
        "\xEF\xBB\xBF"
        R"({
        "version": 1,  // a comment
        "camera": {"eye": [0, 1, 4], "target": [0, 1, 0], "up": [1, 1, 0], "fov": 50, "lens_radius": 0.5, "focus_distance": 3},
        "background": [1, 2, 3], /* another */ "ambient": 0.25,
        "materials": {
            "lamp": {"type": "diffuse", "color": [0, 0, 0], "emission": [15, 14, 13]},
            "chrome": {"type": "mirror", "color": [0.9, 0.9, 0.9]},
            "glass": {"type": "glass", "ior": 1.25}},
        "objects": [
            {"type": "sphere", "center": [0, 0.5, 0], "radius": 0.5, "material": "glass"},
            {"type": "quad", "corner": [-1, 0, 1], "edge_u": [2, 0, 0], "edge_v": [0, 0, -2], "material": "lamp"},
            {"type": "mesh", "file": "models/one.obj", "material": "chrome"}],
        "lights": [{"type": "point", "position": [0, 1.5, 0], "power": [40, 30, 20], "range": 5}]})");
    CHECK(scene.camera.eye == vec3(0, 1, 4));
    CHECK(scene.camera.target == vec3(0, 1, 0));
    CHECK(scene.camera.up == vec3(1, 1, 0));
    CHECK(vec3(scene.camera.fov_degrees, scene.camera.lens_radius, scene.camera.focus_distance) ==
          vec3(50, 0.5, 3));
    CHECK(scene.background == Rgb(1, 2, 3));
    CHECK(scene.ambient == Rgb(0.25));
    REQUIRE(scene.spheres.size() == 1);
    CHECK(scene.spheres[0].center + scene.spheres[0].radius == vec3(0.5, 1, 0.5));
    CHECK(scene.materials[scene.sphere_materials[0]].ior == 1.25F);
    REQUIRE(scene.triangles.size() == 3);
    CHECK(scene.triangles[1].c == vec3(-1, 0, -1));
    CHECK(scene.shading[1].normal_a == vec3(0, 1, 0));  // edge_u x edge_v
    CHECK(scene.materials[scene.shading[1].material].emission == Rgb(15, 14, 13));
    CHECK(scene.materials[scene.shading[2].material].type == MaterialType::mirror);
    REQUIRE(scene.lights.size() == 1);
    CHECK(scene.lights[0].position == vec3(0, 1.5, 0));
    CHECK(scene.lights[0].power == Rgb(40, 30, 20));
    CHECK(scene.lights[0].range == 5);
}

TEST_CASE("nothing is added to a scene", "[scene]") {
    const Scene scene = scene_from(R"({"objects": [{"type": "sphere"}]})");
    CHECK(scene.lights.empty());
    CHECK(scene.background + scene.ambient == Rgb(0));
    CHECK(scene.materials.at(scene.sphere_materials[0]).color == Material{}.color);
}

TEST_CASE("a mesh is scaled, turned about x, y and z, and moved, in that order", "[scene]") {
    const Scene scene =
        mesh_with(R"("scale": [1, 2, 3], "rotate": [90, 90, 180], "translate": [10, 0, 0])");
    CHECK(is_close(scene.triangles[0].a, {10, 0, -1}));
    CHECK(is_close(scene.triangles[0].b, {8, 0, 0}));
    CHECK(is_close(scene.triangles[0].c, {10, 3, 0}));
}

TEST_CASE("normals follow a mesh through stretching and mirroring", "[scene]") {
    CHECK(
        is_close(mesh_with(R"("scale": [1, 2, 1])").shading[0].normal_a, normalize(vec3(2, 1, 0))));
    CHECK(is_close(mesh_with(R"("normals": "flat")").shading[0].normal_a, normalize(vec3(1))));
    CHECK(is_close(mesh_with(R"("normals": "flat", "scale": [-1, 1, 1])").shading[0].normal_a,
                   normalize(vec3(-1, 1, 1))));
}

TEST_CASE("a faulty scene is one line that says where and what", "[scene]") {
    using Case = std::pair<std::string, std::string>;
    const auto [text, message] = GENERATE(
        Case{R"({"camra": {}})", "scene.json: unknown key 'camra'; did you mean 'camera'?"},
        Case{R"({"objects": [{"type": "sphere"}, {"type": "sphere", "centre": 1}]})",
             "objects[1]: unknown key 'centre'; did you mean 'center'?"},
        Case{R"({"objects": [{"type": "cube"}]})",
             "objects[0].type: 'cube' is unknown; expected one of"},
        Case{R"({"objects": [{"type": "sphere", "radius": -1}]})",
             "radius: expected a number above 0"},
        Case{R"({"objects": [{"type": "quad"}]})", "'corner' is missing"},
        Case{R"({"objects": [{"type": "mesh", "file": "gone.obj"}]})", "gone.obj: No such file"},
        Case{R"({"objects": [{"type": "knot", "triangles": 1.5}]})", "expected a whole number"},
        Case{R"({"objects": [{"type": "knot", "scale": [1, 0, 1]}]})", "must not be 0"},
        Case{R"({"objects": [{"type": "knot", "scale": 1e38}]})", "beyond"},
        Case{R"({"objects": [{"type": "fan", "spokes": 1}]})", "spokes: expected a whole number"},
        Case{
            R"({"objects": [{"type": "wires", "from": [0, 0, 0], "to": [[0, 1, 0]], "radius": 1}]})",
            "from: expected a list of one or two points"},
        Case{R"({"objects": [{"type": "wires", "from": [[0, 0, 0]], "to": [[0, 1, 0]]}]})",
             "'radius' is missing"},
        Case{R"({"materials": {"a": {"texture": {"type": "checker", "size": 0}}}})",
             "texture.size: expected a number above 0"},
        Case{R"({"materials": {"a": {"texture": {"type": "checkers"}}}})",
             "did you mean 'checker'?"},
        Case{R"({"materials": {"wall": {}}, "objects": [{"type": "sphere", "material": "wal"}]})",
             "did you mean 'wall'?"},
        Case{R"({"lights": [{"position": [0, 1], "power": 1}]})",
             "lights[0].position: expected three numbers"},
        Case{R"({"ambient": "0.1"})", "ambient: expected"},
        Case{R"({"ambient": [1, -1, 1]})", "negative"},
        Case{R"({"ambient": 1e39})", "fits a float"},
        Case{R"({"ambient": 1, "ambient": 2})", "ambient: this key appears twice"},
        Case{R"({"lights": [{}, {"position": [0, 1, 2], "power": 1, "power": 2}]})",
             "lights[1].power: this key"},
        Case{"{\n\"ambient\": 1,\n}", "line 3"},
        Case{R"({"lights": [{},]})", "no comma after the last"},
        Case{R"({"version": 2, "fog": 1})", "version 1 only"}, Case{"[]", "expected an object"},
        Case{"", "parse error at line 1"}, Case{std::string(100000, '['), "levels deep"},
        Case{R"({"a\nb": 1})", "'a?b'"},
        Case{R"({"camera": {"eye": [1, 2, 3], "target": [1, 2, 3]}})", "same point"},
        Case{R"({"camera": {"eye": [0, 5, 0]}})", "parallel"},
        Case{R"({"camera": {"eye": [1e30, 0, 0]}})", "beyond"},
        Case{R"({"camera": {"fov": 180}})", "fov"});
    const std::string error = input_error_of([&input = text] { scene_from(input); });
    CAPTURE(error);
    CHECK(contains(error, message));
    CHECK_FALSE(contains(error, "\n"));
}

TEST_CASE("the built-in scenes load, and have a light or an emitter", "[scene][slow]") {
    REQUIRE(built_in_scenes().contains("cornell"));
    for (const auto& [name, text] : built_in_scenes()) {
        const bool has_colors = contains(text, R"("colors")");
        const Scene scene =
            load_scene(name, {}, has_colors ? Transport::rasterized : Transport::bounced);
        const auto emits = [](const Material& material) { return material.emission != Rgb(0); };
        INFO(name);
        CHECK((!scene.lights.empty() || scene.background != Rgb(0) ||
               std::ranges::any_of(scene.materials, emits)));
    }
    CHECK(load_scene("knot:301", {}).triangles.size() ==
          load_scene("knot:0", {}).triangles.size() + 301);
    CHECK(contains(input_error_of([] { load_scene("knot:many", {}); }), "after the colon"));
}

TEST_CASE("a checkered floor between two layers of cubes is clean, from both sides", "[scene]") {
    const Scene scene = scene_from(R"({
        "materials": {"floor": {"color": 1, "texture": {"type": "checker", "color": 0.25, "size": 0.1}}},
        "objects": [{"type": "quad", "material": "floor", "corner": [-9, 0.3, 9], "edge_u": [40, 0, 0], "edge_v": [0, 0, -40]}]})");
    for (int square = 0; square < 400; ++square) {
        const int x = square % 20 - 10;
        const int z = square / 20 - 10;
        const vec3 point = 0.1F * vec3(x + 0.5F, 3, z + 0.5F);
        const Ray ray = ray_towards({3, square % 3 == 0 ? -2 : 2, 1}, point);
        const Bvh bvh = build_bvh(scene);
        const Hit hit = trace_on_host(host_view(bvh), ray);
        REQUIRE(surface_at(scene, ray, hit).color == Rgb((x + z) % 2 == 0 ? 1 : 0.25F));
    }
}

TEST_CASE("a fan covers half of its disc, and faces +z", "[scene]") {
    const Scene scene = scene_from(R"({"objects": [{"type": "fan", "spokes": 500, "scale": 2}]})");
    float area = 0;
    for (const auto& [a, b, c] : scene.triangles) {
        area += cross(b - a, c - a).z / 2;
    }
    CHECK(scene.triangles.size() == 500);
    CHECK(std::abs(area - 2 * pi) < 1e-3F);
}

TEST_CASE("wires run from rail to rail at even steps, and face outwards", "[scene]") {
    // The first of the four has no length.
    const Scene scene = scene_from(R"({"objects": [{"type": "wires", "count": 4, "radius": 0.01,
        "from": [[0, 0, 0], [3, 0, 0]], "to": [[0, 0, 0], [3, 6, 0]]}]})");
    CHECK(scene.triangles.size() == 3 * 16);
    for (const auto& [a, b, c] : scene.triangles) {
        const vec3 outward(a.x - std::round(a.x), 0, a.z);
        CHECK(std::abs(length(outward) - 0.01F) < 1e-6F);
        CHECK(std::abs(std::max({a.y, b.y, c.y}) - 2 * std::round(a.x)) < 1e-6F);
        CHECK(dot(cross(b - a, c - a), outward) > 0);
    }
}

TEST_CASE("a knot has exactly the triangles asked for", "[scene]") {
    const int count = GENERATE(0, 1, 17, 18, 19, 1025, 12346);
    CHECK(std::ssize(make_knot(count).faces) == count);
}

TEST_CASE("a knot is closed, and faces outwards", "[scene]") {
    const Mesh mesh = make_knot(GENERATE(100, 1026, 12346));
    std::map<std::pair<int, int>, int> edges;
    double volume = 0;
    for (const auto& [corners, material] : mesh.faces) {
        for (int i = 0; i < 3; ++i) {
            ++edges[{corners[i].position, corners[(i + 1) % 3].position}];
        }
        volume +=
            dot(mesh.positions[corners[0].position],
                cross(mesh.positions[corners[1].position], mesh.positions[corners[2].position]));
    }
    CHECK(volume > 0);
    CHECK(std::ranges::all_of(edges, [&](const auto& edge) {
        return edge.second == 1 && edges.contains({edge.first.second, edge.first.first});
    }));
}

}  // namespace
}  // namespace rb
