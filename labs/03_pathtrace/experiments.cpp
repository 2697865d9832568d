#include "labs/03_pathtrace/experiments.h"

#include "common/system/text.h"
#include "labs/03_pathtrace/speed_experiments.h"
#include "labs/03_pathtrace/study.h"

namespace rb::pathtrace {
namespace {

void lens_experiment(Bench& bench) {
    Study study(bench, {320, 180}, 1, {{"spp", "16"}, {"max-depth", "4"}});
    Gallery& pictures = bench.add_gallery({"Radius and focus", study.subject("pearls"),
                                           "From the top, the focus is at 4, 6 and 11."});
    bench.expect("lens", 9);
    for (const std::string radius : {"0.03", "0.1", "0.25"}) {
        Gallery::Column column{"lens radius " + radius, {}};
        for (const std::string focus : {"4", "6", "11"}) {
            column.pictures.push_back(photograph(
                study.render("pearls", {{"lens-radius", radius}, {"focus-distance", focus}})));
        }
        pictures.columns.push_back(column);
    }
}

// Two pictures from different seeds differ by sqrt(2) times the error of each, so no truth is needed.
void lights_experiment(Bench& bench) {
    Study study(bench, {256, 256}, 2, {{"jitter", "off"}});
    Gallery& pictures = bench.add_gallery({"16 samples", study.subject("cornell")});
    Chart& error = bench.add_chart({"Error",
                                    pictures.subject,
                                    {"samples", true},
                                    {"RMSE", true},
                                    "With no jitter, the lamp's own edge adds no error."});
    const std::vector counts{1, 4, 16, 64};
    bench.expect("lights", 4 * static_cast<int>(counts.size()));
    for (const std::string sampling : {"off", "on"}) {
        const std::string name = "light sampling " + sampling;
        for (const int count : counts) {
            const SettingValues settings{{"light-sampling", sampling},
                                         {"spp", std::to_string(count)}};
            const Measurement one = study.render("cornell", settings);
            const Measurement other = study.render("cornell", settings, "color", 1);
            error.add(
                name, one.device, count,
                compare_images(one.output.image, other.output.image).rmse / std::numbers::sqrt2);
            if (count == 16) pictures.columns.push_back({name, {photograph(one)}});
        }
    }
}

}  // namespace

std::vector<Experiment> experiments() {
    return {
        {"lens", "Depth of field", "What do the lens's radius and its focus each change?",
         lens_experiment},
        {"accel", "Brute force, boxes and a BVH",
         "How much of the work does one box around each mesh save?", accel_experiment},
        {"sdf", "One shape, as a mesh and as a distance field",
         "Which is cheaper: 16,384 triangles, or one formula?", sdf_experiment},
        {"compaction", "Live paths, and compaction",
         "Compaction costs time at every bounce. In which box does it win that back?",
         compaction_experiment},
        {"sort", "Sorting by material",
         "A sorted warp shades one material. Does that repay the sort?", sort_experiment},
        {"cache", "Caching the first bounce",
         "The first bounce has the most rays. Does it take the most time?", cache_experiment},
        {"lights", "Light sampling", "How many samples is a shadow ray worth?", lights_experiment}};
}

}  // namespace rb::pathtrace
