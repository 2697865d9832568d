#include "tools/grade.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <random>
#include <set>

#include "common/system/process.h"
#include "common/system/text.h"
#include "common/tasks/folders.h"
#include "tools/sanitize.h"
#include "tools/test_report.h"

namespace rb {
namespace {

// The start of what the task printed: enough for debugging by printf, and not a flood.
std::string excerpt_of(const std::string& output) {
    constexpr std::size_t most_bytes = 4000;
    constexpr std::size_t most_lines = 20;
    if (trim(output).empty()) return "";
    std::vector<std::string> lines = split(trim(output).substr(0, most_bytes), '\n');
    if (lines.size() > most_lines || output.size() > most_bytes) {
        lines.resize(std::min(lines.size(), most_lines));
        lines.emplace_back("...");
    }
    return "\nIt printed:\n" + join(lines, "\n");
}

Grade stopped_early(const Task& task, const ProcessResult& process, const TestReport& report) {
    const std::string when = report.tests.empty()
                                 ? "before the first test"
                                 : concat("in the test \"", report.tests.back().name, '"');
    if (process.overrun == Overrun::memory) {
        return {task, 0, "out of memory",
                concat("It was stopped ", when, ". A task has ",
                       allowance_per_task.resident_bytes / 1e6, " MB.")};
    }
    if (process.overrun == Overrun::time) {
        return {task, 0, "out of time", concat("It was stopped ", when, ", as it only waited.")};
    }
    switch (process.signal) {
        case 0:
            return {task, 0, "exited early",
                    concat("The program exited ", when, ", with code ", process.exit_code, '.')};
        case SIGXCPU:
            return {task, 0, "out of time",
                    concat("It was stopped ", when, ". A task has ", cpu_seconds_per_task,
                           " s of CPU time, and needs about 1. Does every loop end?")};
        case SIGXFSZ:
            return {task, 0, "too much output", concat("It was stopped ", when, '.')};
        default:
            return {task, 0, "crashed",
                    concat("It crashed ", when, ": ", strsignal(process.signal), ".\n",
                           likely_cause_of_crash)};
    }
}

// The diagnosis, then the first failure of each kind in full, then the others by name.
std::string details_of(const TestReport& report) {
    std::vector<std::string> lines;
    lines.reserve(report.diagnosis.size());
    for (const std::string& mistake : report.diagnosis) {
        lines.push_back("Likely mistake: " + mistake);
    }
    if (!report.suspicion.empty()) lines.push_back(report.suspicion);
    std::set<std::string> kinds_shown;
    std::vector<std::string> others;
    for (const TestResult& test : report.tests) {
        if (test.passed) continue;
        const std::string name = test.name + (test.is_essential ? " (no points without it)" : "");
        if (kinds_shown.insert(split(test.message, '\n').front()).second) {
            lines.push_back("Failed: " + name + '\n' + indented(test.message, 2));
        } else {
            others.push_back(name);
        }
    }
    if (!others.empty()) lines.push_back("Also failed:\n" + indented(join(others, "\n"), 2));
    return join(lines, "\n");
}

// Every test but the essential ones is worth the same.
Grade scored(const Task& task, const TestReport& report) {
    int counted = 0;
    int passed = 0;
    int failed = 0;
    bool lacks_essential = false;
    for (const TestResult& test : report.tests) {
        counted += test.is_essential ? 0 : 1;
        passed += !test.is_essential && test.passed ? 1 : 0;
        failed += test.passed ? 0 : 1;
        lacks_essential = lacks_essential || (test.is_essential && !test.passed);
    }
    if (failed == 0 && counted > 0)
        return {.task = task, .score = task.points, .verdict = "passed", .has_passed = true};
    return {task, lacks_essential || counted == 0 ? 0 : task.points * passed / counted,
            concat(failed, " of ", report.tests.size(), " tests failed"), details_of(report)};
}

std::string failing_test_in(const TestReport& report) {
    if (!report.is_complete) return report.tests.empty() ? "" : report.tests.back().name;
    const auto first = std::ranges::find(report.tests, false, &TestResult::passed);
    return first == report.tests.end() ? "" : first->name;
}

// Whoever the task runs as can reach the folder that it is confined to, though maybe not the build.
Module copied_to(const fs::path& folder, const Module& module) {
    Module copy{folder / module.source.filename(), folder / module.file.filename(), "", ""};
    fs::copy_file(module.source, copy.source);
    fs::copy_file(module.file, copy.file);
    return copy;
}

}  // namespace

bool are_full(const std::vector<Grade>& grades) {
    return std::ranges::all_of(
        grades, [](const Grade& grade) { return grade.has_passed || grade.task.is_optional; });
}

fs::path grader_of(const Task& task) {
    return build_folder() / "bin" / concat("lab", task.lab_folder.substr(0, 2), "_grader");
}

std::vector<std::string> grader_command(const std::string& mode, const Task& task,
                                        const Module& module, const Exam& exam) {
    const auto hidden = exam.hidden_graders.find(task.lab_folder);
    const fs::path grader = hidden == exam.hidden_graders.end() ? grader_of(task) : hidden->second;
    std::vector<std::string> command{grader,      mode,       task.id(),    "--module",
                                     module.file, "--source", module.source};
    if (exam.seed != 0)
        command.insert(command.begin(), {"env", concat("RENDERBOOK_TEST_SEED=", exam.seed)});
    return command;
}

Grade grade_task(const Task& task, const Module& module, const Exam& exam) {
    if (module.file.empty()) return {task, 0, module.verdict, printable(module.problem)};

    const TemporaryFolder scratch;
    std::random_device noise;
    const std::string key = concat(noise(), noise(), noise(), noise());
    write_file(scratch / key_name, key);
    std::vector<std::string> command = grader_command(
        "grade", task, exam.is_confined ? copied_to(scratch.path(), module) : module, exam);
    command.insert(command.end(), {"--into", scratch.path()});
    if (exam.is_confined) command.emplace_back("--confine");
    const ProcessResult process = run_process(command, allowance_per_task);
    const TestReport report = load_report(scratch.path(), key);
    if (report.is_starter) return {task, 0, "not done yet: it calls not_done_yet()"};

    Grade grade = report.is_complete ? scored(task, report) : stopped_early(task, process, report);
    if (grade.has_passed) return grade;
    grade.details = printable(grade.details + excerpt_of(process.output));
    grade.failing_test = failing_test_in(report);
    grade.picture = read_if_plain(scratch / picture_name);
    return grade;
}

std::vector<Grade> grade_tasks(const std::vector<Task>& tasks, const std::vector<Module>& modules,
                               const Exam& exam, const std::function<void(Grade&)>& in_order) {
    std::vector<Grade> grades(tasks.size());
#pragma omp parallel for schedule(dynamic) ordered if (device_is_emulated)
    for (std::size_t i = 0; i < tasks.size(); ++i) {
        try {
            const std::string sha256 = sha256_of(modules[i].source);
            grades[i] = grade_task(tasks[i], modules[i], exam);
            if (exam.is_sanitized) grades[i] = sanitized(grades[i], modules[i], exam);
            grades[i].sha256 = sha256;
        } catch (const std::exception& error) {
            grades[i] = {tasks[i], 0, "could not be graded", printable(error.what())};
        }
#pragma omp ordered
        in_order(grades[i]);
    }
    return grades;
}

}  // namespace rb
