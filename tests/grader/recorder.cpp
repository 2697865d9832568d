#define CATCH_CONFIG_EXTERNAL_INTERFACES  // version 2 declares listeners only with this
#include "tests/grader/recorder.h"

#include <algorithm>
#include <iostream>
#include <utility>

#include <unistd.h>

#include "common/system/errors.h"
#include "common/tasks/catalog.h"
#include "common/tasks/not_done.h"
#include "tests/grader/diagnosis.h"
#include "tests/grader/grader.h"

#ifdef RENDERBOOK_CATCH_3
#include <catch2/catch_all.hpp>
#endif

namespace rb::grader {

Recording recording;

void Recording::save() const {
    if (folder.empty()) return;
    // An exception would count as a failure of the test that is running.
    if (report_errors([&] { return save_report(folder, report), exit_done; }) != exit_done) {
        _exit(exit_bad_input);
    }
}

void Recording::seal() {
    constexpr std::size_t max_bytes_kept = 8000;
    if (std::exchange(is_sealed, true)) return;
    report.process.output = task_process().output().substr(0, max_bytes_kept);
    if (report.has_ended_early) return;
    report.is_starter = tests_not_done > 0 && tests_not_done == std::ssize(report.tests);
    save();
    // A pattern in garbage means nothing, and the checker has said where that came from.
    const bool has_garbage = contains(report.suspicion, "gets garbage");
    if (!report.is_starter && !has_garbage &&
        !std::ranges::all_of(report.tests, &TestResult::passed)) {
        report.diagnosis = diagnose();
    }
}

namespace {

bool has_failed = false;

// CMake links the hidden tests last, so they run after the others.
void begin_test(const std::string& name, const std::string& tags, const std::string& file) {
    const bool is_hidden = contains(file, "hidden/" + select_tasks(task_id()).front().lab_folder);
    if (is_hidden && recording.conceals_hidden) recording.seal();
    note_new_test(std::ranges::all_of(recording.report.tests, &TestResult::passed));
    recording.report.tests.push_back({.name = recording.is_sealed ? "" : name,
                                      .is_essential = contains(tags, "[essential]"),
                                      .is_concealed = recording.is_sealed});
    recording.save();
    has_failed = false;
    forget_errors();
    checks().take_suspicion();
}

// The checker knows more than the CUDA error with which it stopped a kernel.
void note(const Catch::AssertionResult& result) {
    TestResult& test = recording.report.tests.back();
    if (result.isOk() || test.is_unchecked || std::exchange(has_failed, true)) return;
    if (recording.is_sealed) return;
    test.message = checks().take_finding();
    if (!test.message.empty()) return;

    test.message =
        result.hasMessage() ? std::string(result.getMessage()) : result.getExpandedExpression();
    if (recording.report.suspicion.empty()) recording.report.suspicion = checks().take_suspicion();
}

void end_test() {
    recording.report.tests.back().passed = !has_failed;
}

#ifdef RENDERBOOK_CATCH_3
using Listener = Catch::EventListenerBase;
#else
using Listener = Catch::TestEventListenerBase;
#endif

struct Recorder : Listener {
    using Listener::Listener;
    void testCaseStarting(const Catch::TestCaseInfo& test) override {
        begin_test(test.name, test.tagsAsString(), test.lineInfo.file);
    }
    void testCaseEnded(const Catch::TestCaseStats& /*stats*/) override { end_test(); }
#ifdef RENDERBOOK_CATCH_3
    void assertionEnded(const Catch::AssertionStats& stats) override {
        note(stats.assertionResult);
    }
#else
    bool assertionEnded(const Catch::AssertionStats& stats) override {
        note(stats.assertionResult);
        return true;
    }
#endif
};

CATCH_REGISTER_LISTENER(Recorder)

CATCH_TRANSLATE_EXCEPTION(const NotDoneYet& error) {
    ++recording.tests_not_done;
    return error.what();
}

CATCH_TRANSLATE_EXCEPTION(const CannotCount& /*error*/) {
    recording.report.tests.back().is_unchecked = true;
    return "";
}

CATCH_TRANSLATE_EXCEPTION(const std::bad_alloc& /*error*/) {
    std::cerr << "error: the grader is out of memory\n";
    _exit(exit_bad_input);
}

}  // namespace
}  // namespace rb::grader
