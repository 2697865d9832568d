// The commands that work on a learner's files, and an instructor's.
#include "common/system/command_line.h"
#include "common/system/errors.h"
#include "tools/class/autograder.h"
#include "tools/class/handout.h"
#include "tools/class/submission.h"
#include "tools/course.h"
#include "tools/debug.h"
#include "tools/grade_command.h"
#include "tools/hints.h"
#include "tools/profile/command.h"
#include "tools/progress.h"
#include "tools/starters.h"

namespace rb {
namespace {

struct Options {
    GradeOptions grade;
    std::optional<fs::path> zip;
    std::optional<std::string> labs;
    profiler::ProfileOutputs profile;
};

std::vector<Command> commands(Options& options) {
    using Text = const std::string&;
    const auto to = [](auto& place) { return [&place](Text value) { place = value; }; };
    const auto on = [](bool& place) { return [&place](Text) { place = true; }; };
    GradeOptions& grade = options.grade;
    const Argument lab{"LAB", "Such as 1", true};
    const Argument task{"TASK", "Such as 1.3", true};
    const Argument any{"WHAT", "A lab or a task, such as 1 or 1.3 (default: the whole book)"};
    const Flag seed{"--seed", "N", "Other random inputs for the tests (default 0)",
                    [&](Text text) { grade.seed = parse_whole_number<std::uint64_t>(text, 0); }};
    const Flag hidden{"--hidden", "DIR", "More tests, as in DIR/01_raycast/more.cpp",
                      to(grade.hidden)};
    std::vector<Flag> profile_flags = options.profile.flags();
    profile_flags.push_back(
        {"--solution", "", "Profile the solved task, not yours", on(grade.solution)});
    return {
        {"start", "Write a lab's missing starters to the work folder", lab, {}},
        {"reset", "Put one starter back, and keep a copy of your file", task, {}},
        {"grade",
         "Test your tasks, give points, and say what is wrong",
         any,
         {{"--solution", "", "Grade the solved tasks, not yours", on(grade.solution)},
          {"--submission", "ZIP|DIR", "Grade the task files in there, not yours",
           to(grade.submission)},
          {"--batch", "DIR", "Grade each zip file and folder in there", to(grade.batch)},
          seed,
          hidden,
          {"--sanitize", "", "On a GPU, also run the tests under compute-sanitizer",
           on(grade.sanitize)},
          {"--no-cost", "", "Do not estimate each task's time, which takes a few seconds",
           on(grade.no_cost)},
          {"--json", "FILE", "Results in Gradescope's format", to(grade.json)},
          {"--junit", "FILE", "Results as JUnit XML", to(grade.junit)},
          {"--csv", "FILE", "Results with a row for each submission", to(grade.csv)}}},
        {"watch", "Grade each task whenever you save it", lab, {}},
        {"profile",
         "Estimate a task's time on a GPU, and say what makes it slow",
         {"TASK",
          "Such as 1.3, or a program's files. For another input, add -- and the arguments of run",
          true},
         profile_flags,
         {},
         "the arguments of run"},
        {"record-solutions",
         "Profile the solved tasks, and keep their figures in each lab",
         any,
         {}},
        {"hint", "Show a task's next hint", task, {}},
        {"debug", "Run a task's first failing test under gdb", task, {}},
        {"status", "Show your progress", any, {}},
        {"submit",
         "Write one zip file to hand in",
         lab,
         {{"--out", "ZIP", "Its name (default: as in lab01_raycast.zip)", to(options.zip)}}},
        {"handout",
         "Write a copy for a class, without solved tasks",
         {"DIR", "A new folder, or last week's copy", true},
         {{"--labs", "1-3", "Only these labs, and those that DIR has (default: all)",
           to(options.labs)}}},
        {"autograder",
         "Write a package for Gradescope",
         lab,
         {seed, hidden},
         Flag{"ZIP", "", "The file to write", to(options.zip)}}};
}

int tools_main(int argc, char** argv) {
    Options options;
    char** const end = argv + argc;
    const bool has_input = argc > 1 && std::string_view(argv[1]) == "profile";
    char** const separator = has_input ? std::find(argv, end, std::string_view("--")) : end;
    const std::optional<Invocation> invocation = parse_command_line(
        "Renderbook", commands(options), static_cast<int>(separator - argv), argv);
    if (!invocation) return exit_done;

    const std::string& command = invocation->command;
    const std::optional<std::string>& argument = invocation->argument;
    if (command == "handout") {
        write_handout(argument.value_or(""), options.labs);
        return exit_done;
    }
    const std::vector<Task> tasks = under_course(argument ? select_tasks(*argument) : all_tasks());
    const auto the_task = [&] {
        if (tasks.size() == 1) return tasks.front();
        throw InputError("{} takes one task, as in: {} {}", command, command, tasks.front().id());
    };
    const auto the_lab = [&]() -> const std::vector<Task>& {
        if (tasks.size() == select_tasks(tasks.front().lab_folder).size()) return tasks;
        throw InputError("{} takes a whole lab, as in: {} {}", command, command, tasks.front().lab);
    };
    if (command == "grade") return grade_command(tasks, options.grade);
    if (command == "watch") return watch_command(tasks);
    if (command == "debug") return debug_task(the_task());
    if (command == "profile") {
        return profile_command(the_task(), options.grade.solution,
                               {std::min(separator + 1, end), end}, options.profile);
    }
    if (command == "record-solutions") record_solutions(argument ? the_lab() : tasks);
    if (command == "start") start_tasks(tasks);
    if (command == "reset") reset_task(the_task());
    if (command == "hint") print_next_hint(the_task());
    if (command == "status") print_status(tasks);
    if (command == "submit") submit(the_lab(), options.zip);
    if (command == "autograder") {
        write_autograder(the_lab(), options.zip.value_or(""), options.grade.seed,
                         options.grade.hidden);
    }
    return exit_done;
}

}  // namespace
}  // namespace rb

int main(int argc, char** argv) {
    return rb::report_errors([&] { return rb::tools_main(argc, argv); });
}
