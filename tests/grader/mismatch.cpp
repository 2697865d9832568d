#include "tests/grader/mismatch.h"

#include <fmt/format.h>

#include "tests/grader/diagnosis.h"
#include "tests/grader/grader.h"

namespace rb::grader {
namespace {

bool is_shrinking = true;

}  // namespace

bool should_shrink() {
    return is_shrinking;
}

void stop_shrinking() {
    is_shrinking = false;
}

bool still_fails(const Attempt& attempt, Mismatch& mismatch) {
    try {
        const std::optional<Mismatch> smaller = attempt();
        if (smaller) mismatch = *smaller;
        return smaller.has_value();
    } catch (const std::exception&) {
        forget_errors();
        return false;
    }
}

std::string message_of(const Mismatch& mismatch) {
    return fmt::format("The smallest case that fails:\n{}\n  expected  {}\n  yours     {}",
                       indented(mismatch.input, 2), mismatch.expected, mismatch.actual);
}

void fail_on(const Mismatch& mismatch) {
    stop_shrinking();
    fail_with({}, message_of(mismatch));
}

}  // namespace rb::grader
