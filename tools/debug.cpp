#include "tools/debug.h"

#include <iostream>

#include <fmt/format.h>
#include <unistd.h>

#include "common/system/errors.h"
#include "common/system/process.h"
#include "common/tasks/module_cache.h"
#include "tools/grade_formats.h"

namespace rb {
namespace {

std::vector<std::string> debugger_command(const Task& task, Device device,
                                          const std::vector<std::string>& test) {
    // The task runs in a child process of the grader.
    std::vector<std::string> steps{"set breakpoint pending on", "set print inferior-events off",
                                   "set follow-fork-mode child"};
    for (const std::string& function : task.functions) {
        steps.push_back(fmt::format("break rb::{}::{}", task.lab_name, function));
    }
    if (device == Device::emulated) steps.emplace_back("break rb::checker::mistake_found");
    steps.emplace_back("run");

    std::vector<std::string> command{device == Device::emulated ? "gdb" : "cuda-gdb", "-q"};
    for (const std::string& step : steps) {
        command.insert(command.end(), {"-ex", step});
    }
    command.emplace_back("--args");
    command.insert(command.end(), test.begin(), test.end());
    return command;
}

void print_advice(const Task& task, Device device) {
    std::cout << "The debugger stops where " << join(task.functions, " or ") << " begins"
              << (device == Device::emulated ? ", and where the checker finds a mistake" : "")
              << ". Then:\n"
              << "    break " << task.solved_file.filename().string()
              << ":LINE if blockIdx.x == 0 && threadIdx.x == 5\n"
              << "    continue, next, print NAME, backtrace, quit\n\n";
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

    const std::vector<std::string> command = debugger_command(task, grade.device, test);
    const std::string& debugger = command.front();
    print_advice(task, grade.device);
    if (!has_program(debugger)) {
        std::cout << debugger << " is not installed. Once it is, run this again, or:\n";
    } else if (isatty(STDIN_FILENO) != 0) {
        std::cout << std::flush;
        become_process(command);
    }
    std::cout << as_typed(command) << '\n';
    return exit_done;
}

}  // namespace rb
