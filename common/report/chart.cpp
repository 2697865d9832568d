#include "common/report/chart.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "common/system/text.h"

namespace rb {
namespace {

std::string rounded(double value) {
    return value >= 1000 ? with_commas(std::llround(value)) : fmt::format("{:.3g}", value);
}

}  // namespace

void Chart::add(const std::string& series_name, const std::string& device, double at,
                double value) {
    if (std::isnan(value)) return;  // a time that could not be simulated
    auto found = std::ranges::find(series, series_name, &Series::name);
    if (found == series.end()) found = series.insert(found, {series_name, device, {}});
    found->points.emplace_back(at, value);
}

std::vector<Row> table_of(const Chart& chart) {
    std::vector<Row> rows{{chart.x.label}};
    std::map<double, Row> by_x;
    for (const Series& series : chart.series) {
        rows[0].push_back(series.name);
        for (const auto& [x, y] : series.points) {
            Row& row = by_x[x];
            row.resize(rows[0].size());
            row.back() = rounded(y);
        }
    }
    for (auto& [x, row] : by_x) {
        row[0] = "  " +
                 (chart.x.categories.empty() ? rounded(x) : chart.x.categories.at(std::lround(x)));
        rows.push_back(row);
    }
    return rows;
}

std::string to_csv(const std::vector<ExperimentResult>& results) {
    std::string csv = "experiment,chart,subject,series,device,x_label,x,y_label,y\n";
    for (const ExperimentResult& result : results) {
        for (const Chart& chart : result.charts) {
            for (const Series& series : chart.series) {
                const Row texts{result.name, chart.title,   chart.subject,
                                series.name, series.device, chart.x.label};
                for (const auto& [x, y] : series.points) {
                    const std::string x_text =
                        chart.x.categories.empty()
                            ? fmt::format("{:.9g}", x)
                            : csv_text(chart.x.categories.at(std::lround(x)));
                    csv += fmt::format("{},{},{},{:.9g}\n", join(names_of(texts, csv_text), ","),
                                       x_text, csv_text(chart.y.label), y);
                }
            }
        }
    }
    return csv;
}

}  // namespace rb
