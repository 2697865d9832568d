#include "tools/progress.h"

#include <iomanip>
#include <iostream>
#include <optional>
#include <utility>

#include "common/system/text.h"
#include "common/tasks/folders.h"
#include "tools/course.h"
#include "tools/starters.h"

namespace rb {
namespace {

struct Standing {
    std::optional<int> score;  // of the file as it is now
    std::string words;
    std::string next_command;  // empty if the task is done
};

Standing standing_of(const Task& task) {
    const std::string grade = "grade " + task.id();
    if (!fs::is_regular_file(task.work_file())) {
        return {{}, "not started", concat("start ", task.lab)};
    }

    const std::string text = read_bytes(task.work_file());
    const int contract = contract_in(text).value_or(task.contract);
    if (contract != task.contract) {
        return {{},
                concat("written for contract ", contract, ", but an update made it ", task.contract,
                       "; reset keeps a copy of your file"),
                "reset " + task.id()};
    }
    if (text == starter_of(read_text(task.solved_file))) {
        return {{}, "still the starter", "hint " + task.id()};
    }

    const fs::path note = note_file(task, "grade");
    const std::vector<std::string> last = split(fs::exists(note) ? read_bytes(note) : "", '\n');
    if (last.size() != 4 || last[3] != concat(task.points)) return {{}, "not graded yet", grade};
    if (last[0] != task.work_version()) {
        return {{}, concat("edited since it scored ", last[1]), grade};
    }
    return {std::stoi(last[1]), last[2], last[2].starts_with("passed") ? "" : grade};
}

}  // namespace

fs::path note_file(const Task& task, const std::string& subject) {
    const fs::path folder = build_folder() / "progress";
    fs::create_directories(folder);
    return folder / concat(hash_of(task.work_file().string()), '.', subject);
}

void remember(const Grade& grade, const std::string& version) {
    write_file(note_file(grade.task, "grade"),
               concat(version, '\n', grade.score, '\n', grade.verdict, '\n', grade.task.points));
}

std::string summary_of_lab(const Task& one) {
    int score = 0;
    int points = 0;
    for (const Task& task : under_course(select_tasks(one.lab_folder))) {
        score += standing_of(task).score.value_or(0);
        points += task.points_due();
    }
    return concat("Lab ", one.lab, " (", one.lab_name, "): ", score, " / ", points);
}

void print_status(const std::vector<Task>& tasks) {
    std::cout << "Your tasks in " << shown(work_folder()) << ", as last graded\n";
    std::string next;
    bool is_next_started =
        false;  // a lab that is under way comes before an earlier one that is not
    int lab = 0;
    for (const Task& task : tasks) {
        if (std::exchange(lab, task.lab) != task.lab) {
            std::cout << '\n' << summary_of_lab(task) << '\n';
        }
        const auto [score, words, command] = standing_of(task);
        std::cout << "  " << std::left << std::setw(38) << concat(task.id(), ' ', task.title)
                  << std::right << std::setw(3) << (score ? concat(*score) : "-") << " / "
                  << task.points_due() << "   " << words
                  << (task.is_optional ? " (optional)\n" : "\n");
        const bool is_started = fs::exists(task.work_file());
        if (command.empty() || task.is_optional || is_next_started) continue;
        if (next.empty() || is_started) next = command;
        is_next_started = is_started;
    }
    std::cout << (next.empty() ? "\nAll done.\n" : concat("\nNext: ./renderbook ", next, '\n'));
}

}  // namespace rb
