// A task may include headers that lie beside it.
#include <fmt/format.h>

#include "tests/support/grading.h"

namespace rb {
namespace {

// Task 1.1, whose kernel and launch are in a header that includes another.
void write_task_in_three_files(const Sandbox& sandbox, const std::string& half = "0.5F") {
    sandbox.write("work/01_raycast/1_first_kernel.cu", "#include \"parts/film.cuh\"\n");
    sandbox.write("work/01_raycast/parts/film.cuh",
                  "\xEF\xBB\xBF#pragma once\r\n#include \"../../half.h\"  // for all labs\r\n" +
                      replaced(solved("1.1"), "0.5F", "half"));
    sandbox.write("work/half.h", fmt::format("#pragma once\nconstexpr float half = {};\n", half));
}

TEST_CASE("headers are graded, handed in and run with their task", "[headers][slow]") {
    if (!has_programs({"unzip"})) return;
    const Sandbox sandbox;
    write_task_in_three_files(sandbox);
    const auto results = results_of(sandbox, "1.1");
    CHECK(results["score"] == 10);
    CHECK(contains(tools(sandbox, "submit 1").output, "yours, with film.cuh, with half.h"));
    CHECK(results_of(sandbox, "1.1 --submission lab01_raycast.zip")["tests"] == results["tests"]);
    const Words compare{"compare", "--show", "film", "--size", "16x9", "--backend", "gpu"};
    CHECK(sandbox.run("lab01_raycast", compare).exit_code == 0);

    write_task_in_three_files(sandbox, "0");
    CHECK(contains(tools(sandbox, "status 1").output, "edited since it scored 10"));
    const auto edited = results_of(sandbox, "1.1");
    CHECK(contains(edited["tests"][0]["output"], "corners"));
    CHECK(edited["tests"][0]["extra_data"] != results["tests"][0]["extra_data"]);
    CHECK(sandbox.run("lab01_raycast", compare).exit_code == 1);
}

TEST_CASE("an error and a finding in a header have its line", "[headers][slow]") {
    const Sandbox sandbox;
    write_task_in_three_files(sandbox, "nonsense");
    CHECK(contains(tools(sandbox, "grade 1.1").output, "work/half.h:2: "));

    write_task_in_three_files(sandbox);
    const fs::path header = "work/01_raycast/parts/film.cuh";
    sandbox.write(header, replaced(sandbox.read(header), " || y >= size.height", ""));
    const std::string output = tools(sandbox, "grade 1.1").output;
    INFO(output);
    CHECK(contains(output, "film.cuh:26: thread"));
    CHECK(contains(output, "film[y * size.width + x] ="));
}

TEST_CASE("watch grades a task when its header is saved", "[headers][slow]") {
    const Sandbox sandbox;
    write_task_in_three_files(sandbox, "0");
    const ProcessResult result = sandbox.run_script(R"(
        CUDACXX=none renderbook_tools watch 1 >log &
        until_true grep -q Watching log
        sed -i 's/= 0/= 0.5F/' work/half.h
        until_true grep -q '10 / 100' log
        kill -INT $!; wait $!)");
    INFO(result.output << sandbox.read("log"));
    CHECK(result.exit_code == 0);
}

}  // namespace
}  // namespace rb
