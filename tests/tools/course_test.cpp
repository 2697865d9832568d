// An instructor's own terms: points, optional tasks, a seed and more tests.
#include "tests/support/grading.h"

namespace rb {
namespace {

const Words with_course{"RENDERBOOK_COURSE=course.json"};

TEST_CASE("course.json sets points, and an optional task is owed by nobody", "[course]") {
    const Sandbox sandbox;
    sandbox.write("course.json",
                  "\xEF\xBB\xBF"
                  R"({"version": 1, "tasks": {  // ours
        "1.1": {"points": 40}, "1.2": {"optional": true, "points": 5}, "1.3": {"optional": true},
        "1.4": {"optional": true}, "1.5": {"optional": true}, "1.6": {"optional": true}}})");
    write_answer(sandbox, "1.1");
    write_answer(sandbox, "1.2");
    const auto results = results_of(sandbox, "1", with_course);
    CHECK(results["score"] == 45);
    CHECK(results["tests"][0]["max_score"] == 40);
    CHECK(results["tests"][1]["max_score"] == 0);
    CHECK(tools(sandbox, "grade 1", with_course).exit_code == 0);
    CHECK(contains(tools(sandbox, "status 1", with_course).output, "45 / 40"));

    tools(sandbox, "handout class --labs 1", with_course);
    CHECK(sandbox.read("class/course.json") == sandbox.read("course.json"));
    CHECK(contains(sandbox.read("class/README.md"), "1.2: 5 (optional)"));
}

TEST_CASE("a task of no points must still be right", "[course]") {
    const Sandbox sandbox;
    sandbox.write("course.json", R"({"tasks": {"1.1": {"points": 0}}})");
    CHECK(tools(sandbox, "grade 1.1", with_course).exit_code == 1);
}

TEST_CASE("a faulty course.json says where and what", "[course]") {
    using Case = std::pair<std::string, std::string>;
    const auto [text, message] =
        GENERATE(Case{R"({"tasks": {"1.9": {}}})", "1.9: there is no such task"},
                 Case{R"({"tasks": {"99.1": {}}})", "99.1: there is no such task"},
                 Case{R"({"tasks": {"1.1": {"point": 1}}})", "did you mean 'points'"},
                 Case{R"({"tasks": {"1.1": {"points": -1}}})", "points: expected"},
                 Case{R"({"tasks": {"1.1": {"optional": "yes"}}})", "true or false"},
                 Case{R"({"version": 2, "weeks": 1})", "reads version 1"},
                 Case{R"({"tasks": {},})", "line 1, column 14"});
    const Sandbox sandbox;
    sandbox.write("course.json", text);
    const ProcessResult result = tools(sandbox, "grade 1", with_course);
    INFO(result.output);
    CHECK(result.exit_code == 2);
    CHECK(contains(result.output, message));
}

TEST_CASE("a seed changes the inputs", "[course][slow]") {
    const Sandbox sandbox;
    write_answer(sandbox, "1.2", {{"1 - 2 * point.y", "1 - 2 * roundf(2 * point.y) / 2"}});
    const auto failure_with = [&](const std::string& seed) -> std::string {
        return results_of(sandbox, "1.2 --seed " + seed)["tests"][0]["output"];
    };
    CHECK(failure_with("0") != failure_with("1"));
    CHECK(failure_with("1") == failure_with("1"));
}

TEST_CASE("a hidden test costs points, and only where it is asked for", "[course][slow]") {
    const Sandbox sandbox;
    sandbox.write("private/01_raycast/more.cpp", R"(#include "tests/01_raycast/tasks/film_trial.h"
        TEST_CASE("a strange size", "[1.1]") { rb::raycast::check_film({77, 13}); })");
    write_answer(sandbox, "1.1",
                 {{"const dim3 block", "if (size.width == 77) return;\nconst dim3 block"}});
    const auto results = results_of(sandbox, "1.1 --hidden private");
    CHECK(results["score"] == 8);
    CHECK(contains(results["tests"][0]["output"], "a strange size"));
    CHECK(results_of(sandbox, "1.1")["score"] == 10);
    CHECK(results_of(sandbox, "1.1 --hidden private --solution")["score"] == 10);
    CHECK(tools(sandbox, "grade 2 --hidden private").exit_code == 2);
}

}  // namespace
}  // namespace rb
