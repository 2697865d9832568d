#include "tools/class/submission.h"

#include <algorithm>
#include <iostream>

#include <fmt/format.h>

#include "common/system/errors.h"
#include "common/system/process.h"
#include "common/tasks/folders.h"
#include "tools/starters.h"

namespace rb {
namespace {

bool has_extension(const fs::path& file, const char* extension) {
    return lower_case_extension(file) == extension;
}

// If a whole checkout is handed in, labs/NN_name/tasks has the book's files, and not the learner's.
bool is_ignored(const fs::path& entry) {
    const std::string name = entry.filename().string();
    return name.starts_with('.') || name == "__MACOSX" ||
           (name == "tasks" && entry.parent_path().parent_path().filename() == "labs");
}

// Links are not followed: one could lead to anybody's files.
std::vector<fs::path> files_under(const fs::path& folder, const char* extension) {
    std::vector<fs::path> files;
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
        if (is_ignored(entry->path())) {
            entry.disable_recursion_pending();
        } else if (fs::is_regular_file(entry->symlink_status()) &&
                   has_extension(*entry, extension)) {
            files.push_back(*entry);
        }
    }
    std::ranges::sort(files);
    return files;
}

// Matches the whole name, or else a part of it, because uploads produce names such as
// "kim_17_3_closest_hit (1).cu".
std::vector<fs::path> files_for(const Task& task, std::vector<fs::path> files) {
    const std::string wanted = task.solved_file.stem().string();
    const auto stem_of = [](const fs::path& file) { return lower_case(file.stem().string()); };
    const bool has_exact = std::ranges::count(files, wanted, stem_of) > 0;
    std::erase_if(files, [&](const fs::path& file) {
        return has_exact ? stem_of(file) != wanted
                         : stem_of(file).find(wanted) == std::string::npos;
    });
    return files;
}

std::string short_name(const fs::path& file) {
    return (file.parent_path().filename() / file.filename()).string();
}

}  // namespace

void submit(const std::vector<Task>& tasks, const std::optional<fs::path>& out) {
    const Task& first = tasks.front();
    const fs::path zip = out.value_or(fmt::format("lab{}.zip", first.lab_folder));
    if (!has_extension(zip, ".zip")) throw InputError("--out must name a .zip file");
    Files files;
    for (const Task& task : tasks) {
        const fs::path file = task.work_file();
        TaskFiles sources;
        const char* state = "missing, so left out";
        if (fs::is_regular_file(file)) {
            sources = read_task_files(file, work_folder());
            const bool is_starter =
                sources.front().bytes == starter_of(read_text(task.solved_file));
            state = is_starter ? "still the starter" : "yours";
        }
        std::cout << shown(file) << ": " << state;
        for (const TaskFile& source : sources) {
            files[source.name] = source.bytes;
            if (&source != &sources.front()) {
                std::cout << ", with " << source.name.filename().string();
            }
        }
        std::cout << '\n';
    }
    if (files.empty()) {
        throw InputError("there is nothing to hand in; './renderbook start {}' writes the starters",
                         first.lab);
    }
    write_zip(zip, files);
    std::cout << "\nWrote " << shown(zip)
              << ", to hand in. To see what it scores:\n    ./renderbook grade " << first.lab
              << " --submission " << as_typed({shown(zip)}) << '\n';
}

// A course's web site may put the zip file in a folder of the learner's name.
Submission::Submission(const fs::path& path) {
    std::vector<fs::path> zips{path};
    try {
        if (!fs::exists(path)) throw UnreadableSubmission("there is no submission {}", shown(path));
        if (fs::is_directory(path)) {
            root_ = path;
            candidates_ = files_under(path, ".cu");
            zips = files_under(path, ".zip");
        } else if (has_extension(path, ".cu")) {
            candidates_ = {path};
        }
    } catch (const fs::filesystem_error& error) {
        throw UnreadableSubmission("it cannot be read: {}", error.code().message());
    }
    if (!candidates_.empty()) return;
    root_ = unpacked_.path();
    for (std::size_t i = 0; i < zips.size(); ++i) {
        unzip_sources(zips[i], root_ / std::to_string(i + 1));
    }
    candidates_ = files_under(root_, ".cu");
}

std::vector<Grade> Submission::grade(const std::vector<Task>& tasks, const Exam& exam,
                                     const std::function<void(Grade&)>& in_order) const {
    return grade_tasks(tasks, [this](const Task& task) { return answer_to(task); }, exam, in_order);
}

Answer Submission::answer_to(const Task& task) const {
    const std::string name = task.solved_file.filename();
    const std::vector<fs::path> files = files_for(task, candidates_);
    if (files.empty()) return {.refusal = {"not handed in", "The submission has no " + name + '.'}};
    std::optional<Answer> first;
    for (const fs::path& file : files) {
        if (fs::file_size(file) > max_task_bytes) {
            return {.refusal = {"too large", fmt::format("{} has over {} bytes.", name,
                                                         with_commas(max_task_bytes))}};
        }
        Answer answer = read_answer(file, root_, Author::somebody_else);
        if (answer.files.empty()) return answer;
        if (!first) first = answer;
        if (version_of(answer.files) != version_of(first->files)) {
            return {.refusal = {"handed in twice",
                                fmt::format("{} and {} differ. Hand in one.",
                                            short_name(files.front()), short_name(file))}};
        }
    }
    return first.value_or(Answer{});
}

}  // namespace rb
