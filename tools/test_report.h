// What a grader's process tells `grade` about one task's tests.
#pragma once

#include <string>
#include <vector>

#include "common/system/files.h"
#include "common/system/process.h"
#include "common/tasks/refusal.h"

namespace rb {

struct TestResult {
    std::string name;
    bool is_essential = false;  // checks the technique: it earns nothing, and failing it costs all
    bool is_concealed = false;  // an instructor's, of which a learner is told only the outcome
    bool passed = false;        // only once it has run to its end
    bool is_unchecked = false;  // an essential test that needs what a GPU cannot count
    std::string message{};
};

// Saved before each test, so after a crash the last entry is the test that crashed.
struct TestReport {
    Refusal refusal;  // empty unless the module is refused
    std::vector<TestResult> tests;
    std::vector<std::string> diagnosis;  // the mistakes that explain the results
    std::string suspicion;               // what the checker found suspicious in a failing test
    ProcessResult process;  // the task's: what it printed, and how it ended if that was early
    bool has_ended_early = false;
    bool is_starter = false;
    bool is_complete = false;
};

// The grader leaves its report in a folder, and beside it a picture of this name if a test failed.
constexpr const char* picture_name = "picture.png";

void save_report(const fs::path& folder, const TestReport& report);

// Empty and incomplete if there is none.
TestReport load_report(const fs::path& folder);

// The text as valid UTF-8, with no control characters but line ends and tabs. Whatever a task
// printed can then go to a terminal and into JSON.
std::string printable(const std::string& text);

}  // namespace rb
