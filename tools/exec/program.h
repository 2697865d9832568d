// A learner's whole CUDA program, and what it compiles to.
#pragma once

#include <string>
#include <vector>

#include "common/system/files.h"

namespace rb {

struct Program {
    std::vector<fs::path> sources;
    std::vector<fs::path> include_folders;
    std::vector<std::string> macros;  // as NAME or NAME=VALUE
    std::vector<std::string> libraries;
};

struct BuiltProgram {
    fs::path file;  // an executable for a GPU, or a module for the emulated device
    std::vector<fs::path> own_files;  // its sources and their headers
};

// The message is for the learner.
struct CompileError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// `purpose` is run, check or debug. A program that has not changed is compiled only once.
BuiltProgram build_program(const Program& program, const std::string& purpose);

}  // namespace rb
