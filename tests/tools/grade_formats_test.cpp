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

TEST_CASE("XML and JSON parse whatever a compiler printed", "[grade_formats]") {
    std::string noise =
        "\xEF\xBF\xBE \xEF\xBF\xBF"  // U+FFFE and U+FFFF
        "\xEF\xBF\x01\xBF"           // U+FFFF again, if the control character just went
        "\xED\xA0\x80"               // a surrogate
        "\xC0\x80 \xF4\x90\x80\x80"  // too long, and beyond Unicode
        "]]> &#0; caf\xC3\xA9";
    for (int byte = 0; byte < 256; ++byte) {
        noise += static_cast<char>(byte);
    }
    noise += "\xE2\x82";  // cut short
    std::vector<Grade> grades = two_grades();
    grades[1].verdict = grades[1].details = noise;
    CHECK(nlohmann::json::accept(to_gradescope_json(grades, noise, {{"device", noise}})));

    const std::string xml = to_junit_xml(grades, noise, {{"device", noise}});
    CHECK(contains(xml, "caf\xC3\xA9"));
    CHECK_FALSE(contains(xml, "\xEF\xBF\xBF"));
    if (!has_programs({"python3"})) return;
    const ProcessResult parser =
        run_process({"python3", "-c", "import sys, xml.dom.minidom as m; m.parse(sys.argv[1])",
                     Sandbox{}.write("results.xml", xml)});
    INFO(parser.output);
    CHECK(parser.exit_code == 0);
}

TEST_CASE("stray bytes and terminal codes do not pass", "[grade_formats]") {
    CHECK(printable("caf\xC3\xA9\n\x1B[2J\xFF") == "caf\xC3\xA9\n[2J\xEF\xBF\xBD");
}

}  // namespace
}  // namespace rb
