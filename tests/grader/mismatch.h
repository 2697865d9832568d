// A case in which a task's result is wrong, and how to make it small enough to check by hand.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace rb::grader {

struct Mismatch {
    std::string input;
    std::string expected;
    std::string actual;
};

// Runs the task on a case in its current form.
using Attempt = std::function<std::optional<Mismatch>()>;

// Only a task's first mismatch is shown, and so only that is worth shrinking.
bool should_shrink();
void stop_shrinking();

// Whether the attempt still gives a mismatch, which then replaces the old one. A failure of any
// other kind does not count.
bool still_fails(const Attempt& attempt, Mismatch& mismatch);

// Takes out of `items` what the failure does not need: halves first, then quarters, and so on.
template <class Item>
void shrink(std::vector<Item>& items, const Attempt& attempt, Mismatch& mismatch) {
    int tries_left = should_shrink() ? 80 : 0;  // enough to find a few items among thousands
    for (auto run = (std::ssize(items) + 1) / 2; run > 0; run = run == 1 ? 0 : (run + 1) / 2) {
        for (auto end = std::ssize(items); end > 0 && tries_left-- > 0; end -= run) {
            const std::vector<Item> before = items;
            items.erase(items.begin() + std::max(end - run, std::ptrdiff_t{0}),
                        items.begin() + end);
            if (!still_fails(attempt, mismatch)) items = before;
        }
    }
}

std::string message_of(const Mismatch& mismatch);

[[noreturn]] void fail_on(const Mismatch& mismatch);

}  // namespace rb::grader
