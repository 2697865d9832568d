#include <algorithm>

#include <fmt/format.h>
#include <glm/gtc/color_space.hpp>

#include "tests/02_aa/tasks/calls.h"
#include "tests/grader/elements.h"
#include "tests/support/scenes.h"

namespace rb::aa {
namespace {

using namespace grader;

constexpr float tolerance = 1e-4F;  // relative; one misplaced sample among 169 gives 6e-3

enum class Mistake {
    corners,
    not_centered,
    undivided_step,
    on_the_border,
    all_at_center,
    integer_division,
    diagonal,
    sum,
    over_side,
    unset_sum,
    last_only,
    clipped,
    in_bytes,
    mean_of_srgb,
    mean_of_gamma,
    left_in_srgb,
    left_in_gamma
};

constexpr const char* dark_edges =
    "You average after gamma encoding, which darkens edges. Average the linear colours: half white "
    "is 0.5, which is 188 in a PNG.";
constexpr const char* encoded =
    "Your picture has a gamma curve on it. Leave it linear: the curve is applied when the PNG is "
    "written.";

vec2 offset_of(vec2 square, float side, Mistakes mistakes) {
    if (mistakes.has(Mistake::all_at_center)) return vec2(0);
    if (mistakes.has(Mistake::diagonal)) square.y = square.x;
    vec2 offset = mistakes.has(Mistake::corners)
                      ? square
                      : mistakes.step("the sample's (column, row)", square) +
                            mistakes.step("the half square to its centre", 0.5F);
    if (!mistakes.has(Mistake::undivided_step)) {
        offset /= mistakes.step("the grid_side that the offset is divided by", side);
    }
    if (mistakes.has(Mistake::on_the_border)) offset = square / (side - 1);
    if (mistakes.has(Mistake::integer_division)) offset = vec2(0.5F / side);
    return mistakes.has(Mistake::not_centered)
               ? offset
               : mistakes.step("the offset",
                               offset - mistakes.step("the half pixel that is subtracted", 0.5F));
}

Rgb before_the_sum(Rgb color, Mistakes mistakes) {
    if (mistakes.has(Mistake::clipped) || mistakes.has(Mistake::in_bytes)) color = min(color, 1.0F);
    if (mistakes.has(Mistake::in_bytes)) return floor(255.0F * color) / 255.0F;
    if (mistakes.has(Mistake::mean_of_srgb)) return glm::convertLinearToSRGB(color);
    return mistakes.has(Mistake::mean_of_gamma) ? pow(color, vec3(1 / 2.2F)) : color;
}

Rgb after_the_sum(Rgb color, Mistakes mistakes) {
    if (mistakes.has(Mistake::mean_of_srgb)) return glm::convertSRGBToLinear(color);
    if (mistakes.has(Mistake::mean_of_gamma)) return pow(color, vec3(2.2F));
    if (mistakes.has(Mistake::left_in_srgb)) return glm::convertLinearToSRGB(color);
    return mistakes.has(Mistake::left_in_gamma) ? pow(color, vec3(1 / 2.2F)) : color;
}

struct Case {
    static inline const std::vector<Suspect> suspects{
        {Mistake::corners,
         "Your samples are at the squares' top left corners. A centre lies half a square further "
         "on."},
        {Mistake::not_centered,
         "Your offsets run from 0 to 1, which shifts the picture. They run from -0.5 to 0.5."},
        {Mistake::undivided_step,
         "Your samples are a whole pixel apart, which blurs. They are 1 / grid_side apart."},
        {Mistake::on_the_border,
         "Your outer samples lie on the pixel's border. They belong at the centres of their "
         "squares."},
        {Mistake::all_at_center,
         "All your samples go through the pixel's centre, so edges stay jagged."},
        {Mistake::integer_division,
         "All your samples coincide, as when an int is divided by grid_side. Divide floats."},
        {Mistake::diagonal,
         "Your samples lie on one diagonal: x and y have the same value. Use a loop for each."},
        {Mistake::sum, "You write the samples' sum. Divide it by their number."},
        {Mistake::over_side,
         "You divide by grid_side, but there are grid_side * grid_side samples."},
        {Mistake::unset_sum,
         "Your sum starts as garbage: `Rgb sum;` is uninitialised. Write `Rgb sum(0);`."},
        {Mistake::last_only, "Only your last sample counts. Add each to the sum, with +=."},
        {Mistake::clipped, "You clip samples at 1. A small, bright light must count in full."},
        {Mistake::in_bytes,
         "Your samples pass through 8 bits, which loses dim light. Keep floats."},
        {Mistake::mean_of_srgb, dark_edges},
        {Mistake::mean_of_gamma, dark_edges},
        {Mistake::left_in_srgb, encoded},
        {Mistake::left_in_gamma, encoded}};

