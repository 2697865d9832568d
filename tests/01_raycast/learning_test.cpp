// `hint`, `status`, `watch` and `debug`, as a learner meets them.
#include "common/device/identity.h"
#include "common/system/text.h"
#include "common/tasks/folders.h"
#include "tests/support/answers.h"
#include "tools/hints.h"

namespace rb {
namespace {

std::string tool(const Sandbox& sandbox, const Words& arguments) {
    return sandbox.run("renderbook_tools", arguments).output;
}

TEST_CASE("each task has hints, which come one at a time", "[learning]") {
    const std::string handout = read_text(source_folder() / "labs/01_raycast/README.md");
    for (const Task& task : select_tasks("1")) {
        CHECK(hints_in(handout, task.id()).size() >= 2);
    }
    const Sandbox sandbox;
    const Words hints = hints_in(handout, "1.6");
    for (std::size_t i = 0; i < hints.size(); ++i) {
        const std::string output = tool(sandbox, {"hint", "1.6"});
        for (std::size_t k = 0; k < hints.size(); ++k) {
            CHECK(contains(output, hints[k]) == (k == i));
        }
    }
    CHECK(contains(tool(sandbox, {"hint", "1.6"}), hints.front()));
    CHECK(contains(tool(sandbox, {"hint", "1.5"}), "Hint 1 of"));
    CHECK(contains(tool(sandbox, {"hint", "1"}), "takes one task"));
    CHECK_FALSE(fs::exists(sandbox / "work"));
}

TEST_CASE("status follows a task from its starter to its points, and sees a new contract",
          "[learning][slow]") {
    const Sandbox sandbox;
    const auto says = [&](const std::string& words) {
        return contains(tool(sandbox, {"status"}), words);
    };
    CHECK(says("Next: ./renderbook start 1"));
    tool(sandbox, {"start", "1"});
    CHECK(says("still the starter"));
    write_answer(sandbox, "1.1");
    CHECK(says("not graded yet"));
    tool(sandbox, {"grade", "1.1", "--solution"});
    CHECK(says("0 / 100"));
    CHECK(says("not graded yet"));
    tool(sandbox, {"grade", "1.1"});
    CHECK(says("10 / 100"));
    write_answer(sandbox, "1.1", {{"block(32, 8)", "block(8, 8)"}});
    CHECK(says("edited since it scored 10"));
    write_answer(sandbox, "1.2", {{"contract 1", "contract 0"}});
    CHECK(says("written for contract 0, but an update made it 1"));
}

TEST_CASE("watch grades a file when it is saved, and no other", "[learning][slow]") {
    const Sandbox sandbox;
    CHECK(sandbox.run("renderbook_tools", {"watch", "1"}).exit_code == 2);
    write_answer(sandbox, "1.2");
    fs::rename(sandbox / "work/01_raycast/2_camera_rays.cu", sandbox / "answer.cu");
    const ProcessResult result = sandbox.run_script(R"(
        renderbook_tools watch 1 >log &
        until_true grep -q Watching log
        mv answer.cu work/01_raycast/2_camera_rays.cu
        until_true grep -q '15 / 100' log
        kill -INT $!; wait $!)");
    const std::string log = sandbox.read("log");
    INFO(result.output << log);
    CHECK(result.exit_code == 0);
    CHECK_FALSE(contains(log.substr(log.find("Watching")), "1.1 A first kernel"));
}

TEST_CASE("debug gives gdb the failing test, and stops it in the thread that is wrong",
          "[learning][slow]") {
    const Sandbox sandbox;
    write_answer(sandbox, "1.1");
    CHECK(contains(tool(sandbox, {"debug", "1.1"}), "No test fails"));

    write_answer(sandbox, "1.1", {{" || y >= size.height", ""}});
    const std::string output = tool(sandbox, {"debug", "1.1"});
    const std::string command = split(trim(output), '\n').back();
    INFO(output);
    const ProcessResult test =
        sandbox.run_script(command.substr(command.find("--args ") + 7) + " 2>/dev/null");
    CHECK(test.exit_code == 1);
    CHECK(test.output.starts_with("Failed: images that do not fill their blocks"));
    CHECK_FALSE(contains(test.output, "Passed"));

    if (!device_is_emulated || !has_programs({"gdb"})) return;
    const ProcessResult gdb = sandbox.run_script(
        command +
        R"( <<<$'tbreak 1_first_kernel.cu:24 if blockIdx.x == 1 && threadIdx.x == 5\ncontinue\nprint x\ncontinue\nbacktrace\n')");
    INFO(gdb.output);
    CHECK(contains(gdb.output, "$1 = 37"));
    CHECK(contains(gdb.output, "mistake_found"));
    CHECK(contains(gdb.output.substr(gdb.output.rfind("mistake_found")), "1_first_kernel.cu:24"));
}

}  // namespace
}  // namespace rb
