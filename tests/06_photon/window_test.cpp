// `view`, which adds passes for as long as the camera rests.
#include "tests/support/catch.h"
#include "tests/support/rendering.h"

namespace rb {
namespace {

// The order of a pixel's photons changes its last digits. The dots do not depend on that order.
TEST_CASE("after a move, saved photons are what their command renders", "[window]") {
    if (!has_window()) return;
    const Sandbox sandbox;
    const std::string log =
        window_session(sandbox, "lab06_photon", "cornell_mirror --show photons --photons 1000", R"(
        shows "photons, gpu, 320x180"; save
        drag 1 30 10; xdotool key 2; save
        if cmp --silent out/*_1.png out/*_2.png; then exit 1; fi
        remake_all 6 lab06_photon)");
    INFO(log);
    CHECK(contains(log, "--photons 20000"));
    CHECK(contains(log, "--eye"));
}

}  // namespace
}  // namespace rb
