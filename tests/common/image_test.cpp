#include <cstring>

#include <stb_image.h>

#include "common/image/compare.h"
#include "common/image/false_color.h"
#include "common/image/image_file.h"
#include "common/image/sheet.h"
#include "common/image/tone.h"
#include "tests/support/catch.h"
#include "tests/support/dice.h"

namespace rb {
namespace {

const float not_a_number = std::nanf("");

std::vector<int> decode_png(const std::string& bytes) {
    ImageSize size{};
    stbi_uc* levels = stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                                            static_cast<int>(bytes.size()), &size.width,
                                            &size.height, nullptr, 3);
    REQUIRE(levels != nullptr);
    std::vector<int> copy(levels, levels + std::ptrdiff_t{3} * size.pixel_count());
    stbi_image_free(levels);
    return copy;
}

TEST_CASE("a PNG is sRGB, clipped, top row first, and shows NaNs", "[image]") {
    const Image image{{1, 3}, {{0, 0.5F, 1}, {-1, 0.002F, 7}, {0, not_a_number, 0}}};
    CHECK(decode_png(encode_png(image)) == std::vector{0, 188, 255, 0, 7, 255, 255, 0, 255});
}

TEST_CASE("a PFM holds the values, bottom row first", "[image]") {
    const std::string bytes = encode_pfm({{1, 2}, {{1, 2, 3}, {-4, 5e9F, 6}}});
    const std::string header = "PF\n1 2\n-1.0\n";
    REQUIRE(bytes.size() == header.size() + 6 * sizeof(float));
    CHECK(bytes.starts_with(header));
    std::vector<float> values(6);
    std::memcpy(values.data(), &bytes[header.size()], 6 * sizeof(float));
    CHECK(values == std::vector<float>{-4, 5e9F, 6, 1, 2, 3});
}

TEST_CASE("images agree up to rounding and a few pixels, at any scale", "[image]") {
    const float scale = GENERATE(1.0F, 1e-6F, 1e6F);
    const Image expected = filled_image({67, 41}, vec3(scale));
    const auto with = [&](int count, float factor) {
        Image actual = expected;
        std::fill_n(actual.pixels.begin(), count, vec3(scale, scale * factor, scale));
        return compare_images(expected, actual);
    };
    CHECK(with(67 * 41, 1.0005F).agrees());
    CHECK(with(3, 0).agrees());
    CHECK(with(3, 0).outliers == 3);
    CHECK_FALSE(with(67, 1.01F).agrees());  // too many
    CHECK_FALSE(with(1, 100).agrees());     // few, but they move the mean
    CHECK_FALSE(with(1, not_a_number).agrees());
    CHECK_FALSE(with(1, infinity).agrees());
}

TEST_CASE("a second look excuses only what the reference gives from a nudged camera", "[image]") {
    const ImageSize size = GENERATE(ImageSize{1, 1}, ImageSize{2, 3}, ImageSize{1, 200});
    const Image expected = filled_image(size, vec3(1));
    const auto with_first = [&](float value) {
        Image image = expected;
        image.pixels[0] = vec3(value);
        return image;
    };
    const std::vector<Image> nudged{expected, with_first(0.2F)};
    CHECK(deserves_second_look(compare_images(expected, with_first(0.2F)), {}));
    CHECK(second_look(expected, nudged, with_first(0.2F)).agrees());
    CHECK(second_look(expected, nudged, with_first(0.2F)).excused == 1);

    CHECK_FALSE(second_look(expected, {expected}, with_first(0.2F)).agrees());  // no edge there
    CHECK_FALSE(second_look(expected, nudged, with_first(2)).agrees());  // neither side's value
    CHECK_FALSE(second_look(expected, nudged, with_first(not_a_number)).agrees());
    CHECK_FALSE(second_look(expected, nudged, filled_image(size, vec3(1.01F))).agrees());
}

TEST_CASE("one glaring pixel does not hide errors in the rest", "[image]") {
    Image expected = filled_image({67, 41}, vec3(1));
    Image actual = filled_image({67, 41}, vec3(0.5F));
    expected.pixels[0] = actual.pixels[0] = vec3(1e9F);
    CHECK_FALSE(compare_images(expected, actual).agrees());
}

TEST_CASE("more rays allow more outliers, and a least scale lets rounding pass", "[image]") {
    const Image tiny = filled_image({40, 22}, vec3(1e-6F));
    const Image twice = filled_image({40, 22}, vec3(2e-6F));
    CHECK_FALSE(compare_images(tiny, twice, {.rays = 1'000'000}).agrees());
    CHECK(compare_images(tiny, twice, {.min_scale = 1}).agrees());
    CHECK(compare_images(tiny, twice, {.rays = 4}).outlier_budget == 2 * 30);
    CHECK(compare_images(tiny, twice, {.rays = 1'000'000}).outlier_budget == 16 * 30);
}

TEST_CASE("noisy images agree if only their noise differs, and if noise is expected", "[image]") {
    const auto noisy = [](int seed) {
        Dice dice(seed);
        Image image = filled_image({67, 41}, vec3(0));
        std::ranges::generate(image.pixels, [&] { return 1.0F + dice.point(0.3F); });
        return image;
    };
    const Leeway noise{.is_noisy = true};
    CHECK(compare_images(noisy(1), noisy(2), noise).agrees());
    CHECK_FALSE(compare_images(noisy(1), noisy(2)).agrees());

    Image dim = noisy(2);
    std::ranges::for_each(dim.pixels, [](vec3& pixel) { pixel.g *= 0.96F; });
    CHECK_FALSE(compare_images(noisy(1), dim, noise).agrees());
    Image spoilt = noisy(2);
    spoilt.at(3, 3).r = not_a_number;
    CHECK_FALSE(compare_images(noisy(1), spoilt, noise).agrees());
}

TEST_CASE("the soft tone curve touches only highlights, and keeps them apart", "[image]") {
    const Image light{{2, 1}, {{0, 0.125F, 0.25F}, {0.5F, 5, 50}}};
    const Image soft = tone_mapped(light, 1, Tone::soft);
    CHECK(soft.pixels[0] == vec3(0, 0.25F, 0.5F));
    const vec3 high = soft.pixels[1];
    CHECK((0.6F < high.r && high.r < high.g && high.g < high.b && high.b < 1));
    CHECK(tone_mapped(light, -1, Tone::clip).pixels[1] == vec3(0.25F, 2.5F, 25));
}

TEST_CASE("a crop stays inside its image", "[image]") {
    const Image image{{4, 1}, {vec3(0), vec3(1), vec3(2), vec3(3)}};
    CHECK(cropped(image, {0.5, 0.5}, {2, 9}).pixels == std::vector{vec3(1), vec3(2)});
    CHECK(cropped(image, {1, 1}, {2, 1}).pixels == std::vector{vec3(2), vec3(3)});
}

TEST_CASE("a NaN does not agree with itself, and black agrees only with black", "[image]") {
    const Image broken = filled_image({2, 2}, vec3(not_a_number));
    const Image black = filled_image({1, 1}, vec3(0));
    CHECK_FALSE(compare_images(broken, broken).agrees());
    CHECK(compare_images(black, black).agrees());
    CHECK_FALSE(compare_images(black, filled_image({1, 1}, vec3(1e-6F))).agrees());
}

TEST_CASE("depths show from white to grey, with misses black and NaNs kept", "[image]") {
    const Image shown =
        as_depths({{5, 1}, {vec3(2), vec3(9), vec3(9), vec3(0), vec3(not_a_number)}});
    CHECK(shown.pixels[0].x > 0.99F);
    CHECK((shown.pixels[1].x > 0 && shown.pixels[1].x < 0.1F));
    CHECK(shown.pixels[3] == vec3(0));
    CHECK_FALSE(is_finite(shown.pixels[4]));
}

TEST_CASE("a sheet holds its panels, however long their captions", "[image]") {
    const Image red = filled_image({5, 3}, {1, 0, 0});
    const Image sheet = make_sheet({{std::string(200, '#'), red}, {"", red}, {"c", red}}, 2);
    CHECK(std::ranges::count(sheet.pixels, vec3(1, 0, 0)) == 3 * 5 * 3);
}

}  // namespace
}  // namespace rb
