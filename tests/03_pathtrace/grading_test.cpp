// The grader gives right answers full marks, and the starters none.
#include "tests/support/answers.h"

TEST_CASE("the starters score 0, and the solutions 100", "[grading][slow]") {
    rb::check_starters_and_solutions("03_pathtrace");
}

TEST_CASE("other right answers get full marks", "[grading][slow]") {
    rb::check_right_answers("03_pathtrace");
}
