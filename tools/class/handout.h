// `handout`: writes a copy of the book for a class, or brings one up to date.
#pragma once

#include <optional>
#include <string>

#include "common/system/files.h"

namespace rb {

// `labs` is as in "1-3" or "1,4"; without it, all. The labs that the copy has already stay in it. Only
// a file that an earlier run wrote, and that nobody has changed since, is replaced or removed.
void write_handout(const fs::path& folder, const std::optional<std::string>& labs);

}  // namespace rb
