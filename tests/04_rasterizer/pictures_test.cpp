// Every back end's pictures, against closed forms and against the ray caster.
#include <algorithm>

#include <fmt/format.h>

#include "common/engines/ray/device_scene.h"
#include "common/engines/ray/host_trace.h"
#include "common/image/compare.h"
#include "common/image/image_file.h"
#include "common/scene/pinhole.h"
#include "common/scene/readers/load_scene.h"
#include "common/system/text.h"
#include "tests/support/catch.h"
#include "tests/support/dice.h"
#include "tests/support/rendering.h"

namespace rb {
namespace {

constexpr ImageSize size{67, 41};

auto every_drawer() {
    return Catch::Generators::values<std::string>({"--backend cpu", "--raster triangle",
                                                   "--raster tiled", "--backend tuned",
                                                   "--backend tuned --method in-order"});
}

Image render(const Sandbox& sandbox, const std::string& words, ImageSize of_size = size) {
    return render_pfm(
        sandbox, "lab04_rasterizer",
        split(fmt::format("run {} --size {}x{}", words, of_size.width, of_size.height), ' '));
}

Image render_scene(const std::string& json, const std::string& flags) {
    const Sandbox sandbox;
    sandbox.write("scene.json", json);
    return render(sandbox, "scene.json " + flags);
}

// Where each pixel's ray meets the floor, for a camera that sees nothing else.
vec3 floor_point(const Camera& camera, int pixel) {
    const Ray ray = Pinhole(camera, size.aspect())
                        .ray_through(film_point(size, pixel % size.width, pixel / size.width));
    return ray.origin - ray.direction * (ray.origin.y / ray.direction.y);
}

TEST_CASE("a shiny floor that passes behind the eye has Phong's light, at any scale",
          "[pictures]") {
    const std::string drawer = GENERATE(every_drawer());
    const float s = GENERATE(1.0F, 0.001F, 1000.0F);
    const Image image = render_scene(
        fmt::format(R"({{"camera": {{"eye": [0, {:g}, {:g}], "fov": 50}}, "ambient": 0.1,
        "materials": {{"m": {{"color": [0.8, 0.4, 0.2], "specular": 0.5, "shininess": 10}}}},
        "objects": [{{"type": "box", "material": "m", "size": [40, 2, 40], "scale": {:g}, "translate": [0, {:g}, 0]}}],
        "lights": [{{"position": [0, {:g}, {:g}], "power": {:g}}}]}})",
                    2 * s, 2 * s, s, -s, s, -s, 50 * s * s),
        drawer);
    const Camera camera{.eye = {0, 2, 2}, .fov_degrees = 50};
    float worst = 0;
    for (int i = 0; i < size.pixel_count(); ++i) {
        const vec3 point = floor_point(camera, i);
        const float distance = length(vec3(0, 1, -1) - point);
        const vec3 from_mirror_image = normalize(point - vec3(0, -1, -1));
        const float cosine = std::max(dot(from_mirror_image, normalize(camera.eye - point)), 0.0F);
        const Rgb color(0.8F, 0.4F, 0.2F);
        const Rgb expected = 0.1F * color + (color + 0.5F * std::pow(cosine, 10.0F)) / pi * 50.0F /
                                                (4 * pi * distance * distance * distance);
        worst = std::max(worst, relative_error(image.pixels[i], expected));
    }
    INFO(drawer << " at scale " << s);
    CHECK(worst < 1e-4F);
}

TEST_CASE("vertex colours and uvs follow the floor, and with --affine they do not", "[pictures]") {
    const std::string drawer = GENERATE(every_drawer());
    const std::string floor = R"({"camera": {"eye": [0, 2, 2], "fov": 30}, "ambient": 1,
        "materials": {"m": {"color": 1}}, "objects": [)";
    const std::string colored = floor + R"({"type": "polygon", "material": "m",
        "corners": [[-4, 0, 2], [4, 0, 2], [4, 0, -6], [-4, 0, -6]],
        "colors": [[0, 0, 1], [1, 0, 1], [1, 1, 1], [0, 1, 1]]}]})";
    const std::string mapped =
        floor +
        R"({"type": "quad", "corner": [-4, 0, 2], "edge_u": [8, 0, 0], "edge_v": [0, 0, -8]}]})";
    const auto worst_of = [](const Image& image) {
        float worst = 0;
        for (int i = 0; i < size.pixel_count(); ++i) {
            const vec3 point = floor_point({.eye = {0, 2, 2}, .fov_degrees = 30}, i);
            const vec3 expected((point.x + 4) / 8, (2 - point.z) / 8, 1);
            worst = std::max(worst, relative_error({vec2(image.pixels[i]), 1}, expected));
        }
        return worst;
    };
    INFO(drawer);
    CHECK(worst_of(render_scene(colored, drawer)) < 1e-4F);
    CHECK(worst_of(render_scene(mapped, drawer + " --show uv")) < 1e-4F);
    CHECK(worst_of(render_scene(mapped, drawer + " --show uv --affine")) > 0.2F);
}

