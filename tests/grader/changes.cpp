#include "tests/grader/changes.h"

namespace rb::grader {
namespace {

const std::vector<Change> of_tests{{1, 1, [](vec4) { return vec4(0); }, "is never true"},
                                   {1, 1, [](vec4) { return vec4(1); }, "is always true"},
                                   {1, 1, [](vec4 v) { return 1.0F - v; }, "is reversed"}};

const std::vector<Change> of_any_number{
    {1, 4, [](vec4) { return vec4(0); }, "is left out, or is 0"},
    {1, 4, [](vec4) { return vec4(1); }, "is left out, or is 1"},
    {1, 4, [](vec4 v) { return -v; }, "has the wrong sign"},
    {1, 4, [](vec4 v) { return v + 1.0F; }, "is too high by 1"},
    {1, 4, [](vec4 v) { return v - 1.0F; }, "is too low by 1"},
    {1, 4, [](vec4 v) { return 2.0F * v; }, "is doubled"},
    {1, 4, [](vec4 v) { return v / 2.0F; }, "is halved"},
    {1, 4, [](vec4 v) { return abs(v); }, "loses its minus sign"},
    {2, 4, [](vec4 v) { return vec4(v.y, v.x, v.z, v.w); }, "has its x and y swapped"},
    {3, 4, [](vec4 v) { return vec4(v.x, v.z, v.y, v.w); }, "has its y and z swapped"},
    {3, 4, [](vec4 v) { return vec4(v.z, v.y, v.x, v.w); }, "has its x and z swapped"},
    {2, 4, [](vec4 v) { return vec4(v.x, v.x, v.z, v.w); }, "has its x in place of its y"},
    {2, 4, [](vec4 v) { return vec4(v.y, v.y, v.z, v.w); }, "has its y in place of its x"},
    {3, 4, [](vec4 v) { return vec4(v.x, v.y, v.y, v.w); }, "has its y in place of its z"},
    {3, 4, [](vec4 v) { return vec4(v.x); }, "has its first component in place of the others"},
    {2, 4, [](vec4 v) { return v * vec4(-1, 1, 1, 1); }, "has the wrong sign in x"},
    {2, 4, [](vec4 v) { return v * vec4(1, -1, 1, 1); }, "has the wrong sign in y"},
    {3, 4, [](vec4 v) { return v * vec4(1, 1, -1, 1); }, "has the wrong sign in z"},
    {2, 3, [](vec4 v) { return v + vec4(1, 0, 0, 0); }, "is too high by 1 in x"},
    {2, 3, [](vec4 v) { return v - vec4(1, 0, 0, 0); }, "is too low by 1 in x"},
    {2, 3, [](vec4 v) { return v + vec4(0, 1, 0, 0); }, "is too high by 1 in y"},
    {2, 3, [](vec4 v) { return v - vec4(0, 1, 0, 0); }, "is too low by 1 in y"},
    {2, 3, [](vec4 v) { return v * vec4(0, 1, 1, 1); }, "lacks its x"},
    {2, 3, [](vec4 v) { return v * vec4(1, 0, 1, 1); }, "lacks its y"},
    {3, 3, [](vec4 v) { return v * vec4(1, 1, 0, 1); }, "lacks its z"}};

const std::vector<Change> of_real_numbers{
    {1, 4, [](vec4 v) { return 1.0F / v; }, "is inverted, as when * and / are mixed up"},
    {1, 3, [](vec4 v) { return v * v; }, "is squared, as when a square root is missing"},
    {1, 1, [](vec4 v) { return sqrt(v); },
     "is replaced by its square root, as when a square is missing"},
    {1, 2, [](vec4 v) { return 1.0F - v; }, "is replaced by 1 minus itself"},
    {1, 3, [](vec4 v) { return v + 0.5F; }, "is too high by 0.5"},
    {1, 3, [](vec4 v) { return v - 0.5F; }, "is too low by 0.5"},
    {1, 3, [](vec4 v) { return trunc(v); }, "loses its fraction, as an integer does"},
    {1, 3, [](vec4 v) { return floor(v); }, "is rounded down"},
    {1, 3, [](vec4 v) { return round(v); }, "is rounded to the nearest whole number"},
    {1, 3, [](vec4 v) { return ceil(v); }, "is rounded up"},
    {1, 3, [](vec4 v) { return max(v, 0.0F); }, "is clamped at 0"},
    {1, 3, [](vec4 v) { return min(v, 1.0F); }, "is clamped at 1"},
    {3, 3, [](vec4 v) { return v / length(vec3(v)); }, "is normalized, which it should not be"}};

}  // namespace

std::vector<Change> changes_for(ValueKind kind, int components) {
    std::vector<Change> all = kind == ValueKind::test ? of_tests : of_any_number;
    if (kind == ValueKind::real) {
        all.insert(all.end(), of_real_numbers.begin(), of_real_numbers.end());
    }
    std::erase_if(all, [&](const Change& change) {
        return components < change.min_components || components > change.max_components;
    });
    return all;
}

}  // namespace rb::grader
