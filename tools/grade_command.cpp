#include "tools/grade_command.h"

#include <algorithm>
#include <chrono>
#include <exception>
#include <iostream>
#include <map>
#include <thread>
#include <utility>

#include <unistd.h>

#include "common/device/identity.h"
#include "common/system/errors.h"
#include "common/system/interrupt.h"
#include "common/tasks/folders.h"
#include "tools/grade_formats.h"
#include "tools/progress.h"
#include "tools/sanitize.h"

namespace rb {
namespace {

std::string checks_in_use(const GradeOptions& options) {
    if (device_is_emulated) {
        return has_nvcc()
                   ? "races, barriers, bounds and pointers; compiles with nvcc"
                   : "races, barriers, bounds and pointers; no nvcc to find a missing __device__";
    }
    return options.sanitize ? "bounds, and compute-sanitizer"
                            : "bounds; --sanitize adds races and barriers";
}

std::string heading_for(const GradeOptions& options) {
    return concat("Grading ",
                  options.solution ? "the solved tasks" : "your tasks in " + shown(work_folder()),
                  "\nDevice: ", device_and_reason(), "\nChecks: ", checks_in_use(options));
}

// A picture of an earlier failure must not outlast it. A folder that takes none costs no grade.
void put_picture(Grade& grade) {
    const fs::path file = fs::path("out") / concat("grade_", grade.task.id(), ".png");
    try {
        if (fs::exists(file)) fs::remove(file);
        if (grade.picture.empty()) return;
        fs::create_directories(file.parent_path());
        write_file(file, grade.picture);
        grade.details += "\nExpected, yours and the difference: " + shown(file);
    } catch (const std::runtime_error& error) {
        warn(error.what());
    }
}

// Tasks are tested side by side, and printed in order.
std::vector<Grade> grade_and_print(const std::vector<Task>& tasks, const GradeOptions& options) {
    const std::vector<std::string> versions = names_of(tasks, &Task::work_version);
    const std::vector<Module> modules = build_modules(tasks, options.solution, Purpose::grade);
    std::vector<Grade> grades(tasks.size());
#pragma omp parallel for schedule(dynamic) ordered if (device_is_emulated)
    for (std::size_t i = 0; i < tasks.size(); ++i) {
        try {
            grades[i] = grade_task(tasks[i], modules[i]);
            if (options.sanitize) grades[i] = sanitized(grades[i], modules[i]);
        } catch (const std::exception& error) {
            grades[i] = {tasks[i], 0, "could not be graded", error.what()};
        }
#pragma omp ordered
        if (!was_interrupted()) {
            if (!options.solution) {
                put_picture(grades[i]);
                remember(grades[i], versions[i]);
            }
            std::cout << to_text(grades[i]) << std::flush;
        }
    }
    return grades;
}

}  // namespace

int grade_command(const std::vector<Task>& tasks, const GradeOptions& options) {
    if (options.sanitize) require_sanitizer();
    if (options.json) require_writable(*options.json);
    if (options.junit) require_writable(*options.junit);
    if (options.json && options.junit && same_file(*options.json, *options.junit)) {
        throw InputError("--json and --junit name the same file");
    }
    const std::string heading = heading_for(options);
    std::cout << heading << "\n\n" << std::flush;

    const std::vector<Grade> grades = grade_and_print(tasks, options);
    std::cout << total_to_text(grades);
    if (options.json) write_file(*options.json, to_gradescope_json(grades, heading));
    if (options.junit) write_file(*options.junit, to_junit_xml(grades, heading));
    return std::ranges::all_of(grades, &Grade::is_full) ? exit_done : exit_fell_short;
}

int watch_command(const std::vector<Task>& tasks) {
    constexpr std::chrono::milliseconds between_looks(150);
    const fs::path folder = tasks.front().work_file().parent_path();
    if (!fs::is_directory(folder)) {
        throw InputError("there is nothing to watch yet; './renderbook start ", tasks.front().lab,
                         "' writes the starters");
    }
    const InterruptGuard guard;
    const std::string heading = heading_for({});
    std::map<std::string, std::string> graded;
    std::vector<std::string> seen = names_of(tasks, &Task::work_version);
    for (; !was_interrupted(); std::this_thread::sleep_for(between_looks)) {
        // An editor may save in several steps. A file is ready when it looks the same twice.
        const std::vector<std::string> before =
            std::exchange(seen, names_of(tasks, &Task::work_version));
        std::vector<Task> saved;
        for (std::size_t i = 0; i < tasks.size() && seen == before; ++i) {
            const auto [entry, is_new] = graded.try_emplace(tasks[i].id());
            if (std::exchange(entry->second, seen[i]) != seen[i] || is_new) {
                saved.push_back(tasks[i]);
            }
        }
        if (saved.empty()) continue;
        if (isatty(STDOUT_FILENO) != 0) std::cout << "\033[H\033[2J";  // an empty screen
        std::cout << heading << "\n\n" << std::flush;
        grade_and_print(saved, {});
        std::cout << '\n'
                  << summary_of(select_tasks(tasks.front().lab_folder)) << "\nWatching "
                  << shown(folder) << ". Save a file to grade it; Ctrl-C ends.\n\n"
                  << std::flush;
    }
    return exit_done;
}

}  // namespace rb
