// `experiment`, and its report as a browser shows it.
#include "tests/support/catch.h"
#include "tests/support/rendering.h"

namespace rb {
namespace {

TEST_CASE("the experiments' report has its pictures and its charts", "[reports][slow]") {
    if (!has_programs({"chromium"})) return;
    const Sandbox sandbox;
    const ProcessResult result = sandbox.run("lab06_photon", {"experiment", "--size", "16x16"});
    INFO(result.output);
    REQUIRE(result.exit_code == 0);
    const std::string page = shown_page(sandbox, "out/lab06_photon_experiments.html");
    for (const char* part : {"alt=\"small-cells\"", "alt=\"the truth\"", "kdtree: build",
                             "Error in pool", "photon-cost", ">RMSE<"}) {
        CHECK(contains(page, part));
    }
    CHECK_FALSE(contains(page, "NaN,"));
}

}  // namespace
}  // namespace rb
