// Writes down what happens in a task's tests, as they run.
#pragma once

#include "tools/test_report.h"

namespace rb::grader {

struct Recording {
    fs::path folder;               // for the report; empty when debugging
    bool conceals_hidden = false;  // the task is somebody else's

    TestReport report;
    int tests_not_done = 0;
    bool is_sealed = false;

    void save() const;

    // Freezes all the text in the report. From here on the task may see hidden inputs, so
    // nothing that it prints, throws or computes may reach a learner.
    void seal();
};

extern Recording recording;

// Thrown in an essential test for counts that were not taken. That test then passes, with a note.
struct CannotCount {};

}  // namespace rb::grader
