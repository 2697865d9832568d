// Zip files, through programs: CMake writes them, and unzip reads them.
#pragma once

#include <map>
#include <string>

#include "common/system/errors.h"
#include "common/system/files.h"

namespace rb {

// Contents by relative path.
using Files = std::map<fs::path, std::string>;

// Makes the folders above it too. A file that starts with #! can be run.
void put_file(const fs::path& path, const std::string& bytes);

void write_zip(const fs::path& zip, const Files& files);

// Unlike any other error in grading, this one is caused by the submission itself.
struct UnreadableSubmission : InputError {
    using InputError::InputError;
};

// Unpacks tasks and headers alone. Nothing lands outside `folder`, whatever the names in it.
void unzip_sources(const fs::path& zip, const fs::path& folder);

}  // namespace rb
