#include "tools/class/autograder.h"

#include <iostream>

#include <fmt/format.h>

#include "common/system/errors.h"
#include "common/system/outputs.h"
#include "tools/class/handout_files.h"
#include "tools/class/hidden_tests.h"

namespace rb {

void write_autograder(const std::vector<Task>& tasks, const fs::path& zip, std::uint64_t seed,
                      const std::optional<fs::path>& hidden) {
    if (lower_case(zip.extension()) != ".zip") {
        throw InputError("{}: expected a .zip file", shown(zip));
    }
    note_inputs_in(hidden);
    const Task& first = tasks.front();
    const Files book = code_for({first.lab_folder});
    Files files;
    for (const auto& [name, bytes] : book) {
        files["book" / name] = bytes;
    }
    std::string flags = fmt::format("{} --seed {}", first.lab, seed);
    if (hidden) {
        flags += " --hidden hidden";
        for (const fs::path& name : hidden_files(*hidden, tasks)) {
            files["hidden" / name] = read_bytes(*hidden / name);
        }
    }
    for (const char* script : {"setup.sh", "run_autograder"}) {
        files[script] =
            replaced(book.at(fs::path("tools/class/templates") / script), "@FLAGS@", flags);
    }
    write_zip(zip, files);

    int points = 0;
    for (const Task& task : tasks) {
        points += task.points_due();
    }
    std::cout << "Wrote " << shown(zip)
              << ". In Gradescope, upload it as the autograder of a programming\nassignment with "
              << points << " points.\n";
}

}  // namespace rb
