#include "tools/starters.h"

#include <iostream>
#include <sstream>

#include <fmt/format.h>

#include "common/system/errors.h"
#include "common/tasks/folders.h"
#include "tools/editor.h"

namespace rb {

std::string starter_of(const std::string& solved) {
    constexpr std::string_view begin_mark = "// SOLUTION:";
    constexpr std::string_view stub_mark = "// STARTER: ";
    std::string starter;
    bool in_solution = false;
    std::istringstream lines(solved);
    for (std::string line; std::getline(lines, line);) {
        const std::string_view text = trim(line);
        const std::string indent = line.substr(0, line.find_first_not_of(' '));
        if (text.starts_with(begin_mark)) {
            in_solution = true;
            starter += fmt::format("{}// TODO:{}\n", indent, text.substr(begin_mark.size()));
        } else if (!in_solution) {
            starter += line + '\n';
        } else if (text.starts_with(stub_mark)) {
            starter += fmt::format("{}{}\n", indent, text.substr(stub_mark.size()));
        } else if (text == "// END") {
            in_solution = false;
        }
    }
    if (in_solution) throw InputError("a SOLUTION region has no '// END'");
    return starter;
}

void start_tasks(const std::vector<Task>& tasks) {
    for (const Task& task : tasks) {
        const fs::path file = task.work_file();
        fs::create_directories(file.parent_path());
        const bool is_new = write_new_file(file, starter_of(read_text(task.solved_file)));
        std::cout << (is_new ? "Wrote " : "Kept  ") << shown(file) << '\n';
    }
    set_up_editors();
    const Task& first = tasks.front();
    std::cout << "\nThe handout is "
              << shown(source_folder() / "labs" / first.lab_folder / "README.md")
              << ". From now on, './renderbook run " << first.lab << "' runs these files.\n";
}

void reset_task(const Task& task) {
    const fs::path file = task.work_file();
    const std::string starter = starter_of(read_text(task.solved_file));
    fs::create_directories(file.parent_path());
    if (fs::exists(file)) {
        const std::string old = read_bytes(file);
        if (old == starter) {
            std::cout << shown(file) << " is already the starter\n";
            return;
        }
        fs::path copy;
        int number = 0;
        do {
            copy = fmt::format("{}.old{}", file.string(), ++number);
        } while (!write_new_file(copy, old));
        std::cout << "Kept your file as " << shown(copy) << '\n';
    }
    write_file(file, starter);
    std::cout << "Wrote " << shown(file) << '\n';
}

}  // namespace rb
