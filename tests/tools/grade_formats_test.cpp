#include "tools/grade_formats.h"

#include <nlohmann/json.hpp>

#include "tests/support/catch.h"
#include "tests/support/sandbox.h"
#include "tools/test_report.h"

namespace rb {
namespace {

std::vector<Grade> two_grades() {
    const std::vector<Task> tasks = select_tasks("1");
    return {{.task = tasks[0], .score = 10, .verdict = "passed", .has_passed = true},
            {tasks[1], 5, "failed", "k<<<1, 2>>>(&a) \"</failure>"}};
}

TEST_CASE("Gradescope gets the total and each task's score", "[grade_formats]") {
    const auto results = nlohmann::json::parse(to_gradescope_json(two_grades(), "heading", {}));
    CHECK(results["score"] == 15);
    CHECK(results["tests"][1]["number"] == "1.2");
    CHECK(results["tests"][1]["score"] == 5);
    CHECK(results["tests"][1]["max_score"] == 15);
    CHECK(contains(results["tests"][1]["output"], "k<<<1, 2>>>(&a)"));
}

TEST_CASE("a learner's text stays text in XML", "[grade_formats]") {
    const std::string xml = to_junit_xml(two_grades(), "heading", {});
    CHECK(contains(xml, R"(tests="2" failures="1")"));
    CHECK(contains(
        xml, "k&#60;&#60;&#60;1, 2&#62;&#62;&#62;(&#38;a) &#34;&#60;/failure&#62;</failure>"));
}

TEST_CASE("stray bytes and terminal codes do not pass", "[grade_formats]") {
    CHECK(printable("caf\xC3\xA9\n\x1B[2J\xFF") == "caf\xC3\xA9\n[2J\xEF\xBF\xBD");
}

}  // namespace
}  // namespace rb
