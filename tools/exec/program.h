// A learner's whole CUDA program, and what it compiles to.
#pragma once

#include <string>
#include <vector>

#include "common/tasks/task_files.h"

namespace rb {

struct Program {
    std::vector<fs::path> sources;
    std::vector<fs::path> include_folders;
    std::vector<std::string> macros;  // as NAME or NAME=VALUE
    std::vector<std::string> libraries;
};

struct BuiltProgram {
    fs::path file;              // an executable for a GPU, or a module for the emulated device
    TaskFiles own_files;        // its sources and their headers
    std::vector<fs::path> ptx;  // of each .cu file, for a profile
};

// The message is for the learner.
struct CompileError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// `purpose` is run, check, debug or profile. A program that has not changed is compiled only once.
BuiltProgram build_program(const Program& program, const std::string& purpose);

}  // namespace rb
