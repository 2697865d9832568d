// The package, as Gradescope would set it up and run it. To save minutes, it finds this build in
// place of its own, and CMake only plans that.
#include "common/device/identity.h"
#include "common/tasks/folders.h"
#include "tests/support/grading.h"

namespace rb {
namespace {

TEST_CASE("the package has all that its build needs, and grades an upload", "[autograder][slow]") {
    if (!device_is_emulated) {
        skip_for_lack_of("the emulated build, as Gradescope has no GPU");
        return;
    }
    if (!has_programs({"unzip"})) return;
    const Sandbox sandbox;
    REQUIRE(tools(sandbox, "autograder 1 package.zip --seed 3").exit_code == 0);
    write_answer(sandbox, "1");
    write_answer(sandbox, "1.2", {{"1 - 2 * point.y", "2 * point.y - 1"}});
    fs::create_directory_symlink(build_folder(), sandbox / "built");
    const ProcessResult result = sandbox.run_script(R"(
        export AUTOGRADER_FOLDER=$PWD
        unzip -q package.zip -d source
        [[ $(cat source/book/labs/*/tasks/*.cu) != *SOLUTION* ]]
        cmake -S source/book -B planned -G Ninja -DCMAKE_SUPPRESS_REGENERATION=ON >/dev/null
        ninja -C planned -n | grep -q 'Linking.*lab01_raycast'
        mkdir source/book/build
        mv built source/book/build/emulated
        bash source/setup.sh
        mkdir submission
        cp work/*/*.cu submission
        source/run_autograder
        mv results/results.json good.json
        rm submission/*
        echo >submission/damaged.zip
        source/run_autograder)");
    INFO(result.output);
    REQUIRE(result.exit_code == 0);

    const auto results = nlohmann::json::parse(sandbox.read("good.json"));
    CHECK(results["score"] == 85);
    CHECK(results["extra_data"] == results_of(sandbox, "1.1 --seed 3")["extra_data"]);
    CHECK(nlohmann::json::parse(sandbox.read("results/results.json"))["score"] == 0);
}

}  // namespace
}  // namespace rb
