// What the pages tell a reader to click or to type works.
#include "tests/support/pages.h"

#include <set>

#include <fmt/format.h>

#include "common/system/text.h"
#include "common/tasks/catalog.h"
#include "common/tasks/folders.h"
#include "tests/support/catch.h"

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
                                  "grade ", "hint ", "debug "}) {
            if (command.starts_with(start) &&
                leading_number(command.substr(command.find(' ') + 1)) > 0) {
                commands.insert(command);
            }
        }
    }
    return commands;
}

// Flags that make a command quick.
Words made_small(const std::string& command, int lab) {
    if (contains(command, "--pixel")) return {};
    Words flags{"--size", "16x12"};
    const bool is_experiment = command.starts_with("experiment");
    if (lab == 5 && is_experiment) flags.insert(flags.end(), {"--skip", "3"});
    if (lab == 6 && !is_experiment) flags.insert(flags.end(), {"--photons", "500"});
    return flags;
}

void check_command(const std::string& command) {
    const Sandbox sandbox;
    sandbox.write("model.obj",
                  "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n");
    Words words = split(command, ' ');
    const std::string verb = words[0];
    const Task task = select_tasks(words[1]).front();
    const bool is_of_a_lab =
        std::set<std::string>{"run", "view", "compare", "experiment"}.contains(verb);
    if (is_of_a_lab) {
        words.erase(words.begin() + 1);
        std::ranges::copy(made_small(command, task.lab), std::back_inserter(words));
    }
    const ProcessResult result =
        sandbox.run(is_of_a_lab ? "lab" + task.lab_folder : "renderbook_tools", words,
                    {"DISPLAY=", "WAYLAND_DISPLAY=", "SDL_VIDEODRIVER="});
    INFO(command << '\n' << result.output);
    if (verb == "view") {  // its flags were right
        CHECK(contains(result.output, "there is no display"));
    } else if (verb == "grade" || verb == "debug") {
        CHECK(contains(result.output, "not started"));
    } else {
        CHECK(result.exit_code == 0);
    }
}

TEST_CASE("every link leads somewhere", "[pages]") {
    check_none(dead_links_under(source_folder()));
}

TEST_CASE("every command in a lab's handout runs", "[pages]") {
    for (const Task& lab : first_of_each_lab(all_tasks())) {
        const auto commands =
            commands_in(read_text(source_folder() / "labs" / lab.lab_folder / "README.md"));
        CHECK(commands.size() > 15);
        for (const std::string& command : commands) {
            // The lab's own tests run all of its experiments, and look at the report.
            if (command != fmt::format("experiment {}", lab.lab)) check_command(command);
        }
    }
}

}  // namespace
}  // namespace rb
