#include <fmt/format.h>

#include "tests/05_forwardplus/tasks/shading_model.h"

namespace rb::forwardplus {
namespace {

using namespace grader;

const std::vector<Suspect> suspects{
    {Mistake::no_ramp, "Your cosine is still smooth. Round it up to a multiple of 1 / toon_steps."},
    {Mistake::ramp_down,
     "You round the cosine down, so the brightest band is only a point. Round it up."},
    {Mistake::ramp_nearest,
     "You round the cosine to the nearest step, so grazing light is lost. Round it up."},
    {Mistake::cosine_twice,
     "The smooth cosine is still there, times the steps. Pass to_light as the normal to "
     "irradiance_at."},
    {Mistake::highlights,
     "You still have highlights. Use point.color / pi in place of reflectance()."},
    {Mistake::plain_depth,
     "You take the slope of the depth itself. That of 1 / depth is the same all over a plane."},
    {Mistake::no_facing,
     "A floor that is seen at a grazing angle turns black. Multiply the step by `facing`."},
    {Mistake::no_eighth,
     "Your slopes are 8 times too steep, so curved surfaces turn dark. Sobel's weights add up to "
     "8."},
    {Mistake::no_eighth_in_crease,
     "Your creases are 8 times too strong. The normals' slope is divided by 8 too."},
    {Mistake::across_only,
     "Horizontal edges get no line. Combine the sum `down` with the sum `across`."},
    {Mistake::no_middle_weight,
     "Your three rows have the same weight. In Sobel's sums the middle one counts twice."},
    {Mistake::background_normals,
     "You use the background's normals, which are garbage. Use 0 where the depth is 0."},
    {Mistake::zero_border,
     "The image gets a black frame. For a neighbour outside the image, use the nearest pixel "
     "inside it, and not 0."},
    {Mistake::no_step,
     "Only creases get a line. One wall in front of another has the same normal, and needs the "
     "step in "
     "depth."},
    {Mistake::no_crease, "Only steps in depth get a line. A box's edges need the normals."},
    no_unlit,
    background_lit,
    tried_not_counted};

constexpr Rgb paper{1, 0.5F, 0.25F};

struct Inked {
    SharedSet set;
    Pen pen;

    std::vector<Rgb> run(Trial& trial) const {
        return run_draw_outlines(trial, *set, pen, std::vector(set->size.pixel_count(), paper))
            .colors.contents();
    }

    std::vector<Rgb> expected() const {
        std::vector colors(set->size.pixel_count(), paper);
        reference::draw_outlines(set->channels.gbuffer(set->size), pen, host_span(colors));
        return colors;
    }

    // The normal, and 1 / depth.
    vec4 shape_at(int pixel, ivec2 offset, Mistakes mistakes) const {
        const ivec2 size(set->size.width, set->size.height);
        const ivec2 place = ivec2(pixel % size.x, pixel / size.x) +
                            mistakes.step("a neighbour's offset from the pixel", offset);
        const ivec2 within = clamp(place, ivec2(0), size - 1);
        if (within != place && mistakes.has(Mistake::zero_border)) return vec4(0);
        const SurfacePoint point = set->channels.at(within.y * size.x + within.x);
        if (point.depth == 0) {
            return {mistakes.has(Mistake::background_normals) ? point.normal : vec3(0), 0};
        }
        return {point.normal, mistakes.has(Mistake::plain_depth) ? point.depth : 1 / point.depth};
    }