TEST_CASE("an OBJ's image is the right way up", "[pictures]") {
    const Sandbox sandbox;
    sandbox.write("map.png",
                  encode_png({{2, 2}, {Rgb(1, 0, 0), Rgb(0, 1, 0), Rgb(0, 0, 1), Rgb(1)}}));
    sandbox.write("m.mtl", "newmtl m\nKd 1 1 1\nmap_Kd map.png\n");
    sandbox.write("m.obj",
                  "mtllib m.mtl\nusemtl m\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
                  "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
    sandbox.write("scene.json", R"({"camera": {"eye": [0, 0, 1], "fov": 90}, "ambient": 1,
        "objects": [{"type": "mesh", "file": "m.obj"}]})");
    const Image image = render(sandbox, "scene.json " + GENERATE(every_drawer()), {2, 2});
    CHECK(distance(image.at(0, 0), Rgb(1, 0, 0)) < 1e-4F);
    CHECK(distance(image.at(1, 0), Rgb(0, 1, 0)) < 1e-4F);
    CHECK(distance(image.at(0, 1), Rgb(0, 0, 1)) < 1e-4F);
}

// A square of jittered cells around the origin, in random windings and diagonals.
std::string tiled_plane(Dice& dice, int cells, float extent) {
    std::string text;
    for (int i = 0; i < (cells + 1) * (cells + 1); ++i) {
        const vec2 place = vec2(i % (cells + 1), i / (cells + 1)) + vec2(dice.point(0.2F));
        const vec2 point = extent * (2.0F * place / static_cast<float>(cells) - 1.0F);
        text += fmt::format("v {:g} 0 {:g}\n", point.x, point.y);
    }
    for (int i = 0; i < cells * cells; ++i) {
        const int first = 1 + i / cells * (cells + 1) + i % cells;
        std::array around{first, first + 1, first + cells + 2, first + cells + 1};
        std::ranges::rotate(around, around.begin() + static_cast<int>(dice.between(0, 4)));
        if (dice.between(0, 1) < 0.5F) std::ranges::reverse(around);
        text += fmt::format("f {} {} {}\nf {} {} {}\n", around[0], around[1], around[2], around[0],
                            around[2], around[3]);
    }
    return text;
}

// The eye is 1 above the plane, and every ray meets that within 10 of it. The widest planes have
// triangles that pass behind the eye, and thousands of image widths beyond the screen.
TEST_CASE("a tiled plane covers each pixel once, however its triangles are cut",
          "[pictures][slow]") {
    const int seed = GENERATE(range(0, 12));
    Dice dice(seed);
    const Sandbox sandbox;
    sandbox.write("plane.obj", tiled_plane(dice, std::array{2, 7, 40, 120}[seed % 4],
                                           std::array{20.0F, 300.0F, 10'000.0F}[seed % 3]));
    const vec2 eye(dice.point(3));
    const vec2 ahead = eye + vec2(dice.point(0.6F));
    const std::string view =
        fmt::format("plane.obj --show overdraw --fov 60 --eye {:g},1,{:g} --target {:g},0,{:g} ",
                    eye.x, eye.y, ahead.x, ahead.y);
    for (const char* drawer :
         {"--backend cpu", "--raster triangle", "--raster tiled", "--backend tuned"}) {
        INFO("seed " << seed << ' ' << drawer);
        const Image whole = render(sandbox, view + drawer, {211, 157});
        CHECK(std::ranges::count(whole.pixels, vec3(1)) == std::ssize(whole.pixels));

        // With the near plane through the picture, the pixels beyond it still have one layer.
        const Image cut = render(sandbox, view + drawer + " --near 1.02", {211, 157});
        const Camera camera{
            .eye = {eye.x, 1, eye.y}, .target = {ahead.x, 0, ahead.y}, .fov_degrees = 60};
        const Pinhole pinhole(camera, cut.size.aspect());
        int wrong = 0;
        for (int i = 0; i < cut.size.pixel_count(); ++i) {
            const vec3 direction =
                pinhole.ray_through(film_point(cut.size, i % 211, i / 211)).direction;
            const float beyond = dot(direction, pinhole.forward) / -direction.y - 1.02F;
            wrong += std::abs(beyond) > 0.005F && cut.pixels[i].x != (beyond > 0 ? 1 : 0) ? 1 : 0;
        }
        CHECK(wrong == 0);
    }
}

TEST_CASE("by default every face shows that a ray would hit", "[pictures]") {
    const std::string name = GENERATE("cornell", "windmill", "knot:3000");
    constexpr ImageSize fine{200, 120};
    const Scene scene = load_scene(name, {});
    const Bvh bvh = build_bvh(scene);
    const Pinhole camera(scene.camera, fine.aspect());
    const Image image = render({}, name + " --show depth", fine);
    int different = 0;
    for (int i = 0; i < fine.pixel_count(); ++i) {
        const Hit hit =
            trace_on_host(host_view(bvh), camera.ray_through(film_point(fine, i % 200, i / 200)));
        const float depth = hit.found() ? hit.distance : 0;
        different += std::abs(image.pixels[i].x - depth) <= 2e-3F * depth ? 0 : 1;
    }
    INFO(name);
    CHECK(different <= fine.pixel_count() / 200);
}

TEST_CASE("a sky a billion units away does not clip what is near", "[pictures]") {
    const std::string scene = R"({"camera": {"eye": [0, 0, 1.5], "fov": 120}, "objects": [
        {"type": "box"}, {"type": "sphere", "radius": 1e9}]})";
    const std::string drawer = GENERATE(every_drawer());
    const Image depths = render_scene(scene, "--show depth " + drawer);
    CHECK(relative_error(depths.at(33, 20), vec3(1)) < 1e-5F);
    CHECK(std::ranges::all_of(depths.pixels, [](vec3 depth) {
        return (depth.x > 0.99F && depth.x < 1.3F) || std::abs(depth.x / 1e9F - 1) < 0.002F;
    }));
}

