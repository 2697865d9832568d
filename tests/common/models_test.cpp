// Scenes as a rasterizer loads them.
#include "common/engines/raster/model_buffers.h"
#include "common/scene/readers/load_scene.h"
#include "common/scene/textures.h"
#include "tests/support/catch.h"
#include "tests/support/sandbox.h"

namespace rb {
namespace {

std::vector<Rgb> colors_of(const std::string& vertices) {
    const Sandbox sandbox;
    return load_scene(sandbox.write("m.obj", vertices + "\nf 1 2 3\n"), {}, Transport::rasterized)
        .models.colors;
}

TEST_CASE("a model's matrices give the triangles and normals that rays see", "[models]") {
    const std::string text = R"({"objects": [
        {"type": "torus", "sides": 5, "scale": [-2, 0.5, 1], "rotate": [10, 20, 30], "translate": [4, 5, 6]},
        {"type": "knot", "triangles": 300, "scale": [1, 3, 1], "normals": "flat"}, {"type": "box"}]})";
    const Scene flat = from_json(text, Transport::direct);
    const Models models = from_json(text).models;
    const std::vector<mat3> normal_matrices = normal_matrices_of(models);
    REQUIRE(models.faces.size() == flat.triangles.size());
    CHECK(vec3(models.model_matrices[0][3]) == vec3(4, 5, 6));
    for (std::size_t i = 0; i < models.faces.size(); ++i) {
        const Varyings corner = varyings_of(models, normal_matrices, models.faces[i].b);
        REQUIRE(distance(corner.position, flat.triangles[i].b) < 1e-5F);
        REQUIRE(distance(corner.normal, flat.shading[i].normal_b) < 1e-5F);
    }
}

TEST_CASE("faces share their vertices, except across a crease", "[models]") {
    CHECK(from_json(R"({"objects": [{"type": "torus", "sides": 8}]})").models.positions.size() ==
          128);
    CHECK(from_json(R"({"objects": [{"type": "box"}]})").models.positions.size() == 24);
}

TEST_CASE("a model that is brought in from far away keeps its shape", "[models]") {
    const Sandbox sandbox;
    sandbox.write("m.obj", "v 100000000 0 0\nv 100000000.5 0 0\nv 100000000 1 0\nf 1 2 3\n");
    const fs::path scene = sandbox.write(
        "s.json", R"({"objects": [{"type": "mesh", "file": "m.obj", "translate": [-1e8, 0, 0]}]})");
    CHECK(world_position(load_scene(scene, {}, Transport::rasterized).models, 1) ==
          vec3(0.5F, 0, 0));
}

TEST_CASE("a sphere's triangles face outwards, and have the uvs that rays find", "[models]") {
    const Models models = from_json(R"({"objects": [{"type": "sphere"}]})").models;
    for (const IndexedFace& face : models.faces) {
        const Triangle corners{models.positions[face.a], models.positions[face.b],
                               models.positions[face.c]};
        const vec3 middle = normalize(corners.a + corners.b + corners.c);
        const vec2 uv = (models.uvs[face.a] + models.uvs[face.b] + models.uvs[face.c]) / 3.0F;
        REQUIRE(dot(normalize(cross(corners.b - corners.a, corners.c - corners.a)), middle) >
                0.99F);
        REQUIRE(distance(uv, sphere_uv(middle)) < 0.005F);
    }
}

TEST_CASE("an OBJ's vertex colours are sRGB, up to 1 or to 255", "[models]") {
    const std::string vertices =
        GENERATE("v 0 0 0 1 0 0\nv 1 0 0 0.6 0.6 0.6\nv 0 1 0",
                 "v 0 0 0 255 0 0\r\nv 1 0 0 153 153 153 255\r\nv 0 1 0 2",
                 "v 0 0 0 1,0 0 0\nv 1 0 0 0,6 0,6 0,6 # grey\nv 0 1 0 1 1 1");
    const std::vector<Rgb> colors = colors_of(vertices);
    CHECK(distance(colors[0], Rgb(1, 0, 0)) < 1e-4F);
    CHECK(distance(colors[1], Rgb(0.3185F)) < 1e-3F);
    CHECK(distance(colors[2], Rgb(1)) < 1e-4F);
}

TEST_CASE("numbers after a position that are no colour", "[models]") {
    CHECK(colors_of("v 0 0 0 0 0 -1\nv 1 0 0 0 0 -1\nv 0 1 0 0 0 -1")[0] == Rgb(1));
    CHECK(contains(input_error_of([] { colors_of("v 0 0 0\nv 1 0 0 1 red 0\nv 0 1 0"); }),
                   "m.obj:2: 'red' is not a finite number"));
}

TEST_CASE("colours and built-in images are checked, and refused where they cannot show",
          "[models]") {
    const auto error_of = [](const std::string& text, Transport transport = Transport::rasterized) {
        return input_error_of([&] { from_json(text, transport); });
    };
    const auto with_image = [](const std::string& keys) {
        return R"({"materials": {"m": {"texture": {"type": "image", )" + keys + "}}}}";
    };
    const std::string triangle =
        R"({"objects": [{"type": "polygon", "corners": [[0,0,0], [1,0,0], [0,1,0]], "colors": )";
    CHECK(contains(error_of(triangle + "[1, 0]}]}"), "a colour for each of the 3 corners"));
    CHECK(contains(error_of(R"({"objects": [{"type": "torus", "colors": []}]})"),
                   "a list of colours"));
    CHECK(contains(error_of(with_image(R"("built_in": "crad")")), "did you mean 'card'?"));
    CHECK(contains(error_of(with_image(R"("built_in": "card", "file": "a.png")")), "not both"));
}

}  // namespace
}  // namespace rb
