#include "tests/grader/value_patterns.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "tests/grader/field_errors.h"
#include "tests/grader/grader.h"

namespace rb::grader {
namespace {

// Each pattern returns the end of the sentence "Where the field is wrong, it ...", or "".
using Pattern = std::string (*)(const FieldErrors&);

template <class Holds>
bool all_values(const FieldErrors& errors, Holds holds) {
    return std::ranges::all_of(errors.values, holds);
}

bool is_constant(const FieldErrors& errors) {
    return errors.follow([&](const WrongValue&) { return errors.values.front().actual; });
}

// Zero is near any small multiple of a value.
bool is_zero(const FieldErrors& errors) {
    return errors.follow([](const WrongValue&) { return 0; });
}

double length_of(const Quantity& vector) {
    return std::sqrt(
        std::inner_product(vector.values.begin(), vector.values.end(), vector.values.begin(), 0.0));
}

// Whether each vector is a positive multiple of the expected one.
bool is_only_rescaled(const FieldErrors& errors) {
    return errors.components.empty() && errors.values.front().whole_expected->values.size() > 1 &&
           errors.follow([](const WrongValue& value) {
               return value.expected * length_of(*value.whole_actual) /
                      length_of(*value.whole_expected);
           });
}

std::string not_a_number(const FieldErrors& errors) {
    if (all_values(errors, [](const WrongValue& value) { return std::isnan(value.actual); })) {
        return "is NaN. That comes from 0 / 0, 0 * infinity, the square root of a negative number, "
               "normalizing a zero vector, or memory that nothing has written.";
    }
    if (all_values(errors, [](const WrongValue& value) {
            return std::isfinite(value.actual) && std::abs(value.actual) > -unset_float / 1e6;
        })) {
        return "is enormous, as when a variable is used before it has a value.";
    }
    return "";
}

std::string swapped_components(const FieldErrors& errors) {
    const Quantity& field = *errors.values.front().whole_expected;
    for (std::size_t a = 0; a < field.values.size(); ++a) {
        for (std::size_t b = 0; b < field.values.size(); ++b) {
            const auto takes = [&](std::size_t for_a, std::size_t for_b) {
                return errors.follow([&](const WrongValue& value) {
                    const std::size_t i = value.component;
                    return value.whole_expected->component(i == a ? for_a : i == b ? for_b : i);
                });
            };
            const char* first = field.component_names.at(a);
            const char* second = field.component_names.at(b);
            if (takes(b, a)) return fmt::format("has {} and {} swapped.", first, second);
            if (takes(b, b) && !is_constant(errors)) {
                return fmt::format("has for {} what belongs in {}.", first, second);
            }
        }
    }
    return "";
}

struct Relation {
    double (*formula)(double);
    const char* words;
};

// These give the task's value from the expected one.
const std::vector<Relation> extra_steps{
    {[](double x) { return -x; },
     "has the wrong sign. Check the order of a subtraction or of a cross product, and which way "
     "the axis runs."},
    {[](double x) { return std::abs(x); }, "has lost its minus sign, as in abs or an unsigned."},
    {[](double x) { return x * x; },
     "is the square of the expected value. Is a square root missing?"},
    {[](double x) { return std::sqrt(x); },
     "is the square root of the expected value. Is a square missing, or is there an extra square "
     "root?"},
    {[](double x) { return 1 / x; }, "is 1 over the expected value: a division is upside down."},
    {[](double x) { return 1 - x; }, "is 1 minus the expected value, so it runs the wrong way."},
    {[](double x) { return 2 * x - 1; }, "runs from -1 to 1 where it should run from 0 to 1."},
    {[](double x) { return (x + 1) / 2; }, "runs from 0 to 1 where it should run from -1 to 1."},
    {[](double x) { return std::trunc(x); },
     "has lost its fraction. Look for a cast to an integer, or a division of two integers."},
    {[](double x) { return std::round(x); }, "is rounded to a whole number."},
    {[](double x) { return std::fmod(x, 0x1p8); },
     "has wrapped around at 256, as happens with 8 bits."},
    {[](double x) { return std::fmod(x, 0x1p16); },
     "has wrapped around at 65,536, as happens with 16 bits."}};

std::string extra_step(const FieldErrors& errors) {
    if (is_constant(errors)) return "";
    for (const auto& relation : extra_steps) {
        const auto formula = [&](const WrongValue& value) {
            return relation.formula(value.expected);
        };
        if (errors.follow(formula)) return relation.words;
    }
    return "";
}

std::string clamping(const FieldErrors& errors) {
    if (errors.values.front().whole_expected->is_whole) return "";
    if (errors.follow([](const WrongValue& value) { return std::min(value.expected, 1.0); })) {
        return "is clamped to 1. Values above 1 must stay as they are.";
    }
    if (errors.follow([](const WrongValue& value) { return std::max(value.expected, 0.0); })) {
        return "is clamped to 0. Negative values must stay as they are.";
    }
    const bool lacks_clamp = all_values(errors, [](const WrongValue& value) {
        return std::abs(std::clamp(value.actual, 0.0, 1.0) - value.expected) <= value.tolerance;
    });
    return lacks_clamp ? "lies below 0 or above 1, where it should have been clamped." : "";
}

std::string not_normalized(const FieldErrors& errors) {
    const bool should_be_unit = all_values(errors, [](const WrongValue& value) {
        return std::abs(length_of(*value.whole_expected) - 1) < 1e-4;
    });
    if (!should_be_unit || !is_only_rescaled(errors) || is_constant(errors)) return "";
    return "points the right way, but is not of length 1. normalize() returns its result, and "
           "does not change its argument.";
}

bool is_unchanged(const FieldErrors& errors) {
    return errors.follow([](const WrongValue& value) { return value.before; });
}

std::string wrong_assignment(const FieldErrors& errors) {
    if (errors.follow([](const WrongValue& value) { return value.expected + value.before; })) {
        return "is added to what it held before, and should replace that. Use = and not +=.";
    }
    if (errors.follow([](const WrongValue& value) { return value.expected - value.before; })) {
        return "replaces what it held before, and should be added to that. Use += and not =.";
    }
    return "";
}

// A way to get an ingredient wrong. Its words have a {} for the ingredient's name.
struct Misuse {
    double (*formula)(double expected, double ingredient);
    std::string words;
};

const std::vector<Misuse> misused_terms{
    {[](double /*x*/, double term) { return term; },
     "is just {}, and nothing else has any effect."},
    {[](double x, double term) { return x - term; },
     "lacks {}. Is that never added, or is it overwritten?"},
    {[](double x, double term) { return x + term; }, "has {} added once too often."},
    {[](double x, double term) { return x - 2 * term; }, "has {} subtracted, and not added."}};

const std::vector<Misuse> misused_factors{
    {[](double /*x*/, double factor) { return factor; }, "is just {}."},
    {[](double x, double factor) { return x / factor; },
     "is the expected value divided by {}. That factor is missing, or you divide by it once too "
     "often."},
    {[](double x, double factor) { return x * factor; },
     "is the expected value times {}. You multiply by it once too often, or a division by it is "
     "missing."},
    {[](double x, double factor) { return x * factor * factor; },
     "is the expected value times the square of {}. Do you multiply where you should divide?"},
    {[](double x, double factor) { return x / (factor * factor); },
     "is the expected value divided by the square of {}. Do you divide where you should multiply?"},
    {[](double x, double factor) { return x * std::sqrt(factor); },
     "is the expected value times the square root of {}, so that factor has the wrong exponent."},
    {[](double x, double factor) { return x / std::sqrt(factor); },
     "is the expected value divided by the square root of {}, so that factor has the wrong "
     "exponent."},
    {[](double x, double factor) { return x / factor + factor; },
     "has {} added, where it should be multiplied by it."}};

std::string misuse_of(const FieldErrors& errors, const Quantities& ingredients,
                      const std::vector<Misuse>& misuses) {
    for (const Misuse& misuse : misuses) {
        for (const Quantity& ingredient : ingredients) {
            const std::optional<FieldErrors> some = errors.with(ingredient.name);
            const auto formula = [&](const WrongValue& value) {
                return misuse.formula(value.expected, ingredient_of(value, ingredient.name));
            };
            if (some && some->distinct_values() > 1 && !is_zero(*some) && some->follow(formula)) {
                return std::string(misuse.words)
                    .replace(misuse.words.find("{}"), 2, ingredient.name);
            }
        }
    }
    return "";
}

std::string misused_term(const FieldErrors& errors) {
    return misuse_of(errors, errors.values.front().ingredients->terms, misused_terms);
}

std::string misused_factor(const FieldErrors& errors) {
    return misuse_of(errors, errors.values.front().ingredients->factors, misused_factors);
}

// The factor as text such as "2 pi" or "1/255", or "" if it is no such number.
std::string familiar_text(double factor) {
    const double size = std::max(std::abs(factor), 1 / std::abs(factor));
    const char* sign = factor < 0 ? "-" : "";
    for (const auto& [unit, name] : {std::pair{1.0, ""}, {pi, " pi"}, {pi * pi, " pi^2"}}) {
        const double count = std::round(size / unit);
        if (std::abs(size / (count * unit) - 1) > 1e-3) continue;
        const std::string text =
            count == 1 && unit > 1 ? name + 1 : fmt::format("{:g}{}", count, name);
        if (std::abs(factor) >= 1) return sign + text;
        return fmt::format("{}1/{}", sign,
                           count > 1 && unit > 1 ? fmt::format("({})", text) : text);
    }
    return "";
}

std::string factor_text(double factor) {
    const std::string text = familiar_text(factor);
    return text.empty() ? fmt::format("{:.3g}", factor) : text;
}

// Any two values differ by some factor, and by some offset.
bool shows_a_constant(const FieldErrors& errors) {
    return errors.distinct_elements() >= 3;
}

// actual = slope * expected + offset, through the least and the greatest expected value.
std::string straight_line(const FieldErrors& errors) {
    if (is_zero(errors)) return "";
    const auto [low, high] = std::ranges::minmax(errors.values, {}, &WrongValue::expected);
    const auto follows = [&](double slope, double offset) {
        return std::isfinite(slope + offset) && std::abs(slope) > 1e-9 &&
               errors.follow(
                   [&](const WrongValue& value) { return slope * value.expected + offset; });
    };
    const WrongValue& largest = high.expected > -low.expected ? high : low;
    const double factor = largest.actual / largest.expected;
    if (follows(factor, 0) && (shows_a_constant(errors) || !familiar_text(factor).empty())) {
        return fmt::format("is {} times the expected value. A constant factor is missing or wrong.",
                           factor_text(factor));
    }
    if (!shows_a_constant(errors)) return "";
    if (const double offset = low.actual - low.expected; follows(1, offset)) {
        return fmt::format(
            "is too {} by {:.4g}. A constant term is missing, or has the wrong sign.",
            offset > 0 ? "high" : "low", std::abs(offset));
    }
    const double slope = (high.actual - low.actual) / (high.expected - low.expected);
    const double offset = low.actual - slope * low.expected;
    if (errors.distinct_values() < 4 || is_constant(errors) || !follows(slope, offset)) return "";
    return fmt::format(
        "is {} times the expected value, {}{:.4g}. Check how one range is mapped onto another.",
        factor_text(slope), offset > 0 ? "plus " : "minus ", std::abs(offset));
}

std::string first_pattern(const FieldErrors& errors, std::initializer_list<Pattern> patterns) {
    for (const Pattern pattern : patterns) {
        const std::string words = pattern(errors);
        if (!words.empty()) return fmt::format("Where {} is wrong, it {}", errors.subject(), words);
    }
    return "";
}

// Few values fit some formula by chance, and so do small whole numbers.
bool has_enough_values(const FieldErrors& errors) {
    return errors.distinct_values() >= (errors.values.front().whole_expected->is_whole ? 4 : 2);
}

std::string pattern_in(const FieldErrors& errors) {
    if (is_unchanged(errors)) return "";
    std::string words = first_pattern(errors, {not_a_number, wrong_assignment});
    if (!words.empty() || !has_enough_values(errors)) return words;
    words = first_pattern(errors, {clamping, misused_term, swapped_components, extra_step,
                                   misused_factor, not_normalized, straight_line});
    const std::optional<FieldErrors> rest = errors.without_first_term();
    if (!words.empty() || !rest || !has_enough_values(*rest)) return words;
    return first_pattern(*rest, {misused_factor, straight_line});
}

// The task's value does not depend on the expected one.
std::string fixed_value(const FieldErrors& errors) {
    if (is_unchanged(errors)) {
        return "still has its value from before the call. Either the new value is never stored, or "
               "a condition skips it.";
    }
    if (!shows_a_constant(errors) || !is_constant(errors)) return "";
    return fmt::format("is always {:g}.", errors.values.front().actual + 0.0);
}

bool has_errors(const FieldErrors& errors) {
    return !errors.values.empty();
}

}  // namespace

std::string find_value_pattern(const WrongOutputs& outputs) {
    for (const FieldErrors& errors : errors_by_field(outputs)) {
        std::string words = has_errors(errors) ? pattern_in(errors) : "";
        if (!words.empty()) return words;
    }
    return "";
}

std::string outline_errors(const WrongOutputs& outputs) {
    const std::vector<FieldErrors> fields = errors_by_field(outputs);
    const auto first = std::ranges::find_if(fields, has_errors);
    if (first == fields.end()) return "";

    // Of several wrong fields, the first need not be the cause.
    if (std::ranges::count_if(fields, has_errors) > 1) return "";
    if (fields.size() == 1 && first->components.empty()) {
        return first_pattern(*first, {fixed_value});
    }
    const std::string words = fixed_value(*first);
    return fmt::format("Only {} is wrong, and the rest is right.{}", first->subject(),
                       words.empty() ? "" : " It " + words);
}

}  // namespace rb::grader
