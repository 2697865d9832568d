// A task may not hand its work to the CPU reference or to a solved task. Neither is in the kit, so such a
// task does not compile. These functions explain that in plainer words, or return nothing.
#pragma once

#include <string>

namespace rb {

std::string forbidden_include(const std::string& source);

// Nothing links the reference to a task, so a call to it ends as a compiler error.
std::string call_to_reference(const std::string& compiler_output);

}  // namespace rb
