// The conditions under which tasks are graded. With the same conditions and files, a regrade gives
// the same points.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "common/tasks/catalog.h"
#include "common/tasks/task_files.h"

namespace rb {

struct Exam {
    std::uint64_t seed = 0;                            // of the tests' random inputs
    std::map<std::string, fs::path> hidden_graders{};  // by lab folder; the others have their own
    std::string hidden_sha256{};
    Author author = Author::user;
    bool is_sanitized = false;
    bool has_costs = false;
};

// How the results were produced, as names and values.
using Record = std::vector<std::pair<std::string, std::string>>;
Record record_of(const Exam& exam, const std::vector<Task>& tasks);

// As sha256sum gives it.
std::string sha256_of_bytes(const std::string& bytes);

// One checksum for the names and contents of these files under `root`.
std::string sha256_of(const fs::path& root, const std::vector<fs::path>& names);

}  // namespace rb