    ImageSize size;
    int grid_side;
    Scene scene;
    Bvh bvh = build_bvh(scene);
    Viewport viewport = viewport_of(scene.camera, size);

    Colors run(Trial& trial) const {
        return download_image(run_supersample(trial, scene, bvh, size, grid_side), size);
    }

    Colors expected() const { return expected_supersample(scene, bvh, size, grid_side); }

    vec2 offset(int square, Mistakes mistakes) const {
        return offset_of(vec2(square % grid_side, square / grid_side), grid_side, mistakes);
    }

    Rgb color_at(int i, vec2 at) const {
        return reference::sample_at({host_view(scene, bvh), viewport}, i % size.width,
                                    i / size.width, at)
            .color;
    }

    Rgb model(int i, Mistakes mistakes) const {
        const int count = grid_side * grid_side;
        Rgb sum(mistakes.has(Mistake::unset_sum) ? unset_float : 0);
        const int side = mistakes.step("the end of both loops", grid_side);
        const int rows = mistakes.step("the end of the loop over the rows", side);
        const int columns = mistakes.step("the end of the loop over the columns", side);
        for (int n = mistakes.has(Mistake::last_only) ? count - 1 : 0; n < rows * columns; ++n) {
            const glm::ivec2 square(n % columns, n / columns);
            if (!mistakes.visits("the loop over the rows", square.y, rows) ||
                !mistakes.visits("the loop over the columns", square.x, columns)) {
                continue;
            }
            if (std::min(square.x, square.y) == 0 && mistakes.is("each loop", "starts at 1")) {
                continue;
            }
            sum += before_the_sum(color_at(i, offset_of(square, grid_side, mistakes)), mistakes);
        }
        if (!mistakes.has(Mistake::sum)) {
            sum /= mistakes.has(Mistake::over_side)
                       ? grid_side
                       : mistakes.step("the number that the sum is divided by", count);
        }
        return after_the_sum(sum, mistakes);
    }

    static bool agree(int /*i*/, Rgb actual, Rgb expected) {
        return is_alike(actual, expected, tolerance * largest_magnitude(expected));
    }

    ImageSize shape() const { return size; }

    Ingredients ingredients(int i) const {
        Ingredients all{.factors = {{"grid_side", grid_side}, {"grid_side / 2", grid_side / 2.0}}};
        std::vector<Rgb> parts(grid_side * grid_side);
        for (int square = 0; Rgb & part : parts) {
            part = color_at(i, offset(square++, Mistakes(0))) / static_cast<float>(parts.size());
        }
        all.add_sum("sample", parts);
        return all;
    }

