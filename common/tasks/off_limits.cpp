#include "common/tasks/off_limits.h"

#include "common/system/text.h"

namespace rb {
namespace {

constexpr const char* reference_rule =
    "It calls the CPU reference. Read that as much as you like, but the task is to do its work in\n"
    "a kernel of your own.";

bool has(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

}  // namespace

std::string forbidden_include(const std::string& source) {
    for (const std::string& line : split(source, '\n')) {
        if (!trim(line).starts_with('#') || !has(line, "include")) continue;
        if (has(line, "reference_cpu/") && has(line, ".cpp")) return reference_rule;
        if (has(line, "labs/") && has(line, "/tasks/")) {
            return "It includes a solved task. The answer has to be your own code.";
        }
    }
    return "";
}

std::string call_to_reference(const std::string& compiler_output) {
    for (const std::string& line : split(compiler_output, '\n')) {
        if (has(line, "::reference::") || has(line, "'reference' has not been declared")) {
            return reference_rule;
        }
    }
    return "";
}

}  // namespace rb
