// Grades for a terminal, for Gradescope, for CI systems, and for a spreadsheet.
#pragma once

#include <string>
#include <vector>

#include "tools/grade.h"

namespace rb {

// The grades of one learner.
struct Sheet {
    std::string name;
    std::vector<Grade> grades;
    std::string problem{};  // why the submission was not graded
    bool is_graded = true;  // false after a machine failure, which gives no score
};

std::string to_text(const Grade& grade);
std::string to_text(const Sheet& sheet);  // one line
std::string total_to_text(const std::vector<Grade>& grades);

// `heading` says whose tasks were graded on which device.
std::string to_gradescope_json(const std::vector<Grade>& grades, const std::string& heading,
                               const Record& record);
std::string to_junit_xml(const std::vector<Grade>& grades, const std::string& heading,
                         const Record& record);
std::string to_csv(const std::vector<Sheet>& sheets, const Record& record);

}  // namespace rb
