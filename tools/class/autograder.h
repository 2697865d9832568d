// `autograder`: a package for Gradescope. Its scripts are in templates/.
#pragma once

#include <optional>

#include "common/tasks/catalog.h"

namespace rb {

void write_autograder(const std::vector<Task>& tasks, const fs::path& zip, std::uint64_t seed,
                      const std::optional<fs::path>& hidden);

}  // namespace rb
