// Names a task's mistake, by finding the wrong program that behaves just as the task does.
//
// A task's tests keep a model of it that can make any set of typical mistakes. Each case that they
// run, failing or not, is evidence. A mistake is named only if the model that makes it gives the
// task's results in every case, and no other does.
//
// If none fits, each intermediate value of the model is changed in the common ways; see mistakes.h.
// Failing that, the diagnoses that work in any task say what pattern the wrong results have. If they
// have none, nothing is guessed.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/grader/mistakes.h"
#include "tests/grader/variations.h"
#include "tests/grader/wrong_output.h"

namespace rb::grader {

struct Suspect {
    template <class Mistake>
    Suspect(Mistake its_mistake, const char* its_words)
        : mistake(static_cast<int>(its_mistake)), words(its_words) {}

    int mistake;
    const char* words;  // what the results show, and what to look at
};

// Whether the model, with these mistakes, gives the results that the task gave in one case.
using Evidence = std::function<bool(Mistakes mistakes)>;

// `suspects` are the same each time for one task.
void add_evidence(const std::vector<Suspect>& suspects, Evidence evidence);

// For a model that has steps only.
void add_evidence(Evidence evidence);

// For results that no model can match, such as random ones: whether they show the symptom of one
// mistake.
struct Sign {
    bool shows;
    std::string words;
};

// Fails the test. The first sign that shows is the diagnosis, if no test has failed before. A later
// test's sign may be a side effect, and so counts only when there is nothing else to say.
[[noreturn]] void fail_with(const std::vector<Sign>& signs, const std::string& message);

// For the general diagnoses. results.h calls both for a whole case.
void add_wrong_output(std::function<WrongOutput()> output);
void add_varied_case(VariedCase varied);

// For a test that has found one wrong element, and is about to fail.
void add_wrong_element(WrongElement element);

template <class Value>
void add_wrong_value(const std::string& name, Value actual, Value expected,
                     Ingredients ingredients = {}) {
    add_wrong_element({{{name, actual}}, {{name, expected}}, std::move(ingredients)});
}

// Says what the rest of this test has that no earlier test had, and what to check if the first wrong
// result comes with it. `feature` follows "Your results first go wrong with".
void isolate(const std::string& feature, const std::string& advice);

// The grader calls this before each test.
void note_new_test(bool earlier_tests_passed);

// The messages for the one or two mistakes that explain the failures, or none.
std::vector<std::string> diagnose();

}  // namespace rb::grader
