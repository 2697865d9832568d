#include "tools/grade_formats.h"

#include <algorithm>
#include <iomanip>

#include <nlohmann/json.hpp>

#include "common/system/text.h"
#include "tools/test_report.h"

namespace rb {
namespace {

struct Total {
    int score = 0;
    int points = 0;
};

Total total_of(const std::vector<Grade>& grades) {
    Total total;
    for (const Grade& grade : grades) {
        total.score += grade.score;
        total.points += grade.task.points;
    }
    return total;
}

std::string score_line(const std::string& label, Total total) {
    return concat(std::left, std::setw(38), label, std::right, std::setw(4), total.score, " / ",
                  total.points);
}

std::string name_of(const Task& task) {
    return concat(task.id(), ' ', task.title);
}

std::string escaped(const std::string& text) {
    std::string xml;
    for (const char letter : printable(text)) {
        const bool is_markup = std::string_view("<>&\"").find(letter) != std::string_view::npos;
        xml += is_markup ? concat("&#", int{letter}, ';') : std::string(1, letter);
    }
    return xml;
}

}  // namespace

std::string to_text(const Grade& grade) {
    std::string text = concat(score_line(name_of(grade.task), {grade.score, grade.task.points}),
                              "   ", grade.verdict, '\n');
    return grade.details.empty() ? text : text + indented(grade.details, 4) + "\n\n";
}

std::string total_to_text(const std::vector<Grade>& grades) {
    return score_line("Total", total_of(grades)) + '\n';
}

std::string to_gradescope_json(const std::vector<Grade>& grades, const std::string& heading) {
    using Json = nlohmann::ordered_json;
    Json tests = Json::array();
    for (const Grade& grade : grades) {
        tests.push_back({{"number", grade.task.id()},
                         {"name", name_of(grade.task)},
                         {"score", grade.score},
                         {"max_score", grade.task.points},
                         {"output", trim(concat(grade.verdict, '\n', grade.details))},
                         {"visibility", "visible"}});
    }
    const Json results{
        {"score", total_of(grades).score}, {"output", printable(heading)}, {"tests", tests}};
    return results.dump(2) + '\n';
}

std::string to_junit_xml(const std::vector<Grade>& grades, const std::string& heading) {
    const auto attribute = [](const char* name, const auto& value) {
        return concat(' ', name, "=\"", escaped(concat(value)), '"');
    };
    const auto failures = std::ssize(grades) - std::ranges::count_if(grades, &Grade::is_full);
    std::string xml =
        concat("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite",
               attribute("name", "Renderbook"), attribute("tests", grades.size()),
               attribute("failures", failures), ">\n");
    for (const Grade& grade : grades) {
        xml += concat("    <testcase", attribute("classname", "lab" + grade.task.lab_folder),
                      attribute("name", name_of(grade.task)), '>');
        if (!grade.is_full()) {
            const std::string message =
                concat(grade.score, " of ", grade.task.points, " points: ", grade.verdict);
            xml += concat("<failure", attribute("message", message), '>', escaped(grade.details),
                          "</failure>");
        }
        xml += "</testcase>\n";
    }
    return concat(xml, "    <system-out>", escaped(heading),
                  "</system-out>\n  </testsuite>\n</testsuites>\n");
}

}  // namespace rb
