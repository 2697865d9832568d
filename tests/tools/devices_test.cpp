// The same files get the same points with a GPU and without, or the learner is told why not.
#include <fmt/format.h>

#include "common/device/identity.h"
#include "tests/support/grading.h"

namespace rb {
namespace {

const Edits with_pointers{{"film_kernel(ImageSize size, DeviceSpan<vec2> film)",
                           "film_kernel(ImageSize size, vec2* __restrict__ film)"},
                          {">>>(size, film)", ">>>(size, film.data())"}};

// The emulated device has no inline PTX.
const Edits::value_type with_ptx{"    if (x >= size.width",
                                 "asm(\"membar.cta;\"); if (x >= size.width"};

std::string grade_of(const std::string& task, const Edits& edits) {
    const Sandbox sandbox;
    write_answer(sandbox, task, edits);
    return tools(sandbox, fmt::format("grade {}{}", task, GENERATE("", " --submission work")))
        .output;
}

TEST_CASE("a kernel may take a plain pointer", "[devices][slow]") {
    CHECK(contains(grade_of("1.1", with_pointers),
                   device_is_emulated ? "10 / 10   passed, cost " : "10 / 10   passed"));
}

TEST_CASE("what a kernel does through a plain pointer is counted", "[devices][slow]") {
    Edits edits = with_pointers;
    edits.emplace_back(
        "    film[y * size.width + x] =",
        "if (x == 0) for (int x = 0; x < size.width; ++x) film[y * size.width + x] =");
    const std::string output = grade_of("1.1", edits);
    INFO(output);
    CHECK(contains(output, " 0 / 10"));
    CHECK(contains(output, "One thread wrote 64 of"));
}

TEST_CASE("a race is named on every machine, however far into a buffer it lies", "[devices]") {
    const std::string output =
        grade_of("1.1", {{"    film[y * size.width + x] =",
                          "if (x + y == 0 && size.pixel_count() > 200000) film[200000] = vec2(0);\n"
                          "film[y * size.width + x] ="}});
    INFO(output);
    CHECK(contains(output, " 8 / 10"));
    CHECK(contains(output, "A race on global memory"));
}

TEST_CASE("CUDA that only a GPU can run is graded there, with a notice", "[devices][slow]") {
    Edits edits = GENERATE(Edits{}, with_pointers);
    edits.push_back(with_ptx);
    const std::string output = grade_of("1.1", edits);
    INFO(output);
    CHECK(contains(output, device_is_emulated ? " 0 / 10   does not compile" : "10 / 10   passed"));
    CHECK(contains(output, "A grader without a GPU") != device_is_emulated);
}

TEST_CASE("on a GPU alone, bounds and what is off limits still count", "[devices][slow]") {
    if (device_is_emulated) return;
    CHECK(contains(grade_of("1.1", {with_ptx, {" || y >= size.height", ""}}), "but film has"));
    CHECK(
        contains(grade_of("1.1", {with_ptx,
                                  {"namespace rb::raycast {",
                                   "#define film_point mine\n#include \"common/scene/pinhole.h\"\n"
                                   "namespace rb::raycast {"},
                                  {"vec2(x + 0.5F, y + 0.5F) / vec2(size.width, size.height)",
                                   "mine(size, x, y)"}}),
                 "It uses film_point"));
}

}  // namespace
}  // namespace rb
