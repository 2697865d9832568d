// The part of shading_model.h that is about the G-buffer.
#include <fmt/format.h>

#include "common/math/octahedral.h"
#include "tests/05_forwardplus/tasks/shading_model.h"

namespace rb::forwardplus {

using namespace grader;

namespace {

vec2 folded(vec2 point, Mistakes mistakes) {
    vec2 size =
        1.0F - abs(mistakes.has(Mistake::fold_not_crossed) ? point : vec2(point.y, point.x));
    if (mistakes.has(Mistake::fold_in_place)) size.y = 1 - size.x;
    if (mistakes.has(Mistake::fold_without_signs)) return size;
    if (mistakes.has(Mistake::sign_of_zero)) return size * sign(point);
    return mistakes.step("the fold's (1 - |v|, 1 - |u|)", size) *
           mistakes.step("the fold's pair of signs",
                         vec2(point.x < 0 ? -1 : 1, point.y < 0 ? -1 : 1));
}

float top_level(int bits, Mistakes mistakes) {
    return static_cast<float>((1 << bits) - (mistakes.has(Mistake::one_level_too_many) ? 0 : 1));
}

glm::ivec2 levels_in(unsigned code, int bits) {
    return {code & ((1U << bits) - 1), code >> bits};
}

std::vector<Stored::Value> values_in(const Channels& channels) {
    std::vector<Stored::Value> values(channels.codes.size());
    for (int pixel = 0; pixel < std::ssize(values); ++pixel) {
        values[pixel] = {channels.at(pixel), channels.codes[pixel]};
    }
    return values;
}

}  // namespace

unsigned code_of(vec3 normal, int bits, Mistakes mistakes) {
    if (mistakes.has(Mistake::always_16_bits)) bits = 16;
    vec2 point = vec2(normal) /
                 (mistakes.has(Mistake::no_octahedron)
                      ? 1
                      : dot(mistakes.is("|x| + |y| + |z|", "lacks its absolute values")
                                ? normal
                                : mistakes.step("the vector whose components make |x| + |y| + |z|",
                                                abs(normal)),
                            vec3(1)));
    if (mistakes.step("the encoder's test for z < 0", normal.z < 0) &&
        !mistakes.has(Mistake::encoded_unfolded)) {
        point = folded(point, mistakes);
    }
    const vec2 fraction =
        mistakes.step("the point from 0 to 1 that is encoded", (point + 1.0F) / 2.0F);
    const vec2 level =
        fraction * top_level(bits, mistakes) + (mistakes.has(Mistake::truncated) ? 0 : 0.5F);
    if (!(length(level) < 1e9F)) return 0;
    const glm::uvec2 levels{glm::ivec2(level)};
    return levels.x | levels.y << bits;
}

SurfacePoint unpacked(const Set& set, int pixel, Mistakes mistakes) {
    SurfacePoint point = set.channels.at(pixel);
    const int bits = mistakes.has(Mistake::always_16_bits) ? 16 : set.bits;
    const ivec2 levels = levels_in(set.channels.codes[pixel], bits);
    const vec2 square = mistakes.step("the decoded point from 0 to 1",
                                      vec2(mistakes.step("the decoded pair of levels", levels)) /
                                          top_level(bits, mistakes)) *
                            2.0F -
                        mistakes.step("the 1 that the decoder subtracts", 1.0F);
    const float z = mistakes.step(
        "the decoded z", 1 - mistakes.step("the |u| in the decoded z", std::abs(square.x)) -
                             mistakes.step("the |v| in the decoded z", std::abs(square.y)));
    point.normal = vec3(mistakes.step("the decoder's test for z < 0", z < 0) &&
                                !mistakes.has(Mistake::decoded_unfolded)
                            ? folded(square, mistakes)
                            : square,
                        z);
    if (!mistakes.has(Mistake::not_normalized)) point.normal = normalize(point.normal);

    vec3 ray(ndc_of(pixel, set.size) *
                 mistakes.step("`half_film`, or the pixel's ndc,", set.view().half_film),
             mistakes.has(Mistake::behind_the_eye) ? 1 : -1);
    if (mistakes.has(Mistake::depth_as_distance)) ray = normalize(ray);
    const vec4 in_view(mistakes.step("the depth that the position is made from", point.depth) * ray,
                       mistakes.has(Mistake::not_moved) ? 0 : 1);
    point.position =
        vec3(mistakes.has(Mistake::in_view_space) ? in_view : set.view().world_from_view * in_view);
    return point;
}

void vary_packing(Variations& vary, Set& set) {
    ViewSpace& view = set.grid.view;
    vary.of("`half_film`, or the pixel's ndc,", view.half_film);
    vary.as_if("`world_from_view` is inverted.", view.world_from_view, view.view_from_world);
    std::vector<unsigned> swapped = set.channels.codes;
    for (unsigned& code : swapped) {
        const glm::uvec2 levels(levels_in(code, set.bits));
        code = levels.y | levels.x << set.bits;
    }
    vary.as_if("each code has its u and v swapped. u is in the lowest bits.", set.channels.codes,
               swapped);
}

std::vector<Stored::Value> Stored::run(Trial& trial) const {
    return values_in(run_draw(trial, *set, is_packed).contents());
}

std::vector<Stored::Value> Stored::expected() const {
    return values_in(set->channels);
}

Stored::Value Stored::model(int pixel, Mistakes mistakes) const {
    if (set->fragments[pixel].empty() || mistakes.has(Mistake::own_depth_test)) return {};
    SurfacePoint point = set->channels.at(pixel);
    if (mistakes.has(Mistake::distance_for_depth)) {
        point.depth = distance(point.position, set->scene.camera.eye);
    }
    if (mistakes.has(Mistake::position_for_normal)) std::swap(point.position, point.normal);
    return {point, code_of(point.normal, set->bits, mistakes)};
}

// A code is right if it is the model's for a normal that rounding could have made of this one. That
// covers a number halfway between two levels, and a 0 of either sign.
bool Stored::agree(int pixel, const Value& actual, const Value& expected) const {
    const SurfacePoint& point = expected.point;
    if (point.depth == 0) return actual.point.depth == 0;
    const bool common_channels_agree =
        is_near(actual.point.depth, point.depth, 1e-4F * point.depth) &&
        is_near(actual.point.color, point.color, 1e-4F) && actual.point.finish == point.finish;
    if (!common_channels_agree) return false;
    if (!is_packed) {
        return is_near(actual.point.position, point.position, 1e-3F) &&
               is_near(actual.point.normal, point.normal, 1e-4F);
    }
    if (actual.code == expected.code) return true;

    const auto fits = [&](unsigned code) {
        for (int corner = 0; corner < 8; ++corner) {
            const vec3 nudge = vec3(corner & 1, corner >> 1 & 1, corner >> 2) - 0.5F;
            if (code == octahedral_code(set->channels.normals[pixel] + 4e-6F * nudge, set->bits)) {
                return true;
            }
        }
        return code == set->channels.codes[pixel];
    };
    if (fits(expected.code)) return fits(actual.code);

    // Here `expected` comes from the model with a mistake, which has rounding errors too.
    const glm::ivec2 gap = abs(levels_in(actual.code, 16) - levels_in(expected.code, 16));
    return set->bits == 16 && gap.x <= 1 && gap.y <= 1 && !fits(actual.code);
}

Quantities Stored::fields(int /*pixel*/, const Value& value) const {
    const SurfacePoint& point = value.point;
    Quantities all{{"the depth", point.depth},
                   color_quantity("the colour", point.color),
                   {"the finish", point.finish}};
    if (is_packed) {
        all.emplace_back("the code's pair of levels", levels_in(value.code, set->bits))
            .component_names = {"u", "v"};
    } else {
        all.insert(all.end(), {{"the position", point.position}, {"the normal", point.normal}});
    }
    return all;
}

Stored::Value Stored::before(int /*pixel*/) {
    return values_in(Channels(1)).front();
}

Mismatch Stored::describe(int pixel, const Value& actual, const Value& expected) const {
    const auto text = [&](const Value& value) {
        const auto& [position, depth, normal, color, finish] = value.point;
        if (depth == 0) return std::string("depth 0");
        const glm::ivec2 levels = levels_in(value.code, set->bits);
        return fmt::format(
            "depth {:g}{}, color {}, finish {}", depth,
            is_packed ? fmt::format(", code {} + ({} << {})", levels.x, levels.y, set->bits)
                      : fmt::format(", position {}, normal {}", text_of(position), text_of(normal)),
            text_of(color), finish);
    };
    std::string input = fmt::format("{}\n{} passed the depth test",
                                    pixel_text(is_packed ? "packed" : "gbuffer", pixel, set->size),
                                    count_of(std::ssize(set->fragments[pixel]), "fragment"));
    if (is_packed && expected.point.depth > 0) {
        input += "; the nearest has the normal " + text_of(expected.point.normal);
    }
    return {input, text(expected), text(actual)};
}

}  // namespace rb::forwardplus
