// Whole pictures from the lab's executable, on every back end, against closed forms and each other.
#include <fmt/format.h>

#include "common/image/compare.h"
#include "common/image/image_file.h"
#include "common/scene/readers/built_in.h"
#include "common/system/text.h"
#include "tests/support/catch.h"
#include "tests/support/rendering.h"

namespace rb {
namespace {

// `scene` is a built-in name, or a scene file's text. `flags` has spaces between its words.
Image render(const std::string& scene, const std::string& flags, const Sandbox& sandbox = {}) {
    Words words = split("run --size 67x41 " + flags, ' ');
    words.push_back(
        scene.find('{') == std::string::npos ? scene : sandbox.write("scene.json", scene).string());
    return render_pfm(sandbox, "lab03_pathtrace", words);
}

std::string each_backend() {
    return "--backend " + GENERATE(as<std::string>{}, "cpu", "gpu", "tuned");
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    REQUIRE(contains(text, from));
    return text.replace(text.find(from), from.size(), to);
}

// The camera looks straight down at the origin, and sees next to nothing else.
std::string floor_with(const std::string& objects, const std::string& keys = "") {
    return fmt::format(R"({{"camera": {{"eye": [0, 0.5, 0], "up": [0, 0, 1], "fov": 0.1}},
        "materials": {{"floor": {{"color": 0.5}}, "lamp": {{"color": 0, "emission": [8, 4, 2]}}}},{}
        "objects": [{{"type": "quad", "material": "floor", "corner": [-9, 0, 9], "edge_u": [18, 0, 0], "edge_v": [0, 0, -18]}}{}]}})",
                       keys, objects);
}

TEST_CASE("a furnace gives 2.5, with glass in it or without", "[pictures]") {
    const std::string backend = each_backend();
    const std::string ball =
        R"({"type": "sphere", "material": "glass", "center": [0, 0, -0.3], "radius": 0.4})";
    const std::string furnace(built_in_scenes().at("furnace"));
    const std::string field =
        R"({"type": "sdf", "material": "glass", "shape": {"type": "box", "size": 0.5, "rounding": 0.2}})";
    const std::string nothing = R"({"type": "knot", "triangles": 0})";
    for (const std::string& within : {ball, field, nothing}) {
        CAPTURE(backend, within);
        const Image image = render(replaced(furnace, ball, within), backend + " --spp 16");
        CHECK(relative_error(mean_color(image), Rgb(2.5F)) < 0.01F);
        CHECK(relative_error(mean_color(cropped(image, vec2(0.5F), {24, 24})), Rgb(2.5F)) < 0.02F);
    }
}

TEST_CASE("in a furnace, each extra ray adds a term of the series", "[pictures]") {
    const std::string backend = each_backend();
    const std::string furnace =
        replaced(std::string(built_in_scenes().at("furnace")), "[0, 0, -0.3]", "[0, 0, 9]");
    for (const auto& [depth, sum] : {std::pair{1, 1.0F}, {2, 1.6F}, {4, 2.176F}}) {
        const std::string flags =
            fmt::format("{} --spp 8 --no-roulette --max-depth {}", backend, depth);
        CAPTURE(flags);
        CHECK(relative_error(mean_color(render(furnace, flags + " --no-light-sampling")),
                             Rgb(sum)) < 1e-4F);
        CHECK(relative_error(mean_color(render(furnace, flags)), Rgb(sum)) < 0.005F);
    }
}

TEST_CASE("a floor under each kind of light is as bright as the formula says", "[pictures]") {
    const std::string backend = each_backend();
    const auto error = [&](const std::string& scene, Rgb expected) {
        return relative_error(mean_color(render(scene, backend + " --spp 16")), expected);
    };
    const Rgb lamp(8, 4, 2);
    CAPTURE(backend);
    CHECK(error(floor_with("", R"("background": 3,)"), Rgb(1.5F)) < 1e-4F);
    CHECK(error(floor_with("", R"("lights": [{"position": [3, 4, 0], "power": 100}],)"),
                Rgb(0.5F / pi * 100 * 0.8F / (4 * pi * 25))) < 1e-3F);
    // A ball fills (radius / distance)^2 of the sky, when that is weighted by the cosine.
    CHECK(error(floor_with(R"(, {"type": "sphere", "material": "lamp", "center": [0, 3, 0]})"),
                0.5F * lamp / 9.0F) < 0.01F);
    // And a square of side 2 at a height of 1 fills this much.
    const float square = 4 / pi * std::sqrt(0.5F) * std::atan(std::sqrt(0.5F));
    CHECK(
        error(
            floor_with(
                R"(, {"type": "quad", "material": "lamp", "corner": [-1, 1, -1], "edge_u": [2, 0, 0], "edge_v": [0, 0, 2]})"),
            0.5F * lamp * square) < 0.01F);
}

TEST_CASE("compaction, sorting and the acceleration structure leave the picture as it is",
          "[pictures]") {
    const std::string scene = GENERATE("marbles", "sculpture", "knots");
    const std::string flags =
        GENERATE(as<std::string>{}, "--backend cpu", "--backend gpu") + " --spp 2 ";
    const Image plain = render(scene, flags + "--no-compaction");
    for (const char* other :
         {"--compaction", "--scan thrust", "--sort", "--sort --no-compaction"}) {
        CAPTURE(scene, flags, other);
        CHECK(render(scene, flags + other).pixels == plain.pixels);
    }
    for (const char* accel : {"--accel brute", "--accel box"}) {
        CAPTURE(scene, flags, accel);
        CHECK(compare_images(plain, render(scene, flags + accel), {.rays = 2}).is_same());
    }
}

