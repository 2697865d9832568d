#include <algorithm>

#include <fmt/format.h>

#include "common/scene/meshes/smooth_normals.h"
#include "common/scene/readers/ply_stl_file.h"
#include "tests/support/catch.h"
#include "tests/support/sandbox.h"

namespace rb {
namespace {

Mesh mesh_from(const std::string& name, const std::string& bytes) {
    const Sandbox sandbox;
    return read_ply_or_stl(sandbox.write(name, bytes), ModelMaterials::read);
}

std::string error_from(const std::string& name, const std::string& bytes) {
    return input_error_of([&] { mesh_from(name, bytes); });
}

template <class Number>
std::string packed(const std::vector<Number>& numbers, bool is_big_endian = false) {
    std::string all;
    for (const Number& number : numbers) {
        std::string bytes(reinterpret_cast<const char*>(&number), sizeof number);
        if (is_big_endian) std::ranges::reverse(bytes);
        all += bytes;
    }
    return all;
}

// Of three vertices and one face.
std::string ply_header(const std::string& format, const std::string& more_of_vertex = "",
                       const std::string& more_of_face = "") {
    return fmt::format(
        "ply\nformat {} 1.0\ncomment for a test\nelement vertex 3\n"
        "property float x\nproperty float y\nproperty float z\n{}"
        "element face 1\nproperty list uchar int vertex_indices\n{}end_header\n",
        format, more_of_vertex, more_of_face);
}

std::string binary_ply_body(bool is_big_endian, float first_x = 0) {
    return packed<float>({first_x, 0, 0, 1, 0, 0, 0, 2, 0}, is_big_endian) + '\3' +
           packed<int>({0, 1, 2}, is_big_endian);
}

std::string binary_stl(std::string title) {
    title.resize(80, ' ');
    return title + packed<int>({1}) + packed<float>({0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 2, 0}) +
           packed<short>({0});
}

const std::string ply_vertices = "0 0 0\n1 0 0\n0 2 0\n";
const std::string text_ply = ply_header("ascii") + ply_vertices + "3 0 1 2\n";
const std::string little_ply = ply_header("binary_little_endian") + binary_ply_body(false);
const std::string text_stl =
    "solid a\nfacet normal 1 0 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 2e0 0\n"
    "endloop\nendfacet\nendsolid a\n";

void check_triangle(const Mesh& mesh) {
    REQUIRE(mesh.faces.size() == 1);
    CHECK(mesh.positions[mesh.faces[0].corners[1].position] == glm::dvec3(1, 0, 0));
    CHECK(mesh.positions[mesh.faces[0].corners[2].position] == glm::dvec3(0, 2, 0));
    CHECK(mesh.materials[0].material.color == Material{}.color);
}

TEST_CASE("a PLY triangle reads the same in every format", "[ply_stl]") {
    const std::string bytes = GENERATE(
        as<std::string>{}, text_ply, replaced(text_ply, "\n", "\r\n"),
        replaced(text_ply, "ply\n", "ply\r\n"),
        replaced(ply_header("binary_little_endian"), "end_header", "end_header\r") +
            binary_ply_body(false),
        replaced(text_ply, "\n", " \n\n"), std::string(trim(text_ply)), little_ply,
        ply_header("binary_big_endian") + binary_ply_body(true),
        replaced(ply_header("binary_little_endian"), "\n", "\r\n") + binary_ply_body(false),
        ply_header("binary_little_endian") + binary_ply_body(false, 1.4e-44F),  // starts with \n
        ply_header("ascii", "element camera 1\nproperty int a\n") + ply_vertices + "7\n3 0 1 2\n");
    CAPTURE(bytes);
    check_triangle(mesh_from("model.PLY", bytes));
}

TEST_CASE("PLY properties and elements that we do not know are passed over", "[ply_stl]") {
    const std::string header = ply_header(
        "binary_little_endian", "property float quality\nelement camera 1\nproperty int a\n",
        "property list uchar short marks\n");
    check_triangle(mesh_from("a.ply", header + packed<float>({0, 0, 0, 9, 1, 0, 0, 9, 0, 2, 0, 9}) +
                                          packed<int>({7}) + '\3' + packed<int>({0, 1, 2}) + '\1' +
                                          packed<short>({5})));
}

TEST_CASE("a concave PLY polygon is cut along its inside", "[ply_stl]") {
    const Mesh mesh = mesh_from("a.ply", replaced(ply_header("ascii"), "vertex 3", "vertex 4") +
                                             "0 0 0\n2 1 0\n4 0 0\n2 3 0\n4 0 1 2 3\n");
    REQUIRE(mesh.faces.size() == 2);
    for (const Face& face : mesh.faces) {
        CHECK(face_normal(mesh, face) == vec3(0, 0, 1));
    }
}

TEST_CASE("PLY vertices have normals, sRGB colours and texture coordinates", "[ply_stl]") {
    const std::string properties =
        "property float nx\nproperty float ny\nproperty float nz\nproperty float s\n"
        "property float t\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n";
    const Mesh mesh = mesh_from("a.ply", ply_header("ascii", properties) +
                                             "0 0 0 0 0 1 0 0 0 0 0\n1 0 0 0 0 1 0 0 0 0 0\n"
                                             "0 2 0 0 1 0 0.5 0.25 255 128 0\n3 2 0 1\n");
    const Corner corner = mesh.faces[0].corners[0];
    CHECK(mesh.normals[corner.normal] == vec3(0, 1, 0));
    CHECK(mesh.uv_of(corner) == vec2(0.5, 0.25));
    CHECK(distance(mesh.colors[corner.position], Rgb(1, 0.216, 0)) < 1e-3F);
    CHECK(mesh.materials[0].material.color == Rgb(1));
}

TEST_CASE("a PLY texture keeps its seams, and is an input", "[ply_stl]") {
    const Sandbox sandbox;
    const fs::path image = sandbox.write("old wood.png", "?");
    const std::string header = ply_header("ascii", "comment TextureFile Old Wood.png\n",
                                          "property list uchar float texcoord\n");
    const fs::path file =
        sandbox.write("a.ply", replaced(header, "face 1", "face 2") + ply_vertices +
                                   "3 0 1 2 6 0.25 0 1 0 0 1\n3 0 2 1 6 0.75 0 0 1 1 0\n");
    CHECK(read_ply_or_stl(file, ModelMaterials::ignore).materials[0].images.empty());
    CHECK(noted_inputs().contains(image));

    const Mesh mesh = read_ply_or_stl(file, ModelMaterials::read);
    CHECK(mesh.materials[0].images.at(Map::color).path == image);
    CHECK(mesh.uv_of(mesh.faces[0].corners[0]) == vec2(0.25, 0));
    CHECK(mesh.uv_of(mesh.faces[1].corners[0]) == vec2(0.75, 0));
}

TEST_CASE("an STL triangle is flat, as text or binary", "[ply_stl]") {
    const std::string bytes =
        GENERATE(as<std::string>{}, text_stl, "\xEF\xBB\xBF" + replaced(text_stl, "\n", "\r\n"),
                 replaced(text_stl, "solid", "SOLID"), binary_stl(""), binary_stl("solid a"),
                 binary_stl("solid a") + "\n");
    CAPTURE(bytes);
    const Mesh mesh = mesh_from("model.STL", bytes);
    check_triangle(mesh);
    CHECK(mesh.normals[mesh.faces[0].corners[0].normal] == vec3(0, 0, 1));
}

TEST_CASE("an STL file may have several solids", "[ply_stl]") {
    const Mesh mesh = mesh_from("a.stl", text_stl + replaced(text_stl, "2e0", "5"));
    REQUIRE(mesh.faces.size() == 2);
    CHECK(mesh.positions[mesh.faces[1].corners[2].position].y == 5);
}

TEST_CASE("a PLY or STL file that is cut off is refused as truncated", "[ply_stl]") {
    for (const Words& file : std::vector<Words>{{"a.ply", text_ply},
                                                {"a.ply", little_ply},
                                                {"a.stl", text_stl},
                                                {"a.stl", binary_stl("solid a")}}) {
        const std::string& bytes = file[1];
        for (std::size_t size = 5; size + 4 < bytes.size(); size += 7) {
            const std::string error = error_from(file[0], bytes.substr(0, size));
            CAPTURE(bytes, size, error);
            CHECK(contains(error, "truncated"));
        }
    }
}

TEST_CASE("a malformed PLY or STL file is refused with its cause", "[ply_stl]") {
    for (const Words& row : std::vector<Words>{
             {"a.ply", "", "empty"},
             {"a.ply", text_stl, "not a PLY model"},
             {"a.ply", replaced(ply_header("ascii"), "face 1", "face 0") + ply_vertices,
              "point cloud"},
             {"a.ply", replaced(text_ply, "3 0 1 2", "3 0 1 3"), "a vertex that the file"},
             {"a.ply", replaced(text_ply, "3 0 1 2", "3 0 1 -1"), "a vertex that the file"},
             {"a.ply", replaced(text_ply, "0 2 0", "0 two 0"), "found 'two'"},
             {"a.ply", replaced(text_ply, "3 0 1 2", "3 0 1.0 2"), "whole number, found '1.0'"},
             {"a.ply", replaced(text_ply, "0 2 0", "0 nan 0"), "not a finite number"},
             {"a.ply", replaced(text_ply, "float y", "real y"), "no type 'real'"},
             {"a.ply", replaced(text_ply, "vertex 3", "vertex -3"), "malformed line"},
             {"a.ply", replaced(little_ply, "vertex 3", "vertex 2000000000"), "truncated"},
             {"a.stl", "solid a\nendsolid a\n", "no faces"},
             {"a.stl", replaced(text_stl, "vertex 1 0 0\n", ""), "assimp cannot read it"},
             {"a.stl", replaced(text_stl, "2e0", "inf"), "not a finite number"}}) {
        const std::string error = error_from(row[0], row[1]);
        CAPTURE(row[1], error);
        CHECK(contains(error, row[2]));
    }
}

}  // namespace
}  // namespace rb
