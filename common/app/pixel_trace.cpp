#include "common/app/pixel_trace.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "common/image/compare.h"
#include "common/system/table.h"
#include "common/system/text.h"

namespace rb {
namespace {

std::string text_of(const std::vector<double>& numbers) {
    const std::string list = join(names_of(numbers,
                                           [](double number) {
                                               return is_whole(number)
                                                          ? std::to_string(std::llround(number))
                                                          : fmt::format("{:g}", number);
                                           }),
                                  ", ");
    return numbers.size() == 1 ? list : fmt::format("({})", list);
}

// Two whole numbers, such as primitives, must be equal. A NaN agrees with nothing.
bool agree(const PixelValue& expected, const std::vector<double>& actual) {
    double scale = expected.min_scale;
    for (const double number : expected.numbers) {
        if (std::isfinite(number)) scale = std::max(scale, std::abs(number));
    }
    return std::ranges::equal(expected.numbers, actual, [&](double a, double b) {
        return a == b ||
               (!(is_whole(a) && is_whole(b)) && std::abs(a - b) <= pixel_tolerance * scale);
    });
}

}  // namespace

std::string format_traces(Pixel pixel, const std::vector<PixelTrace>& traces) {
    std::vector<Row> rows{{fmt::format("Pixel ({}, {})", pixel.x, pixel.y)}};
    for (const PixelTrace& trace : traces) {
        rows[0].push_back(name_of(trace.backend));
    }
    std::string stage;
    for (const PixelValue& expected : traces.front().values) {
        if (std::exchange(stage, expected.stage) != expected.stage) rows.push_back({"  " + stage});
        Row& row = rows.emplace_back(Row{"    " + expected.name});
        bool differs = false;
        for (const PixelTrace& trace : traces) {
            const auto actual = std::ranges::find_if(trace.values, [&](const PixelValue& value) {
                return value.stage == stage && value.name == expected.name;
            });
            const bool is_stored = actual != trace.values.end();
            row.push_back(is_stored ? text_of(actual->numbers) : "not stored");
            differs = differs || (is_stored && !agree(expected, actual->numbers));
        }
        if (differs && expected.is_same_on_all_backends) row.emplace_back("<- differs");
    }
    return format_table(rows);
}

}  // namespace rb
