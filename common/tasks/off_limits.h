// A task may not hand its work to the CPU reference, to a solved task, or to the function in
// common/ that does the same. Each of these returns why the task scores nothing, or nothing.
#pragma once

#include <string>

#include "common/tasks/catalog.h"

namespace rb {

std::string forbidden_include(const std::string& source);

// Nothing links the reference to a task, so a call to it ends as an error of the compiler's.
std::string call_to_reference(const std::string& compiler_output);

// A module's debugging information names every function that it uses, inlined or not.
std::string call_to_given_version(const Task& task, const fs::path& module);

}  // namespace rb
