// Whole pictures against Mitsuba 3's, which tests/mitsuba/render.py made.
#include "common/image/compare.h"
#include "common/system/text.h"
#include "tests/support/catch.h"
#include "tests/support/rendering.h"

namespace rb {
namespace {

Image render(const std::string& name, const std::string& flags) {
    Words words = split("run --size 96x64 " + flags, ' ');
    words.push_back(mitsuba_scene(name));
    return render_pfm({}, "lab06_photon", words);
}

// The largest relative error of the means of six blocks. The light is clamped, or it would dominate its block.
float worst_block(const Image& actual, const Image& expected) {
    const auto mean = [](const Image& image, vec2 center) {
        const Image block = cropped(image, center, {32, 32});
        return mean_color(
            image_of(block.size, block.pixels, [](Rgb light) { return min(light, 1.0F); }));
    };
    float worst = 0;
    for (int i = 0; i < 6; ++i) {
        const vec2 center((i % 3 + 0.5F) / 3, i < 3 ? 0.25F : 0.75F);
        worst = std::max(worst, largest_magnitude(mean(actual, center) - mean(expected, center)) /
                                    largest_magnitude(mean(expected, center)));
    }
    return worst;
}

TEST_CASE("the means agree with Mitsuba's within 2%, and each sixth of the picture within 3%",
          "[mitsuba][slow]") {
    using Case = std::pair<std::string, std::string>;
    const auto [name, flags] = GENERATE(
        Case{"cornell", "--photons 20000 --passes 64"},
        Case{"cornell", "--photons 20000 --passes 64 --backend cpu --lookup kdtree"},
        Case{"trio", "--photons 20000 --passes 128"},
        Case{"trio", "--photons 10000 --passes 64 --method bidirectional"},
        Case{"trio",
             "--photons 10000 --passes 64 --method bidirectional --gather challenge --backend cpu"},
        Case{"beads", "--photons 40000 --passes 256 --method bidirectional --radius 0.05"},
        Case{"sunny", "--passes 64"}, Case{"nested", "--passes 64"});
    CAPTURE(name, flags);
    const Image ours = render(name, flags);
    CHECK(relative_error(mean_color(ours), mean_color(mitsuba_picture(name))) < 0.02F);
    CHECK(worst_block(ours, mitsuba_picture(name)) < 0.03F);
}

TEST_CASE("the blocks show bounces that are missing", "[mitsuba][slow]") {
    const Image ours = render("cornell", "--photons 20000 --passes 32 --max-depth 5");
    CHECK(worst_block(ours, mitsuba_picture("cornell")) > 0.03F);
}

}  // namespace
}  // namespace rb
