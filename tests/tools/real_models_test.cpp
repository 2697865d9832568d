// What real models and scenes need, as whole pictures from every lab that renders it.
#include <fmt/format.h>

#include "common/tasks/catalog.h"
#include "common/tasks/folders.h"
#include "tests/support/catch.h"
#include "tests/support/rendering.h"

namespace rb {
namespace {

// `scene` is a file in tests/pictures, a built-in name, or a scene's text, in which @ is that folder.
// `setup` is a lab's number, and then its flags.
Image render(const std::string& setup, const std::string& scene) {
    const Sandbox sandbox;
    const fs::path folder = source_folder() / "tests/pictures";
    Words words = split(setup, ' ');
    const std::string program = "lab" + select_tasks(words[0]).front().lab_folder;
    words[0] = "run";
    std::string name = contains(scene, ".") ? (folder / scene).string() : scene;
    if (scene.starts_with('{')) {
        name = sandbox.write("scene.json", replaced(scene, "@", folder.string()));
    }
    words.insert(words.end(), {name, "--size", "48x48"});
    return render_pfm(sandbox, program, words);
}

// The mean of a few pixels, at a point from (0, 0) to (1, 1).
Rgb around(const Image& image, float x, float y) {
    return mean_color(cropped(image, {x, y}, {3, 3}));
}

// The channel that is more than twice as bright as each other one, as 'r', 'g' or 'b', or else '-'.
char hue_at(const Image& image, float x, float y) {
    const Rgb color = around(image, x, y);
    for (int i = 0; i < 3; ++i) {
        if (color[i] > 2 * std::max(color[(i + 1) % 3], color[(i + 2) % 3])) return "rgb"[i];
    }
    return '-';
}

// The largest difference between the means of two pictures' squares of 8x8 pixels.
float worst_square(const Image& one, const Image& other) {
    float worst = 0;
    for (int i = 0; i < 36; ++i) {
        const vec2 center = (vec2(glm::ivec2(i % 6, i / 6)) + 0.5F) / 6.0F;
        const Rgb difference =
            mean_color(cropped(one, center, {8, 8})) - mean_color(cropped(other, center, {8, 8}));
        worst = is_finite(difference) ? std::max(worst, largest_magnitude(difference)) : infinity;
    }
    return worst;
}

const std::string photons = "6 --photons 60000";

std::string each_lab() {
    return GENERATE(as<std::string>{}, "1", "1 --backend cpu", "1 --backend tuned", "2", "3",
                    "3 --backend tuned", "3 --shade challenge", "4", "4 --backend cpu",
                    "4 --backend tuned", "4 --backend tuned --method in-order", "5",
                    "5 --backend cpu", "5 --shading forward", "6 --photons 20000 --passes 4");
}

std::string each_with_bounces() {
    return GENERATE(as<std::string>{}, "3", "3 --backend cpu", "3 --backend tuned", photons);
}

std::string on_a_floor(const std::string& materials, const std::string& objects,
                       const std::string& keys) {
    return fmt::format(
        R"({{"camera": {{"eye": [0, 1.5, 4], "target": [0, 0.3, 0]}}, "materials": {{{}}}, {},
        "objects": [{{"type": "quad", "corner": [-2, 0, 2], "edge_u": [4, 0, 0], "edge_v": [0, 0, -4]}}, {}]}})",
        materials, keys, objects);
}

TEST_CASE("every lab shows cut-outs, samplers, emission maps and the side that faces the eye",
          "[real_models]") {
    const std::string setup = each_lab();
    CAPTURE(setup);
    const Image leaf = render(setup, "cutout.obj");
    CHECK(hue_at(leaf, 0.5F, 0.5F) == 'g');
    CHECK(hue_at(leaf, 0.22F, 0.22F) == 'r');
    const Image clamped = render(setup, "opt_clamp.obj");
    CHECK(hue_at(clamped, 0.3F, 0.3F) == 'r');
    CHECK(hue_at(clamped, 0.7F, 0.3F) == 'g');
    CHECK(hue_at(clamped, 0.3F, 0.7F) == 'b');
    const Image lamp = render(setup, "map_ke.obj");
    CHECK(around(lamp, 0.22F, 0.22F).g > 0.1F);  // an orange spot in the red quarter
    CHECK(around(lamp, 0.4F, 0.4F).g < 0.03F);
    CHECK(hue_at(lamp, 0.7F, 0.3F) == 'g');
    CHECK(hue_at(render(setup, "two_sided.obj"), 0.6F, 0.3F) == 'r');
    CHECK(hue_at(render(setup + " --eye 0,0,-4", "two_sided.obj"), 0.6F, 0.3F) == 'b');
}