    // The step and the crease.
    vec2 edges_at(int pixel, Mistakes mistakes) const {
        vec4 across(0);
        vec4 down(0);
        for (const int i : {-1, 0, 1}) {
            const float weight = (i == 0 && !mistakes.has(Mistake::no_middle_weight)
                                      ? mistakes.step("Sobel's middle weight", 2.0F)
                                      : 1.0F) /
                                 (mistakes.has(Mistake::no_eighth)
                                      ? 1
                                      : mistakes.step("the 8 that each sum is divided by", 8.0F));
            across += mistakes.step("a weight of the sum across", weight) *
                      (shape_at(pixel, {1, i}, mistakes) - shape_at(pixel, {-1, i}, mistakes));
            down += mistakes.step("a weight of the sum down", weight) *
                    (shape_at(pixel, {i, 1}, mistakes) - shape_at(pixel, {i, -1}, mistakes));
        }
        const vec4 squares =
            across * across + (mistakes.has(Mistake::across_only) ? vec4(0) : down * down);
        const SurfacePoint point = set->channels.at(pixel);
        const float facing =
            mistakes.has(Mistake::no_facing)
                ? 1
                : mistakes.step("`facing`", std::abs(dot(point.normal,
                                                         mistakes.unit("the direction to the eye",
                                                                       pen.eye - point.position))));
        const float step =
            mistakes.step("the slope of 1 / depth", std::sqrt(squares.w)) /
            mistakes.step("the pixel's own 1 / depth", shape_at(pixel, {0, 0}, mistakes).w) *
            facing;
        const float crease =
            mistakes.step("the crease",
                          length(mistakes.step("the slope of the normal", sqrt(vec3(squares))))) *
            (mistakes.has(Mistake::no_eighth_in_crease) ? 8 : 1);
        return {mistakes.has(Mistake::no_step) ? 0 : step,
                mistakes.has(Mistake::no_crease) ? 0 : crease};
    }

    Rgb model(int pixel, Mistakes mistakes) const {
        if (set->channels.depths[pixel] == 0) return paper;
        const vec2 least = mistakes.step("the pair (least_step, least_crease)",
                                         vec2(pen.least_step, pen.least_crease));
        const vec2 most = least * mistakes.step("the factor 2 of smoothstep's upper end", 2.0F);
        const vec2 ink = smoothstep(least, most, edges_at(pixel, mistakes));
        const float both = mistakes.is("the ink", "is the sum of its two parts")
                               ? ink.x + ink.y
                               : mistakes.greatest("the ink", ink.x, ink.y);
        return mistakes.step("the colour before the ink", paper) *
               (1 - mistakes.step("the ink", both));
    }

    // A step is a small difference of depths, divided by a small threshold, which magnifies rounding errors.
    static bool agree(int /*pixel*/, Rgb actual, Rgb expected) {
        return is_alike(actual, expected, 1e-3F);
    }

    ImageSize shape() const { return set->size; }

    static Quantities fields(int /*pixel*/, Rgb color) {
        return {{"the ink", 1 - color.r / paper.r}};
    }

    void vary(Variations& vary) {
        vary.of("`pen.least_step`", pen.least_step);
        vary.of("`pen.least_crease`", pen.least_crease);
        vary.of("`pen.eye`", pen.eye);
    }

