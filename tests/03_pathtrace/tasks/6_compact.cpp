#include <numeric>
#include <span>

#include <fmt/format.h>

#include "tests/03_pathtrace/tasks/calls.h"
#include "tests/support/dice.h"

namespace rb::pathtrace {
namespace {

using namespace grader;
using Numbers = std::vector<int>;

constexpr int warp_size = 32;
constexpr int block_size = 256;  // of the model

Numbers some_numbers(int count) {
    Numbers values(count);
    for (int i = 0; i < count; ++i) {
        values[i] = 1 + i * 7 % 5;
    }
    return values;
}

// A scan that starts again after every `run` values.
Numbers scan_in_runs(const Numbers& values, std::size_t run) {
    Numbers sums(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        sums[i] = i % run == 0 ? 0 : sums[i - 1] + values[i - 1];
    }
    return sums;
}

// The inclusive scan of one warp, by shuffles.
void model_warp_scan(std::span<int> lanes, Mistakes mistakes) {
    for (int round = 0; round < 5; ++round) {
        if (!mistakes.visits("the warp's loop over the distances", round, 5)) continue;
        const int distance = 1 << round;
        const Numbers before(lanes.begin(), lanes.end());
        for (int lane = 0; lane < std::ssize(lanes); ++lane) {
            if (lane == distance && mistakes.is("the test lane >= distance", "has > for >=")) {
                continue;
            }
            if (!mistakes.step("the test lane >= distance", lane >= distance)) continue;
            const int source =
                lane + (mistakes.is("the shuffle", "goes down, and not up") ? distance : -distance);
            // A lane that has no source gets its own value back.
            mistakes.add("the shuffled value", lanes[lane],
                         before[source >= 0 && source < warp_size ? source : lane]);
        }
    }
}

// The inclusive scan of one block's values, which need not fill it.
Numbers model_block_scan(std::span<const int> values, Mistakes mistakes) {
    Numbers sums(values.begin(), values.end());
    sums.resize(block_size);
    int earlier = 0;
    for (int start = 0; start < block_size; start += warp_size) {
        const std::span lanes(&sums[start], warp_size);
        model_warp_scan(lanes, mistakes);
        const int total =
            mistakes.is("a warp's total", "comes from its first lane, and not its last")
                ? lanes.front()
                : lanes.back();
        const int added =
            mistakes.step("the sum of the earlier warps", earlier) +
            (mistakes.is("the sum of the earlier warps", "includes the warp's own total") ? total
                                                                                          : 0);
        std::ranges::for_each(lanes, [&](int& sum) { sum += added; });
        mistakes.add("a warp's total", earlier, total);
    }
    return sums;
}

Numbers model_scan(const Numbers& values, Mistakes mistakes) {
    const int count = static_cast<int>(values.size());
    Numbers sums;
    Numbers totals;
    for (int first = 0; first < count; first += block_size) {
        const int size = std::min(block_size, count - first);
        const Numbers inclusive =
            model_block_scan(std::span(values).subspan(first, size), mistakes);
        for (int i = 0; i < size; ++i) {
            sums.push_back(inclusive[i] - mistakes.step("the own value that is taken off a sum",
                                                        values[first + i]));
        }
        totals.push_back(mistakes.is("a block's total", "lacks its last value") ? sums.back()
                                                                                : inclusive.back());
    }
    const Numbers scanned = model_block_scan(totals, mistakes);
    for (int i = 0; i < count; ++i) {
        const int block = i / block_size;
        const int own =
            mistakes.is("the scan of the blocks' totals", "is inclusive") ? 0 : totals[block];
        sums[i] += mistakes.step("the sum of the earlier blocks", scanned[block] - own);
    }
    return sums;
}

void check_scan(const Numbers& values) {
    Trial trial;
    const Numbers actual = run_exclusive_scan(trial, values).contents();
    const Numbers expected = scan_in_runs(values, values.size());
    if (std::ssize(values) <= many_paths) {
        add_evidence([=](Mistakes mistakes) { return model_scan(values, mistakes) == actual; });
    }
    const auto i = std::ranges::mismatch(actual, expected).in1 - actual.begin();
    if (i == std::ssize(values)) return;
    add_wrong_list("the sum", actual, expected);

    Numbers inclusive(values.size());
    std::partial_sum(values.begin(), values.end(), inclusive.begin());
    const bool restarts = i >= 32 && actual == scan_in_runs(values, i);
    const bool has_tail =
        i >= 32 && std::equal(values.begin() + i, values.end(), actual.begin() + i);
    fail_with(
        {{has_tail,
          "Your scan leaves the last values as they were. Their count need not be a power of two, "
          "and need not fill a block."},
         {actual == inclusive,
          "Your scan is inclusive: each sum includes its own value. Subtract that."},
         {restarts && i == 32,
          "Your sums start again in each warp. Add the totals of the warps before."},
         {restarts, "Your sums start again in each block. Add the totals of the blocks before."},
         {i >= 16'384 && !has_tail,
          "Your scan is right for few blocks only. There can be more totals than one block has "
          "threads."}},
        message_of({fmt::format("values[{}], the first that is wrong, of {}{}", i,
                                with_commas(std::ssize(values)),
                                values.size() > 2 ? fmt::format(" that begin {}, {}, {}", values[0],
                                                                values[1], values[2])
                                                  : ""),
                    std::to_string(expected[i]), std::to_string(actual[i])}));
}

Paths partly_alive(int count, float fraction) {
    Paths paths = copies_of(path_along({1, 2, 3}), count);
    Dice dice(count);
    for (Path& path : paths) {
        if (dice.between(0, 1) >= fraction) path.end();
        if (path.pixel % 3 == 1) path.throughput.r = 0;  // it has bounced off something blue
    }
    return paths;
}

Numbers places_if(const Paths& paths, bool (*is_flagged)(const Path&)) {
    Numbers flags(paths.size() + 1);
    std::ranges::transform(paths, flags.begin(), is_flagged);
    return scan_in_runs(flags, flags.size());
}

void check_flags(const Paths& paths, const Numbers& places) {
    if (places == places_if(paths, [](const Path& path) { return path.is_alive(); })) return;
    const std::vector<Sign> signs{
        {places == places_if(paths, [](const Path& path) { return !path.is_alive(); }),
         "Your places count the paths that have ended. The flag is 1 for a live path."},
        {places == places_if(paths, [](const Path&) { return true; }),
         "Your places count every path, also those that have ended. Their flag is 0."}};
    if (std::ranges::any_of(signs, &Sign::shows)) {
        fail_with(signs, "`places` is the scan of the wrong flags.");
    }
}

void check_compact(const Paths& paths) {
    Trial trial;
    const Compacted result =
        run_compact(trial, paths, [&](const Numbers& places) { check_flags(paths, places); });
    const Numbers places = result.places.download();
    const Paths survivors = result.survivors.contents();
    const auto alive = std::ranges::count_if(paths, &Path::is_alive);
    const std::string input =
        fmt::format("{}, of which {} alive", count_of(std::ssize(paths), "path"), alive);

    int place = 0;
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (places[i] != place) {
            fail_with({{i == paths.size() && i > 1,
                        "The last element of `places` is not the count. `places` has one more "
                        "element than `paths`."}},
                      message_of({fmt::format("places[{}], for {}", i, input),
                                  std::to_string(place), std::to_string(places[i])}));
        }
        if (i == paths.size() || !paths[i].is_alive()) continue;
        if (!is_same_path(survivors[place], paths[i])) {
            fail_with(
                {{!survivors[place].is_alive(),
                  "You copy paths that have ended too. Each has the place of the next live one."}},
                message_of({fmt::format("survivors[{}], for {}", place, input),
                            fmt::format("paths[{}]", i),
                            survivors[place].pixel < paths.size()
                                ? fmt::format("paths[{}]", survivors[place].pixel)
                                : "nothing was written"}));
        }
        ++place;
    }
}

TEST_CASE("a scan of 3, 1, 4, and of one value", "[3.6]") {
    isolate("a scan that fits into one warp",
            "A lane adds the value from `distance` lanes before it if lane >= distance. The totals "
            "of earlier warps and blocks, here none, are added to that.");
    check_scan({3, 1, 4});
    check_scan({5});
}

TEST_CASE("a scan of several warps: 32, 33 and 100 values", "[3.6]") {
    isolate("more than one warp",
            "Each warp's last lane passes on its total, and each warp adds those of the warps "
            "before it.");
    for (const int count : {32, 33, 100}) {
        check_scan(some_numbers(count));
    }
}

TEST_CASE("a scan of whole blocks: 1024 and 4096 values", "[3.6]") {
    isolate("more than one block",
            "Each block's total includes its last value, and the totals get an exclusive scan.");
    check_scan(some_numbers(1024));
    check_scan(some_numbers(4096));
}

TEST_CASE("a scan that ends within a block: 1025 and 5001 values", "[3.6]") {
    check_scan(some_numbers(1025));
    check_scan(some_numbers(5001));
}

TEST_CASE("a scan of more than 1024 blocks", "[3.6]") {
    check_scan(some_numbers(huge_count));
}

TEST_CASE("a scan of nothing, and a wave of no paths", "[3.6]") {
    check_scan({});
    check_compact({});
}

TEST_CASE("a few paths are compacted, and one, and none that are alive", "[3.6]") {
    isolate("compact, after the scans were right",
            "The flag is 1 for a live path, and a live path goes to survivors[places[i]].");
    check_compact(partly_alive(7, 0.6F));
    check_compact(partly_alive(1, 1));
    check_compact(partly_alive(40, 0));
}

TEST_CASE("1024 and 1025 paths are compacted", "[3.6]") {
    check_compact(partly_alive(1024, 0.5F));
    check_compact(partly_alive(1024, 1));
    check_compact(partly_alive(1025, 0.9F));
}

TEST_CASE("the scan is your own, and many blocks share it", "[3.6][essential]") {
    constexpr int largest_block = 1024;
    if (task_uses_thrust("")) {
        fail(
            "It uses Thrust. `--scan thrust` is there to compare with; this one is yours to "
            "write.");
    }
    // On a GPU the spans' own log has atomics, and there the tests above find the fault.
    if (task_is_emulated() && task_mentions("atomicAdd")) {
        fail(
            "It uses atomicAdd. On a GPU threads reach that in any order, so the paths would not "
            "keep their order.");
    }
    Trial trial;
    const auto threads =
        std::ssize(run_exclusive_scan(trial, some_numbers(20'000))->elements_by_thread());
    if (threads <= largest_block) {
        fail("The 20,000 values were written by {}. Divide them among many blocks.",
             count_of(threads, "thread"));
    }
    run_compact(trial, partly_alive(1025, 1)).survivors->require_no_busy_thread();
}

}  // namespace
}  // namespace rb::pathtrace
