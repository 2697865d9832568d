#include "tools/compile/cuda_rules.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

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

// One library may call another in ways that only Clang rejects. The learner's code is at fault if
// it has the error, or the function that cannot be called.
bool blames(const TaskFiles& files, const std::string& line) {
    return place_in(files, line) &&
           (contains(line, " error: ") || contains(line, "note: candidate") ||
            contains(line, "declared here"));
}

// An error, with the notes that follow it. The error for a failed call gives its cause only in a
// note.
std::string first_cuda_error(const TaskFiles& files, const std::string& messages) {
    constexpr std::size_t max_errors = 200;
    std::vector<std::vector<std::string>> errors;
    for (const std::string& line : split(messages, '\n')) {
        if (errors.size() == max_errors) break;
        if (contains(line, " error: ")) errors.push_back({line});
        if (contains(line, " note: ") && !errors.empty()) errors.back().push_back(line);
    }
    for (std::vector<std::string>& lines : errors) {
        const auto cause = std::ranges::find_if(lines, [](const std::string& line) {
            return is_about_cuda(line.substr(std::min(line.find(": "), line.size())));
        });
        if (cause == lines.end() || is_allowed_by_nvcc(files, lines.front())) continue;
        if (std::ranges::none_of(lines,
                                 [&](const std::string& line) { return blames(files, line); })) {
            continue;
        }
        if (cause != lines.begin()) lines.front() += cause->substr(cause->rfind(": "));
        return join(lines, "\n");
    }
    return "";
}

// To Clang, every lambda is for both host and device. To nvcc, one in host code is the host's, unless
// __device__ follows its brackets.
std::optional<Place> host_lambda_for_thrust(const TaskFile& file) {
    const Tokens tokens(file.text());
    const auto is_plain_lambda = [&](std::size_t i) {
        return tokens[i].text == "[" && tokens[tokens[i].closed_at + 1].text == "(";
    };
    std::map<std::string, bool> holds_plain_lambda;  // by variable
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens.has_at(i, {"=", "["})) {
            holds_plain_lambda[tokens[i - 1].text] = is_plain_lambda(i + 1);
        }
        const std::size_t open = i + 4;  // in thrust::name(
        if (tokens[i].text != "thrust" || tokens[open].text != "(") continue;
        const std::string& policy = tokens[open + 4].text;
        if (policy == "seq" || policy == "host") continue;
        for (const std::size_t argument : tokens.arguments_at(open)) {
            if (is_plain_lambda(argument) || holds_plain_lambda[tokens[argument].text]) {
                return Place{&file, tokens[argument].line};
            }
        }
    }
    return std::nullopt;
}

}  // namespace

std::string cuda_error_in_program(const TaskFiles& files, const Compiled& clang) {
    if (const std::string error = first_cuda_error(files, clang.messages); !error.empty()) {
        return first_error(files, error);
    }
    if (const std::optional<HostConstant> constant = host_constant_in(files, clang.product)) {
        return explained(constant->use, fmt::format("identifier \"{}\" is undefined in device code",
                                                    constant->name));
    }
    return "";
}

std::string cuda_error_in_task(const TaskFiles& files, const Compiled& clang) {
    if (std::string error = cuda_error_in_program(files, clang); !error.empty()) return error;
    for (const TaskFile& file : files) {
        if (const std::optional<Place> lambda = host_lambda_for_thrust(file)) {
            return explained(*lambda, "a host lambda is passed to a __global__ function template");
        }
    }
    return "";
}

}  // namespace rb
