// Runs the scripts of the kit, which cmake/task_kit.cmake describes, on one task.
#pragma once

#include <functional>

#include "common/system/machine_error.h"
#include "common/system/process.h"
#include "common/tasks/catalog.h"
#include "common/tasks/task_files.h"

namespace rb {

enum class Device { emulated, cuda };

// A script, and its first argument.
struct Recipe {
    Device device;
    std::string purpose;
    bool has_details = false;  // see details_are_compiled
};

// Runs a script of the kit, such as {"compile_cuda", "run", ...}, in a folder.
using ScriptRunner =
    std::function<ProcessResult(const fs::path& folder, const std::vector<std::string>& command)>;

// Runs it with the user's own rights, and no limits.
ProcessResult run_script_freely(const fs::path& folder, const std::vector<std::string>& command);

struct Compiled {
    bool succeeded;
    std::string messages;
    std::string product;  // the bytes of the output file
};

// The compiler cannot compile even the contract alone.
struct BrokenCompiler : MachineError {
    using MachineError::MachineError;
};

fs::path kit_folder();

// The file is empty if Clang could not make it.
fs::path clang_headers();
bool has_clang();

// A failure that is the machine's, and not the task's, is thrown as a MachineError.
Compiled compile(const Task& task, const TaskFiles& files, const Recipe& recipe,
                 const ScriptRunner& run_script = run_script_freely);

}  // namespace rb
