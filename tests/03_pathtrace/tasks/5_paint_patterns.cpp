#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "common/scene/textures.h"
#include "tests/03_pathtrace/tasks/calls.h"
#include "tests/support/dice.h"

namespace rb::pathtrace {
namespace {

using namespace grader;

const Rgb pattern_color(0.1F, 0.2F, 0.9F);

// Marble's sine of four noises magnifies their rounding.
bool is_same_color(Rgb actual, Rgb expected) {
    return is_near(actual, expected, 1e-3F);
}

Interaction surface_at(vec3 position, int material = 1) {
    Interaction surface = surface_facing({0, 1, 0});
    surface.position = position;
    surface.material = material;
    return surface;
}

void add_wrong_blends(const Texture& texture, const Surfaces& before, const Surfaces& after) {
    std::vector<float> actual;
    std::vector<float> expected;
    for (std::size_t i = 0; i < before.size(); ++i) {
        actual.push_back((after[i].color - before[i].color).b /
                         (pattern_color - before[i].color).b);
        expected.push_back(before[i].is_hit ? pattern_weight(texture, before[i].beneath()) : 0);
    }
    add_wrong_list("the pattern's blend factor", actual, expected, 2e-3F);
}

float model_blend(const Texture& texture, vec3 point, Mistakes mistakes) {
    const vec3 p = mistakes.step("the point p", point / texture.size);
    if (texture.type == TextureType::checker) {
        const vec3 cube = mistakes.step("floor(p)", floor(p));
        const float remainder = std::fmod(cube.x + cube.y + cube.z, 2.0F);
        return mistakes.is("the checker's remainder", "stays negative") ? remainder
                                                                        : std::abs(remainder);
    }
    float w = 0;
    for (int octave = 0; octave < 4; ++octave) {
        if (!mistakes.visits("the sum over the octaves", octave, 4)) continue;
        const auto frequency = static_cast<float>(1 << octave);
        const float divisor = mistakes.step(
            "each octave's divisor",
            octave < 3 ? frequency : mistakes.step("the last octave's divisor", frequency));
        w += noise(mistakes.step("each octave's frequency", frequency) * p) / divisor;
    }
    if (texture.type == TextureType::noise) {
        const float blend = mistakes.step("the noise pattern's 0.5", 0.5F) +
                            mistakes.step("the noise pattern's w", w);
        return mistakes.is("the noise pattern's blend factor", "is not clamped")
                   ? blend
                   : std::clamp(blend, 0.0F, 1.0F);
    }
    const vec3 summed = mistakes.step("the p in marble's sine", p);
    const float phase = summed.x + summed.y + summed.z + mistakes.step("marble's 2.5", 2.5F) * w;
    const float sine =
        mistakes.is("marble's sine", "is a cosine") ? std::cos(phase) : std::sin(phase);
    const float vein =
        mistakes.step("marble's 1 - |sin|",
                      1 - (mistakes.is("marble's sine", "lacks its abs") ? sine : std::abs(sine)));
    return std::pow(vein, mistakes.step("marble's exponent", 3.0F));
}

void add_blend_evidence(const Texture& texture, const Surfaces& before, const Surfaces& after) {
    if (std::ssize(before) > many_paths) return;
    add_evidence([=](Mistakes mistakes) {
        return std::ranges::equal(
            before, after, [&](const Interaction& old, const Interaction& now) {
                return is_same_color(now.color, mix(old.color, pattern_color,
                                                    model_blend(texture, old.beneath(), mistakes)));
            });
    });
}

void check_pattern(TextureType type, float size, const Surfaces& surfaces) {
    const Texture texture{type, pattern_color, size};
    const std::vector<Material> materials{{}, {.texture = texture}};
    Trial trial;
    const Surfaces actual = run_paint_patterns(trial, materials, surfaces).contents();
    add_blend_evidence(texture, surfaces, actual);
    const auto first_unlike = [&](const std::function<float(const Interaction&)>& blend) {
        std::size_t i = 0;
        while (i < surfaces.size() &&
               (!surfaces[i].is_hit ||
                is_same_color(actual[i].color,
                              mix(surfaces[i].color, pattern_color, blend(surfaces[i]))))) {
            ++i;
        }
        return i;
    };
    const auto right = [&](const Interaction& surface) {
        return pattern_weight(texture, surface.beneath());
    };
    const std::size_t i = first_unlike(right);
    if (i == surfaces.size()) return;
    add_wrong_blends(texture, surfaces, actual);

    const auto fits = [&](const std::function<float(const Interaction&)>& blend) {
        return first_unlike(blend) == surfaces.size();
    };
    const auto sum_of = [](glm::ivec3 cube) { return cube.x + cube.y + cube.z; };
    const bool is_checker = type == TextureType::checker;
    fail_with(
        {{fits([&](const Interaction& at) { return pattern_weight(texture, at.position); }),
          "You evaluate the pattern at the position, where a floor lies between two cubes. Use "
          "beneath()."},
         {fits([&](const Interaction& at) { return 1 - right(at); }),
          "Your two colours are swapped. `share` is the fraction of texture.color."},
         {fits([&](const Interaction& at) { return pattern_weight(texture, at.beneath() * size); }),
          "You ignore texture.size."},
         {fits([&](const Interaction& at) {
              return pattern_weight(texture, at.beneath() * size * size);
          }),
          "You multiply by texture.size. Divide by it."},
         {fits([](const Interaction&) { return 0; }),
          "No surface changes its colour. Is the texture that of surface.material, and is the new "
          "colour stored in `surfaces`?"},
         {is_checker && fits([&](const Interaction& at) {
              return std::abs(sum_of(at.beneath() / size) % 2);
          }),
          "A cast to int rounds towards 0, so your cubes beside the axes are twice as wide. Use "
          "floor."},
         {is_checker && fits([&](const Interaction& at) {
              return sum_of(floor(at.beneath() / size)) % 2 == 1 ? 1 : 0;
          }),
          "For a negative odd number, % 2 is -1, and not 1."}},
        message_of({fmt::format("surfaces[{}], at {} on a floor, in a pattern of size {:g}\n"
                                "from {} to {}, with a blend factor of {:g}",
                                i, text_of(surfaces[i].position), size, text_of(surfaces[i].color),
                                text_of(pattern_color), right(surfaces[i])),
                    text_of(mix(surfaces[i].color, pattern_color, right(surfaces[i]))),
                    text_of(actual[i].color)}));
}

Surfaces on_a_floor(int count) {
    Dice dice(6);
    Surfaces surfaces(count);
    std::ranges::generate(surfaces, [&] { return surface_at(dice.point(3) * vec3(1, 0, 1)); });
    return surfaces;
}

TEST_CASE("a checker, on both sides of the axes", "[3.5]") {
    isolate("the checker pattern",
            "Its blend factor is 1 where the sum of p's three floors is odd, even if that sum is "
            "negative.");
    check_pattern(TextureType::checker, 0.5F, on_a_floor(200));
}

TEST_CASE("the noise pattern", "[3.5]") {
    isolate("the noise pattern",
            "Its blend factor is 0.5 + w, clamped, where w has four octaves, each divided by its "
            "frequency.");
    check_pattern(TextureType::noise, 0.7F, on_a_floor(200));
}

TEST_CASE("the marble pattern", "[3.5]") {
    isolate(
        "the marble pattern",
        "Its blend factor is (1 - |sin(p.x + p.y + p.z + 2.5 w)|)^3: check the absolute value, the "
        "2.5 and the power.");
    check_pattern(TextureType::marble, 1.3F, on_a_floor(200));
}

TEST_CASE("plain materials, images and misses are not painted", "[3.5]") {
    const std::vector<Material> materials{{}, {.texture = {.type = TextureType::image}}};
    const Surfaces surfaces{surface_at({0.3F, 0, 0.4F}, 0), surface_at({0.3F, 0, 0.4F}, 1),
                            no_interaction(Rgb(1))};
    Trial trial;
    if (std::ranges::equal(run_paint_patterns(trial, materials, surfaces).contents(), surfaces, {},
                           &Interaction::color, &Interaction::color)) {
        return;
    }
    fail("A surface has changed its colour, although its texture is not a pattern.");
}

TEST_CASE("no surfaces to paint, and then more than 1024 blocks of them", "[3.5]") {
    check_pattern(TextureType::checker, 1, {});
    Surfaces many(huge_count, no_interaction(Rgb(0)));
    many.back() = surface_at({0.5F, 0, 0.5F});
    check_pattern(TextureType::checker, 1, many);
}

TEST_CASE("each surface is painted by a thread of its own", "[3.5][essential]") {
    Trial trial;
    run_paint_patterns(trial, {{}, {.texture = {.type = TextureType::checker}}}, on_a_floor(1025))
        ->require_thread_per_element();
}

}  // namespace
}  // namespace rb::pathtrace
