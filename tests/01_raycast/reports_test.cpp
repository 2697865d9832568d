// The reports of `compare` and `experiment`, as a browser shows them.
#include <fmt/format.h>

#include "common/system/text.h"
#include "tests/support/answers.h"
#include "tests/support/rendering.h"

namespace rb {
namespace {

const std::string awkward_name = R"(=1+1 "<img src=x onerror=alert(1)><!--<script>{{data}}.json)";
const std::string scene_text =
    R"({"ambient": [1, 1, 1], "objects": [{"type": "sphere", "center": [0, 0, 0], "radius": 1}]})";

TEST_CASE("compare's report shows exact values, the verdict, and names as text", "[reports]") {
    if (!has_programs({"chromium"})) return;
    const Sandbox sandbox;
    sandbox.write(awkward_name, scene_text);
    write_answer(sandbox, "1.1",
                 {{"vec2(size.width, size.height);",
                   "vec2(size.width, size.height); if (x == 5 && y == 3) film[y * size.width + "
                   "x].x = -7.25;"}});
    CHECK(sandbox
              .run("lab01_raycast", {"compare", awkward_name, "--show", "film", "--size", "8x8",
                                     "--report", "r.html"})
              .exit_code == 1);

    const std::string page = shown_page(sandbox, "r.html#worst-pixel");
    INFO(page);
    for (const char* part :
         {">gpu disagrees<", ">tuned agrees<", "Pixel (5, 3)",
          "<td>cpu</td><td>0.6875</td><td>0.4375</td><td>0</td>",
          "<td>gpu</td><td>-7.25</td><td>0.4375</td><td>0</td>", "first_kernel", "rays_traced",
          "<span>100%</span>", "thread", "./renderbook compare 1 ",
          "&lt;img src=x onerror=alert(1)&gt;&lt;!--&lt;script&gt;{{data}}.json: 0 triangles"}) {
        CHECK(contains(page, part));
    }
    CHECK_FALSE(contains(page, "<img src=x"));
}

TEST_CASE("experiment's report has a labelled chart for each table, and its CSV the figures",
          "[reports][slow]") {
    if (!has_programs({"chromium"})) return;
    const Sandbox sandbox;
    sandbox.write(awkward_name, scene_text);
    const ProcessResult result =
        sandbox.run("lab01_raycast", {"experiment", "--scene", awkward_name, "--size", "64x32"});
    INFO(result.output);
    REQUIRE(result.exit_code == 0);

    const std::string page = shown_page(sandbox, "out/lab01_raycast_experiments.html");
    for (const char* label :
         {"triangles in the knot", "tests for each ray", "ms to find the hits",
          "% of a warp's lanes at work", "pixels", "ms for a picture", "1,000,000", "8x4"}) {
        CHECK(contains(page, fmt::format(">{}</text>", label)));
    }
    CHECK_FALSE(contains(page, "NaN"));
    CHECK_FALSE(contains(page, "<img"));

    const std::string csv = sandbox.read("out/lab01_raycast_experiments.csv");
    INFO(csv);
    CHECK(contains(csv, R"("triangles in the knot",1000,"tests for each ray",1006)"));
    CHECK(contains(csv, R"("1x1","% of a warp's lanes at work",3.125)"));  // one lane of 32
    CHECK(contains(csv, R"(,"'=1+1 ""<img)"));
}

TEST_CASE("Ctrl-C ends an experiment with the figures so far", "[reports][slow]") {
    const Sandbox sandbox;
    const ProcessResult result = sandbox.run_script(R"(
        lab01_raycast experiment --backend cpu --size 16x9 --repeat 20 --csv part.csv >log &
        until_true grep -q rungs log; kill -INT $!; wait $!)");
    CHECK(result.exit_code == 130);
    CHECK(contains(sandbox.read("part.csv"), "\"rungs\""));
    CHECK_FALSE(contains(sandbox.read("part.csv"), "\"pixels\",262144"));  // the last of all
}

TEST_CASE("an experiment's bad input is refused before it measures", "[reports]") {
    using Case = std::pair<Words, std::string>;
    const auto [words, message] =
        GENERATE(Case{{"experiment", "rung"}, "did you mean 'rungs'?"},
                 Case{{"experiment", "--scene", "gone.obj"}, "cannot read"},
                 Case{{"experiment", "--csv", "a", "--report", "a"}, "the same file"},
                 Case{{"experiment", "--csv", "nowhere/a.csv"}, "cannot write"});
    const ProcessResult result = Sandbox().run("lab01_raycast", words);
    CHECK(result.exit_code == 2);
    CHECK(contains(result.output, message));
    CHECK(split(trim(result.output), '\n').size() == 1);
}

}  // namespace
}  // namespace rb
