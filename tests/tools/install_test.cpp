#include <fmt/format.h>

#include "common/system/text.h"
#include "common/tasks/catalog.h"
#include "common/tasks/folders.h"
#include "tests/support/catch.h"
#include "tests/support/sandbox.h"

namespace rb {
namespace {

TEST_CASE("installed labs run from anywhere, on their own files", "[install]") {
    const Sandbox sandbox;
    const ProcessResult result = sandbox.run_script(
        as_typed({"cmake", "--install", build_folder(), "--prefix", sandbox / "first"}) + R"(
        mv first 'moved on'
        for lab in 'moved on'/bin/*; do "$lab" run --size 16x9 --show depth --skip 1; done
        ldd 'moved on'/bin/lab01_raycast
        rm -r 'moved on'/share/renderbook/labs/01_raycast
        ! 'moved on'/bin/lab01_raycast run)");
    INFO(result.output);
    CHECK(result.exit_code == 0);
    for (const Task& lab : first_of_each_lab(all_tasks())) {
        INFO(lab.lab_folder);
        CHECK(fs::exists(sandbox / fmt::format("out/lab{}.png", lab.lab_folder)));
    }
    CHECK_FALSE(contains(result.output, build_folder().string() + "/lib"));
    CHECK(contains(result.output, "there is no lab '01_raycast'"));
}

}  // namespace
}  // namespace rb
