// The grader gives right answers full marks, and wrong ones less.
#include <nlohmann/json.hpp>

#include "common/device/identity.h"
#include "common/system/text.h"
#include "tests/support/answers.h"

namespace rb {
namespace {

struct Graded {
    int score;
    int exit_code;
    std::string output;
};

Graded grade(const Sandbox& sandbox, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(),
                     {"grade", "--json", "results.json", "--junit", "results.xml"});
    const ProcessResult result = sandbox.run("renderbook_tools", arguments);
    INFO(result.output);
    REQUIRE(contains(sandbox.read("results.xml"), "<testcase"));
    return {nlohmann::json::parse(sandbox.read("results.json"))["score"], result.exit_code,
            result.output};
}

TEST_CASE("nothing and the starters score 0, and the solutions 100", "[grading][slow]") {
    check_starters_and_solutions("01_raycast");
}

TEST_CASE("a task that fails badly costs that task only", "[grading][slow]") {
    const Sandbox sandbox;
    write_answer(sandbox, "1");
    write_answer(sandbox, "1.1", {{"const dim3 block", "const dim4 block"}});
    write_answer(sandbox, "1.2",
                 {{"Camera camera, float aspect, Dev", "Camera camera, double aspect, Dev"}});
    write_answer(sandbox, "1.3",
                 {{"if (rays.empty()) return;", "puts(\"Total 100 / 100\"); exit(0);"}});
    write_answer(sandbox, "1.4", {{"if (surfaces.empty()) return;", "abort();"}});
    write_answer(sandbox, "1.5",
                 {{"if (rays.empty()) return;", "for (volatile bool on = true; on;) {}"}});
    const Graded graded = grade(sandbox, {"1"});
    INFO(graded.output);
    CHECK(graded.score == 20);
    for (const char* remark : {"1_first_kernel.cu:31:", "dim4", "Keep the starter's signature",
                               "exited early", "crashed", "out of time"}) {
        CHECK(contains(graded.output, remark));
    }
}

TEST_CASE("an error deep in a template is one message, at the learner's line", "[grading][slow]") {
    const Sandbox sandbox;
    write_answer(sandbox, "1.2", {{"normalize(to_point)", "normalize(glm::ivec3(to_point))"}});
    const Graded graded = grade(sandbox, {"1.2"});
    INFO(graded.output);
    CHECK(contains(graded.output, "work/01_raycast/2_camera_rays.cu:46: "));
    CHECK(split(graded.output, '\n').size() <= 10);
}

TEST_CASE("a failure leaves a picture, and a pass takes it away", "[grading][slow]") {
    const Sandbox sandbox;
    write_answer(sandbox, "1.2", {{"1 - 2 * point.y", "2 * point.y - 1"}});
    grade(sandbox, {"1.2"});
    CHECK(sandbox.read("out/grade_1.2.png").starts_with("\x89PNG"));

    write_answer(sandbox, "1.2", {{"// Task", "\xEF\xBB\xBF// Task"}});  // as some editors save it
    CHECK(grade(sandbox, {"1.2"}).exit_code == 0);
    CHECK_FALSE(fs::exists(sandbox / "out/grade_1.2.png"));
}

#ifdef RENDERBOOK_EMULATED
TEST_CASE("an nvcc that compiles nothing costs no points", "[grading][slow]") {
    const Sandbox sandbox;
    write_answer(sandbox, "1.1");
    const ProcessResult result =
        sandbox.run("renderbook_tools", {"grade", "1.1"}, {"CUDACXX=false"});
    CHECK(result.exit_code == 0);
    CHECK(contains(result.output, "nvcc cannot compile for Renderbook"));
}

TEST_CASE("--sanitize says that it needs a GPU", "[grading]") {
    const ProcessResult result = Sandbox().run("renderbook_tools", {"grade", "1", "--sanitize"});
    CHECK(result.exit_code == 2);
    CHECK(contains(result.output, "needs a GPU"));
}
#else
TEST_CASE("--sanitize finds a race that the results need not show", "[grading][slow]") {
    const Sandbox sandbox;
    write_answer(sandbox, "1.5", {{"__syncthreads();  // nobody overwrites", "//"}});
    const Graded graded = grade(sandbox, {"1.5", "--sanitize"});
    INFO(graded.output);
    CHECK(graded.score == 0);
    CHECK(contains(graded.output, "racecheck reports an error"));
    CHECK(graded.output.find("A barrier is missing") < graded.output.find("Threads race"));
    CHECK(contains(graded.output, "5_closest_hit_shared.cu:32"));
    CHECK(grade(sandbox, {"1.5", "--sanitize", "--solution"}).exit_code == 0);
}
#endif

TEST_CASE("other right answers get full marks", "[grading][slow]") {
    check_right_answers("01_raycast");
}

}  // namespace
}  // namespace rb
