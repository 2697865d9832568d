#include "common/app/output_files.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "common/image/image_file.h"

namespace rb {
namespace {

using Json = nlohmann::ordered_json;

Json to_json(const Measurement& measurement) {
    Json stages = Json::array();
    for (const auto* part : {&measurement.before, &measurement.frame, &measurement.after}) {
        for (const StageTime& stage : *part) {
            stages.push_back({{"name", stage.name}, {"ms", stage.ms}});
        }
    }
    Json counters = Json::object();
    for (const Counter& counter : measurement.output.counters) {
        counters[counter.name] =
            is_whole(counter.value) ? Json(std::llround(counter.value)) : Json(counter.value);
    }
    return {{"device", measurement.device},
            {"backend", name_of(measurement.backend)},
            {"frame_ms", measurement.frame_ms},
            {"stages", stages},
            {"counters", counters}};
}

}  // namespace

fs::path default_path(const Lab& lab, const std::string& ending) {
    return fs::path(default_output_folder) / fmt::format("lab{}{}", lab.folder, ending);
}

bool is_exr(const fs::path& image_path) {
    return lower_case_extension(image_path) == ".exr";
}

bool holds_values(const fs::path& image_path) {
    return lower_case_extension(image_path) == ".pfm" || is_exr(image_path);
}

std::string encode_image(const fs::path& path, const Image& image) {
    if (is_exr(path)) return encode_exr(path, {exr_layer("", image)});
    return holds_values(path) ? encode_pfm(image) : encode_png(image);
}

std::string encode_view(const fs::path& path, const Lab& lab, const Job& job, const Image& values) {
    return encode_image(path, holds_values(path) ? values : displayed(lab, job, values));
}

ExrLayer exr_layer(const std::string& name, const Image& values) {
    const std::string prefix = name.empty() ? "" : name + '.';
    const std::string_view letters = name == "normal" ? "XYZ" : "RGB";
    return {{prefix + letters[0], prefix + letters[1], prefix + letters[2]}, values};
}

std::string encode_stats(const Measurement& measurement) {
    return to_json(measurement).dump(2) + '\n';
}

std::string encode_stats(const std::vector<Measurement>& measurements) {
    Json list = Json::array();
    for (const Measurement& measurement : measurements) {
        list.push_back(to_json(measurement));
    }
    return list.dump(2) + '\n';
}

}  // namespace rb
