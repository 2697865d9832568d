#include "tests/grader/field_errors.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "common/system/text.h"

namespace rb::grader {
namespace {

const Quantity* find_ingredient(const Ingredients& ingredients, const std::string& name) {
    const Quantity* factor = find_named(ingredients.factors, name);
    return factor != nullptr ? factor : find_named(ingredients.terms, name);
}

// This tolerance only sorts failures into patterns, and decides no grade.
double tolerance_for(const Quantity& expected) {
    if (expected.is_whole) return 0.01;
    double largest = 0;
    for (const double value : expected.values) {
        if (std::isfinite(value)) largest = std::max(largest, std::abs(value));
    }
    return 1e-4 + 1e-3 * largest;
}

bool is_wrong(const WrongValue& value) {
    return !value.is(value.expected);
}

// All of a field's components, if any is wrong.
void add_element(FieldErrors& errors, const WrongElement& element, const Quantity& expected) {
    const Quantity* actual = find_named(element.actual, expected.name);
    if (actual == nullptr) return;
    const Quantity* before = find_named(element.before, expected.name);
    std::vector<WrongValue> values;
    values.reserve(expected.values.size());
    for (std::size_t i = 0; i < expected.values.size(); ++i) {
        values.push_back({actual->component(i), expected.values[i],
                          before == nullptr ? NAN : before->component(i), tolerance_for(expected),
                          i, actual, &expected, &element.ingredients});
    }
    if (std::ranges::any_of(values, is_wrong)) {
        errors.values.insert(errors.values.end(), values.begin(), values.end());
    }
}

// An output of another kind may be wrong only because it is made from the first.
bool is_like(const WrongOutput& output, const WrongOutput& first) {
    if (output.examples.empty() || first.examples.empty()) return true;
    const Quantities& fields = first.examples.front().expected;
    return fields.empty() ||
           find_named(output.examples.front().expected, fields.front().name) != nullptr;
}

void drop_right_components(FieldErrors& errors) {
    if (errors.values.empty()) return;
    const Quantity& field = *errors.values.front().whole_expected;
    std::set<std::size_t> wrong;
    for (WrongValue value : errors.values) {
        constexpr double beyond_rounding = 5;
        value.tolerance *= beyond_rounding;
        if (is_wrong(value)) wrong.insert(value.component);
    }
    if (wrong.size() == field.values.size()) return;
    std::erase_if(errors.values,
                  [&](const WrongValue& value) { return !wrong.contains(value.component); });
    for (const std::size_t component : wrong) {
        if (!errors.components.empty()) errors.components += " and ";
        errors.components += field.component_names.at(component);
    }
}

}  // namespace

std::string FieldErrors::subject() const {
    return components.empty() ? name : fmt::format("{} ({})", name, components);
}

bool FieldErrors::follow(const std::function<double(const WrongValue&)>& formula) const {
    return std::ranges::all_of(values, [&](WrongValue value) {
        // A factor that makes the value larger makes its rounding larger too.
        const double predicted = formula(value);
        if (std::isfinite(predicted) && !value.whole_expected->is_whole) {
            value.tolerance = std::max(value.tolerance, 1e-3 * std::abs(predicted));
        }
        return value.is(predicted);
    });
}

int FieldErrors::distinct_values() const {
    std::vector<double> seen;
    constexpr std::size_t plenty = 8;
    for (const WrongValue& value : values) {
        const auto is_same = [&](double other) {
            return other == value.expected || std::abs(other - value.expected) <= value.tolerance;
        };
        if (is_wrong(value) && seen.size() < plenty && std::ranges::none_of(seen, is_same)) {
            seen.push_back(value.expected);
        }
    }
    return static_cast<int>(seen.size());
}

int FieldErrors::distinct_elements() const {
    int most = 0;
    for (std::size_t component = 0; component < 4; ++component) {
        FieldErrors one = *this;
        std::erase_if(one.values,
                      [&](const WrongValue& value) { return value.component != component; });
        most = std::max(most, one.distinct_values());
    }
    return most;
}

std::optional<FieldErrors> FieldErrors::with(const std::string& ingredient) const {
    const auto lacks_it = [&](const WrongValue& value) {
        return find_ingredient(*value.ingredients, ingredient) == nullptr;
    };
    if (lacks_it(values.front())) return std::nullopt;
    FieldErrors some = *this;
    std::erase_if(some.values, lacks_it);
    return some;
}

std::optional<FieldErrors> FieldErrors::without_first_term() const {
    const Quantities& terms = values.front().ingredients->terms;
    if (terms.empty()) return std::nullopt;
    const std::string& term = terms.front().name;
    std::optional<FieldErrors> rest = with(term);
    if (!rest) return std::nullopt;
    rest->name = fmt::format("{}, apart from {},", subject(), term);
    rest->components.clear();
    for (WrongValue& value : rest->values) {
        value.actual -= ingredient_of(value, term);
        value.expected -= ingredient_of(value, term);
    }
    return rest;
}

double ingredient_of(const WrongValue& value, const std::string& name) {
    return find_ingredient(*value.ingredients, name)->component(value.component);
}

std::vector<FieldErrors> errors_by_field(const WrongOutputs& outputs) {
    std::vector<FieldErrors> fields;
    for (const WrongOutput& output : outputs) {
        if (!is_like(output, outputs.front())) continue;
        for (const WrongElement& element : output.examples) {
            // A field that earlier elements did not have goes after the one that precedes it here.
            auto next = fields.begin();
            for (const Quantity& expected : element.expected) {
                auto field = std::ranges::find(fields, expected.name, &FieldErrors::name);
                if (field == fields.end()) field = fields.insert(next, {expected.name, "", {}});
                add_element(*field, element, expected);
                next = field + 1;
            }
        }
    }
    std::ranges::for_each(fields, drop_right_components);
    return fields;
}

}  // namespace rb::grader
