// Whether random samples have the distribution that they should. Right ones fail each of these checks
// less than once in a million.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "common/math/vector.h"

namespace rb {

constexpr double most_deviations = 5;

// Pearson's chi-square test. Bins in which few are expected are taken as one.
inline bool fits_chi_square(const std::vector<double>& counts,
                            const std::vector<double>& expected) {
    constexpr double fewest = 5;
    double chi_square = 0;
    double freedom = 0;
    double rest_counted = 0;
    double rest_expected = 0;
    for (std::size_t i = 0; i < counts.size(); ++i) {
        if (expected[i] < fewest) {
            rest_counted += counts[i];
            rest_expected += expected[i];
            continue;
        }
        chi_square += std::pow(counts[i] - expected[i], 2) / expected[i];
        ++freedom;
    }
    chi_square += std::pow(rest_counted - rest_expected, 2) / std::max(rest_expected, fewest);
    // Wilson and Hilferty: the cube root of chi-square over its degrees of freedom is nearly normal.
    const double variance = 2 / (9 * freedom);
    return std::cbrt(chi_square / freedom) <= 1 - variance + most_deviations * std::sqrt(variance);
}

// Whether points cover the square from (0, 0) to (1, 1) evenly, and stay in it.
inline bool is_even(const std::vector<vec2>& points) {
    constexpr int side = 6;
    constexpr float rounding = 1e-3F;
    std::vector<double> counts(side * side);
    for (const vec2 point : points) {
        if (!all(lessThanEqual(abs(point - 0.5F), vec2(0.5F + rounding)))) return false;
        const glm::ivec2 bin = clamp(glm::ivec2(point * float{side}), 0, side - 1);
        ++counts[bin.y * side + bin.x];
    }
    return fits_chi_square(
        counts, std::vector(counts.size(), static_cast<double>(points.size()) / (side * side)));
}

// Of the angle around the origin, from 0 to 1.
inline float fraction_of_turn(vec2 point) {
    return 0.5F + std::atan2(point.y, point.x) / (2 * pi);
}

// Whether `count` of `tries` is what this chance gives.
inline bool fits_probability(double count, double tries, double chance) {
    return std::abs(count - tries * chance) <=
           most_deviations * std::sqrt(tries * chance * (1 - chance));
}

template <class Item, class Value>
double mean_of(const std::vector<Item>& items, Value value) {
    const auto add = [&](double sum, const Item& item) { return sum + value(item); };
    return std::accumulate(items.begin(), items.end(), 0.0, add) /
           static_cast<double>(items.size());
}

// Whether x tells more about y, along a straight line, than chance would.
inline bool is_correlated(const std::vector<vec2>& pairs) {
    const vec2 mean(mean_of(pairs, [](vec2 pair) { return pair.x; }),
                    mean_of(pairs, [](vec2 pair) { return pair.y; }));
    const auto product = [&](vec2 pair) { return double{pair.x - mean.x} * (pair.y - mean.y); };
    const double spread =
        std::sqrt(mean_of(pairs, [&](vec2 pair) { return std::pow(product(pair), 2); }) /
                  static_cast<double>(pairs.size()));
    return std::abs(mean_of(pairs, product)) > most_deviations * spread;
}

}  // namespace rb
