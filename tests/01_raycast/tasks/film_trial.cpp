#include "tests/01_raycast/tasks/film_trial.h"

#include <algorithm>

#include "tests/grader/elements.h"

namespace rb::raycast {
namespace {

using namespace grader;

constexpr float tolerance = 1e-5F;  // rounding is 1e-7; half a pixel of the widest image is 4e-4

enum class Mistake {
    corner,
    whole_numbers,
    undivided,
    sides_swapped,
    x_and_y_swapped,
    upside_down,
    by_columns
};

const std::vector<Suspect> suspects{
    {Mistake::corner,
     "Your points are the pixels' corners. A centre lies half a pixel further on."},
    {Mistake::whole_numbers,
     "Every point is (0, 0), as when one int is divided by a larger one. Divide floats."},
    {Mistake::undivided,
     "Your points are in pixels. Divide by the image's size, so that they run from 0 to 1."},
    {Mistake::sides_swapped, "Your x is divided by the height, and your y by the width."},
    {Mistake::x_and_y_swapped, "Your points have x and y swapped."},
    {Mistake::upside_down,
     "Your image is the reference upside down. Film y is 0 at the top, as pixel y is."},
    {Mistake::by_columns,
     "Your film is stored column by column. Pixel (x, y) is element y * width + x."}};

vec2 model(ImageSize size, int index, Mistakes mistakes) {
    vec2 point = mistakes.has(Mistake::by_columns) ? vec2(index / size.height, index % size.height)
                                                   : vec2(index % size.width, index / size.width);
    point = mistakes.step("the pixel's (x, y)", point);
    if (!mistakes.has(Mistake::corner)) {
        point += mistakes.step("the half pixel to its centre", vec2(0.5F));
    }
    if (mistakes.has(Mistake::whole_numbers)) return vec2(0);
    if (!mistakes.has(Mistake::undivided)) {
        point /= mistakes.has(Mistake::sides_swapped)
                     ? vec2(size.height, size.width)
                     : mistakes.step("the size that you divide by", vec2(size.width, size.height));
    }
    if (mistakes.has(Mistake::upside_down)) point.y = 1 - point.y;
    return mistakes.has(Mistake::x_and_y_swapped) ? vec2(point.y, point.x) : point;
}

bool is_same_point(vec2 actual, vec2 expected) {
    return is_near(vec3(actual, 0), vec3(expected, 0),
                   tolerance * std::max(1.0F, length(expected)));
}

struct FilmCase {
    ImageSize size;

    std::vector<vec2> expected() const {
        std::vector<vec2> film(size.pixel_count());
        reference::first_kernel(size, host_span(film));
        return film;
    }

    static bool agree(int /*i*/, vec2 actual, vec2 expected) {
        return is_near(vec3(actual, 0), vec3(expected, 0), tolerance);
    }

    ImageSize shape() const { return size; }
    static Quantities fields(int /*i*/, vec2 point) { return {{"the point", point}}; }

    Ingredients ingredients(int /*i*/) const {
        const vec2 sides(size.width, size.height);
        return {.factors = {{"the image's size", sides},
                            {"width / height", size.aspect()},
                            {"(size - 1) / size", (sides - 1.0F) / sides}},
                .terms = {{"half a pixel", 0.5F / sides}, {"one pixel", 1.0F / sides}}};
    }
};

std::vector<vec2> film_of(ImageSize size) {
    Trial trial;
    return download_image(run_first_kernel(trial, size), size);
}

std::optional<Mismatch> first_mismatch(ImageSize size, const std::vector<vec2>& actual) {
    const std::vector<vec2> expected = FilmCase{size}.expected();
    for (int i = 0; i < size.pixel_count(); ++i) {
        if (FilmCase::agree(i, actual[i], expected[i])) continue;
        return Mismatch{pixel_text("film", i, size), text_of(expected[i]), text_of(actual[i])};
    }
    return std::nullopt;
}

}  // namespace

Watched<vec2> run_first_kernel(Trial& trial, ImageSize size) {
    const auto film = trial.output<vec2>("film", size);
    task<decltype(first_kernel)>()(size, film);
    trial.finish();
    return film;
}

void check_film(ImageSize size) {
    const std::vector<vec2> film = film_of(size);
    add_evidence(suspects, [=](Mistakes mistakes) {
        int i = 0;
        return std::ranges::all_of(
            film, [&](vec2 point) { return is_same_point(point, model(size, i++, mistakes)); });
    });
    std::optional<Mismatch> mismatch = first_mismatch(size, film);
    add_results(FilmCase{size}, film, mismatch.has_value());
    if (!mismatch) return;
    for (const ImageSize small : {ImageSize{1, 1}, {2, 1}, {2, 2}, {4, 2}, {40, 10}}) {
        const Attempt attempt = [&] { return first_mismatch(small, film_of(small)); };
        if (should_shrink() && still_fails(attempt, *mismatch)) break;
    }
    fail_on(*mismatch);
}

}  // namespace rb::raycast
