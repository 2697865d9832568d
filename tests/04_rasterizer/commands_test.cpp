// The lab's flags and `compare`, as a user runs them.
#include "tests/support/commands.h"

#include "tests/support/answers.h"
#include "tests/support/catch.h"

namespace rb {
namespace {

const LabProgram lab{"04_rasterizer", "134x82"};

TEST_CASE("a bad value is refused in one line, and nothing is written", "[commands]") {
    using Case = std::pair<std::string, std::string>;
    const auto [flags, message] =
        GENERATE(Case{"--scale 0", "from 0.01 to 100"}, Case{"--scale nan", "--scale"},
                 Case{"--near -1", "above 0"}, Case{"--raster tile", "did you mean 'tiled'?"},
                 Case{"shapes --backend tuned --method rays --cull", "no --cull"},
                 Case{"sculpture", "cannot render 'sdf'; path tracing and photon mapping can"},
                 Case{"pearls", "a lens needs path tracing"});
    lab.check_refusal(flags, message);
}

TEST_CASE("the tasks, with and without --skip, the tuned engine and the reference agree",
          "[commands]") {
    const std::string flags = GENERATE(
        "planets", "room --raster triangle --cull --method in-order", "cards --affine --show uv",
        "shapes --method rays --show normal", "shapes --show vertices",
        "shapes --show overdraw --scale 3", "room --skip 1,2,3,5,6,7 --cull",
        "room --skip 4 --raster triangle --show overdraw");
    lab.check_agreement(flags, "70,45");
}

TEST_CASE("the solved tasks agree where pixels' centres lie on edges", "[commands]") {
    const std::string size = GENERATE("67x41", "1x1", "1x2", "5x7", "1x200", "200x1", "21x7");
    const std::string flags = GENERATE("windmill", "cornell_glass --method rays --show normal");
    const ProcessResult result = LabProgram{lab.folder, size}({}, "compare " + flags);
    INFO(result.output);
    CHECK(result.exit_code == 0);
}

TEST_CASE("a slightly wrong task disagrees in small pictures too", "[commands][slow]") {
    const Sandbox sandbox;
    write_answer(sandbox, "4.1",
                 {{"models.colors[i], models", "1.02F * models.colors[i], models"}});
    for (const char* size : {"67x41", "1x1", "2x3", "5x7", "1x200", "200x1"}) {
        const ProcessResult result =
            LabProgram{lab.folder, size}(sandbox, "compare room --skip 2,3,4,5,6,7");
        INFO(result.output);
        CHECK(contains(result.output, "DISAGREES"));
    }
}

TEST_CASE("the reference reports a task's key that names no face", "[commands]") {
    const Sandbox sandbox;
    write_answer(sandbox, "4.4", {{"| triangle.primitive", "| 1'000'000"}});
    const ProcessResult result = lab(sandbox, "run room --raster triangle --skip 1,2,3,5,6,7");
    INFO(result.output);
    CHECK(result.exit_code != 0);
    CHECK(contains(result.output, "a key names face 1000000"));
}

TEST_CASE("the counters show what each switch does", "[commands]") {
    const nlohmann::json all = lab.counters_of("shapes --show overdraw");
    const nlohmann::json fronts = lab.counters_of("shapes --show overdraw --cull");
    CHECK(fronts["pixels_hit"] == all["pixels_hit"]);
    CHECK(2 * fronts["fragments"].get<int>() == all["fragments"]);  // all its meshes are closed

    const double quarter = lab.counters_of("shapes --scale 0.5")["pixels_hit"];
    CHECK(std::abs(4 * quarter / all["pixels_hit"].get<double>() - 1) < 0.03);

    const int shaded =
        lab.counters_of("shapes --backend tuned --method in-order")["fragments_shaded"];
    CHECK(shaded > all["pixels_hit"]);
    CHECK(shaded < all["fragments"]);
}

TEST_CASE("more pieces than the pipeline has room for are all drawn", "[commands]") {
    const Sandbox sandbox;
    // The vertices differ by less than a float's precision. If they were equal, the reader
    // would remove the faces as duplicates.
    std::string model = "v 1 -0.1 -3\nv -1 -0.1 -3\n";
    for (int face = 0; face < 6000; ++face) {
        model += "v -1 -0.1 1.000000000" + std::to_string(1000 + face) + "\nf -1 1 2\n";
    }
    sandbox.write("stack.obj", model);
    const std::string view = "stack.obj --eye 0,0,0 --target 0,0,-1 --show overdraw --scale 0.2";
    const nlohmann::json tasks = lab.counters_of(view + " --raster triangle", sandbox);
    CHECK(tasks["triangles_drawn"] >= 12'000);
    CHECK(tasks["pixels_hit"] > 0);
    CHECK(tasks["fragments"] == 6000 * tasks["pixels_hit"].get<int>());
}

TEST_CASE("each task's own commands need no later task", "[commands][slow]") {
    lab.check_commands_of_tasks();
}

}  // namespace
}  // namespace rb
