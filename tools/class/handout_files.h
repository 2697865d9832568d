// What a copy of the book for a class holds. A file is in it only if a pattern here asks for it.
#pragma once

#include <set>

#include "tools/class/zip.h"

namespace rb {

// All that builds, runs and grades these labs, with starters where the book has solved tasks.
Files code_for(const std::set<std::string>& lab_folders);

// The same with the pages to read, and what a learner's own repository needs.
Files handout_for(const std::set<std::string>& lab_folders);

}  // namespace rb
