// A number or a vector with a name, so that a diagnosis can speak of it without knowing the task.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <string>
#include <utility>
#include <vector>

#include "common/math/vector.h"

namespace rb::grader {

struct Quantity {
    // The name is singular, and fits into a sentence: "`hit.distance`", "the cosine".
    Quantity(std::string its_name, double number) : name(std::move(its_name)), values{number} {}

    template <std::integral Integer>
    Quantity(std::string its_name, Integer number)
        : name(std::move(its_name)), values{static_cast<double>(number)}, is_whole(true) {}

    template <int Size, class Number>
    Quantity(std::string its_name, glm::vec<Size, Number> vector)
        : name(std::move(its_name)), is_whole(std::integral<Number>) {
        for (int i = 0; i < Size; ++i) {
            values.push_back(vector[i]);
        }
    }

    // A single number serves for every component.
    double component(std::size_t i) const { return values[std::min(i, values.size() - 1)]; }

    std::string name;
    std::vector<double> values;
    bool is_whole = false;
    std::array<const char*, 4> component_names{"x", "y", "z", "w"};
};

using Quantities = std::vector<Quantity>;

inline Quantity color_quantity(std::string name, vec3 color) {
    Quantity quantity(std::move(name), color);
    quantity.component_names = {"red", "green", "blue", "alpha"};
    return quantity;
}

// Null if there is none.
inline const Quantity* find_named(const Quantities& quantities, const std::string& name) {
    const auto found = std::ranges::find(quantities, name, &Quantity::name);
    return found == quantities.end() ? nullptr : &*found;
}

// What went into an expected value. A wrong one often lacks one of these, or has it twice.
struct Ingredients {
    Quantities factors{};
    Quantities terms{};  // the factors may apply only to what is added to the first of these

    // For a sum with one part for each `item`, such as "light": the terms that a wrong loop loses.
    void add_sum(const std::string& item, const std::vector<vec3>& parts) {
        if (parts.empty()) return;
        vec3 sum(0);
        for (const vec3 part : parts) {
            sum += part;
        }
        terms.emplace_back("what the last " + item + " adds", parts.back());
        terms.emplace_back("what the first " + item + " adds", parts.front());
        terms.emplace_back("what every " + item + " but the last adds", sum - parts.back());
        terms.emplace_back("what every " + item + " but the first adds", sum - parts.front());
    }
};

}  // namespace rb::grader
