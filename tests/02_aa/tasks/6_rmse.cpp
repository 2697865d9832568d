#include <algorithm>

#include <fmt/format.h>

#include "tests/02_aa/tasks/calls.h"
#include "tests/grader/elements.h"
#include "tests/support/dice.h"

namespace rb::aa {
namespace {

using namespace grader;

// Relative. Any order of adding floats stays under 2e-5 here, and one pixel of 1025 is 5e-4.
constexpr float tolerance = 1e-4F;

enum class Mistake { no_root, per_pixel, undivided, root_first, absolute, red_only, empty_is_nan };

struct RmseBuffers {
    Watched<Rgb> picture;
    Watched<float> result;
};

struct Case {
    static inline const std::vector<Suspect> suspects{
        {Mistake::no_root, "You write the mean square. Take its square root."},
        {Mistake::per_pixel, "You divide by the number of pixels. Each has three channels."},
        {Mistake::undivided, "Your sum is never divided. Divide it by 3 n."},
        {Mistake::root_first, "You take the root and then divide. Divide first."},
        {Mistake::absolute, "You add up the errors' absolute values. Add their squares."},
        {Mistake::red_only,
         "Only red counts in your sum. dot(error, error) adds the squares of all three."},
        {Mistake::empty_is_nan, "With no pixels you divide 0 by 0. The result is 0 then."}};

    std::string description;  // of the inputs
    Colors picture;
    Colors truth;
    int scratch_size = 32;

    RmseBuffers call(Trial& trial) const {
        const RmseBuffers buffers{trial.input("picture", picture),
                                  trial.output<float>("result", 1)};
        task<decltype(rmse)>()(buffers.picture, trial.input("truth", truth),
                               trial.output<float>("scratch", scratch_size), buffers.result);
        trial.finish();
        return buffers;
    }

    std::vector<float> run(Trial& trial) const { return call(trial).result.download(); }
    std::vector<float> expected() const {
        std::vector<float> result(1);
        reference::rmse(host_span(picture), host_span(truth), {}, host_span(result));
        return result;
    }

    // Whether a pixel's square gets lost on its way to the total, with blocks of 256 threads.
    bool is_lost(int pixel, Mistakes mistakes) const {
        constexpr int block = 256;
        const int threads =
            std::min(divide_up(static_cast<int>(picture.size()), block), scratch_size) * block;
        const int thread = pixel % threads;
        const auto loses = [&](bool is_affected, const char* name, const char* change) {
            return is_affected && mistakes.is(name, change);
        };
        const auto block_loses = [&](int slot) {
            return loses(slot % 2 == 1 || slot / 32 % 2 == 1, "the warp's reduction",
                         "stops before the distance 1") ||
                   loses(slot % 32 >= 16, "the warp's reduction",
                         "starts at a distance of 8, and not 16") ||
                   loses(slot >= 32, "a block's sum", "has only its first warp's");
        };
        return block_loses(thread % block) || block_loses(thread / block % block) ||
               loses(thread >= block, "the total", "has only the first block's sum") ||
               loses(thread >= block * block, "the last kernel",
                     "reads only one sum for each of its threads, with no loop") ||
               loses(pixel >= threads, "each thread",
                     "takes only one pixel, with no grid-stride loop") ||
               loses(pixel + threads < std::ssize(picture), "a thread's sum",
                     "is replaced for each pixel, as with = for +=");
    }

    float model(int /*i*/, Mistakes mistakes) const {
        if (picture.empty()) return mistakes.has(Mistake::empty_is_nan) ? NAN : 0;
        double sum = 0;
        for (std::size_t i = 0; i < picture.size(); ++i) {
            const int pixel = static_cast<int>(i);
            if (!mistakes.visits("the loop over the pixels", pixel,
                                 static_cast<int>(picture.size()))) {
                continue;
            }
            if (is_lost(pixel, mistakes)) continue;
            Rgb error =
                mistakes.step("the error", picture[i] - mistakes.step("the truth", truth[i]));
            if (mistakes.has(Mistake::red_only)) error.y = error.z = 0;
            sum += mistakes.step("a pixel's squared error",
                                 dot(error, mistakes.has(Mistake::absolute) ? sign(error) : error));
        }
        double count = (mistakes.has(Mistake::per_pixel) ? 1 : mistakes.step("the 3 of 3 n", 3.0)) *
                       mistakes.step("the n of 3 n", static_cast<double>(picture.size()));
        if (mistakes.has(Mistake::undivided)) count = 1;
        if (mistakes.has(Mistake::root_first)) count *= count;
        return static_cast<float>(mistakes.has(Mistake::no_root) ? sum / count
                                                                 : std::sqrt(sum / count));
    }

    static bool agree(int /*i*/, float actual, float expected) {
        return is_alike(vec3(actual), vec3(expected), tolerance * expected);
    }

