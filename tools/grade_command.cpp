#include "tools/grade_command.h"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <map>
#include <thread>
#include <utility>

#include <fmt/format.h>
#include <unistd.h>

#include "common/device/identity.h"
#include "common/system/errors.h"
#include "common/system/interrupt.h"
#include "common/system/machine_error.h"
#include "common/system/outputs.h"
#include "common/tasks/folders.h"
#include "tools/class/batch.h"
#include "tools/class/hidden_tests.h"
#include "tools/class/submission.h"
#include "tools/grade_formats.h"
#include "tools/progress.h"
#include "tools/sandbox/landlock.h"
#include "tools/sanitize.h"
#include "tools/test_report.h"

namespace rb {
namespace {

std::string checks_in_use(const GradeOptions& options) {
    const bool is_handed_in = options.batch || options.submission;
    std::string checks = "races, barriers, bounds and pointers";
    if (!device_is_emulated) {
        checks +=
            is_handed_in && !has_landlock()
                ? ", emulated; not on the GPU, where a task cannot be confined without Landlock"
                : ", emulated; then the GPU";
    }
    if (options.sanitize) checks += ", under compute-sanitizer too";
    return fmt::format("{}; valid CUDA, by {}{}", checks, cuda_compiler_name(),
                       options.hidden ? "; hidden tests" : "");
}

std::string whose_tasks(const GradeOptions& options) {
    if (options.batch) return "the submissions in " + shown(*options.batch);
    if (options.submission) return "the submission " + shown(*options.submission);
    return options.solution ? "the solved tasks" : "your tasks in " + shown(work_folder());
}

// Students read this in Gradescope, so it does not tell the seed.
std::string heading_for(const GradeOptions& options) {
    return fmt::format("Grading {}\nDevice: {}\nChecks: {}", whose_tasks(options),
                       device_and_reason(), checks_in_use(options));
}

// The picture of an earlier failure is removed. If the folder cannot be written, that is only a
// warning.
void put_picture(Grade& grade) {
    const fs::path file = fs::path("out") / fmt::format("grade_{}.png", grade.task.id());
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

void print(const Grade& grade) {
    std::cout << to_text(grade) << std::flush;
}

std::vector<Grade> grade_work(const std::vector<Task>& tasks, const Exam& exam) {
    const std::vector<std::string> versions = names_of(tasks, &Task::work_version);
    auto version = versions.begin();
    return grade_tasks(tasks, learners_answer, exam, [&](Grade& grade) {
        if (was_interrupted()) return;
        put_picture(grade);
        remember(grade, *version++);
        print(grade);
    });
}

Sheet grade_one(const std::vector<Task>& tasks, const GradeOptions& options, const Exam& exam) {
    if (const std::optional<fs::path>& path = options.submission) {
        const Submission submission(*path);
        return {printable(fs::weakly_canonical(*path).filename()),
                submission.grade(tasks, exam, print)};
    }
    if (!options.solution) return {"work", grade_work(tasks, exam)};
    const auto solved = [](const Task& task) {
        return Answer{read_task_files(task.solved_file, {})};
    };
    return {"solution", grade_tasks(tasks, solved, exam, print)};
}

void require_one_source(const std::vector<Task>& tasks, const GradeOptions& options) {
    const bool is_handed_in = options.submission || options.batch;
    if ((options.solution && is_handed_in) || (options.submission && options.batch)) {
        throw InputError("give only one of --solution, --submission and --batch");
    }
    if (options.solution && !tasks.front().is_solved) {
        throw InputError("this copy of the book has no solved tasks");
    }
    if (options.sanitize && is_handed_in) {
        throw InputError("--sanitize cannot confine a submission's code");
    }
    if (options.batch && (options.json || options.junit)) {
        throw InputError("--batch writes only --csv; for a learner's details, use --submission");
    }
}

Outputs reserve_outputs(const GradeOptions& options) {
    for (const auto& input : {options.submission, options.batch, options.hidden}) {
        note_inputs_in(input);
    }
    Outputs outputs;
    outputs.reserve("--json", options.json);
    outputs.reserve("--junit", options.junit);
    outputs.reserve("--csv", options.csv);
    return outputs;
}

}  // namespace

int grade_command(const std::vector<Task>& tasks, const GradeOptions& options) {
    require_one_source(tasks, options);
    Outputs outputs = reserve_outputs(options);
    if (options.sanitize) require_sanitizer();
    Exam exam{.seed = options.seed,
              .author = options.submission || options.batch ? Author::somebody_else : Author::user,
              .is_sanitized = options.sanitize,
              .has_costs = !options.no_cost && !options.batch};
    if (options.hidden) add_hidden_tests(exam, *options.hidden, tasks);
    const std::string heading = heading_for(options);
    std::cout << heading << "\n\n" << std::flush;

    const std::vector<Sheet> sheets = options.batch ? grade_batch(*options.batch, tasks, exam)
                                                    : std::vector{grade_one(tasks, options, exam)};
    const std::vector<Grade>& grades = sheets.front().grades;
    if (!options.batch) std::cout << total_to_text(grades);
    if (options.json || options.junit || options.csv) {
        const Record record = record_of(exam, tasks);
        if (options.json) outputs.add(*options.json, to_gradescope_json(grades, heading, record));
        if (options.junit) outputs.add(*options.junit, to_junit_xml(grades, heading, record));
        if (options.csv) outputs.add(*options.csv, to_csv(sheets, record));
        outputs.commit();
    }
    if (const auto left = std::ranges::count(sheets, false, &Sheet::is_graded); left > 0) {
        throw MachineError("{} got no score, because of a failure of this machine",
                           count_of(left, "submission"));
    }
    return std::ranges::all_of(sheets, have_full_marks, &Sheet::grades) ? exit_done : exit_failed;
}

int watch_command(const std::vector<Task>& tasks) {
    constexpr std::chrono::milliseconds poll_interval(150);
    const fs::path folder = tasks.front().work_file().parent_path();
    if (!fs::is_directory(folder)) {
        throw InputError(
            "there is nothing to watch yet; './renderbook start {}' writes the starters",
            tasks.front().lab);
    }
    const InterruptGuard guard;
    const std::string heading = heading_for({});
    std::map<std::string, std::string> graded;
    std::vector<std::string> seen = names_of(tasks, &Task::work_version);
    for (; !was_interrupted(); std::this_thread::sleep_for(poll_interval)) {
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
        try {
            grade_work(saved, {.has_costs = true});
        } catch (const MachineError& error) {
            if (!was_interrupted()) warn(fmt::format("not graded: {}", error.what()));
        }
        std::cout << '\n'
                  << summary_of_lab(tasks.front()) << "\nWatching " << shown(folder)
                  << ". Save a file to grade it; Ctrl-C ends.\n\n"
                  << std::flush;
    }
    return exit_done;
}

}  // namespace rb
