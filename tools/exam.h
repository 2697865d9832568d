// The terms on which tasks are graded. With the same terms and files, a regrade gives the same points.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "common/tasks/catalog.h"

namespace rb {

struct Exam {
    std::uint64_t seed = 0;                            // of the tests' random inputs
    std::map<std::string, fs::path> hidden_graders{};  // by lab folder; the others have their own
    std::string hidden_sha256{};
    bool is_confined = false;  // the code is somebody else's
    bool is_sanitized = false;
};

// What results say of how they came about, as names and values.
using Record = std::vector<std::pair<std::string, std::string>>;
Record record_of(const Exam& exam, const std::vector<Task>& tasks);

// As sha256sum gives it, or nothing if there is no such file.
std::string sha256_of(const fs::path& file);

// One sum for the names and contents of these files under `root`.
std::string sha256_of(const fs::path& root, const std::vector<fs::path>& names);

}  // namespace rb
