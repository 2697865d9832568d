// What a task has compiled to is kept until its files, the book's headers or the compiler's flags change.
#pragma once

#include <optional>

#include "common/tasks/catalog.h"
#include "common/tasks/task_files.h"

namespace rb {

class ModuleCache {
public:
    // Each `use` of a task's file has a folder under `root`.
    ModuleCache(const fs::path& root, const std::string& use, const Task& task,
                const TaskFiles& files);

    // The same for a whole program. `version` changes whenever that does.
    ModuleCache(const fs::path& root, const std::string& use, const std::string& version);

    fs::path path_of(const std::string& name) const { return folder_ / (version_ + '.' + name); }

    // Nothing if it was never kept, or has been damaged since.
    std::optional<std::string> contents_of(const std::string& name) const;

    // Also removes what older versions of the task left.
    void keep(const std::string& name, const std::string& bytes) const;

private:
    fs::path folder_;
    std::string version_;
};

// The root for the user's own tasks and programs: in the build, or for an installed copy, in the
// user's cache folder.
fs::path modules_folder();

}  // namespace rb
