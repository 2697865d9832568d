// `experiment`, and its report as a browser shows it.
#include "tests/support/catch.h"
#include "tests/support/rendering.h"

namespace rb {
namespace {

TEST_CASE("the experiments' report has its pictures and its charts", "[reports][slow]") {
    if (!has_programs({"chromium"})) return;
    const Sandbox sandbox;
    const ProcessResult result = sandbox.run("lab04_rasterizer", {"experiment", "--size", "67x41"});
    INFO(result.output);
    REQUIRE(result.exit_code == 0);
    const std::string page = shown_page(sandbox, "out/lab04_rasterizer_experiments.html");
    for (const char* part : {"alt=\"affine\"", ">look up<", ">pixels or triangles<",
                             "Culling changes 0 pixels", "the BVH, built and copied once"}) {
        CHECK(contains(page, part));
    }
    CHECK_FALSE(contains(page, "NaN,"));
}

TEST_CASE("an experiment runs on any OBJ", "[reports][slow]") {
    const Sandbox sandbox;
    sandbox.write("back.obj", "v 0 0 0\nv 0 1 0\nv 1 0 0\nf 1 2 3\n");
    const ProcessResult result = sandbox.run(
        "lab04_rasterizer", {"experiment", "culling", "--scene", "back.obj", "--size", "67x41"});
    INFO(result.output);
    CHECK(result.exit_code == 0);
    CHECK(contains(sandbox.read("out/lab04_rasterizer_culling.csv"), "back.obj, 67x41"));
    CHECK_FALSE(contains(result.output, "changes 0 pixels"));
}

}  // namespace
}  // namespace rb
