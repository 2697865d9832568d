// labNN_grader: runs one task's tests on one module. `grade` and `debug` call it.
//
// The verdict is reached here, and the task runs elsewhere: see protocol.h.
#include <algorithm>
#include <csignal>
#include <iostream>
#include <utility>

#include <fmt/format.h>
#include <omp.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "common/system/command_line.h"
#include "common/system/machine_error.h"
#include "common/tasks/folders.h"
#include "tests/grader/grader.h"
#include "tests/grader/illustration.h"
#include "tests/grader/inspection.h"
#include "tests/grader/mismatch.h"
#include "tests/grader/recorder.h"
#include "tools/limits.h"
#include "tools/sandbox/privileges.h"

namespace rb::grader {
namespace {

struct Run {
    Task task;
    fs::path module;
    std::vector<std::string> sources;
    std::string test;  // in Catch2's notation; empty for all
    bool is_on_gpu = false;
    bool skips_essential = false;

    std::optional<TaskProcess> process;
    std::string module_bytes;
    Inspection inspection;
    bool is_loaded = false;
} current;

// Escapes the characters that have a special meaning in Catch2's test filters.
std::string literal_test_name(const std::string& name) {
    std::string literal;
    for (const char letter : name) {
        if (std::string_view(R"(,[]~*"\)").find(letter) != std::string_view::npos) literal += '\\';
        literal += letter;
    }
    return literal;
}

// No test can go on without the task's process. Until it has loaded the task, its end is not the
// task's fault.
void task_has_ended(const ProcessResult& result) {
    if (!current.is_loaded) {
        std::cerr << "a task's process cannot start. " << task_process().output();
        _exit(exit_bad_input);
    }
    if (!recording.report.is_complete) {
        recording.report.has_ended_early = true;
        const std::string printed = std::exchange(recording.report.process, result).output;
        recording.report.process.output = printed;
        recording.seal();
        recording.save();
    }
    _exit(recording.folder.empty() ? exit_failed : exit_done);
}

// Returns whether the task may run. `mode` is task_host's.
bool start_task(const std::string& mode) {
    const char* host = current.is_on_gpu ? "task_host_cuda" : "task_host_emulated";
    std::vector<std::string> command{build_folder() / "bin" / host, mode, current.module};
    command.insert(command.end(), current.sources.begin(), current.sources.end());
    if (mode != "debugged") command.insert(command.begin(), {"env", "-u", "RENDERBOOK_TEST_SEED"});
    const std::optional allowance = current.is_on_gpu ? gpu_allowance : emulated_allowance;
    current.process.emplace(command, mode == "debugged" ? std::nullopt : allowance, task_has_ended);

    current.module_bytes = read_bytes(current.module);
    current.inspection = task_process().ask_for<Inspection>(Request::inspect);
    std::optional<Refusal> refusal;
    if (mode != "debugged") {
        refusal = reason_to_refuse(current.task, current.inspection, current.module_bytes);
    }
    current.is_loaded = true;
    try {
        if (!refusal) task_process().ask(Message::of(Request::load));
    } catch (const std::runtime_error& error) {
        refusal = {"cannot be loaded", error.what()};
    }
    recording.report.refusal = refusal.value_or(Refusal{});
    recording.save();
    return !refusal;
}

bool run_tests() {
    run_catch({fmt::format("[{}]{}{}", task_id(), current.skips_essential ? "~[essential]" : "",
                           current.test),
               "--out", "/dev/null"});
    recording.seal();
    recording.report.is_complete = true;
    recording.save();
    return std::ranges::all_of(recording.report.tests, &TestResult::passed);
}

// The grade is saved by now, so whatever goes wrong here costs no points.
void draw_failure() {
    try {
        forget_errors();
        task_process().ask(Message::of(Request::stop_checks));
        save_illustration(illustrate(), recording.folder / picture_name);
    } catch (...) {
        return;  // a task that cannot make a picture has none
    }
}

int grade() {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    limit_cpu_time(grader_cpu_seconds);
    set_limit(RLIMIT_CORE, 0);
    const bool is_submission = recording.conceals_hidden;
    if (!start_task(is_submission ? "confined" : "trusted")) return exit_done;
    // Nobody would see a submission's picture.
    if (!run_tests() && !recording.report.is_starter && !is_submission) draw_failure();
    return exit_done;
}

int debug(bool prints_results) {
    stop_shrinking();
    const bool passed = start_task("debugged") && run_tests();
    if (!prints_results) return exit_done;
    for (const TestResult& test : recording.report.tests) {
        std::cout << (test.passed ? "Passed: " : "Failed: ") << test.name << '\n'
                  << test.message << '\n';
    }
    return passed ? exit_done : exit_failed;
}

int grader_main(int argc, char** argv) {
    using Text = const std::string&;
    const Argument task{"TASK", "Such as 1.3", true};
    const std::vector<Flag> flags{
        {"--module", "FILE", "The compiled task", [](Text file) { current.module = file; }},
        {"--source", "FILE", "Its source, or a header beside that",
         [](Text file) { current.sources.push_back(file); }},
        {"--gpu", "", "The module is for a GPU", [](Text) { current.is_on_gpu = true; }},
        {"--skip-essential", "", "Those tests have passed on the emulated device",
         [](Text) { current.skips_essential = true; }},
        {"--test", "NAME", "The one test to run",
         [](Text name) { current.test = literal_test_name(name); }},
        {"--into", "FOLDER", "For the results", [](Text path) { recording.folder = path; }},
        {"--submission", "", "The task is somebody else's",
         [](Text) { recording.conceals_hidden = true; }}};
    const std::optional<Invocation> invocation = parse_command_line(
        "The grader behind './renderbook grade' and 'debug'",
        {{"grade", "Run the tests within limits, and explain a failure", task, flags},
         {"sanitize", "Run the tests with no limits", task, flags},
         {"debug", "Run the tests with no limits, and print the results", task, flags}},
        argc, argv);
    if (!invocation) return exit_done;
    current.task = select_tasks(invocation->argument.value_or("")).front();
    // Idle threads spin, and on a large machine would use up the time by themselves.
    omp_set_num_threads(1);
    return invocation->command == "grade" ? grade() : debug(invocation->command == "debug");
}

}  // namespace

TaskProcess& task_process() {
    return *current.process;  // NOLINT(bugprone-unchecked-optional-access): no test runs without it
}

const std::string& task_id() {
    static const std::string id = current.task.id();
    return id;
}

const std::string& first_function() {
    return current.task.functions.front();
}

bool task_mentions(const std::string& part) {
    return current.module_bytes.find(part) != std::string::npos;
}

bool task_uses_thrust(const std::string& algorithm) {
    return std::ranges::any_of(current.inspection.functions, [&](const Frame& frame) {
        const std::string name = frame.function.substr(0, frame.function.find('<'));
        return frame.is_thrust() && name.find(algorithm) != std::string::npos;
    });
}

bool task_is_emulated() {
    return !current.is_on_gpu;
}

void forget_errors() {
    cudaGetLastError();
    checks().take_finding();
}

}  // namespace rb::grader

int main(int argc, char** argv) {
    return rb::report_errors([&] { return rb::grader::grader_main(argc, argv); });
}
