#include "tools/class/batch.h"

#include <algorithm>
#include <iostream>

#include "common/system/errors.h"
#include "tools/class/submission.h"
#include "tools/test_report.h"

namespace rb {
namespace {

std::vector<fs::path> submissions_in(const fs::path& folder) {
    if (!fs::is_directory(folder)) {
        throw InputError("--batch: there is no folder {}", shown(folder));
    }
    std::vector<fs::path> paths;
    std::vector<std::string> others;
    for (const fs::path& entry : fs::directory_iterator(folder)) {
        const std::string name = entry.filename();
        if (name.starts_with('.') || name == "__MACOSX") continue;
        if (fs::is_directory(entry) || lower_case(entry.extension()) == ".zip") {
            paths.push_back(entry);
        } else {
            others.push_back(in_quotes(name));
        }
    }
    if (paths.empty()) {
        throw InputError("--batch: {} has no zip file and no folder; it needs one for each learner",
                         shown(folder));
    }
    std::ranges::sort(paths);
    std::ranges::sort(others);
    if (!others.empty()) {
        warn("not graded, because it is neither a zip file nor a folder: " + join(others, ", "));
    }
    return paths;
}

Sheet sheet_for(const fs::path& path, const std::vector<Task>& tasks, const Exam& exam) {
    Sheet sheet{.name = printable(path.filename()), .grades = {}};
    try {
        sheet.grades = Submission(path).grade(tasks, exam, [](Grade& /*grade*/) {});
        return sheet;
    } catch (const UnreadableSubmission& error) {
        sheet.problem = printable(error.what());
    } catch (const std::runtime_error& error) {
        sheet.problem = "NOT GRADED: " + printable(error.what());
        sheet.is_graded = false;
    }
    for (const Task& task : tasks) {
        sheet.grades.push_back({task, 0, "not graded"});
    }
    return sheet;
}

}  // namespace

std::vector<Sheet> grade_batch(const fs::path& folder, const std::vector<Task>& tasks,
                               const Exam& exam) {
    std::vector<Sheet> sheets;
    for (const fs::path& path : submissions_in(folder)) {
        sheets.push_back(sheet_for(path, tasks, exam));
        std::cout << to_text(sheets.back()) << std::flush;
    }
    return sheets;
}

}  // namespace rb
