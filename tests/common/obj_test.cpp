#include <fmt/format.h>

#include "common/image/image_file.h"
#include "common/scene/pinhole.h"
#include "common/scene/readers/load_scene.h"
#include "common/system/text.h"
#include "tests/support/catch.h"
#include "tests/support/sandbox.h"
#include "tests/support/warnings.h"

namespace rb {
namespace {

const std::string corners = "v 0 0 0\nv 1.5 0 0\nv 0 2 0\n";

Scene scene_from(const std::string& obj, const std::string& mtl = "", const Framing& framing = {}) {
    const Sandbox sandbox;
    sandbox.write("my look/a.mtl", mtl);
    return load_scene(sandbox.write("model.OBJ", obj), framing);
}

Material material_from(const std::string& mtl, const std::string& name = "red") {
    const Scene scene = scene_from(
        fmt::format("mtllib my look\\a.mtl\n{}usemtl {}\nf 1 2 3\n", corners, name), mtl);
    return scene.materials[scene.shading[0].material];
}

TEST_CASE("one triangle reads the same however it is typed or saved", "[obj]") {
    const std::string text = GENERATE(
        corners + "f 1 2 3", corners + "f -3 -2 -1\n", "\xEF\xBB\xBF" + corners + "f 1 2 3\n",
        std::string("v 0 0 0\r\nv 1.5 0 0\r\nv 0 2 0\r\nf 1 2 3\r\n"),
        std::string("v 0 0 0\rv\t1.5\t0  0\rv 0 2 0 \rf 1 2 3\r"),
        std::string("v 0 0 0\nv 1,5 0 0\nv 0 2,0 0\nf 1 2 3\n"),
        std::string("v 0 0 0 1 0 0\nv +15.E-1 .0 0 2\nv 0 2 \\\n 0\nf 1 2\\\n 3\n"),
        "# from C:\\models\\\n" + corners + "f 1 2 3 # the only face\n",
        corners + "vn 0 0 0\nf 1/0/1 2/0 3//1\n", "f 1 2 3\n" + corners,
        corners + "v 9 9 9\ng\nf 1 2 3\n", corners + "v 3e38 0 0\nusemtl\nf 1 2 3\n",
        corners + "vn -1.#IND -1.#IND -1.#IND\nvn nan 0 1\nf 1//1 2//1 3//2\n",
        corners + "f 1 2\nf\nl 1 2\nf 1 2 3\n\x1A", corners + "f 1 2 3\nf 1 2\nf 2 3\n",
        corners + "#MRGB ffc8c8c8ffc8c8c8ffc8c8c8\r\ng Group0\r\nf 1 2 3\r\n" + '\0',
        std::string("v 0 0 0\n\xEF\xBB\xBFv 1.5 0 0\n\x7Fv\xC2\xA0"
                    "0 2 0\nf 1 2 3\n"));
    CAPTURE(text);
    const Scene scene = scene_from(text);
    REQUIRE(scene.triangles.size() == 1);
    CHECK(scene.triangles[0].a == vec3(0));
    CHECK(scene.triangles[0].b == vec3(1.5, 0, 0));
    CHECK(scene.triangles[0].c == vec3(0, 2, 0));
    CHECK(scene.shading[0].normal_c == vec3(0, 0, 1));
}

TEST_CASE("a malformed model is an error with its file and line", "[obj]") {
    using Case = std::pair<std::string, std::string>;
    const auto [text, message] = GENERATE(
        Case{corners + "f 1 2 4\n", "model.OBJ:4: no such vertex"},
        Case{corners + "f 1 \\\n2 3\n\nf 0 1 2\n",
             "model.OBJ:7: no such vertex: indices start at 1"},
        Case{corners + "f -4 1 2\n", ":4: no such vertex"},
        Case{corners + "f 1//2 2 3\n", ":4: no such normal"},
        Case{corners + "f 1 2\n", ":4: a face needs"},
        Case{corners + "f 1 2 3\nf 1 2",
             ":5: a face needs at least 3 corners; is the file cut short?"},
        Case{corners + "f\nf 1 2\nf 1 2 4\n", ":6: no such vertex"},
        Case{corners + "f 1 2 3/x\n", ":4: 'x' is not an index"},
        Case{corners + "cstype bspline\nsurf 0 1 0 1 1 2 3\n", "export it as a polygon mesh"},
        Case{corners + "f 1 2 x\n", ":4: 'x' is not"},
        Case{corners + "f 1 2 99999999999\n", ":4: '99999999999' is not"},
        Case{"v 0 nan 0\n", ":1: 'nan' is not a finite"},
        Case{"\nv 0 1e39 0\n", ":2: '1e39' is not"}, Case{"v 4 4\n", ":1: 'v' needs 3 numbers"},
        Case{corners, "no faces"}, Case{"", "not an OBJ"},
        Case{"<html>Not found</html>", "not an OBJ"}, Case{"\xFF\xFEv", "UTF-16"},
        Case{corners + "f 1 1 1\n", "one point"});
    const std::string error = input_error_of([&input = text] { scene_from(input); });
    CAPTURE(error);
    CHECK(contains(error, message));
}

TEST_CASE("of a pile of faces the first is kept, and doubled ones stay", "[obj]") {
    std::string text = corners + "v 1 1 1\nf 1 2 4\nf 1 2 4\nusemtl first\n";
    for (int i = 0; i < 100; ++i) {
        text += corners + "f -3 -2 -1\nusemtl later\n";
    }
    const Scene scene = scene_from(text);
    REQUIRE(scene.triangles.size() == 3);
    CHECK(scene.shading[2].material == 1);
}

TEST_CASE("materials are found by their whole name", "[obj]") {
    const Rgb red(1, 0, 0);
    CHECK(material_from("\xEF\xBB\xBFnewmtl  red\r\nKd 1 0 0 # pure\r\n").color == red);
    CHECK(material_from("newmtl wall\nKd 1 1 1\nnewmtl wall #2\nKd 1 0 0\n", "wall #2").color ==
          red);
    CHECK(material_from("newmtl red\nKd 0,5\n").color == Rgb(0.5F));
    CHECK(material_from("newmtl red\nKe 17 12 4\n").emission == Rgb(17, 12, 4));
    CHECK(material_from("newmtl red\n").color == Material{}.color);
    CHECK(material_from("").color == Material{}.color);
    CHECK(material_from("newmtl red\nKd\n").color == Material{}.color);
    CHECK(material_from("newmtl red\nKd 255 0 0\n").color == red);
    CHECK(material_from("newmtl red\nKd 1.2 0 0\n").color == red);
    CHECK(material_from("newmtl red\nKd 0 0 0\nmap_Kd a.png\n").color == Material{}.color);
    CHECK(material_from("newmtl\nKd 1 0 0\n", "").color == red);
    CHECK(material_from("newmtl red\nillum 4\nTf 1 1 1\nd 0.2\nTr 1\n").type ==
          MaterialType::diffuse);
    CHECK(material_from("newmtl red\nKd 1 0 0\nTr 1\n").color == red);
    CHECK(material_from("newmtl red\nillum 5\nKs 1 0 0\n").type == MaterialType::mirror);
    CHECK(material_from("newmtl red\nillum 7\nNi 2.5\n").ior == 2.5F);
}

TEST_CASE("what is missing is grey, with one warning that names it", "[obj]") {
    const Sandbox sandbox;
    sandbox.write("a.mtl", "newmtl red\nKd 1 0 0\n");
    const std::string library = GENERATE("a.mtl", "lost.mtl");
    sandbox.write("model.obj",
                  fmt::format("mtllib {}\n{}usemtl lost\nf 1 2 3\nusemtl lost too\nf 1 2 3\n",
                              library, corners));
    const Warnings warnings;
    const Scene scene = load_scene(sandbox / "model.obj", {});
    CHECK(scene.materials[scene.shading[0].material].color == Material{}.color);
    CHECK(split(trim(warnings.text.str()), '\n').size() == 1);
    CHECK(contains(warnings.text.str(), library == "a.mtl" ? "'lost' and 1 more" : "lost.mtl"));
}

TEST_CASE("a concave face keeps its area, from any first corner, winding and place", "[obj]") {
    std::vector<glm::dvec2> u{{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}};
    std::ranges::rotate(u, u.begin() + GENERATE(range(0, 8)));
    if (GENERATE(false, true)) std::ranges::reverse(u);
    const double shift = GENERATE(0.0, -7.0, 5e6);
    std::string text;
    for (const glm::dvec2 corner : u) {
        text += fmt::format("v {} {} 0\n", fixed(corner.x + shift, 1), fixed(corner.y + shift, 1));
    }
    float area = 0;
    for (const auto& [a, b, c] : scene_from(text + "f 1 2 3 4 5 6 7 8\n").triangles) {
        area += length(cross(b - a, c - a)) / 2;
    }
    CHECK(area == 7);
}

TEST_CASE("an MTL file is found though it was named on another system", "[obj]") {
    using Case = std::pair<std::string, std::string>;
    const auto [written, actual] = GENERATE(
        Case{"LOOK\\Café.MTL", "Look/café.mtl"}, Case{R"(C:\Users\me\look\a.mtl)", "look/a.mtl"},
        Case{"\"/home/me/my look.mtl\"", "my look.mtl"}, Case{"old name.mtl", "model.mtl"},
        Case{std::string(5000, 'x'), "model.mtl"});
    const Sandbox sandbox;
    sandbox.write(actual, "newmtl red\nKd 1 0 0\n");
    const Scene scene = load_scene(
        sandbox.write("model.obj",
                      fmt::format("mtllib {}\n{}usemtl red\nf 1 2 3\n", written, corners)),
        {});
    CHECK(scene.materials[scene.shading[0].material].color == Rgb(1, 0, 0));
}

TEST_CASE("an image that is too large is refused by its header", "[obj]") {
    const Sandbox sandbox;
    sandbox.write("wide.png", encode_png(filled_image({16385, 1}, Rgb(1))));
    const fs::path scene = sandbox.write(
        "scene.json",
        R"({"materials": {"a": {"texture": {"type": "image", "file": "wide.png"}}}})");
    CHECK(contains(input_error_of([&] { load_scene(scene, {}, Transport::bounced); }),
                   "it is 16385x1"));
}

TEST_CASE("a highlight makes a material glossy, and the sharper the smoother", "[obj]") {
    CHECK(material_from("newmtl red\nillum 2\nKs 0 0 0\n").type == MaterialType::diffuse);
    const Material glossy = material_from("newmtl red\nillum 2\nKs 0.4 0.4 0.4\nNs 198\n");
    CHECK(glossy.type == MaterialType::glossy);
    CHECK(distance(vec2(glossy.ior, glossy.roughness), vec2(1.5F, 0.1F)) < 1e-5F);
}

TEST_CASE("an image is found beside its MTL file, and one that is missing leaves the colour",
          "[obj]") {
    const Sandbox sandbox;
    sandbox.write("look/my maps/red.png", encode_png(filled_image({3, 2}, Rgb(1, 0, 0))));
    sandbox.write("look/a.mtl",
                  "newmtl red\r\n\tmap_Kd -s 1 1 1 -bm 0.5 my maps\\red.png\r\nnewmtl lost\r\nKd "
                  "0.5\r\nmap_Kd lost.png\r\n");
    const fs::path model = sandbox.write(
        "model.obj",
        "mtllib look/a.mtl\n" + corners +
            "vt 0 0\nvt 0,5 1\nusemtl red\nf 1/1 2/-1 3/1\nusemtl lost\nf 1/1 2/1 3/1\n");
    const Scene scene = load_scene(model, {}, Transport::bounced);
    CHECK(scene.texels.size() == 6);
    CHECK(scene.uvs[0].b == vec2(0.5F, 1));
    CHECK(scene.materials[scene.shading[0].material].texture.type == TextureType::image);
    CHECK(scene.materials[scene.shading[1].material].texture.type == TextureType::none);
    CHECK(scene.materials[scene.shading[1].material].color == Rgb(0.5F));
    CHECK(load_scene(model, {}, Transport::direct).texels.size() == 6);
}

TEST_CASE("where light bounces, a bare model that emits gets no other light", "[obj]") {
    const Sandbox sandbox;
    sandbox.write("a.mtl", "newmtl lamp\nKe 1 1 1\n");
    const auto with = [&](const std::string& line) {
        return load_scene(
            sandbox.write("model.obj", "mtllib a.mtl\n" + corners + line + "f 1 2 3\n"), {},
            Transport::bounced);
    };
    CHECK((with("usemtl lamp\n").lights.empty() && with("usemtl lamp\n").background == Rgb(0)));
    CHECK((with("").lights.size() == 1 && with("").background != Rgb(0)));
}

TEST_CASE("normals are smoothed over a gentle fold and not over a sharp one", "[obj]") {
    const auto normal_at_fold = [](float rise) {
        return scene_from(
                   fmt::format("v 0 0 0\nv 0 1 0\nv -1 0 {:g}\nv 1 0 {:g}\nf 1 2 3\nf 2 1 4\n",
                               rise, rise))
            .shading[0]
            .normal_a;
    };
    CHECK(distance(normal_at_fold(0.2F), vec3(0, 0, 1)) < 1e-6F);
    CHECK(distance(normal_at_fold(1), normalize(vec3(1, 0, 1))) < 1e-6F);
    CHECK(scene_from(corners + "vn 2 0 0\nf 1//1 2//1 3//1\n").shading[0].normal_b ==
          vec3(1, 0, 0));
}

TEST_CASE("smoothing groups decide where normals are smoothed, at any angle", "[obj]") {
    const auto normal_at_fold = [](float rise, const std::string& faces) {
        return scene_from(
                   fmt::format("v 0 0 0\nv 0 1 0\nv -1 0 {0:g}\nv 1 0 {0:g}\nv -0 0 0\n{1}\n", rise,
                               faces))
            .shading[0]
            .normal_a;
    };
    for (const char* faces : {"s 1\nf 1 2 3\nf 2 1 4", "S on\nf 1 2 3\nf 1 2\nf 2 5 4",
                              "s 7\nf 1 2 3\ns 2\nf 1 3 4\ns 7\nf 2 1 4"}) {
        CHECK(distance(normal_at_fold(3, faces), vec3(0, 0, 1)) < 1e-6F);
    }
    for (const char* faces : {"s off\nf 1 2 3\nf 2 1 4", "s 0\nf 1 2 3\nf 2 1 4",
                              "s 1\nf 1 2 3\ns 2\nf 2 1 4", "s 1\nf 1 2 3\nf 3 2 1"}) {
        CHECK(distance(normal_at_fold(0.2F, faces), normalize(vec3(0.2F, 0, 1))) < 1e-6F);
    }
    CHECK(distance(normal_at_fold(0.2F, "s 1\nf 1 2 3\nf 1 2 4"), vec3(0, 0, 1)) < 1e-6F);
}

TEST_CASE("a face that is wound the wrong way is smoothed too, and a blade is not", "[obj]") {
    const auto normal_with = [](const std::string& rest) {
        return scene_from("v 0 0 0\nv 0 1 0\nv -1 0 0.2\n" + rest).shading[0].normal_a;
    };
    CHECK(distance(normal_with("v 1 0 0.2\nf 1 2 3\nf 1 2 4\n"), vec3(0, 0, 1)) < 1e-6F);
    CHECK(distance(normal_with("v -1 0 -0.2\nf 1 2 3\nf 2 1 4\n"), normalize(vec3(0.2F, 0, 1))) <
          1e-6F);
}

TEST_CASE("a flat model is not seen from its edge, and its lights are on the eye's side", "[obj]") {
    const Scene scene =
        scene_from(GENERATE(as<std::string>(), "v 0 0 0\nv 1 0 0\nv 0 0 1\n",
                            "v 0 0 0\nv 0 1 0\nv 0 0 1\n", "v 0 0 0\nv 1 -1 0\nv 0 0 1\n") +
                   "f 1 2 3\n");
    const auto cosine_to = [&](vec3 place) {
        return dot(normalize(place - scene.camera.target), scene.shading[0].normal_a);
    };
    CHECK(std::abs(cosine_to(scene.camera.eye)) > 0.5F);
    CHECK(std::ranges::any_of(scene.lights, [&](const PointLight& light) {
        return cosine_to(light.position) * cosine_to(scene.camera.eye) > 0.05F;
    }));
}

TEST_CASE("a bare model fills the frame, wherever and however large it is", "[obj]") {
    const std::string text =
        GENERATE(as<std::string>(), "v -9000 0 0\nv 9000 0 500\nv 0 800 0\n",
                 "v 0 0 0\nv 0.0001 0 0\nv 0 0.002 0\n", "v 0 0 0\nv 1e-20 0 0\nv 0 2e-20 0\n",
                 "v 0 0 1e30\nv 1e20 0 1e30\nv 0 2e20 1e30\n",
                 "v 500000.1 5000000.1 0\nv 500000.2 5000000.1 0\nv 500000.1 5000000.2 0\n");
    const float aspect = GENERATE(0.5F, 2.0F);
    const Scene scene = scene_from(text + "f 1 2 3\n", "", {.aspect = aspect});
    const Pinhole camera(scene.camera, aspect);
    float reach = 0;
    for (const vec3 corner : {scene.triangles[0].a, scene.triangles[0].b, scene.triangles[0].c}) {
        const vec3 on_film = (corner - camera.eye) / dot(corner - camera.eye, camera.forward);
        reach = std::max({reach, std::abs(on_film.x) / length(camera.to_right_edge),
                          std::abs(on_film.y) / length(camera.to_top_edge)});
    }
    CHECK((reach > 0.8F && reach < 1));
}

}  // namespace
}  // namespace rb
