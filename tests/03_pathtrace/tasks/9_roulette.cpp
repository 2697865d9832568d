#include <fmt/format.h>

#include "tests/03_pathtrace/tasks/calls.h"
#include "tests/support/statistics.h"

namespace rb::pathtrace {
namespace {

using namespace grader;

Path path_with(Rgb throughput, float density = 0.3F) {
    Path path = path_along({1, 2, 3});
    path.throughput = throughput;
    path.density = density;
    return path;
}

Paths after_roulette(const Paths& paths, Wave wave = some_wave) {
    Trial trial;
    return run_roulette(trial, wave, paths).contents();
}

std::vector<vec3> throughputs_of(const Paths& paths) {
    std::vector<vec3> throughputs(paths.size());
    std::ranges::transform(paths, throughputs.begin(), &Path::throughput);
    return throughputs;
}

void check_survival(Rgb throughput) {
    const Paths paths = after_roulette(copies_of(path_with(throughput), many_paths));
    const float probability = std::min(largest_magnitude(throughput), 1.0F);
    const auto alive = static_cast<double>(std::ranges::count_if(paths, &Path::is_alive));
    if (!fits_probability(alive, many_paths, probability)) {
        require_no_repeats(throughputs_of(paths));
        fail_with(
            {{fits_probability(alive, many_paths, 1 - probability),
              "You end paths with the probability with which they should survive."},
             {fits_probability(alive, many_paths, brightness(throughput)),
              "Your probability is about the mean of the throughput's channels. It should be the "
              "largest of them."},
             distorted_probability(alive, many_paths, probability)},
            message_of({fmt::format("how many survive, of {} paths with the throughput {}",
                                    with_commas(many_paths), text_of(throughput)),
                        fmt::format("about {}", std::lround(probability * many_paths)),
                        fmt::format("{:g}", alive)}));
    }
    for (const Path& path : paths) {
        const auto has = [&](Rgb value) { return is_near(path.throughput, value, tolerance); };
        if (!path.is_alive() || has(throughput / probability)) continue;
        add_wrong_value("a survivor's throughput", path.throughput, throughput / probability,
                        {{{"the probability", probability}}});
        fail_with(
            {{has(throughput),
              "Your survivors do not make up for the others, so bounced light is too dim. "
              "Divide by the probability."},
             {has(throughput / largest_magnitude(throughput)),
              "You divide by a probability above 1, which loses light. Keep it at 1 or less."}},
            message_of({fmt::format("a survivor whose throughput was {}", text_of(throughput)),
                        text_of(throughput / probability), text_of(path.throughput)}));
    }
}

TEST_CASE("a dim path seldom survives roulette, and then counts for more", "[3.9]") {
    isolate(
        "roulette",
        "The probability is the throughput's largest channel, and a survivor is divided by it.");
    check_survival({0.1F, 0.25F, 0.05F});
}

TEST_CASE("a path with a throughput above 1 always survives, as it is", "[3.9]") {
    check_survival({0.2F, 0.1F, 1.5F});
}

TEST_CASE("roulette leaves alone a path that has ended, or comes from a mirror or glass", "[3.9]") {
    for (const Path& before : {path_with(Rgb(0)), path_with(Rgb(0.2F), 0)}) {
        for (Path path : after_roulette(copies_of(before, 20))) {
            path.pixel = before.pixel;
            require_unchanged(path, before,
                              before.is_alive()
                                  ? "Its `density` is 0, so roulette does not apply to it."
                                  : "It had ended.");
        }
    }
}

TEST_CASE("each round of roulette has a random number of its own", "[3.9]") {
    const auto choices = [](Wave wave, int first_pixel) {
        Paths paths = copies_of(path_with(Rgb(0.5F)), many_paths);
        std::ranges::for_each(paths, [&](Path& path) { path.pixel += first_pixel; });
        return throughputs_of(after_roulette(paths, wave));
    };
    require_own_numbers(choices, dimension::roulette, 1);
}

TEST_CASE("roulette for no paths, and then for more than 1024 blocks of them", "[3.9]") {
    after_roulette({});
    if (after_roulette(last_of_many(path_with(Rgb(1e-6F)))).back().is_alive()) {
        fail("The last of {} paths has survived with a probability of one in a million.",
             with_commas(huge_count));
    }
}

}  // namespace
}  // namespace rb::pathtrace
