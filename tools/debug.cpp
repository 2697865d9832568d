#include "tools/debug.h"

#include <iostream>

#include <fmt/format.h>

#include "common/system/errors.h"
#include "common/tasks/module_cache.h"
#include "tools/debugger.h"
#include "tools/grade_formats.h"

namespace rb {
namespace {

std::vector<std::string> steps_for(const Task& task, Device device) {
    // The task runs in a child process of the grader.
    std::vector<std::string> steps{"set print inferior-events off", "set follow-fork-mode child"};
    for (const std::string& function : task.functions) {
        steps.push_back(fmt::format("break rb::{}::{}", task.lab_name, function));
    }
    if (device == Device::emulated) steps.emplace_back("break rb::checker::mistake_found");
    steps.emplace_back("run");
    return steps;
}

}  // namespace

int debug_task(const Task& task) {
    cuda_compiler_name();  // which throws if there is none
    const GradedBuild build =
        build_for_grading(task, learners_answer(task), Author::user, modules_folder());
    const Grade grade = grade_task(task, build);
    std::cout << to_text(grade) << std::flush;
    if (grade.failing_test.empty()) {
        std::cout << (grade.has_passed ? "No test fails, so there is none to debug.\n"
                                       : "No test ran, so there is none to debug.\n");
        return grade.has_passed ? exit_done : exit_failed;
    }
    const Module module = build_module(task, {grade.device, "debug"});
    if (module.refusal) throw std::runtime_error(module.refusal.problem);
    std::vector<std::string> test =
        grader_command("debug", task, build.files, module.file, grade.device);
    test.insert(test.end(), {"--test", grade.failing_test});

    std::cout << "The debugger stops where " << join(task.functions, " or ") << " begins"
              << (grade.device == Device::emulated ? ", and where the checker finds a mistake" : "")
              << ". Then:\n";
    return open_debugger(grade.device, task.solved_file.filename(), steps_for(task, grade.device),
                         test);
}

}  // namespace rb
