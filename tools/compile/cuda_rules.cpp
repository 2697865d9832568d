#include "tools/compile/cuda_rules.h"

#include <algorithm>
#include <map>

#include "common/system/source_code.h"
#include "common/system/text.h"
#include "common/tasks/compile_errors.h"
#include "tools/compile/host_constants.h"

namespace rb {
namespace {

bool is_about_cuda(const std::string& message) {
    constexpr std::array words{"__host__",        "__device__",      "__global__",
                               "__shared__",      "__constant__",    "kernel call",
                               "kernel function", "global function", "variable-length",
                               "variable length", "'warpSize'",      "const-qualified type 'const"};
    return std::ranges::any_of(words, [&](const char* word) { return contains(message, word); });
}

// Clang also refuses a __shared__ variable whose type has a constructor. nvcc just does not run that.
bool is_allowed_by_nvcc(const TaskFiles& files, const std::string& error) {
    if (!contains(error, "initialization is not supported for __shared__")) return false;
    const std::optional<Place> place = place_in(files, error);
    if (!place) return true;
    const std::string code = code_only(place->file->line(place->line));
    const std::size_t start = std::min(code.find("__shared__"), code.size());
    return code.find_first_of("={", start) > code.find(';', start) || !contains(code, "__shared__");
}

// One library may call another in ways that only Clang minds. The learner's code is at fault if it has the
// error, or the function that cannot be called.
bool blames(const TaskFiles& files, const std::string& line) {
    return place_in(files, line) &&
           (contains(line, " error: ") || contains(line, "note: candidate") ||
            contains(line, "declared here"));
}

// An error, with the notes that follow it. That of a failed call gives its cause only in a note.
std::string first_cuda_error(const TaskFiles& files, const std::string& messages) {
    constexpr std::size_t most_errors = 200;
    std::vector<std::vector<std::string>> errors;
    for (const std::string& line : split(messages, '\n')) {
        if (errors.size() == most_errors) break;
        if (contains(line, " error: ")) errors.push_back({line});
        if (contains(line, " note: ") && !errors.empty()) errors.back().push_back(line);
    }
    for (std::vector<std::string>& lines : errors) {
        const auto cause = std::ranges::find_if(lines, [](const std::string& line) {
            return is_about_cuda(line.substr(std::min(line.find(": "), line.size())));
        });
        if (cause == lines.end() || is_allowed_by_nvcc(files, lines.front())) continue;
        if (std::ranges::none_of(lines,
                                 [&](const std::string& line) { return blames(files, line); }))
            continue;
        if (cause != lines.begin()) lines.front() += cause->substr(cause->rfind(": "));
        return join(lines, "\n");
    }
    return "";
}

// To Clang, every lambda is for both host and device. To nvcc, one in host code is the host's.
std::optional<Place> host_lambda_for_thrust(const TaskFile& file) {
    const std::vector<Token> tokens = tokens_of(file.text());
    const auto text = [&](std::size_t i) { return i < tokens.size() ? tokens[i].text : ""; };
    const auto is_plain_lambda = [&](std::size_t i) {
        return text(i) == "[" && text(tokens[i].closed_at + 1) == "(";
    };
    std::map<std::string, int> named;  // the lines of the plain lambdas that variables hold
    std::size_t call_end = 0;
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        if (text(i) == "=" && text(i + 1) == "[") {
            named.erase(text(i - 1));
            if (is_plain_lambda(i + 1)) named[text(i - 1)] = tokens[i].line;
        }
        if (text(i) == "thrust" && text(i + 4) == "(" && i > call_end) {
            const bool is_sequential = text(i + 8) == "seq" || text(i + 8) == "host";
            if (!is_sequential) call_end = tokens[i + 4].closed_at;
        }
        if (i >= call_end) continue;
        if (text(i) == "{") i = tokens[i].closed_at;  // what a device lambda has is the device's
        if (text(i - 1) != ",") continue;
        if (is_plain_lambda(i)) return Place{&file, tokens[i].line};
        if (named.contains(text(i)) && (text(i + 1) == ")" || text(i + 1) == ",")) {
            return Place{&file, named[text(i)]};
        }
    }
    return std::nullopt;
}

}  // namespace

std::string objection_of_clang(const Task& task, const TaskFiles& files, const Compiled& clang) {
    if (const std::string error = first_cuda_error(files, clang.messages); !error.empty()) {
        return first_error(task, files, error);
    }
    for (const TaskFile& file : files) {
        if (const std::optional<Place> lambda = host_lambda_for_thrust(file)) {
            return explained(*lambda, "a host lambda is passed to a __global__ function template");
        }
    }
    if (const std::optional<HostConstant> constant = host_constant_in(files, clang.product)) {
        return explained(constant->use,
                         concat("identifier \"", constant->name, "\" is undefined in device code"));
    }
    return "";
}

}  // namespace rb