    Mismatch describe(int i, Rgb actual, Rgb expected) const {
        std::string input =
            fmt::format("{}, grid_side {}", pixel_text("picture", i, size), grid_side);
        for (int square = 0; grid_side <= 3 && square < grid_side * grid_side; ++square) {
            const vec2 at = offset(square, Mistakes(0));
            input += fmt::format("\nat offset {} the light is {}", text_of(at),
                                 text_of(color_at(i, at)));
        }
        return {input, text_of(expected), text_of(actual)};
    }
};

// The camera sees the plane z = 0 with one unit to a pixel, and the image's middle at the origin.
Scene poster(ImageSize size, const std::vector<Triangle>& triangles, const Material& material) {
    constexpr float away = 1000;
    Scene scene = scene_of(triangles);
    scene.materials = {material};
    scene.camera = {.eye = {0, 0, away},
                    .fov_degrees = glm::degrees(2 * std::atan(size.height / 2.0F / away))};
    scene.ambient = Rgb(1);
    return scene;
}

// One pixel, with an edge through it. The side that `towards` points to has this colour, and the other is black.
// The edge runs a little beside the centre, where no sample of a right or a wrong answer lies.
void check_edge(int grid_side, vec2 towards, Rgb color) {
    const vec3 out(normalize(towards), 0);
    const vec3 along(-out.y, out.x, 0);
    const vec3 start = -0.017F * out;
    const Triangle half_plane{start + 50.0F * along, start - 50.0F * along, 50.0F * out};
    check_elements(Case{
        {1, 1}, grid_side, poster({1, 1}, {half_plane}, {.color = Rgb(0), .emission = color})});
}

// Squares of 17/7 pixels cut the pixels in seven ways. Their edges also avoid all samples.
Case checkered(ImageSize size, int grid_side) {
    const Material paint{.color = {0.9F, 0.5F, 0.1F},
                         .texture = {TextureType::checker, {0.1F, 0.2F, 0.8F}, 17 / 7.0F}};
    Scene scene = poster(size, {wall_at(0, std::max(size.width, size.height) + 20)}, paint);
    scene.camera.eye += vec3(0.003F, 0.003F, 0);
    scene.camera.target += vec3(0.003F, 0.003F, 0);
    return {size, grid_side, scene};
}

TEST_CASE("one pixel that is half lit, with 2x2 samples", "[2.1]") {
    isolate("2x2 samples of a single pixel",
            "There are grid_side * grid_side of them, at offsets of -0.25 and 0.25: check the "
            "bounds of your loops, the offsets, and that all of them are added to one sum.");
    check_edge(2, {-1, 0}, {1, 0.5F, 0.25F});
    check_edge(2, {0, 1}, {1, 0.5F, 0.25F});
}

TEST_CASE("edges at +45 and -45 degrees", "[2.1]") {
    for (const int grid_side : {2, 3, 4}) {
        check_edge(grid_side, {1, 1}, Rgb(1));
        check_edge(grid_side, {1, -1}, Rgb(1));
    }
}

TEST_CASE("light that is brighter than 1, and light that is very dim", "[2.1]") {
    isolate("light above 1, or very dim light", "Keep it linear, and in floats.");
    check_edge(2, {1, 0}, {17, 12, 4});
    check_edge(8, {1, 0}, {0.003F, 0.002F, 0.001F});
}

TEST_CASE("a grid of 1 looks through the centre", "[2.1]") {
    check_elements(checkered({8, 8}, 1));
}

TEST_CASE("grids of 8x8 and 13x13", "[2.1]") {
    isolate("a fine grid on a detailed picture",
            "Sample k of a row has the offset (k + 0.5) / grid_side - 0.5, which stays within the "
            "pixel.");
    check_elements(checkered({8, 8}, 8));
    check_elements(checkered({8, 8}, 13));
}

TEST_CASE("checkers that do not fill their blocks, 67x41 and 41x67", "[2.1]") {
    isolate("an image that is larger than a block, and not square",
            "Check which x and y go to color_at, and the index of the pixel.");
    check_elements(checkered({67, 41}, 2));
    check_elements(checkered({41, 67}, 3));
}

TEST_CASE("checkers longer than any block, 1025x3 and 3x1025", "[2.1]") {
    check_elements(checkered({1025, 3}, 2));
    check_elements(checkered({3, 1025}, 2));
}

TEST_CASE("a checker of more than 1024 blocks, 643x421", "[2.1]") {
    check_elements(checkered({643, 421}, 1));
}

TEST_CASE("each pixel is sampled by a thread of its own", "[2.1][essential]") {
    const Case inputs = checkered({64, 64}, 1);
    Trial trial;
    run_supersample(trial, inputs.scene, inputs.bvh, inputs.size, 1)->require_thread_per_element();
}

}  // namespace
}  // namespace rb::aa
