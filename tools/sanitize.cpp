#include "tools/sanitize.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "common/device/identity.h"
#include "common/system/errors.h"
#include "common/system/process.h"
#include "tools/score.h"

namespace rb {
namespace {

constexpr const char* sanitizer = "compute-sanitizer";
constexpr int exit_code_of_finding = 99;
constexpr int max_seconds = 300;

struct Tool {
    const char* name;
    const char* meaning;
};

constexpr std::array<Tool, 3> tools{{
    {"memcheck",
     "A kernel uses memory that it may not: out of bounds, the host's, or past its stack."},
    {"synccheck", "Some threads skip a barrier, or a warp function's mask is wrong."},
    {"racecheck",
     "Threads race on shared memory. A barrier is missing, or each needs its own variable."},
}};

// The sanitizer marks each line of its own, and ends a report with an empty one.
std::string first_report(const std::string& output) {
    constexpr std::string_view mark = "=========";
    constexpr std::size_t max_lines = 10;
    std::vector<std::string> report;
    for (const std::string& line : split(output, '\n')) {
        if (!line.starts_with(mark) || line.ends_with("COMPUTE-SANITIZER")) continue;
        const std::string_view text = trim(std::string_view(line).substr(mark.size()));
        if (text.empty() || report.size() == max_lines) break;
        report.push_back(fmt::format("  {}", text));
    }
    return join(report, "\n");
}

}  // namespace

void require_sanitizer() {
    if (device_is_emulated) {
        throw InputError(
            "--sanitize needs a GPU. The emulated device checks every kernel without it");
    }
    if (!has_program(sanitizer)) {
        throw InputError("--sanitize needs {} on the PATH; it comes with the CUDA Toolkit",
                         sanitizer);
    }
}

Grade sanitized(Grade grade, const GradedBuild& build, const Exam& exam) {
    // A task that did not build, or that hangs, has nothing more to show.
    if (!grade.has_passed && (grade.failing_test.empty() || grade.verdict == out_of_time)) {
        return grade;
    }

    for (const auto& [tool, meaning] : tools) {
        std::vector<std::string> command{"timeout",
                                         std::to_string(max_seconds),
                                         sanitizer,
                                         "--tool",
                                         tool,
                                         "--error-exitcode",
                                         std::to_string(exit_code_of_finding),
                                         "--target-processes",
                                         "all",
                                         "--require-cuda-init",
                                         "no",
                                         "--print-limit",
                                         "1",
                                         "--show-backtrace",
                                         "device",
                                         "--report-api-errors",
                                         "no"};
        std::ranges::copy(grader_command("sanitize", grade.task, build.files, build.gpu_module,
                                         Device::cuda, exam),
                          std::back_inserter(command));
        const ProcessResult result = run_process(command);
        if (result.exit_code == 0) continue;
        if (result.exit_code != exit_code_of_finding && !grade.has_passed) return grade;

        const bool is_finding = result.exit_code == exit_code_of_finding;
        grade.score = 0;
        grade.has_passed = false;
        grade.verdict = fmt::format("{}'s {}{}", sanitizer, tool,
                                    is_finding ? " reports an error" : " did not finish");
        grade.details = printable(
            std::string(trim(fmt::format("{}\n\n{}\n{}", grade.details, is_finding ? meaning : "",
                                         first_report(result.output)))));
        return grade;
    }
    if (grade.has_passed) grade.verdict += fmt::format(", and {} finds nothing", sanitizer);
    return grade;
}

}  // namespace rb
