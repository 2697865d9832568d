// Whole pictures against closed forms, on both back ends.
#include <fmt/format.h>

#include "common/image/compare.h"
#include "common/system/text.h"
#include "tests/support/catch.h"
#include "tests/support/rendering.h"

namespace rb {
namespace {

// `scene` is a built-in name, or a file's text.
Image render(const std::string& scene, const std::string& flags) {
    const Sandbox sandbox;
    Words words = split("run --size 32x32 " + flags, ' ');
    words.push_back(scene.starts_with('{') ? sandbox.write("scene.json", scene).string() : scene);
    return render_pfm(sandbox, "lab06_photon", words);
}

float error_of(const Image& image, float expected) {
    return relative_error(mean_color(image), Rgb(expected));
}

const std::string floor =
    R"({"type": "quad", "corner": [-1, 0, 1], "edge_u": [2, 0, 0], "edge_v": [0, 0, -2]})";

// A narrow view of the floor's middle, in a scene that defines a material for lamps.
std::string on_a_floor(const std::string& objects, const std::string& more = "") {
    return fmt::format(R"({{"camera": {{"eye": [0, 0.4, 0.01], "target": [0, 0, 0], "fov": 20}},
        "materials": {{"lamp": {{"color": 0, "emission": 10}}}}, "objects": [{}{}]{}}})",
                       floor, objects, more);
}

TEST_CASE("a closed box of albedo 0.6 and emission 1 is 2.5, also through its glass ball",
          "[pictures][slow]") {
    const std::string flags =
        fmt::format("--photons 40000 --passes 8 --radius 0.1 --method {} --lookup {} --backend {}",
                    GENERATE("classic", "bidirectional", "progressive"), GENERATE("grid", "kdtree"),
                    GENERATE("cpu", "gpu"));
    INFO(flags);
    const Image image = render("furnace", flags);
    CHECK(error_of(image, 2.5F) < 0.015F);
    CHECK(error_of(cropped(image, vec2(0.5F), {12, 12}), 2.5F) < 0.03F);
}

TEST_CASE("--max-depth counts the whole path, whatever the method", "[pictures]") {
    const std::string method = GENERATE("classic", "bidirectional", "path");
    const auto [depth, expected] =
        GENERATE(std::pair(1, 1.0F), std::pair(2, 1.6F), std::pair(3, 1.96F));
    CAPTURE(method, depth);
    const std::string away_from_ball = "--eye 0,0,0.3 --target 0,0,1 --fov 100";
    const Image image =
        render("furnace",
               fmt::format("{} --photons 40000 --passes 8 --radius 0.1 --method {} --max-depth {}",
                           away_from_ball, method, depth));
    CHECK(relative_error(mean_color(image),
                         mean_color(render(
                             "furnace", fmt::format("{} --method path --passes 64 --max-depth {}",
                                                    away_from_ball, depth)))) < 0.015F);
    CHECK(mean_color(image).r < 1.01F * expected);
    CHECK(mean_color(image).r >
          0.95F * expected);  // the ball takes a little, which it would pass on later
}

TEST_CASE("each kind of light gives a floor the irradiance that it should", "[pictures][slow]") {
    // A square lamp of side 1 at height 1 fills this fraction of the sky, weighted by the cosine.
    const float slant = 0.5F / std::sqrt(1.25F);
    const float square = 4 / pi * slant * std::atan(slant);
    using Case = std::tuple<std::string, std::string, float>;
    const auto [objects, more, irradiance] = GENERATE_COPY(
        Case{"", R"(, "lights": [{"position": [0, 1, 0], "power": 40}])", 10 / pi},
        Case{"", R"(, "lights": [{"position": [0, 1000, 0], "power": 4e7}])", 10 / pi},
        Case{"", R"(, "background": 2)", 2 * pi},
        Case{R"(, {"type": "sphere", "center": [0, 1, 0], "radius": 0.25, "material": "lamp"})", "",
             10 * pi / 16},
        Case{
            R"(, {"type": "quad", "corner": [-0.5, 1, -0.5], "edge_u": [1, 0, 0], "edge_v": [0, 0, 1], "material": "lamp"})",
            "", 10 * pi * square},
        Case{
            R"(, {"type": "polygon", "corners": [[-0.5, 1, -0.5], [0.5, 1, -0.5], [0.5, 1, 0.5]], "material": "lamp"})",
            "", 5 * pi * square});
    const std::string method = GENERATE("classic", "bidirectional");
    CAPTURE(objects, more, method);
    CHECK(error_of(render(on_a_floor(objects, more),
                          "--photons 400000 --passes 8 --radius 0.08 --method " + method),
                   0.7F * irradiance / pi) < 0.03F);
}

