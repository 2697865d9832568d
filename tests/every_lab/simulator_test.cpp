// The simulator on a lab's kernels. CMake compiles this file for each lab, and defines LAB_FOLDER.
#include "common/device/identity.h"
#include "tests/support/grading.h"
#include "tools/profile/task_profile.h"

namespace rb {
namespace {

TEST_CASE("each solution costs what its lab has recorded, and gets no advice",
          "[simulator][slow]") {
    if (!device_is_emulated) return;
    const Sandbox sandbox;
    const nlohmann::json results = results_of(sandbox, LAB_FOLDER " --solution");
    // The records are from Clang 14, and another version makes other PTX.
    const bool is_same_clang =
        contains(run_process({"clang++", "--version"}).output, "version 14.");
    const double tolerance = is_same_clang ? 0.02 : 0.2;
    for (const nlohmann::json& test : results["tests"]) {
        INFO(test.dump() << "\nAfter a change to a solution or to the simulator, run: "
                            "renderbook_tools record-solutions");
        REQUIRE(test["extra_data"].contains("cost"));
        CHECK(std::abs(test["extra_data"]["cost"].get<double>() - 1) <= tolerance);
        CHECK_FALSE(contains(test["output"], "\n"));
    }
}

// The settings of a task's workload, without its picture and with fewer photons.
Words settings_of(const Words& workload) {
    Words words{"compare"};
    for (std::size_t i = 0; i < workload.size(); ++i) {
        if (workload[i] == "--size" || workload[i] == "--show") {
            ++i;
            continue;
        }
        words.push_back(i > 0 && workload[i - 1] == "--photons" ? "4000" : workload[i]);
    }
    return words;
}

TEST_CASE("with every block in the simulator, the pictures agree with the CPU's",
          "[simulator][slow]") {
    if (!device_is_emulated) return;
    for (const Task& task : select_tasks(LAB_FOLDER)) {
        const std::optional<Words> workload = workload_of(task);
        REQUIRE(workload);
        Words words = settings_of(workload.value_or(Words{}));
        words.insert(words.end(), {"--size", "64x36", "--backend", "gpu", "--all-blocks"});
        const ProcessResult result = Sandbox().run("lab" LAB_FOLDER, words);
        INFO(as_typed(words) << '\n' << result.output);
        CHECK(result.exit_code == 0);
        CHECK(contains(result.output, "ms, simulated"));
        CHECK_FALSE(contains(result.output, "cannot be simulated"));
    }
}

}  // namespace
}  // namespace rb
