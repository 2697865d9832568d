// The files in page/, compiled in, so that a lab's executable needs none beside it.
#pragma once

#include <map>
#include <string>

namespace rb {

// Each text under its file's name.
const std::map<std::string, std::string>& page_files();

}  // namespace rb