TEST_CASE("the cache changes nothing but the number of camera samples", "[pictures]") {
    const std::string backend = each_backend();
    const auto picture = [&](const std::string& flags) {
        return render("pearls", fmt::format("{} {}", backend, flags)).pixels;
    };
    CAPTURE(backend);
    CHECK(picture("--spp 4 --cache") == picture("--spp 4"));
    CHECK(picture("--spp 6 --cache") != picture("--spp 6"));
    CHECK(picture("--spp 6 --cache --cache-samples 6") == picture("--spp 6"));
    CHECK(picture("--spp 6 --no-jitter --lens-radius 0 --cache") ==
          picture("--spp 6 --no-jitter --lens-radius 0"));
}

TEST_CASE("roulette and light sampling change the noise, and not the light", "[pictures][slow]") {
    const std::string scene = GENERATE("trio", "marbles");
    const std::string flags = "--backend tuned --spp 128 --no-jitter";
    const Image both = render(scene, flags);
    for (const char* other : {" --no-roulette", " --no-light-sampling"}) {
        const Image image = render(scene, flags + other + " --seed 5");
        CAPTURE(scene, other);
        CHECK(relative_error(mean_color(image), mean_color(both)) < 0.01F);
        CHECK(worst_bias(both, image, 16) < max_bias);
    }
}

TEST_CASE("a ring looks the same as a distance field and as a mesh", "[pictures]") {
    CHECK(worst_bias(render("ring_mesh", "--spp 32"), render("ring_sdf", "--spp 32 --seed 5"), 16) <
          max_bias);
}

TEST_CASE("the picture does not depend on the unit of length", "[pictures]") {
    const std::string backend = each_backend();
    const auto scaled = [&](double s) {
        return render(fmt::format(R"({{"camera": {{"eye": [0, {:g}, {:g}], "lens_radius": {:g}}},
            "materials": {{"glass": {{"type": "glass"}}, "lamp": {{"emission": 9}},
                          "stone": {{"type": "glossy", "texture": {{"type": "marble", "size": {:g}}}}}}},
            "lights": [{{"position": [{:g}, {:g}, 0], "power": {:g}}}],
            "objects": [{{"type": "box", "material": "stone", "size": [9, 1, 9], "translate": [0, {:g}, 0], "scale": {:g}}},
                {{"type": "sphere", "material": "lamp", "center": [{:g}, 0, 0], "radius": {:g}}},
                {{"type": "sdf", "material": "glass", "shape": {{"type": "torus"}}, "scale": {:g}}}]}})",
                                  s, 5 * s, 0.1 * s, 0.5 * s, 2 * s, 3 * s, 200 * s * s, -1.5 * s,
                                  s, -2 * s, 0.4 * s, s),
                      backend + " --spp 8");
    };
    const Image metres = scaled(1);
    for (const double s : {0.001, 1000.0}) {
        CAPTURE(backend, s);
        // A few paths through the glass diverge, and one of those can be bright enough to move the mean.
        const Comparison comparison =
            compare_images(metres, scaled(s), {.rays = 8, .is_noisy = true});
        CHECK(comparison.outliers <= comparison.outlier_budget);
        CHECK(comparison.agrees());
    }
}

TEST_CASE("no light gives black, and an index of 1 or triangles of no area show nothing",
          "[pictures]") {
    const std::string flags = each_backend() + " --spp 4 --max-depth 1000";
    CAPTURE(flags);
    CHECK(mean_color(render("{}", flags)) == Rgb(0));
    CHECK(mean_color(render(R"({"materials": {"white": {"color": 1}},
        "objects": [{"type": "sphere", "radius": 9, "material": "white"}]})",
                            flags + " --size 8x8")) == Rgb(0));

    const Sandbox sandbox;
    sandbox.write("flat.obj", "v 0 0 0\nv 1 1 0\nv 2 2 0\nf 1 2 3\nf 1 1 2\nf 1 1 1\n");
    const Image sky = render(
        R"({"background": 2, "materials": {"air": {"type": "glass", "ior": 1}, "lamp": {"emission": 9}},
        "objects": [{"type": "sphere", "material": "air"}, {"type": "box", "material": "air"},
                    {"type": "mesh", "file": "flat.obj", "material": "lamp"}]})",
        flags, sandbox);
    CHECK(std::ranges::all_of(sky.pixels,
                              [](Rgb pixel) { return relative_error(pixel, Rgb(2)) < 1e-4F; }));
}

TEST_CASE("an image lies on a quad the right way round, and is read as sRGB", "[pictures]") {
    const Sandbox sandbox;
    const Image corners{{2, 2}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, Rgb(0.2F)}};
    sandbox.write("corners.png", encode_png(magnified(corners, 8)));
    const Image image =
        render(R"({"materials": {"print": {"texture": {"type": "image", "file": "corners.png"}}},
        "objects": [{"type": "quad", "material": "print", "corner": [-1, -1, 0], "edge_u": [2, 0, 0], "edge_v": [0, 2, 0]}]})",
               each_backend() + " --show albedo --spp 1", sandbox);
    for (int i = 0; i < 4; ++i) {
        CHECK(distance(image.at(26 + i % 2 * 14, 13 + i / 2 * 14), corners.pixels[i]) < 0.005F);
    }
}

}  // namespace
}  // namespace rb
