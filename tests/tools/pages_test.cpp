// What the pages tell a reader to click or to type works.
#include "tests/support/pages.h"

#include <cctype>
#include <cstring>
#include <set>

#include <fmt/format.h>

#include "common/device/identity.h"
#include "common/system/text.h"
#include "common/tasks/catalog.h"
#include "common/tasks/folders.h"
#include "tests/support/grading.h"
#include "tests/support/rendering.h"

namespace rb {
namespace {

// Those on a line of their own, and those between backticks, without the launcher's name.
std::set<std::string> commands_in(const std::string& page) {
    std::set<std::string> commands;
    for (const std::string& piece :
         split(replaced(page, "\n./renderbook ", "`./renderbook "), '`')) {
        const std::string command(
            trim(replaced(piece.substr(0, piece.find_first_of("#\n")), "./renderbook ", "")));
        for (const char* start : {"run ", "view ", "compare ", "experiment ", "start ", "reset ",
                                  "grade ", "hint ", "debug ", "profile "}) {
            if (command.starts_with(start) && std::isdigit(command[std::strlen(start)]) != 0) {
                commands.insert(command);
            }
        }
    }
    return commands;
}

// Flags that make a command quick. A window must still reach the pointer, or it gets no keys.
Words made_small(const std::string& command, int lab) {
    if (contains(command, "--pixel")) return {};
    Words flags{"--size", command.starts_with("view") ? "128x128" : "16x12"};
    const bool is_experiment = command.starts_with("experiment");
    if (lab == 5 && is_experiment) flags.insert(flags.end(), {"--skip", "3"});
    if (lab == 6 && !is_experiment) flags.insert(flags.end(), {"--photons", "500"});
    return flags;
}

// Runs `run`, `view`, `compare` or `experiment` on the solved tasks.
void check_command_of_lab(const std::string& command) {
    const Sandbox sandbox;
    sandbox.write("model.obj",
                  "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n");
    Words words = split(command, ' ');
    const Task lab = select_tasks(words[1]).front();
    const std::string program = "lab" + lab.lab_folder;
    words.erase(words.begin() + 1);
    std::ranges::copy(made_small(command, lab.lab), std::back_inserter(words));
    if (words[0] != "view") {
        const ProcessResult result = sandbox.run(program, words);
        INFO(result.output);
        CHECK(result.exit_code == 0);
    } else if (has_window()) {
        words.erase(words.begin());
        window_session(sandbox, program, as_typed(words), "shows_a_picture");
    }
}

// With a mistake in the task, it must offer a test to debug, and that test must fail.
void check_debug(const std::string& command) {
    const Sandbox sandbox;
    write_first_mistake(sandbox, split(command, ' ')[1]);
    const ProcessResult result = tools(sandbox, command);
    INFO(result.output);
    CHECK(result.exit_code == 0);
    const std::string start = "--args ";
    REQUIRE(contains(result.output, start));
    const std::string test = result.output.substr(result.output.rfind(start) + start.size());
    CHECK(contains(sandbox.run_script(test).output, "Failed: "));
}

// The commands that grade or profile take the solved tasks, which other tests have compiled already.
void check_command(const std::string& command) {
    INFO(command);
    const std::string verb = split(command, ' ')[0];
    if (std::set<std::string>{"run", "view", "compare", "experiment"}.contains(verb)) {
        check_command_of_lab(command);
    } else if (verb == "debug") {
        check_debug(command);
    } else if (verb != "profile" || device_is_emulated) {
        const bool needs_answer =
            (verb == "grade" || verb == "profile") && !contains(command, "--solution");
        const ProcessResult result = tools({}, needs_answer ? command + " --solution" : command);
        INFO(result.output);
        CHECK(result.exit_code == 0);
        if (verb == "grade") CHECK(contains(result.output, "passed"));
    }
}

TEST_CASE("every link leads somewhere", "[pages]") {
    check_none(dead_links_under(source_folder()));
}

TEST_CASE("every command in a lab's handout runs", "[pages][slow]") {
    const Task lab = GENERATE(from_range(first_of_each_lab(all_tasks())));
    const auto commands =
        commands_in(read_text(source_folder() / "labs" / lab.lab_folder / "README.md"));
    CHECK(commands.size() > 15);
    for (const std::string& command : commands) {
        // The lab's own tests run all of its experiments, and look at the report.
        if (command != fmt::format("experiment {}", lab.lab)) check_command(command);
    }
}

}  // namespace
}  // namespace rb