TEST_CASE("of two walls at one depth the first shows, and --cull removes only back faces",
          "[pictures]") {
    const std::string drawer = GENERATE(every_drawer());
    const std::string walls =
        R"({"materials": {"a": {"emission": 1}, "b": {"emission": 2}}, "objects": [
        {"type": "quad", "material": "a", "corner": [-9, -7, 0.3], "edge_u": [17, 0, 0], "edge_v": [0, 13, 0]},
        {"type": "quad", "material": "b", "corner": [-1, -1, 0.3], "edge_u": [1.7, 0, 0], "edge_v": [0, 3, 0]},
        {"type": "quad", "corner": [-9, -9, 1], "edge_u": [0, 18, 0], "edge_v": [18, 0, 0]}]})";
    INFO(drawer);
    CHECK(mean_color(render_scene(walls, drawer)) == Rgb(0));
    CHECK(mean_color(render_scene(walls, drawer + " --cull")) == Rgb(1));
}

TEST_CASE("a wireframe has a square's sides and its diagonal, one pixel wide", "[pictures]") {
    const Sandbox sandbox;
    sandbox.write("square.json", R"({"camera": {"eye": [0, 0, 8], "fov": 90}, "objects": [
        {"type": "quad", "corner": [-5.4, -5.4, 0], "edge_u": [10.8, 0, 0], "edge_v": [0, 10.8, 0]}]})");
    const Image image =
        render(sandbox, "square.json --show wireframe " + GENERATE(every_drawer()), {16, 16});
    for (int y = 3; y <= 12; ++y) {
        for (int x = 0; x < 16; ++x) {
            CHECK((image.at(x, y).x > 0) == (x == 2 || x == 13 || x + y == 15));
        }
    }
}

TEST_CASE("faces without area, an eye inside a mesh, and nothing in view", "[pictures]") {
    const std::string drawer = GENERATE(every_drawer());
    const Sandbox sandbox;
    sandbox.write("lines.obj",
                  "v 0 0 0\nv 1 1 0\nv 2 2 0\nv 0.3 0.3 0\nf 1 2 3\nf 1 1 1\nf 1 2 2\nf 1 4 3\n");
    sandbox.write("empty.json", R"({"background": 0.5})");
    sandbox.write("ball.json", R"({"camera": {"eye": [0, 0, 0], "target": [1, 2, 3], "fov": 120},
        "objects": [{"type": "sphere", "radius": 3}]})");
    INFO(drawer);
    CHECK(std::ranges::all_of(render(sandbox, "lines.obj " + drawer).pixels, is_finite));
    CHECK(std::ranges::all_of(
        render(sandbox, "lines.obj --eye 1,1,0 --target 0,0,0 " + drawer).pixels, is_finite));
    CHECK(mean_color(render(sandbox, "empty.json --cull " + drawer)) == Rgb(0.5F));
    CHECK(mean_color(render(sandbox, "shapes --show depth --target 0,0,20 " + drawer)) == Rgb(0));
    CHECK(std::ranges::all_of(render(sandbox, "ball.json --show depth " + drawer).pixels,
                              [](vec3 depth) { return std::abs(depth.x - 3) < 0.005F; }));
}

}  // namespace
}  // namespace rb
