#include "common/report/pages.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "common/image/false_color.h"
#include "common/report/packing.h"
#include "common/report/page.h"
#include "common/system/text.h"

namespace rb {
namespace {

using Json = nlohmann::json;

// Beyond 4K, exact values would make a page too large to open. It then has the pictures alone.
constexpr int max_pixels_with_values = 3840 * 2160;

Json to_json(const ComparedPicture& picture, const Image& expected) {
    Json json{
        {"name", picture.name}, {"device", picture.device}, {"png", png_url(picture.display)}};
    if (expected.size.pixel_count() <= max_pixels_with_values) {
        json["values"] =
            packed_values(picture.values, picture.comparison != nullptr ? &expected : nullptr);
    }
    if (picture.comparison != nullptr) {
        const std::vector<vec3>& errors = picture.comparison->errors.pixels;
        json["errors"] = png_url(as_errors(picture.comparison->errors));
        json["agrees"] = picture.comparison->agrees();
        json["worst"] = std::ranges::max_element(errors, {}, [](vec3 error) { return error.x; }) -
                        errors.begin();
    }
    return json;
}

Json to_json(const Axis& axis) {
    return {{"label", axis.label},
            {"logarithmic", axis.is_logarithmic},
            {"categories", axis.categories}};
}

Json to_json(const Chart& chart) {
    Json series = Json::array();
    for (const auto& [name, device, points] : chart.series) {
        series.push_back({{"name", name}, {"device", device}, {"points", Json::array()}});
        for (const auto& [x, y] : points) {
            series.back()["points"].push_back({x, y});
        }
    }
    return {{"title", chart.title},    {"subject", chart.subject}, {"note", chart.note},
            {"x", to_json(chart.x)},   {"y", to_json(chart.y)},    {"series", series},
            {"table", table_of(chart)}};
}

Json to_json(const Gallery& gallery) {
    Json columns = Json::array();
    for (const auto& [caption, pictures] : gallery.columns) {
        columns.push_back({{"caption", caption}, {"pictures", names_of(pictures, png_url)}});
    }
    return {{"title", gallery.title},
            {"subject", gallery.subject},
            {"note", gallery.note},
            {"columns", columns}};
}

template <class Part>
Json list_of(const std::vector<Part>& parts) {
    Json list = Json::array();
    for (const Part& part : parts) {
        list.push_back(to_json(part));
    }
    return list;
}

}  // namespace

std::string compare_page(const std::string& title, const std::vector<Row>& facts,
                         const std::vector<ComparedPicture>& pictures,
                         const std::vector<TitledTable>& tables) {
    const Image& expected = pictures.front().values;
    Json data{{"title", title},
              {"facts", facts},
              {"width", expected.size.width},
              {"height", expected.size.height},
              {"scale", png_url(error_scale(256))},
              {"scaleLabels", error_scale_labels}};
    for (const ComparedPicture& picture : pictures) {
        data["pictures"].push_back(to_json(picture, expected));
    }
    for (const auto& [table_title, rows] : tables) {
        data["tables"].push_back({{"title", table_title}, {"rows", rows}});
    }
    return page_of("compare", data);
}

std::string experiment_page(const std::string& title, const std::vector<Row>& facts,
                            const std::vector<ExperimentResult>& results) {
    Json data{{"title", title},
              {"facts", facts},
              {"csv", to_csv(results)},
              {"experiments", Json::array()}};
    for (const ExperimentResult& result : results) {
        data["experiments"].push_back({{"title", result.title},
                                       {"question", result.question},
                                       {"galleries", list_of(result.galleries)},
                                       {"charts", list_of(result.charts)}});
    }
    return page_of("experiment", data);
}

}  // namespace rb
