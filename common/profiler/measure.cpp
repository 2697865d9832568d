#include "common/profiler/measure.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/profiler/kernel_timer.h"
#include "common/system/demangle.h"
#include "common/system/process.h"

namespace rb::profiler {
namespace {

struct TimedLaunch {
    std::string card;  // its number
    std::string symbol;
    std::uint64_t start_ns;
    std::uint64_t end_ns;
};

struct TimedRun {
    std::map<std::string, std::string> card_names;
    std::vector<TimedLaunch> launches;  // in the order of their starts
};

TimedRun read_times(const std::string& text) {
    TimedRun run;
    const auto ns = [](const std::string& field) {
        return parse_number<std::uint64_t>(field).value_or(0);
    };
    for (const std::string& line : split(text, '\n')) {
        const std::vector<std::string> fields = split(line, '\t');
        if (fields.size() == 2 && fields[0] == "error") throw std::runtime_error(fields[1]);
        if (fields.size() == 3 && fields[0] == "card") run.card_names[fields[1]] = fields[2];
        if (fields.size() == 5 && fields[0] == "kernel" && ns(fields[4]) > ns(fields[3])) {
            run.launches.push_back({fields[1], fields[2], ns(fields[3]), ns(fields[4])});
        }
    }
    if (run.launches.empty()) throw std::runtime_error("the GPU has reported no kernel");
    std::ranges::sort(run.launches, {}, &TimedLaunch::start_ns);
    return run;
}

TimedRun time_on_gpu(const fs::path& build, std::vector<std::string> command) {
    const fs::path timer = build / "lib/libkernel_timer.so";
    if (!fs::exists(timer)) throw std::runtime_error("this CUDA Toolkit has no CUPTI");
    const TemporaryFolder scratch;
    write_file(scratch / "times", "");
    command.front() = build / "bin" / command.front();
    command.insert(command.begin(),
                   {"env", "CUDA_INJECTION64_PATH=" + timer.string(),
                    fmt::format("{}={}", kernel_times_variable, (scratch / "times").string())});
    if (run_process(command).exit_code != 0) {
        throw std::runtime_error("the run on the GPU has failed");
    }
    return read_times(read_bytes(scratch / "times"));
}

// The instances of a template have one name. Both sides list them in the order of their first launches.
void add_times(Profile& profile, const TimedRun& run) {
    std::vector<std::string> symbols;
    std::map<std::string, std::vector<double>> us_of_launches;
    for (const TimedLaunch& launch : run.launches) {
        if (!us_of_launches.contains(launch.symbol)) symbols.push_back(launch.symbol);
        us_of_launches[launch.symbol].push_back((launch.end_ns - launch.start_ns) / 1000.0);
    }
    for (KernelProfile& kernel : profile.kernels) {
        const auto symbol = std::ranges::find(symbols, kernel.name, unqualified_name);
        if (symbol == symbols.end()) continue;
        const std::vector<double>& times = us_of_launches[*symbol];
        symbols.erase(symbol);
        if (std::ssize(times) < kernel.launches) continue;
        // Any earlier launches were a lab's warm-up.
        kernel.measured_us = std::accumulate(times.end() - kernel.launches, times.end(), 0.0);
    }
    const auto card = run.card_names.find(run.launches.front().card);
    profile.measured_on = card == run.card_names.end() ? "your GPU" : card->second;
}

std::string nsight_command(const Profile& profile, const std::string& typed) {
    std::set<std::string> kernels;
    for (const KernelProfile& kernel : profile.kernels) {
        kernels.insert(kernel.name);
    }
    return fmt::format("ncu --set full --target-processes all --kernel-name {} {}",
                       as_typed({fmt::format("regex:^({})$", fmt::join(kernels, "|"))}), typed);
}

}  // namespace

void measure(Subject& subject, std::vector<std::string> command, const std::string& typed) {
    const char* build = std::getenv("RENDERBOOK_GPU_BUILD");  // the launcher sets it
    if (build == nullptr || subject.profile.kernels.empty()) return;
    try {
        add_times(subject.profile, time_on_gpu(build, std::move(command)));
    } catch (const std::runtime_error& error) {
        warn(fmt::format("no time was measured, because {}. The command was: {}", error.what(),
                         typed));
    }
    subject.facts.push_back({"Nsight", nsight_command(subject.profile, typed)});
}

}  // namespace rb::profiler