    Mismatch describe(int pixel, Rgb actual, Rgb expected) const {
        std::string input =
            fmt::format("{}, which was {}", pixel_text("colors", pixel, set->size), text_of(paper));
        if (set->channels.depths[pixel] == 0) {
            return {input + "\nshows the background", text_of(expected), text_of(actual)};
        }
        for (const int y : {-1, 0, 1}) {
            input += y == 0 ? "\n(normal, 1 / depth)" : "\n                   ";
            for (const int x : {-1, 0, 1}) {
                const vec4 shape = shape_at(pixel, {x, y}, Mistakes(0)) + 0.0F;
                input += fmt::format("  {} {} {}, {}", fixed(shape.x, 1), fixed(shape.y, 1),
                                     fixed(shape.z, 1), fixed(shape.w, 3));
            }
        }
        const vec2 edges = edges_at(pixel, Mistakes(0));
        return {fmt::format("{}\nstep {:g} of at least {:g}, crease {:g} of at least {:g}", input,
                            edges.x, pen.least_step, edges.y, pen.least_crease),
                text_of(expected), text_of(actual)};
    }
};

void check_ramp(const SharedSet& set) {
    check_elements(Lighted{Shader::toon, set}, suspects);
}

void check_outlines(const SharedSet& set, float least_step = 0.1F, float least_crease = 0.4F) {
    check_elements(Inked{set, {set->scene.camera.eye, least_step, least_crease}}, suspects);
}

// A wall of 4x4 pixels, whose right or lower half is changed.
SharedSet halves(bool is_horizontal, float depth, vec3 normal) {
    SharedSet set = set_of(layered_walls({}), {4, 4});
    for (int pixel = 0; pixel < 16; ++pixel) {
        if ((is_horizontal ? pixel / 4 : pixel % 4) < 2) continue;
        set->channels.depths[pixel] = depth;
        set->channels.positions[pixel] *= depth / 2;
        set->channels.normals[pixel] = normal;
    }
    return set;
}

TEST_CASE("the ramp: cosines of 0.8, 0.6 and 0.28, and a light behind the wall", "[5.7]") {
    isolate("the ramp",
            "A light adds color / pi * ceil(cosine * toon_steps) / toon_steps * its head-on "
            "irradiance.");
    for (const vec3 offset : {vec3(3, 0, 4), vec3(0, 4, 3), vec3(-2.4F, 0, 0.7F), vec3(0, 3, -4)}) {
        check_ramp(one_point({light_for(the_point, the_point + offset, 8)}, shiny));
    }
}

TEST_CASE("the ramp: the background, and a yard of 67x41 pixels", "[5.7]") {
    check_ramp(set_of(empty_scene({}), {2, 1}));
    check_ramp(set_of(yard(), {67, 41}, {7, 5, 9}));
}

TEST_CASE("outlines: none on a flat wall, and one at a step in depth", "[5.7]") {
    check_outlines(halves(false, 2, {0, 0, 1}));
    isolate("a step in depth",
            "Check that the 3x3 is centred on the pixel, Sobel's two sums of 1 / depth, the "
            "factors depth and `facing`, and that the ink is the greater of its two parts.");
    check_outlines(halves(false, 2.8F, {0, 0, 1}));
    check_outlines(halves(true, 2.8F, {0, 0, 1}));
}

TEST_CASE("outlines: at a crease, and beside the background", "[5.7]") {
    isolate(
        "a crease",
        "Its slope is the square root of the squared sums of all three components of the normal, "
        "divided by 8.");
    check_outlines(halves(false, 2, {0.8F, 0, 0.6F}));
    check_outlines(halves(true, 2, {0, 0.8F, 0.6F}));
    isolate("the background",
            "A neighbour with a depth of 0 has 0 for both 1 / depth and its normal.");
    check_outlines(halves(false, 0, {0, 0, 1}), 5);
}

TEST_CASE("outlines: a yard of 67x41 pixels, and a single one", "[5.7]") {
    isolate("outlines across many blocks",
            "Check where each block's tile starts, that all of its halo is loaded, and that the "
            "width and height are not mixed up.");
    check_outlines(set_of(yard(), {67, 41}), 0.03F, 0.25F);
    check_outlines(one_point({}));
}

TEST_CASE("each pixel has a thread, and its neighbours come through shared memory",
          "[5.7][essential]") {
    constexpr int most_reads = 4;
    require_thread_per_pixel(Shader::toon);

    // Stripes, so that every pixel gets ink, and none can be skipped.
    const SharedSet set = set_of(layered_walls({}), {64, 32});
    const int pixels = set->size.pixel_count();
    for (int pixel = 0; pixel < pixels; ++pixel) {
        set->channels.depths[pixel] = 2.0F + pixel % 64 % 3;
    }
    Trial trial;
    const Outlined result =
        run_draw_outlines(trial, *set, {vec3(0), 1e-3F, 1}, std::vector(pixels, paper));
    result.colors->require_thread_per_element();
    const std::int64_t reads =
        std::max(result.gbuffer.depths->accesses(), result.gbuffer.normals->accesses());
    int depths_read = 0;
    for (const auto& [thread, count] : result.gbuffer.depths->elements_by_thread()) {
        depths_read += count;
    }
    if (depths_read < pixels) {
        fail("Some depths are never read. Each pixel needs its own, and its neighbours'.");
    }
    if (reads > most_reads * pixels) {
        fail(
            "The G-buffer is read too often.\n"
            "  A channel is read {} times for each pixel, and the limit is {}.\n"
            "Let a block load its pixels and their halo into shared memory once. Then take the\n"
            "neighbours from there, and the pixel itself.",
            fixed(1.0 * reads / pixels, 1), most_reads);
    }
}

}  // namespace
}  // namespace rb::forwardplus
