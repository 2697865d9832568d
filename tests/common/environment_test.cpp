// Environment maps: where their texels lie, and how they are sampled.
#include "common/math/sampling.h"
#include "common/scene/readers/environment_file.h"
#include "tests/support/catch.h"
#include "tests/support/dice.h"
#include "tests/support/sandbox.h"
#include "tests/support/statistics.h"

namespace rb {
namespace {

constexpr ImageSize map_size{16, 8};

// Its red is the column's number, and its green the row's.
Scene numbered_sky(double rotate_degrees) {
    Image image = filled_image(map_size, Rgb(0));
    for (int i = 0; i < map_size.pixel_count(); ++i) {
        image.pixels[i] =
            Rgb(glm::ivec3(i % map_size.width, i / map_size.width, i == 37 ? 200 : 0));
    }
    Scene scene;
    set_environment(scene, image, 1, rotate_degrees);
    return scene;
}

TEST_CASE("the top row is +y, the middle is -z, and three quarters across is +x", "[environment]") {
    const auto sky = numbered_sky(0).environment;
    CHECK(sky.radiance({0, 1, 0}).g == 0);
    CHECK(distance(sky.radiance({0, 0, -1}), Rgb(7.5F, 3.5F, 0)) < 1e-4F);
    CHECK(distance(sky.radiance({1, 0, 0}), Rgb(11.5F, 3.5F, 0)) < 1e-4F);
    // As for an object, a quarter turn about y takes +x to -z.
    CHECK(distance(numbered_sky(90).environment.radiance({0, 0, -1}), Rgb(11.5F, 3.5F, 0)) < 1e-4F);
}

TEST_CASE("samples pass a chi-square test against the pdf, and estimate the mean radiance",
          "[environment]") {
    constexpr int draws = 40'000;
    constexpr int bins = 8;
    constexpr int steps = 40 * bins;
    const Scene scene = numbered_sky(GENERATE(0.0, -100.0));
    const auto bin_of = [](vec3 direction) {
        const vec2 place(fraction_of_turn(direction), (1 + direction.z) / 2);
        const glm::ivec2 bin = min(glm::ivec2(place * float{bins}), bins - 1);
        return bin.y * bins + bin.x;
    };
    std::vector<double> expected(bins * bins);
    Rgb mean(0);
    for (int i = 0; i < steps * steps; ++i) {
        const vec3 direction =
            point_on_cap(-1, (vec2(glm::ivec2(i % steps, i / steps)) + 0.5F) / float{steps});
        expected[bin_of(direction)] +=
            scene.environment.pdf(direction) * 4 * pi * draws / (steps * steps);
        mean += scene.environment.radiance(direction) / float{steps * steps};
    }
    Dice dice(1);
    std::vector<double> counts(bins * bins);
    Rgb estimate(0);
    for (int i = 0; i < draws; ++i) {
        const auto [direction, pdf] = scene.environment.sample(dice.point(0.5F) + 0.5F);
        ++counts[bin_of(direction)];
        estimate += scene.environment.radiance(direction) / (4 * pi * pdf * draws);
    }
    CHECK(fits_chi_square(counts, expected));
    CHECK(std::abs(brightness(estimate) / brightness(mean) - 1) < 0.01F);
}

TEST_CASE("an environment or a pbr material that makes no sense is refused by cause",
          "[environment]") {
    using Case = std::pair<std::string, std::string>;
    const auto [text, message] = GENERATE(
        Case{R"({"background": 1, "environment": {"built_in": "sky"}})", "takes the place of"},
        Case{R"({"environment": {"built_in": "sky", "file": "a.hdr"}})", "not both"},
        Case{R"({"environment": {"built_in": "studio", "sun_elevation": 9}})",
             "only the built-in sky"},
        Case{R"({"environment": {"file": "missing.hdr"}})", "missing.hdr"},
        Case{R"({"environment": {"file": "sky"}})", "use 'built_in'"},
        Case{R"({"materials": {"m": {"type": "glass", "roughness": 0.3}}})",
             "frosted glass is pbr"},
        Case{R"({"materials": {"m": {"metallic": 1}}})", "only the type pbr"},
        Case{R"({"materials": {"m": {"type": "pbr", "alpha": 2}}})", "from 0 to 1"},
        Case{R"({"materials": {"m": {"type": "pbr", "maps": {"colour": "a.png"}}}})", "'color'"});
    CAPTURE(text);
    CHECK(contains(input_error_of([&json = text] { from_json(json); }), message));
}

}  // namespace
}  // namespace rb
