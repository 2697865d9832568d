#include "tools/class/hidden_tests.h"

#include <algorithm>
#include <iostream>

#include "common/system/errors.h"
#include "common/system/process.h"
#include "common/tasks/folders.h"
#include "tools/grade.h"

namespace rb {
namespace {

bool is_test(const fs::path& name) {
    return name.extension() == ".cpp";
}

std::vector<fs::path> files_for(const fs::path& folder, const Task& lab) {
    std::vector<fs::path> names = files_matching(folder, {lab.lab_folder + "/*"});
    std::erase_if(names, [](const fs::path& name) { return !is_source(name); });
    return names;
}

std::string errors_in(const std::string& output, const fs::path& staged) {
    std::vector<std::string> lines = split(replaced(output, staged.string() + '/', ""), '\n');
    std::erase_if(lines, [](const std::string& line) {
        return line.find("error") == std::string::npos &&
               line.find("undefined") == std::string::npos;
    });
    return lines.empty() ? output : lines.front();
}

// CMake builds what it finds in the build's hidden/ folder; see cmake/labs.cmake.
fs::path grader_with(const fs::path& folder, const std::vector<fs::path>& names, const Task& lab) {
    const fs::path own = grader_of(lab);
    const fs::path kept =
        build_folder() / "hidden_graders" / hash_of(sha256_of(folder, names) + read_bytes(own));
    if (fs::exists(kept)) return kept;

    const FileLock turn(build_folder() / "launcher.lock");
    if (fs::exists(kept)) return kept;
    std::cerr << "Building the hidden tests of lab " << lab.lab << ".\n";
    const fs::path staged = build_folder() / "hidden";
    for (const fs::path& secret : {staged, kept.parent_path()}) {
        fs::create_directories(secret);
        fs::permissions(secret, fs::perms::owner_all);
    }
    fs::remove_all(staged / lab.lab_folder);
    for (const fs::path& name : names) {
        fs::create_directories((staged / name).parent_path());
        write_file(staged / name, read_bytes(folder / name));
    }
    const std::string target = own.filename().string() + "_with_hidden";
    const ProcessResult build =
        run_process({RENDERBOOK_CMAKE, "--build", build_folder(), "--target", target});
    if (build.exit_code != 0) {
        throw InputError("the hidden tests do not compile: {}", errors_in(build.output, staged));
    }
    fs::rename(own.parent_path() / target, kept);
    return kept;
}

}  // namespace

std::vector<fs::path> hidden_files(const fs::path& folder, const std::vector<Task>& tasks) {
    std::vector<fs::path> names;
    for (const Task& lab : first_of_each_lab(tasks)) {
        std::ranges::copy(files_for(folder, lab), std::back_inserter(names));
    }
    if (std::ranges::none_of(names, is_test)) {
        throw InputError("--hidden: there is no .cpp file in {}",
                         shown(folder / tasks.front().lab_folder));
    }
    return names;
}

void add_hidden_tests(Exam& exam, const fs::path& folder, const std::vector<Task>& tasks) {
    exam.hidden_sha256 = sha256_of(folder, hidden_files(folder, tasks));
    for (const Task& lab : first_of_each_lab(tasks)) {
        const std::vector<fs::path> names = files_for(folder, lab);
        if (std::ranges::none_of(names, is_test)) continue;
        exam.hidden_graders[lab.lab_folder] = grader_with(folder, names, lab);
    }
}

}  // namespace rb
