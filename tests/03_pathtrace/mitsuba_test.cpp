// Whole pictures against Mitsuba 3's, which tests/mitsuba/render.py made.
#include "common/image/compare.h"
#include "common/system/text.h"
#include "tests/support/catch.h"
#include "tests/support/rendering.h"

namespace rb {
namespace {

constexpr int block_side = 16;

Image render(const std::string& name, const std::string& flags) {
    Words words = split("run --size 96x64 --spp 256 " + flags, ' ');
    words.push_back(mitsuba_scene(name));
    return render_pfm({}, "lab03_pathtrace", words);
}

TEST_CASE("the means agree within 1%, and each block within its noise", "[mitsuba][slow]") {
    const std::string name = GENERATE("cornell", "trio", "beads", "sunny", "nested");
    const std::string backend = GENERATE("cpu", "gpu", "tuned", "cpu --shade challenge");
    const Image theirs = mitsuba_picture(name);
    const Image ours = render(name, "--backend " + backend);
    CAPTURE(name, backend);
    CHECK(relative_error(mean_color(ours), mean_color(theirs)) < 0.01F);
    CHECK(worst_bias(theirs, ours, block_side) < max_bias);
}

TEST_CASE("the blocks show a lens that is a little off, and bounces that are missing",
          "[mitsuba][slow]") {
    using Case = std::pair<std::string, std::string>;
    const auto [name, flags] =
        GENERATE(Case{"beads", "--lens-radius 0.15"}, Case{"cornell", "--max-depth 5"},
                 Case{"trio", "--max-depth 6"});
    CAPTURE(name, flags);
    CHECK(worst_bias(mitsuba_picture(name), render(name, flags + " --backend cpu"), block_side) >
          max_bias);
}

}  // namespace
}  // namespace rb
