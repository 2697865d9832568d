// The names of C++ functions and variables, from their symbols.
#pragma once

#include <string>

namespace rb {

// Such as "rb::aa::blend_kernel(float, int)". A symbol that is not mangled stays as it is.
std::string demangled(const std::string& symbol);

// From the symbol of "void rb::(anonymous namespace)::sum<4>(int*)" this keeps "sum".
std::string unqualified_name(const std::string& symbol);

}  // namespace rb
