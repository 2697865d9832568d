// `experiment`, and its report as a browser shows it.
#include "tests/support/catch.h"
#include "tests/support/rendering.h"

namespace rb {
namespace {

TEST_CASE("the experiments' report has its pictures and its charts", "[reports][slow]") {
    if (!has_programs({"chromium"})) return;
    const Sandbox sandbox;
    const ProcessResult result = sandbox.run(
        "lab05_forwardplus", {"experiment", "--scene", "room", "--size", "32x18", "--skip", "3"});
    INFO(result.output);
    REQUIRE(result.exit_code == 0);
    const std::string page = shown_page(sandbox, "out/lab05_forwardplus_experiments.html");
    for (const char* part : {"alt=\"2 x 8 bits\"", "Intel HD 4400", ">60x34x60<", ">degrees<",
                             "making the lists", ">--light-spread<"}) {
        CHECK(contains(page, part));
    }
    CHECK_FALSE(contains(page, "NaN,"));
}

}  // namespace
}  // namespace rb
