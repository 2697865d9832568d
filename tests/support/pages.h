// Checks on Markdown pages.
#pragma once

#include "tests/support/sandbox.h"

namespace rb {

// The links in the README, the docs and the labs' pages under `root` that lead to no file, or to no
// heading in it.
Words dead_links_under(const fs::path& root);

// Fails with the list, unless it is empty.
void check_none(const Words& faults);

}  // namespace rb