TEST_CASE("no light gets into a closed hut, through its walls or under them", "[pictures]") {
    const std::string scene = fmt::format(
        R"({{"camera": {{"eye": [0.1, 0.15, 0.1], "target": [-0.2, 0, -0.2], "fov": 110}}, "background": 1,
        "objects": [{}, {{"type": "box", "size": 0.5, "rotate": [0, 20, 0]}}]}})",
        floor);
    const std::string flags =
        GENERATE("--method classic", "--method bidirectional", "--lookup kdtree", "--backend cpu");
    INFO(flags);
    CHECK(mean_color(render(scene, "--photons 50000 --passes 4 --radius 0.1 " + flags)) == Rgb(0));
    CHECK(mean_color(render(scene, "--photons 50000 --passes 1 --radius 0.1 --eye 1,1,1 " + flags))
              .r > 0.3F);
}

TEST_CASE("a room's corner has no dark seam", "[pictures]") {
    CHECK(error_of(render("furnace",
                          "--eye 0,0,0.5 --target 1,1,1 --fov 6 --radius 0.2 --method classic "
                          "--photons 100000"),
                   2.5F) < 0.02F);
}

TEST_CASE("a full store, and a kd-tree that finds all, change nothing", "[pictures]") {
    const std::string flags = fmt::format("--photons 10000 --passes 3 --radius 0.05 --backend {}",
                                          GENERATE("cpu", "gpu"));
    const Image plain = render("cornell_mirror", flags);
    for (const std::string change :
         {" --room 0", " --room 5000", " --lookup kdtree --nearest 128"}) {
        INFO(flags << change);
        CHECK(compare_images(plain, render("cornell_mirror", flags + change)).outliers == 0);
    }
}

TEST_CASE("the dots do not depend on the order in which photons are stored", "[pictures]") {
    const std::string flags = "--show photons --photons 50000";
    const Image dots = render("cornell_mirror", flags);
    CHECK(mean_color(dots).r > 0.3F);
    CHECK(dots.pixels == render("cornell_mirror", flags + " --room 7").pixels);
}

TEST_CASE("units make no difference", "[pictures]") {
    const auto scaled = [](double s) {
        return render(
            fmt::format(
                R"({{"camera": {{"eye": [0, {:g}, {:g}]}}, "background": 0.2, "materials": {{"glass": {{"type": "glass"}}}}, "objects": [
            {{"type": "box", "size": [{:g},{:g},{:g}]}},
            {{"type": "sphere", "material": "glass", "radius": {:g}, "center": [0, {:g}, 0]}}],
            "lights": [{{"position": [{:g},{:g}, 0], "power": {:g}}}]}})",
                s, 3 * s, 3 * s, 0.2 * s, 3 * s, 0.4 * s, 0.6 * s, s, 1.5 * s, 50 * s * s),
            "--photons 50000 --passes 4 --method bidirectional");
    };
    const Image plain = scaled(1);
    for (const double scale : {0.001, 1000.0}) {
        INFO(scale);
        CHECK(compare_images(plain, scaled(scale), {.rays = 4}).is_same());
    }
}

TEST_CASE("a fixed radius keeps its blur, and a shrinking one loses it", "[pictures][slow]") {
    const Image truth = render("cornell_fan", "--method path --passes 512");
    const auto error = [&](const std::string& flags) {
        return compare_images(
                   truth, render("cornell_fan", "--photons 1000 --radius 0.3 --alpha 0.5 " + flags))
            .rmse;
    };
    CHECK(error("--method classic --passes 1024") > 0.9 * error("--method classic --passes 64"));
    CHECK(error("--passes 1024") < 0.7 * error("--passes 64"));
}

TEST_CASE("each deliberate fault shows", "[pictures]") {
    const std::string flags =
        "--size 64x64 --photons 100000 --passes 2 --radius 0.1 --method classic --average plain";
    const Image right = render("cornell_mirror", flags);
    const Image cornered = render("cornell_mirror", flags + " --fault corner");
    CHECK(worst_bias(right, cornered, 16) > max_bias);
    CHECK(mean_color(render("cornell_mirror", flags + " --fault small-cells")).r <
          0.95F * mean_color(right).r);
}

}  // namespace
}  // namespace rb
