// Valid CUDA that the emulated device lacks. The compiler's message would make it look like a typo.
#pragma once

#include <string>

namespace rb {

// One sentence about what a compiler's error, or the line of code that it is on, uses. Nothing if
// the emulated device has all of that.
std::string lacking_feature(const std::string& error, const std::string& code);

}  // namespace rb