TEST_CASE("every lab shows an environment map, turned about y", "[real_models]") {
    const std::string setup = each_lab();
    CAPTURE(setup);
    // Its red band reaches from 45 degrees left of -z to 22.5 degrees right of it.
    const auto view = [&](int degrees) {
        return around(render(setup, fmt::format(R"({{"camera": {{"fov": 10}}, "environment":
            {{"file": "@/../mitsuba/sun.hdr", "scale": 2, "rotate": {}}}}})",
                                                degrees)),
                      0.5F, 0.5F);
    };
    CHECK(relative_error(view(-35), {1, 0.3F, 0.6F}) < 0.02F);
    CHECK(relative_error(view(35), {0.2F, 0.3F, 0.6F}) < 0.02F);
}

TEST_CASE("every lab has a glTF model's spot light and its sun, wherever the model is put",
          "[real_models]") {
    const std::string setup = each_lab();
    CAPTURE(setup);
    const Image image =
        render(setup + (setup[0] == '6' ? " --radius 0.6" : ""), R"({"camera": {"eye": [12, 0, 0]},
        "materials": {"white": {"color": 1}}, "objects": [
        {"type": "mesh", "file": "@/lamps.gltf", "material": "white", "scale": 3, "rotate": [0, 90, 0]}]})");
    // Each gives an irradiance of 2 in the middle.
    const Rgb middle = mean_color(cropped(image, {0.5F, 0.5F}, {6, 6}));
    CHECK(distance(middle, Rgb(2, 0, 2) / pi) < 0.08F);
    CHECK(hue_at(image, 0.1F, 0.1F) == 'b');
}

TEST_CASE("a cut-out casts its own shadow, and the depth is that of what lies behind it",
          "[real_models]") {
    const std::string lab = GENERATE("1", "3", "4", "5", "6");
    CAPTURE(lab);
    const Image depths = render(lab + " --show depth --eye 0,0,50 --fov 3", "cutout.obj");
    CHECK(std::abs(around(depths, 0.5F, 0.5F).x - 50) < 0.02F);
    CHECK(std::abs(around(depths, 0.2F, 0.2F).x - 50.5F) < 0.02F);
    if (lab != "1") return;
    const Image lit = render(lab, "cutout.obj");
    CHECK(around(lit, 0.65F, 0.7F).r < 0.5F * around(lit, 0.3F, 0.82F).r);
}

TEST_CASE("glass and metal neither gain nor lose light", "[real_models]") {
    const std::string setup = each_with_bounces();
    CAPTURE(setup);
    for (const auto& [scene, level] : std::map<std::string, float>{{"rim_mirror.json", 0.5F},
                                                                   {"rim_glass.json", 0.5F},
                                                                   {"pane_furnace.json", 1},
                                                                   {"pane_back.json", 1}}) {
        CAPTURE(scene);
        const Image image = render(setup, scene);
        CHECK(std::ranges::all_of(image.pixels, [&, white = level](Rgb pixel) {
            return relative_error(pixel, Rgb(white)) < 0.001F;
        }));
    }
    for (const std::string material :
         {R"("metal", "roughness": 1)", R"("pbr", "metallic": 0.5)",
          R"("pbr", "transmission": 0.5, "thin": true, "roughness": 0, "alpha": 0.8)",
          R"("pbr", "transmission": 1, "roughness": 0.6)"}) {
        CAPTURE(material);
        const Image image = render(setup + " --max-depth 200",
                                   fmt::format(R"({{"camera": {{"fov": 20}}, "background": 1,
            "materials": {{"m": {{"color": 1, "type": {}}}}}, "objects": [{{"type": "sphere", "material": "m"}}]}})",
                                               material));
        CHECK(relative_error(mean_color(image), Rgb(1)) < 0.01F);
    }
}

TEST_CASE("glass may lie in glass, and be wound inwards", "[real_models]") {
    const std::string setup = each_with_bounces();
    CAPTURE(setup);
    const std::string finer = setup + (setup == photons ? " --passes 128" : " --spp 128");
    CHECK(worst_square(render(finer, "nest.json"), render(finer, "nest_ref.json")) < 0.04F);
    CHECK(worst_square(render(setup, "cube_in.json"), render(setup, "cube_out.json")) < 0.001F);
}

TEST_CASE("a liquid absorbs, whether it touches its glass or overlaps it", "[real_models]") {
    const std::string setup = each_with_bounces();
    const double overlap = GENERATE(0.0, 0.05);
    CAPTURE(setup, overlap);
    // With equal indices, only the two outer faces reflect.
    const Image image =
        render(setup, fmt::format(R"({{"camera": {{"eye": [0, 0, 40], "fov": 0.5}}, "background": 1,
        "materials": {{"wall": {{"type": "glass"}}, "tea": {{"type": "glass", "absorption": {{"color": [1, 0.5, 0.1]}}}}}},
        "objects": [{{"type": "box", "material": "wall", "size": [3, 3, 0.2], "translate": [0, 0, 0.6]}},
                    {{"type": "box", "material": "tea", "size": [2, 2, {}], "translate": [0, 0, {}]}}]}})",
                                  1 + overlap, overlap / 2));
    const Rgb once(1, 0.5F, 0.1F);
    const Rgb expected =
        0.04F + 0.96F * 0.96F * once * (1.0F + 0.04F * once) / (1.0F - 0.0016F * once * once);
    CHECK(relative_error(mean_color(image), expected) < 0.03F);
}

