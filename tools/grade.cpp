#include "tools/grade.h"

#include <algorithm>
#include <random>

#include "common/system/process.h"
#include "common/system/text.h"
#include "common/tasks/folders.h"
#include "tools/confine.h"
#include "tools/sanitize.h"
#include "tools/score.h"

namespace rb {
namespace {

// Whoever the task runs as can reach the folder that it is confined to, though maybe not the build.
Module copied_to(const fs::path& folder, const Module& module) {
    Module copy{folder / module.source.filename(), folder / module.file.filename(), "", ""};
    fs::copy_file(module.source, copy.source);
    fs::copy_file(module.file, copy.file);
    return copy;
}

}  // namespace

bool are_full(const std::vector<Grade>& grades) {
    return std::ranges::all_of(
        grades, [](const Grade& grade) { return grade.has_passed || grade.task.is_optional; });
}

fs::path grader_of(const Task& task) {
    return build_folder() / "bin" / concat("lab", task.lab_folder.substr(0, 2), "_grader");
}

std::vector<std::string> grader_command(const std::string& mode, const Task& task,
                                        const Module& module, const Exam& exam) {
    const auto hidden = exam.hidden_graders.find(task.lab_folder);
    const fs::path grader = hidden == exam.hidden_graders.end() ? grader_of(task) : hidden->second;
    std::vector<std::string> command{grader,      mode,       task.id(),    "--module",
                                     module.file, "--source", module.source};
    if (exam.seed != 0) {
        command.insert(command.begin(), {"env", concat("RENDERBOOK_TEST_SEED=", exam.seed)});
    }
    return command;
}

Grade grade_task(const Task& task, const Module& module, const Exam& exam) {
    if (module.file.empty()) return {task, 0, module.verdict, printable(module.problem)};

    const TemporaryFolder scratch(exam.is_confined ? place_for_confinement()
                                                   : fs::temp_directory_path());
    std::random_device noise;
    const std::string key = concat(noise(), noise(), noise(), noise());
    write_file(scratch / key_name, key);
    std::vector<std::string> command = grader_command(
        "grade", task, exam.is_confined ? copied_to(scratch.path(), module) : module, exam);
    command.insert(command.end(), {"--into", scratch.path()});
    if (exam.is_confined) command.emplace_back("--confine");
    const ProcessResult process = run_process(command, allowance_per_task);
    Grade grade = grade_from(task, process, load_report(scratch.path(), key));
    grade.picture = read_if_plain(scratch / picture_name);
    return grade;
}

std::vector<Grade> grade_tasks(const std::vector<Task>& tasks, const std::vector<Module>& modules,
                               const Exam& exam, const std::function<void(Grade&)>& in_order) {
    std::vector<Grade> grades(tasks.size());
#pragma omp parallel for schedule(dynamic) ordered if (device_is_emulated)
    for (std::size_t i = 0; i < tasks.size(); ++i) {
        try {
            const std::string sha256 = sha256_of(modules[i].source);
            grades[i] = grade_task(tasks[i], modules[i], exam);
            if (exam.is_sanitized) grades[i] = sanitized(grades[i], modules[i], exam);
            grades[i].sha256 = sha256;
        } catch (const std::exception& error) {
            grades[i] = {tasks[i], 0, "could not be graded", printable(error.what())};
        }
#pragma omp ordered
        in_order(grades[i]);
    }
    return grades;
}

}  // namespace rb
