#include "tests/grader/randomness.h"

#include <algorithm>

#include <fmt/format.h>

#include "tests/grader/grader.h"
#include "tests/support/statistics.h"

namespace rb::grader {
namespace {

// Whether the numbers are uniform from 0 to 1. If they are, then pairing each with a
// low-discrepancy sequence gives uniform points.
bool is_uniform(const std::vector<vec2>& points, int axis) {
    constexpr float golden_ratio = 0.618034F;
    std::vector<vec2> pairs;
    pairs.reserve(points.size());
    for (const vec2 point : points) {
        pairs.emplace_back(point[axis],
                           glm::fract(golden_ratio * static_cast<float>(pairs.size())));
    }
    return is_even(pairs);
}

Sign wrong_range(const std::vector<vec2>& points, int axis, const std::string& name) {
    constexpr float margin = 0.05F;
    const auto [low, high] =
        std::ranges::minmax(points, {}, [&](vec2 point) { return point[axis]; });
    const std::string range =
        high[axis] - low[axis] < 1e-3F
            ? " is the same every time, so no random number reaches it."
            : fmt::format(
                  " runs from {} to {}, and should run from 0 to 1. Check how its random number is "
                  "scaled, and which axis it goes along.",
                  fixed(low[axis], 2), fixed(high[axis], 2));
    return {std::abs(low[axis]) > margin || std::abs(high[axis] - 1) > margin,
            fmt::format("In your samples, {}{}", name, range)};
}

Sign wrong_density(const std::vector<vec2>& points, int axis, const std::string& name) {
    const double mean = mean_of(points, [&](vec2 point) { return point[axis]; });
    return {!is_uniform(points, axis),
            fmt::format("In your samples, {} is not uniform from 0 to 1: its mean is {}. Check the "
                        "formula that makes it from a random number.",
                        name, fixed(mean, 2))};
}

}  // namespace

void require_no_repeats(const std::vector<vec3>& choices) {
    const auto repeats_after = [&](int period) {
        return 2 * period <= std::ssize(choices) &&
               std::equal(choices.begin() + period, choices.end(), choices.begin(),
                          [](vec3 one, vec3 other) { return is_near(one, other, 1e-3F); });
    };
    if (repeats_after(1)) return;  // then nothing is random, which is another mistake
    for (int block = 32; block <= 1024; block *= 2) {
        if (!repeats_after(block)) continue;
        fail_with(
            {{true, fmt::format("Your random choices repeat every {} threads, so each block draws "
                                "the same numbers. Does the key come from threadIdx.x alone?",
                                block)}},
            fmt::format("The random choices are not independent.\n"
                        "  Number {} is the same as number 0, and so on.",
                        block));
    }
}

Sign distorted_probability(double count, double tries, double chance) {
    std::vector<std::pair<double, const char*>> others{
        {std::sqrt(chance), "the square root of that. Is a square missing?"},
        {chance * chance, "the square of that. Is it applied twice, or is a square root missing?"},
        {1 - chance, "1 minus that. Is a comparison the wrong way round?"}};
    std::erase_if(others,
                  [&](const auto& other) { return !fits_probability(count, tries, other.first); });
    if (others.size() != 1) return {false, ""};
    return {true,
            fmt::format("A probability that should be {} is about {} in your results, which is {}",
                        fixed(chance, 2), fixed(count / tries, 2), others.front().second)};
}

void fail_as_not_uniform(const RandomPairs& pairs, std::vector<Sign> signs,
                         const std::string& message) {
    const auto& [points, x_name, y_name] = pairs;
    std::vector<vec3> choices;
    choices.reserve(points.size());
    for (const vec2 point : points) {
        choices.emplace_back(point, 0);
    }
    require_no_repeats(choices);

    const auto is_finite = [](vec2 point) { return std::isfinite(point.x + point.y); };
    if (points.empty() || !std::ranges::all_of(points, is_finite)) fail_with(signs, message);
    signs.insert(
        signs.end(),
        {wrong_range(points, 0, x_name),
         wrong_range(points, 1, y_name),
         wrong_density(points, 0, x_name),
         wrong_density(points, 1, y_name),
         {!is_even(points),
          fmt::format(
              "In your samples, {} and {} are each uniform, but they are correlated: one follows "
              "the other. Do they share a random number? Each needs a dimension of its own.",
              x_name, y_name)}});
    fail_with(signs, message);
}

}  // namespace rb::grader
