// The commands that work on a learner's files.
#include "common/system/command_line.h"
#include "common/system/errors.h"
#include "tools/debug.h"
#include "tools/grade_command.h"
#include "tools/hints.h"
#include "tools/progress.h"
#include "tools/starters.h"

namespace rb {
namespace {

std::vector<Command> commands(GradeOptions& options) {
    using Text = const std::string&;
    const Argument lab{"LAB", "Such as 1", true};
    const Argument task{"TASK", "Such as 1.3", true};
    const Argument any{"WHAT", "A lab or a task, such as 1 or 1.3 (default: the whole book)"};
    return {
        {"start", "Write a lab's missing starters to the work folder", lab, {}},
        {"reset", "Put one starter back, and keep a copy of your file", task, {}},
        {"grade",
         "Test your tasks, give points, and say what is wrong",
         any,
         {{"--solution", "", "Grade the solved tasks, not yours",
           [&](Text) { options.solution = true; }},
          {"--sanitize", "", "On a GPU, also run the tests under compute-sanitizer",
           [&](Text) { options.sanitize = true; }},
          {"--json", "FILE", "Results in Gradescope's format",
           [&](Text file) { options.json = file; }},
          {"--junit", "FILE", "Results as JUnit XML", [&](Text file) { options.junit = file; }}}},
        {"watch", "Grade each task whenever you save it", lab, {}},
        {"hint", "Show a task's next hint", task, {}},
        {"debug", "Run a task's first failing test under gdb", task, {}},
        {"status", "Show how far you have come", any, {}}};
}

int tools_main(int argc, char** argv) {
    GradeOptions options;
    const std::optional<Invocation> invocation =
        parse_command_line("Renderbook", commands(options), argc, argv);
    if (!invocation) return exit_done;

    const std::string& command = invocation->command;
    const std::vector<Task> tasks =
        invocation->argument ? select_tasks(*invocation->argument) : all_tasks();
    const auto the_task = [&] {
        if (tasks.size() == 1) return tasks.front();
        throw InputError(command, " takes one task, as in: ", command, ' ', tasks.front().id());
    };
    if (command == "grade") return grade_command(tasks, options);
    if (command == "watch") return watch_command(tasks);
    if (command == "debug") return debug_task(the_task());
    if (command == "start") start_tasks(tasks);
    if (command == "reset") reset_task(the_task());
    if (command == "hint") print_next_hint(the_task());
    if (command == "status") print_status(tasks);
    return exit_done;
}

}  // namespace
}  // namespace rb

int main(int argc, char** argv) {
    return rb::report_errors([&] { return rb::tools_main(argc, argv); });
}
