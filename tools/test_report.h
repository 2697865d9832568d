// What a grader process tells `grade` about one task's tests.
#pragma once

#include <string>
#include <vector>

#include "common/system/files.h"

namespace rb {

// A right answer needs about a second. The grader sets these limits on its own process.
constexpr int cpu_seconds_per_task = 10;
constexpr int wall_seconds_per_task = 120;  // for a task that waits without computing

struct TestResult {
    std::string name;
    bool is_essential = false;  // checks the technique: it earns nothing, and failing it costs all
    bool passed = false;
    std::string message;
};

// Saved before each test, so after a crash the last entry is the test that crashed.
struct TestReport {
    std::vector<TestResult> tests;
    std::vector<std::string> diagnosis;  // the mistakes that explain the results
    std::string suspicion;  // what the checker saw in a failing test, short of a finding
    bool is_starter = false;
    bool is_complete = false;
};

// The grader leaves its report in a folder, and beside it a picture of this name if a test failed.
constexpr const char* picture_name = "picture.png";

void save_report(const fs::path& folder, const TestReport& report);

// Empty and incomplete if there is no such report.
TestReport load_report(const fs::path& folder);

// The text as valid UTF-8, with no control characters but line ends and tabs. Whatever a task
// printed can then go to a terminal, into JSON and into XML.
std::string printable(const std::string& text);

}  // namespace rb
