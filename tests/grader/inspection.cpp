#include "tests/grader/inspection.h"

#include <algorithm>
#include <iomanip>
#include <map>
#include <set>
#include <sstream>

#include <fmt/format.h>

#include "common/system/text.h"
#include "common/tasks/folders.h"

namespace rb::grader {
namespace {

// nvcc's DWARF is of host code alone. Its PTX names each line of device code, as in ".loc 2 41 5", and
// each file, as in `.file 2 "name"`.
std::vector<Frame> lines_of_ptx(const std::string& module_bytes) {
    std::map<int, std::string> files;
    std::set<std::pair<int, int>> lines;
    for (const std::string& text : split(module_bytes, '\n')) {
        int file = 0;
        int line = 0;
        std::istringstream fields(text);
        std::string directive;
        if (!trim(text).starts_with('.') || !(fields >> directive >> file)) continue;
        if (directive == ".file") fields >> std::quoted(files[file]);
        if (directive == ".loc" && fields >> line) lines.emplace(file, line);
    }
    std::vector<Frame> frames;
    frames.reserve(lines.size());
    for (const auto& [file, line] : lines) {
        frames.push_back({"", {files[file], line}});
    }
    return frames;
}

// "common/math/ray.h" for any path that leads to that header, and nothing for a file that is not the book's.
fs::path book_header_at(const std::string& path) {
    const std::string normal = '/' + fs::path(path).lexically_normal().string();
    const std::size_t start = normal.rfind("/common/");
    if (start == std::string::npos) return {};
    fs::path name = normal.substr(start + 1);
    return fs::is_regular_file(source_folder() / name) ? name : fs::path();
}

// The name of the function or class that this line is part of. The book's headers are formatted, so the
// nearest line that is not indented, and has such a name, begins its definition.
std::string definition_around(const std::vector<std::string>& lines, int line) {
    constexpr const char* letters =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    for (auto i = std::min<std::ptrdiff_t>(line, std::ssize(lines)); i-- > 0;) {
        const std::string& text = lines[i];
        if (text.empty() || text.find_first_of(" /#") == 0) continue;
        const bool is_class = text.starts_with("struct ") || text.starts_with("class ");
        const std::size_t end =
            is_class ? std::min(text.find(" {"), text.find(" :")) : text.find('(');
        if (end == std::string::npos) continue;
        const std::size_t start = text.find_last_not_of(letters, end - 1) + 1;
        return text.substr(start, end - start);
    }
    return "";
}

// Code is identified by its file and line, because a #define can change the name that a function is
// compiled under.
std::optional<Refusal> off_limits_use(const Task& task, const std::vector<Frame>& code) {
    if (task.off_limits.empty()) return std::nullopt;
    std::map<std::string, std::vector<std::string>> files;
    std::set<std::string> used;
    for (const auto& [function, place] : code) {
        const auto [file, is_new] = files.try_emplace(place.file);
        if (is_new) {
            const fs::path header = book_header_at(place.file);
            if (!header.empty()) file->second = split(read_text(source_folder() / header), '\n');
        }
        used.insert(definition_around(file->second, place.line));
    }
    for (const std::string& name : task.off_limits) {
        if (!used.contains(name)) continue;
        return Refusal{
            not_own_work,
            fmt::format(
                "It uses {}, itself or through another function. That is off limits: it is the\n"
                "provided version of this task, for the reference and for later tasks. Write your "
                "own.",
                name)};
    }
    return std::nullopt;
}

// The checker adds up what a kernel gets from several functions, when it runs.
std::optional<Refusal> excess_of_shared_memory(const std::vector<Variable>& variables) {
    constexpr std::size_t max_bytes = std::size_t{48} * 1024;
    std::map<std::string, std::size_t> bytes_of_function;
    for (const auto& [name, offset, size] : variables) {
        if (name.starts_with("guard variable") || name.ends_with("[abi:dynamic]")) continue;
        const std::size_t scope_end = name.rfind(")::");
        const std::size_t bytes = bytes_of_function[name.substr(0, scope_end)] += size;
        if (bytes <= max_bytes) continue;
        return Refusal{not_cuda, fmt::format("With {}, a block has {} bytes of shared memory.\n"
                                             "A block's __shared__ variables must fit in 48 KB.",
                                             name.substr(name.rfind(':') + 1),
                                             with_commas(static_cast<std::int64_t>(bytes)))};
    }
    return std::nullopt;
}

}  // namespace

std::optional<Refusal> reason_to_refuse(const Task& task, const Inspection& inspection,
                                        const std::string& module_bytes) {
    if (inspection.functions.empty()) {
        return Refusal{not_own_work, "Its code does not say which source it came from."};
    }
    std::vector<Frame> code = lines_of_ptx(module_bytes);
    code.insert(code.end(), inspection.functions.begin(), inspection.functions.end());
    const std::optional<Refusal> refusal = off_limits_use(task, code);
    return refusal ? refusal : excess_of_shared_memory(inspection.shared_variables);
}

}  // namespace rb::grader