TEST_CASE("paths and photons agree on lamps in and behind glass, and under a sky",
          "[real_models]") {
    const std::string lamp = R"("lights": [{"position": [0, 3, 0], "power": 300}])";
    const std::string scene = GENERATE_COPY(
        as<std::string>{}, "light_in_glass.json", "lab6_sky_floor60.json", "knots",
        on_a_floor(
            R"("red": {"type": "glass", "color": [1, 0.3, 0.3]})",
            R"({"type": "quad", "material": "red", "corner": [-1, 2, 1], "edge_u": [2, 0, 0], "edge_v": [0, 0, -2]})",
            lamp),
        on_a_floor(
            R"("clear": {"type": "glass"})",
            R"({"type": "box", "material": "clear", "size": [3, 0.01, 3], "translate": [0, 2, 0]})",
            lamp),
        on_a_floor(
            R"("screen": {"type": "pbr", "color": 0, "maps": {"emission": "@/four.png"}})",
            R"({"type": "quad", "material": "screen", "corner": [-1, 0.1, 0], "edge_u": [2, 0, 0], "edge_v": [0, 1, 0]})",
            R"("background": 0)"),
        on_a_floor(
            R"("gold": {"type": "pbr", "color": [1, 0.7, 0.3], "metallic": 0.5, "roughness": 0.5})",
            R"({"type": "sphere", "material": "gold", "center": [0, 0.5, 0], "radius": 0.5})",
            R"("environment": {"built_in": "sky"})"));
    CAPTURE(scene);
    const Image paths = render("3 --spp 64", scene);
    const Image mapped = render(photons, scene);
    CHECK(brightness(mean_color(paths)) > 0.05F);
    CHECK(relative_error(mean_color(mapped), mean_color(paths)) < 0.03F);
    CHECK(worst_square(mapped, paths) < 0.08F);
}

TEST_CASE("a sun or a far lamp casts caustics with photons, and the rest is not speckled",
          "[real_models]") {
    const std::string light = GENERATE(R"("environment": {"built_in": "sky", "sun_elevation": 90})",
                                       R"("lights": [{"position": [0, 300, 0], "power": 3e6}])");
    CAPTURE(light);
    const Image image =
        render(photons, fmt::format(R"({{"camera": {{"eye": [0, 0.5, 3], "fov": 20}}, {},
        "materials": {{"lens": {{"type": "glass"}}}}, "objects": [
        {{"type": "quad", "corner": [-900, 0, 900], "edge_u": [1800, 0, 0], "edge_v": [0, 0, -1800]}},
        {{"type": "sphere", "material": "lens", "center": [0, 0.8, 0], "radius": 0.4}}]}})",
                                    light));
    const Image lit = cropped(image, {0.5F, 1}, {48, 6});
    CHECK(around(image, 0.5F, 0.5F).r > 2 * mean_color(lit).r);
    CHECK(std::ranges::none_of(lit.pixels,
                               [&](Rgb pixel) { return pixel.b < 0.3F * mean_color(lit).b; }));
}

TEST_CASE("a window and coloured glass let light through, and an LED leaves the studio lit",
          "[real_models]") {
    const std::string setup = each_with_bounces();
    CAPTURE(setup);
    CHECK(around(render(setup, "window.obj"), 0.5F, 0.5F).r >
          1.5F * around(render(setup, "window.obj"), 0.5F, 0.5F).b);
    const Rgb glass = around(render(setup, "glass7.obj"), 0.5F, 0.5F);
    CHECK(glass.g > 1.5F * std::max(glass.r, glass.b));
    CHECK(around(render(setup, "led.obj"), 0.3F, 0.7F).r > 0.3F);
}

TEST_CASE("a vast floor or ground is lit as a small one is", "[real_models]") {
    const std::string setup =
        GENERATE(as<std::string>{}, "1", "2", "3", "3 --backend tuned", photons + " --radius 0.1");
    const std::string scene = GENERATE("big_floor_1e6.json", "big_floor_sphere_1e5.json");
    CAPTURE(setup, scene);
    CHECK(worst_square(render(setup, scene), render(setup, "big_floor_reference.json")) < 0.01F);
}

TEST_CASE("a coarse smooth ball has the soft shadow edge that a rasterizer gives it",
          "[real_models]") {
    const std::string setup =
        GENERATE(as<std::string>{}, "1", "2", "3 --no-jitter", "6 --radius 0.05");
    const std::string scene = R"({"camera": {"eye": [0, 0.5, 4], "fov": 20},
        "objects": [{"type": "mesh", "file": "@/low.obj"}], "lights": [{"position": [10, 5, 2], "power": 6000}]})";
    CAPTURE(setup);
    CHECK(worst_square(render(setup, scene), render("4", scene)) < 0.025F);
}

}  // namespace
}  // namespace rb
