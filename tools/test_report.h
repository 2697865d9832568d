// What a grader process tells `grade` about one task's tests.
#pragma once

#include <string>
#include <vector>

#include "common/device/identity.h"
#include "common/system/files.h"
#include "common/system/watchdog.h"

namespace rb {

#ifdef __SANITIZE_ADDRESS__
constexpr int overhead = 4;  // of a grader that is itself under AddressSanitizer
#else
constexpr int overhead = 1;
#endif

// A right answer needs about a second, and under 300 MB besides what a GPU's driver takes.
constexpr int cpu_seconds_per_task = 10 * overhead;
constexpr Allowance allowance_per_task =
    device_is_emulated ? Allowance{5, 300, 500e6 * overhead} : Allowance{120, 300, 4000e6};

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

// It finds a key there, and takes that away before it loads the task. So a report that the task writes
// or edits lacks the seal, unless it has dug the key out of the grader's memory.
constexpr const char* key_name = "key";

void save_report(const fs::path& folder, const std::string& key, const TestReport& report);

// Empty and incomplete if there is no such report.
TestReport load_report(const fs::path& folder, const std::string& key);

// A task may leave a link or a pipe in a file's place, and then this is empty.
std::string read_if_plain(const fs::path& file);

// The text as valid UTF-8, with no control characters but line ends and tabs. Whatever a task
// printed can then go to a terminal, into JSON and into XML.
std::string printable(const std::string& text);

}  // namespace rb
