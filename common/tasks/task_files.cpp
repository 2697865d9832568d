#include "common/tasks/task_files.h"

#include <algorithm>
#include <set>
#include <span>

#include "common/system/errors.h"
#include "common/system/source_code.h"
#include "common/tasks/folders.h"

namespace rb {
namespace {

// What the #include lines of a file name, relative to its folder. One that takes its name from a macro
// may mean any header in that folder.
std::vector<fs::path> includes_of(const TaskFile& file) {
    const std::vector<std::string> lines = split(file.text(), '\n');
    const Tokens tokens(file.text());
    std::vector<fs::path> names;
    bool has_macro = false;
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        if (!tokens.has_at(i - 1, {"#", "include"})) continue;
        const bool is_quoted = tokens[i + 1].line != tokens[i].line;  // a literal is not a token
        const std::vector<std::string> parts = split(lines[tokens[i].line - 1], '"');
        if (is_quoted && parts.size() > 2) names.emplace_back(parts[1]);
        has_macro = has_macro || (!is_quoted && tokens[i + 1].text != "<");
    }
    if (!has_macro) return names;
    std::set<fs::path> neighbours;
    for (const fs::path& other : fs::directory_iterator(file.path.parent_path())) {
        if (other.extension() != ".cu") neighbours.insert(other.filename());
    }
    names.insert(names.end(), neighbours.begin(), neighbours.end());
    return names;
}

bool is_includable(const fs::path& name, const fs::path& root, Author author) {
    std::error_code ignored;
    if (name.is_absolute() || *name.begin() == ".." || !fs::is_regular_file(root / name, ignored) ||
        !is_source(name)) {
        return false;
    }
    return author == Author::user || fs::canonical(root / name) == fs::canonical(root) / name;
}

// A whole checkout may be handed in. Its copies of the book's files are not the learner's.
bool is_book_file(const fs::path& included) {
    std::error_code ignored;
    const fs::path name = included.lexically_normal();
    return name.has_parent_path() && *name.begin() != ".." && *name.begin() != "work" &&
           fs::exists(source_folder() / name, ignored);
}

}  // namespace

std::string TaskFile::text() const {
    const std::string unmarked = bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    return replaced(replaced(unmarked, "\r\n", "\n"), "\r", "\n");
}

std::string TaskFile::line(int number) const {
    const std::vector<std::string> lines = split(text(), '\n');
    return number >= 1 && number <= std::ssize(lines) ? std::string(trim(lines[number - 1])) : "";
}

TaskFiles read_task_files(const fs::path& file, const fs::path& root, Author author) {
    TaskFiles files;
    std::size_t bytes = 0;
    const auto add = [&](const fs::path& path, const fs::path& name) {
        if (fs::is_regular_file(path)) bytes += fs::file_size(path);
        if (bytes > max_task_bytes || files.size() == max_task_files) {
            throw InputError("with its headers, a task may have {} files and {} bytes",
                             max_task_files, with_commas(max_task_bytes));
        }
        read_text(path);  // which reports a wrong encoding
        files.push_back({fs::absolute(path).lexically_normal(), name,
                         author == Author::user ? shown(path) : name.filename().string(),
                         read_bytes(path)});
    };
    add(file, root.empty() ? file.filename() : file.lexically_relative(root));
    for (std::size_t i = 0; i < files.size() && !root.empty(); ++i) {
        for (const fs::path& included : includes_of(files[i])) {
            const fs::path name = (files[i].name.parent_path() / included).lexically_normal();
            if (!name.empty() && !is_book_file(included) && is_includable(name, root, author) &&
                std::ranges::count(files, name, &TaskFile::name) == 0) {
                add(root / name, name);
            }
        }
    }
    return files;
}

std::string version_of(const TaskFiles& files) {
    std::string all = files.front().bytes;
    for (const TaskFile& header : std::span(files).subspan(1)) {
        all += '\0' + string_literal(header.name.filename()) + header.bytes;
    }
    return hash_of(all);
}

}  // namespace rb
