// Finds the files that a model refers to. The model was often made on another system and in another
// folder.
#pragma once

#include <map>
#include <string>

#include "common/system/files.h"

namespace rb {

// It lists each folder at most once, so use one for all the names in a model.
class FileFinder {
public:
    // Backslashes are slashes, and case does not matter. From a path that does not exist, such as
    // C:\Users\maps\wood.png, leading folders are dropped one by one. If that finds nothing, the
    // result is the path as written.
    fs::path find(const fs::path& folder, std::string name);

private:
    using Listing = std::map<std::string, std::string>;  // from lower case to the true name

    fs::path in_any_case(const fs::path& folder, const std::string& name);

    std::map<fs::path, Listing> listings_;
};

// Returns false, and does not throw, for a name that no file can have.
bool is_file(const fs::path& path);

}  // namespace rb
