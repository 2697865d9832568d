#include "tools/class/submission.h"

#include <algorithm>
#include <iostream>

#include "common/system/errors.h"
#include "common/system/process.h"
#include "tools/class/zip.h"
#include "tools/starters.h"

namespace rb {
namespace {

constexpr std::uintmax_t most_task_bytes = 1'000'000;

bool has_extension(const fs::path& file, const char* extension) {
    return lower_case(file.extension().string()) == extension;
}

// If a whole checkout is handed in, labs/NN_name/tasks has the book's files, and not the learner's.
bool is_no_learners(const fs::path& entry) {
    const std::string name = entry.filename().string();
    return name.starts_with('.') || name == "__MACOSX" ||
           (name == "tasks" && entry.parent_path().parent_path().filename() == "labs");
}

// Links are not followed: one could lead to anybody's files.
std::vector<fs::path> files_under(const fs::path& folder, const char* extension) {
    std::vector<fs::path> files;
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
        if (is_no_learners(entry->path())) {
            entry.disable_recursion_pending();
        } else if (fs::is_regular_file(entry->symlink_status()) &&
                   has_extension(*entry, extension)) {
            files.push_back(*entry);
        }
    }
    std::ranges::sort(files);
    return files;
}

// A course's web site may put the zip file in a folder of the learner's name.
std::vector<fs::path> candidates_in(const fs::path& path, const fs::path& unpacked) {
    if (!fs::exists(path)) throw InputError("there is no submission ", shown(path));
    std::vector<fs::path> zips{path};
    if (fs::is_directory(path)) {
        if (auto files = files_under(path, ".cu"); !files.empty()) return files;
        zips = files_under(path, ".zip");
    } else if (has_extension(path, ".cu")) {
        return {path};
    }
    fs::create_directory(unpacked);
    for (std::size_t i = 0; i < zips.size(); ++i) {
        unzip_tasks(zips[i], unpacked / concat(i + 1));
    }
    return files_under(unpacked, ".cu");
}

// By its name, or failing that by a part of it: uploads make "kim_17_3_closest_hit (1).cu".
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

// It is copied to `folder` first, under the task's name.
Module module_for(const Task& task, const std::vector<fs::path>& files, const fs::path& folder) {
    const std::string name = task.solved_file.filename();
    if (files.empty()) return {{}, {}, "not handed in", "The submission has no " + name + '.'};
    for (const fs::path& file : files) {
        if (fs::file_size(file) > most_task_bytes) {
            return {{},
                    {},
                    "too large",
                    concat(name, " has over ", with_commas(most_task_bytes), " bytes.")};
        }
        if (read_bytes(file) != read_bytes(files.front())) {
            return {{},
                    {},
                    "handed in twice",
                    concat(short_name(files.front()), " and ", short_name(file),
                           " differ. Hand in one.")};
        }
    }
    put_file(folder / name, read_bytes(files.front()));
    Module module = build_submitted_module(task, folder / name);
    module.problem = replaced(module.problem, shown(folder) + '/', "");
    return module;
}

}  // namespace

void submit(const std::vector<Task>& tasks, const std::optional<fs::path>& out) {
    const Task& first = tasks.front();
    const fs::path zip = out.value_or(concat("lab", first.lab_folder, ".zip"));
    if (!has_extension(zip, ".zip")) throw InputError("--out must name a .zip file");
    Files files;
    for (const Task& task : tasks) {
        const fs::path file = task.work_file();
        const char* state = "missing, so left out";
        if (fs::is_regular_file(file)) {
            const std::string& text = files[task.lab_folder / file.filename()] = read_bytes(file);
            state = text == starter_of(read_text(task.solved_file)) ? "still the starter" : "yours";
        }
        std::cout << shown(file) << ": " << state << '\n';
    }
    if (files.empty()) {
        throw InputError("there is nothing to hand in; './renderbook start ", first.lab,
                         "' writes the starters");
    }
    write_zip(zip, files);
    std::cout << "\nWrote " << shown(zip)
              << ", to hand in. To see what it scores:\n    ./renderbook grade " << first.lab
              << " --submission " << as_typed({shown(zip)}) << '\n';
}

Submission::Submission(const fs::path& path, const std::vector<Task>& tasks)
    : modules_(tasks.size()) {
    const std::vector<fs::path> candidates = candidates_in(path, scratch_ / "unpacked");
#pragma omp parallel for schedule(dynamic)
    for (std::size_t i = 0; i < tasks.size(); ++i) {
        const fs::path folder = scratch_ / tasks[i].id();
        try {
            modules_[i] = module_for(tasks[i], files_for(tasks[i], candidates), folder);
        } catch (const std::exception& error) {
            modules_[i] = {folder / tasks[i].solved_file.filename(),
                           {},
                           "cannot be built",
                           replaced(error.what(), shown(folder) + '/', "")};
        }
    }
}

}  // namespace rb
