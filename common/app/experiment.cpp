// `experiment`: a lab's measurements, as tables, as charts in a report, and as CSV.
#include <algorithm>
#include <iostream>

#include <fmt/format.h>

#include "common/app/bench.h"
#include "common/app/commands.h"
#include "common/app/output_files.h"
#include "common/app/summary.h"
#include "common/device/identity.h"
#include "common/image/sheet.h"
#include "common/report/pages.h"
#include "common/system/errors.h"
#include "common/system/interrupt.h"

namespace rb {
namespace {

ExperimentResult run_experiment(const Experiment& experiment, Bench& bench) {
    try {
        experiment.run(bench);
    } catch (const Interrupted&) {
        std::cerr << '\n';  // after the terminal's ^C
    }
    return bench.finish(experiment);
}

void print(const ExperimentResult& result) {
    std::cout << result.title << " (" << result.name << ")\n\n";
    for (const Gallery& gallery : result.galleries) {
        std::cout << gallery.title << ": see the report's pictures\n\n";
    }
    for (const Chart& chart : result.charts) {
        std::cout << chart.title << ": " << chart.y.label << '\n' << format_table(table_of(chart));
        std::cout << (chart.note.empty() ? "" : chart.note + '\n') << '\n' << std::flush;
    }
}

std::vector<Image> sheets_of(const std::vector<ExperimentResult>& results) {
    std::vector<Image> sheets;
    for (const ExperimentResult& result : results) {
        std::ranges::transform(result.galleries, std::back_inserter(sheets), sheet_of);
    }
    return sheets;
}

std::vector<Row> facts_of(const Lab& lab, const Options& options, const Bench& bench) {
    std::vector<Row> facts;
    for (const auto& [backend, code] : bench.code_run()) {
        facts.push_back({"Backend", fmt::format("{}: {}", name_of(backend), code)});
    }
    facts.push_back({"Device", device_and_reason()});
    for (const std::string& gap : bench.gaps()) {
        facts.push_back({"No time", gap});
    }
    std::ranges::copy(provenance_of(lab, options), std::back_inserter(facts));
    if (was_interrupted()) facts.push_back({"Stopped", "by Ctrl-C, before the end"});
    return facts;
}

}  // namespace

int experiment_command(const Lab& lab, const Options& options) {
    const std::string name = '_' + options.experiment.value_or("experiments");
    const fs::path report = options.report.value_or(default_path(lab, name + ".html"));
    const fs::path csv = options.csv.value_or(default_path(lab, name + ".csv"));
    Outputs outputs;
    outputs.reserve("--report", report);
    outputs.reserve("--csv", csv);
    outputs.reserve("--out", options.out);
    Bench bench(lab, options);
    outputs.check();

    std::cout << heading(lab, {{"Device", device_and_reason()}}) << '\n' << std::flush;
    const InterruptGuard guard;
    std::vector<ExperimentResult> results;
    for (const Experiment& experiment : lab.experiments) {
        if (options.experiment.value_or(experiment.name) != experiment.name || was_interrupted()) {
            continue;
        }
        print(results.emplace_back(run_experiment(experiment, bench)));
    }
    for (const std::string& gap : bench.gaps()) {
        std::cout << "Some times are missing: " << gap << '\n';
    }
    outputs.add(report, experiment_page(lab.title, facts_of(lab, options, bench), results));
    outputs.add(csv, to_csv(results));
    std::vector<std::string> written{shown(report), shown(csv)};
    if (options.out) {
        if (const std::vector<Image> sheets = sheets_of(results); sheets.empty()) {
            warn("--out: there are no pictures to write");
        } else {
            outputs.add(*options.out, encode_image(*options.out, stacked(sheets)));
            written.push_back(shown(*options.out));
        }
    }
    outputs.commit();
    std::cout << "Wrote " << join(written, " and ") << '\n';
    return was_interrupted() ? exit_interrupted : exit_done;
}

}  // namespace rb
