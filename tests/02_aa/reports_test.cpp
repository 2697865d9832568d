// `experiment`, and its report as a browser shows it.
#include "tests/support/answers.h"
#include "tests/support/rendering.h"

namespace rb {
namespace {

TEST_CASE("an experiment draws no figure from a picture with NaNs", "[reports]") {
    const Sandbox sandbox;
    write_answer(sandbox, "2.3", {{"keep > 0 ?", "true ?"}});
    const ProcessResult result =
        sandbox.run("lab02_aa", {"experiment", "alpha", "--skip", "2,4,5"});
    CHECK(result.exit_code == 1);
    CHECK(contains(result.output, "not finite"));
}

TEST_CASE("the experiments' report has its pictures and its charts", "[reports][slow]") {
    if (!has_programs({"chromium"})) return;
    const Sandbox sandbox;
    const ProcessResult result =
        sandbox.run("lab02_aa", {"experiment", "--size", "67x41", "--out", "sheet.png"});
    INFO(result.output);
    REQUIRE(result.exit_code == 0);
    CHECK(sandbox.read("sheet.png").starts_with("\x89PNG"));
    const std::string page = shown_page(sandbox, "out/lab02_aa_experiments.html");
    for (const char* part :
         {"alt=\"2x2 SSAA\"", "alt=\"reprojected and clamped\"", "alt=\"first digit weighs 1\"",
          ">rays for each pixel<", ">RMS change in a frame<", ">width of an edge, in pixels<",
          ">bytes for each pixel<"}) {
        CHECK(contains(page, part));
    }
    CHECK_FALSE(contains(page, "NaN,"));
    CHECK(contains(sandbox.read("out/lab02_aa_experiments.csv"),
                   R"("none","width of an edge, in pixels",0)"));
}

}  // namespace
}  // namespace rb