    Ingredients ingredients(int /*i*/) const {
        return {.factors = {{"the number of pixels", picture.size()}}};
    }

    // A pixel that is left out has the same effect as one without an error.
    void vary(Variations& vary) {
        for (std::size_t i = 0; i < picture.size(); ++i) {
            picture[i] -= std::exchange(truth[i], Rgb(0));
        }
        vary.of_loop("pixel", picture, Rgb(0));
    }

    Mismatch describe(int /*i*/, float actual, float expected) const {
        std::string yours = fmt::format("{:g}", actual);
        if (picture.size() > 1 && expected > 0 && std::isfinite(actual)) {
            yours += fmt::format(", as if {}% of the sum had arrived",
                                 fixed(100 * std::pow(actual / expected, 2), 1));
        }
        return {fmt::format("{}: {}\nscratch has {} floats", count_of(std::ssize(picture), "pixel"),
                            description, scratch_size),
                fmt::format("{:g}", expected), yours};
    }
};

Case all_wrong(int count) {
    return {"each is (1, 8, 2), and the truth (0, 1, 7)", Colors(count, {1, 8, 2}),
            Colors(count, {0, 1, 7})};
}

Case one_wrong(int count, int which) {
    Case inputs{fmt::format("all are right but picture[{}], which is 6 too bright", which),
                Colors(count, Rgb(1)), Colors(count, Rgb(1))};
    inputs.picture[which] += 6;
    return inputs;
}

Case noise(int count, int scratch_size) {
    Dice dice(count);
    const Colors some = [&] {
        Colors colors(1009);
        std::ranges::generate(colors, [&] { return 1.0F + dice.point(1); });
        return colors;
    }();
    Case inputs{"noise", Colors(count), Colors(count), scratch_size};
    for (int i = 0; i < count; ++i) {
        inputs.picture[i] = some[i % 1009];
        inputs.truth[i] = some[i / 307 % 1009];
    }
    return inputs;
}

TEST_CASE("a single pixel", "[2.6]") {
    isolate("a single pixel",
            "The error is picture - truth. Its three squares are added, divided by 3 n, and the "
            "root is taken last.");
    check_elements(all_wrong(1));
}

TEST_CASE("within one warp: 2, 3, 17 and 32 pixels", "[2.6]") {
    isolate("more than one pixel, within one warp",
            "Check warp_sum: the distances are 16, 8, 4, 2 and 1.");
    for (const int count : {2, 3, 17, 32}) {
        check_elements(all_wrong(count));
    }
}

TEST_CASE("several warps: 33 and 128 pixels", "[2.6]") {
    isolate(
        "more than one warp",
        "Check how each warp's sum gets through shared memory, and that unused slots count as 0.");
    check_elements(all_wrong(33));
    check_elements(all_wrong(128));
}

TEST_CASE("several blocks: 257 and 1025 pixels", "[2.6]") {
    isolate("more than one block",
            "Check that each pixel is read once, with a stride of gridDim.x * blockDim.x, and that "
            "every block's sum is added.");
    check_elements(all_wrong(257));
    check_elements(all_wrong(1025));
    check_elements(one_wrong(1025, 1024));
    check_elements(noise(1025, 32));
}

TEST_CASE("more pixels than the scratch has room for blocks", "[2.6]") {
    isolate("more pixels than threads",
            "Each thread must then add up several pixels, with +=, in a grid-stride loop.");
    check_elements(one_wrong(33'001, 33'000));
    check_elements(noise(33'001, 32));
}

TEST_CASE("more blocks than one block has threads", "[2.6]") {
    isolate("more blocks than one block has threads",
            "Each thread of the last kernel must then add up several of the blocks' sums.");
    check_elements(noise(70'001, 1024));
}

TEST_CASE("no pixels, and then no error", "[2.6]") {
    check_elements(all_wrong(0));
    check_elements(Case{"all are right", Colors(100, Rgb(1)), Colors(100, Rgb(1))});
    check_elements(all_wrong(4));
}

TEST_CASE("many blocks add, and their warps shuffle", "[2.6][essential]") {
    constexpr int largest_block = 1024;
    const std::optional<std::int64_t> meetings = checks().warp_calls();
    Trial trial;
    const auto readers = std::ssize(noise(16'384, 64).call(trial).picture->elements_by_thread());
    if (readers <= largest_block) {
        fail("The 16,384 pixels were read by {}. Divide them among many blocks.",
             count_of(readers, "thread"));
    }
    if (!task_mentions("shfl") || (meetings && meetings == checks().warp_calls())) {
        fail(
            "No warp shuffles were found. Add up a warp's values with __shfl_down_sync or "
            "__shfl_xor_sync.");
    }
}

}  // namespace
}  // namespace rb::aa
