// labNN_grader: runs one task's tests on one module. `grade` and `debug` call it.
#define CATCH_CONFIG_EXTERNAL_INTERFACES  // version 2 declares listeners only with this

#include <cstdio>
#include <iostream>

#include <omp.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/device/identity.h"
#include "common/system/command_line.h"
#include "common/system/errors.h"
#include "common/tasks/module.h"
#include "common/tasks/not_done.h"
#include "tests/grader/diagnosis.h"
#include "tests/grader/grader.h"
#include "tests/grader/illustration.h"
#include "tests/grader/mismatch.h"
#include "tools/confine.h"
#include "tools/test_report.h"

#ifdef RENDERBOOK_CATCH_3
#include <catch2/catch_all.hpp>
#endif

namespace rb::grader {
namespace {

struct Run {
    std::string task_id;
    fs::path module;
    fs::path source;
    fs::path folder;  // for the report and the picture; empty when debugging
    std::string key;
    std::string test;
    bool is_confined = false;

    std::map<std::string, void*> functions;
    int tests_not_done = 0;
    std::unique_ptr<KernelChecks> checks;
    TestReport report;
} current;

void save() {
    if (!current.folder.empty()) save_report(current.folder, current.key, current.report);
}

void begin_test(const std::string& name, const std::string& tags) {
    const bool is_essential = tags.find("[essential]") != std::string::npos;
    note_new_test(std::ranges::all_of(current.report.tests, &TestResult::passed));
    current.report.tests.push_back({name, is_essential, /*passed=*/true, ""});
    save();
    forget_errors();
    checks().take_suspicion();
}

// The checker knows more than the CUDA error with which it stopped a kernel.
void note(const Catch::AssertionResult& result) {
    TestResult& test = current.report.tests.back();
    if (result.isOk() || !test.passed) return;
    test.passed = false;
    test.message = checks().take_finding();
    if (!test.message.empty()) return;

    test.message =
        result.hasMessage() ? std::string(result.getMessage()) : result.getExpandedExpression();
    if (current.report.suspicion.empty()) current.report.suspicion = checks().take_suspicion();
}

#ifdef RENDERBOOK_CATCH_3
struct Recorder : Catch::EventListenerBase {
    using EventListenerBase::EventListenerBase;
    void testCaseStarting(const Catch::TestCaseInfo& test) override {
        begin_test(test.name, test.tagsAsString());
    }
    void assertionEnded(const Catch::AssertionStats& stats) override {
        note(stats.assertionResult);
    }
};
#else
struct Recorder : Catch::TestEventListenerBase {
    using TestEventListenerBase::TestEventListenerBase;
    void testCaseStarting(const Catch::TestCaseInfo& test) override {
        begin_test(test.name, test.tagsAsString());
    }
    bool assertionEnded(const Catch::AssertionStats& stats) override {
        note(stats.assertionResult);
        return true;
    }
};
#endif

CATCH_REGISTER_LISTENER(Recorder)

CATCH_TRANSLATE_EXCEPTION(const NotDoneYet& error) {
    ++current.tests_not_done;
    return error.what();
}

void limit(int resource, rlim_t soft, rlim_t hard) {
    const rlimit limits{soft, hard};
    setrlimit(resource, &limits);
}

void limit_this_process() {
    constexpr rlim_t most_output_bytes = 16 << 20;
    rusage used{};  // starting a GPU takes CPU time that is not the task's
    getrusage(RUSAGE_SELF, &used);
    const rlim_t seconds = used.ru_utime.tv_sec + used.ru_stime.tv_sec + cpu_seconds_per_task;
    limit(RLIMIT_CPU, seconds, seconds + 1);
    limit(RLIMIT_FSIZE, most_output_bytes, most_output_bytes);
    limit(RLIMIT_CORE, 0, 0);
}

// In Catch2's notation, where these letters have a meaning.
std::string literal_test_name(const std::string& name) {
    std::string literal;
    for (const char letter : name) {
        if (std::string_view(R"(,[]~*"\)").find(letter) != std::string_view::npos) literal += '\\';
        literal += letter;
    }
    return literal;
}

bool run_tests(const Task& task) {
    for (const std::string& function : task.functions) {
        current.functions[function] = load_entry_point(current.module, function);
    }
    current.functions[""] = current.functions[task.functions.front()];
    current.checks = check_kernels(current.module, current.source);
    const std::string selection =
        concat('[', current.task_id, ']', literal_test_name(current.test));
    const bool passed = run_catch({selection, "--out", "/dev/null"});
    current.report.is_starter = current.tests_not_done == std::ssize(current.report.tests);
    current.report.is_complete = true;
    save();
    return passed;
}

// The grade is saved by now, so whatever goes wrong here costs no points.
void explain_failure() {
    current.report.diagnosis = diagnose();
    save();
    if (current.is_confined) return;  // nobody would see the picture
    forget_errors();
    current.checks = std::make_unique<KernelChecks>();
    // The task has printed enough, and what a run without checks complains of is not its own word.
    if (std::freopen("/dev/null", "w", stdout) == nullptr ||
        dup2(STDOUT_FILENO, STDERR_FILENO) < 0) {
        return;
    }
    try {
        save_illustration(illustrate(), current.folder / picture_name);
    } catch (const std::exception&) {
        return;  // a task that cannot make a picture has none
    }
}

int debug(const Task& task) {
    stop_shrinking();
    const bool passed = run_tests(task);
    for (const TestResult& test : current.report.tests) {
        std::cout << (test.passed ? "Passed: " : "Failed: ") << test.name << '\n'
                  << test.message << '\n';
    }
    return passed ? exit_done : exit_fell_short;
}

int grader_main(int argc, char** argv) {
    using Text = const std::string&;
    const Argument task{"TASK", "Such as 1.3", true};
    const Flag module{"--module", "FILE", "The compiled task",
                      [](Text file) { current.module = file; }};
    const Flag source{"--source", "FILE", "Its source", [](Text file) { current.source = file; }};
    const Flag folder{"--into", "FOLDER", "For the results",
                      [](Text path) { current.folder = path; }};
    const Flag confine{"--confine", "", "Let the task change nothing outside that folder",
                       [](Text) { current.is_confined = true; }};
    const Flag test{"--test", "NAME", "The one test to run",
                    [](Text name) { current.test = name; }};
    const std::optional<Invocation> invocation =
        parse_command_line("The grader behind './renderbook grade' and 'debug'",
                           {{"grade",
                             "Run the tests within limits, and explain a failure",
                             task,
                             {module, source, folder, confine}},
                            {"sanitize", "Run the tests with no limits", task, {module, source}},
                            {"debug",
                             "Run the tests with no limits, and print the results",
                             task,
                             {module, source, test}}},
                           argc, argv);
    if (!invocation) return exit_done;
    current.task_id = invocation->argument.value_or("");
    const Task graded = select_tasks(current.task_id).front();
    if (!current.folder.empty()) {
        current.key = read_bytes(current.folder / key_name);
        fs::remove(current.folder / key_name);
    }
    if (current.is_confined) confine_to(current.folder);

    std::setvbuf(stdout, nullptr, _IOLBF, 0);  // what a task prints must survive its crash
    // Idle threads spin, and on a large machine would use up the time by themselves.
    omp_set_num_threads(1);
    device_name();
    if (invocation->command == "debug") return debug(graded);
    if (invocation->command == "sanitize") {
        stop_shrinking();
        run_tests(graded);
        return exit_done;
    }
    limit_this_process();
    if (!run_tests(graded) && !current.report.is_starter) explain_failure();
    return exit_done;
}

}  // namespace

const std::string& task_id() {
    return current.task_id;
}

void* task_address(const std::string& function) {
    return current.functions.at(function);
}

bool task_mentions(const std::string& part) {
    return read_bytes(current.module).find(part) != std::string::npos;
}

bool task_uses_thrust(const std::string& algorithm) {
    return std::ranges::any_of(
        split(read_bytes(current.module), '\0'), [&](const std::string& name) {
            return name.starts_with("_ZN6thrust") && name.find(algorithm) != std::string::npos;
        });
}

KernelChecks& checks() {
    return *current.checks;
}

void forget_errors() {
    cudaGetLastError();
    checks().take_finding();
}

}  // namespace rb::grader

int main(int argc, char** argv) {
    return rb::report_errors([&] { return rb::grader::grader_main(argc, argv); });
}
