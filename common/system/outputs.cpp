#include "common/system/outputs.h"

#include <cstdlib>

#include "common/system/errors.h"
#include "common/tasks/folders.h"

namespace rb {
namespace {

// Source code, or a copy of it that `reset` has kept, such as 3_march_rays.cu.old2.
bool is_code(const fs::path& path) {
    return is_source(path.extension().string().starts_with(".old") ? path.stem() : path);
}

// A folder directly in it may be a link, as a lab's or a student's can be. What cannot be listed is
// left out.
std::vector<fs::path> files_under(const fs::path& folder) {
    constexpr auto readable_only = fs::directory_options::skip_permission_denied;
    std::vector<fs::path> files;
    std::error_code error;
    for (const fs::path& top : fs::directory_iterator(folder, error)) {
        files.push_back(top);
        for (fs::recursive_directory_iterator entry(top, readable_only, error), end; entry != end;
             entry.increment(error)) {
            files.push_back(*entry);
        }
    }
    return files;
}

// The handouts' pictures are not among them, as they are made with --out.
std::vector<fs::path> files_of_the_book() {
    return files_matching(
        source_folder(),
        {"renderbook", "CMakeLists.txt", "CMakePresets.json", "LICENSE", "README.md", "bench/*",
         "cmake/*", "common/*", "docs/*.md", "labs/*.md", "labs/*.h", "labs/*.cpp", "labs/*.cu",
         "reference_cpu/*", "scenes/*.json", "tests/*", "tools/*"});
}

// The files that no output may replace, each with a description. Apart from the inputs, they are
// protected even from a command that has no use for them.
std::map<fs::path, std::string> files_to_keep() {
    std::map<fs::path, std::string> files = noted_inputs();
    files[source_folder() / "course.json"] = "the course";
    if (const char* course = std::getenv("RENDERBOOK_COURSE")) files[course] = "the course";
    for (const fs::path& file : files_under(work_folder())) {
        if (is_code(file)) files[file] = "your source file";
    }
    for (const fs::path& name : files_of_the_book()) {
        files[source_folder() / name] = "the book's file";
    }
    return files;
}

void require_safe(const std::string& flag, const fs::path& path) {
    const fs::path folder = path.parent_path();
    require_writable(folder == default_output_folder && !fs::exists(folder) ? folder : path);

    const fs::path destination = destination_of(path);
    if (fs::is_regular_file(destination)) {
        for (const auto& [file, what] : files_to_keep()) {
            std::error_code missing;
            if (!fs::equivalent(destination, file, missing)) continue;
            throw InputError("{} would overwrite {} {}", flag, what, shown(file));
        }
    }
    if (is_code(path) || is_code(destination)) {
        throw InputError("{} would overwrite or create the source file {}", flag,
                         shown(destination));
    }
}

}  // namespace

void Outputs::reserve(const std::string& flag, const std::optional<fs::path>& path) {
    if (!path) return;
    require_safe(flag, *path);
    for (const auto& [other_flag, other] : reserved_) {
        if (!same_file(*path, other)) continue;
        throw InputError("{} and {} name the same file, {}", flag, other_flag, shown(*path));
    }
    reserved_.emplace_back(flag, *path);
}

void Outputs::check() const {
    for (const auto& [flag, path] : reserved_) {
        require_safe(flag, path);
    }
}

void Outputs::add(const fs::path& path, std::string bytes) {
    contents_.emplace_back(path, std::move(bytes));
}

void Outputs::commit() const {
    check();
    write_files(contents_);
}

void note_inputs_in(const std::optional<fs::path>& path) {
    if (!path) return;
    note_input(*path);
    for (const fs::path& file : files_under(*path)) {
        if (is_source(file) || lower_case(file.extension()) == ".zip") note_input(file);
    }
}

}  // namespace rb
