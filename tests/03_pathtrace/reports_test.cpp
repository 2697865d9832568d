// `experiment`, and its report as a browser shows it.
#include "tests/support/answers.h"
#include "tests/support/rendering.h"

namespace rb {
namespace {

TEST_CASE("an experiment draws no figure from a picture with NaNs", "[reports]") {
    const Sandbox sandbox;
    write_answer(sandbox, "3.1", {{".throughput = Rgb(1)", ".throughput = Rgb(NAN)"}});
    const ProcessResult result =
        sandbox.run("lab03_pathtrace",
                    {"experiment", "lights", "--size", "16x16", "--skip", "2,3,4,5,6,7,8,9"});
    CHECK(result.exit_code == 1);
    CHECK(contains(result.output, "not finite"));
}

TEST_CASE("the experiments' report has its pictures and its charts", "[reports][slow]") {
    if (!has_programs({"chromium"})) return;
    const Sandbox sandbox;
    const ProcessResult result = sandbox.run("lab03_pathtrace", {"experiment", "--size", "35x21"});
    INFO(result.output);
    REQUIRE(result.exit_code == 0);
    const std::string page = shown_page(sandbox, "out/lab03_pathtrace_experiments.html");
    for (const char* part :
         {"alt=\"lens radius 0.25\"", "alt=\"sdf\"", "alt=\"light sampling off\"",
          ">triangle tests for each ray<", ">% of the paths that are alive<",
          ">runs of one material in a warp<", ">path rays for each pixel<", ">RMSE<"}) {
        CHECK(contains(page, part));
    }
    CHECK_FALSE(contains(page, "NaN,"));
    CHECK(contains(sandbox.read("out/lab03_pathtrace_experiments.csv"), R"("closed, roulette")"));
}

}  // namespace
}  // namespace rb
