// A task's source: its own file, and the headers beside it that it includes.
#pragma once

#include <string>
#include <vector>

#include "common/system/files.h"

namespace rb {

struct TaskFile {
    fs::path path;      // absolute
    fs::path name;      // below the folder that has all of them
    std::string label;  // for messages
    std::string bytes;

    std::string text() const;  // without a byte-order mark, and with \n for any line end
    std::string line(int number) const;
};

// The task's own file comes first.
using TaskFiles = std::vector<TaskFile>;

constexpr std::size_t max_task_bytes = 1'000'000;
constexpr std::size_t max_task_files = 100;

enum class Author { user, somebody_else };

// Headers are taken from under `root`, and from nowhere if that is empty. Somebody else's links are not
// followed. Throws an InputError for a file that cannot be read, or beyond the limits above.
TaskFiles read_task_files(const fs::path& file, const fs::path& root, Author author = Author::user);

// A hash of their contents.
std::string version_of(const TaskFiles& files);

}  // namespace rb
