#include "common/tasks/off_limits.h"

#include "common/system/text.h"

namespace rb {
namespace {

constexpr const char* reference_rule =
    "It calls the CPU reference. Read that as much as you like, but the task is to do its work in\n"
    "a kernel of your own.";

}  // namespace

std::string forbidden_include(const std::string& source) {
    for (const std::string& line : split(source, '\n')) {
        if (!trim(line).starts_with('#') || !contains(line, "include")) continue;
        if (contains(line, "reference_cpu/") && contains(line, ".cpp")) return reference_rule;
        if (contains(line, "labs/") && contains(line, "/tasks/")) {
            return "It includes a solved task. The answer has to be your own code.";
        }
    }
    return "";
}

std::string call_to_reference(const std::string& compiler_output) {
    for (const std::string& line : split(compiler_output, '\n')) {
        if (contains(line, "::reference::") ||
            contains(line, "'reference' has not been declared")) {
            return reference_rule;
        }
    }
    return "";
}

}  // namespace rb
