#include "tools/hints.h"

#include <algorithm>
#include <iostream>

#include "common/system/text.h"
#include "common/tasks/folders.h"
#include "tools/progress.h"

namespace rb {

std::vector<std::string> hints_in(const std::string& handout, const std::string& task_id) {
    std::vector<std::string> hints;
    bool in_section = false;
    bool in_hint = false;
    for (const std::string& line : split(handout, '\n')) {
        if (line.starts_with("## ")) in_section = line.starts_with("## " + task_id + ' ');
        if (line.starts_with("</details>")) in_hint = false;
        if (in_hint && !line.starts_with("```")) hints.back() += line + '\n';
        if (in_section && line.starts_with("<details>")) {
            in_hint = true;
            hints.emplace_back();
        }
    }
    return names_of(hints, trim);
}

void print_next_hint(const Task& task) {
    const fs::path handout = source_folder() / "labs" / task.lab_folder / "README.md";
    const std::vector<std::string> hints = hints_in(read_text(handout), task.id());
    const fs::path note = note_file(task, "hints");
    const std::size_t seen =
        fs::exists(note) ? parse_number<std::size_t>(read_bytes(note)).value_or(0) : 0;
    const std::size_t count = std::min(seen + 1, hints.size());
    write_file(note, std::to_string(count));

    // Past the last hint, all of them again.
    for (std::size_t i = seen < hints.size() ? seen : 0; i < count; ++i) {
        std::cout << "Hint " << i + 1 << " of " << hints.size() << " for task " << task.id()
                  << "\n\n"
                  << hints[i] << "\n\n";
    }
    if (count < hints.size()) {
        std::cout << "Run this again for the next hint. The task is explained in " << shown(handout)
                  << ".\n";
    } else {
        std::cout << "That is all of them. './renderbook debug " << task.id()
                  << "' steps through a failing test.\n";
    }
}

}  // namespace rb
