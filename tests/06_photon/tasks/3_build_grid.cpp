#include <fmt/format.h>

#include "tests/06_photon/tasks/props.h"
#include "tests/grader/place_patterns.h"

namespace rb::photon {
namespace {

using namespace grader;

constexpr float cell_size = 0.3F;

// None is so near the side of a cell that rounding could change its cell.
Photons scattered(int count, vec3 center, float reach) {
    Photons photons = numbered_photons(count, center, vec3(reach));
    for (Photon& photon : photons) {
        const vec3 cells = photon.position / cell_size;
        photon.position = (floor(cells) + 0.01F + 0.98F * fract(cells)) * cell_size;
    }
    return photons;
}

template <class CellOf>
std::vector<int> buckets_of(const Photons& photons, int bucket_count, CellOf cell_of) {
    std::vector<int> buckets;
    for (const Photon& photon : photons) {
        buckets.push_back(bucket_of(ivec3(cell_of(photon.position / cell_size)), bucket_count));
    }
    return buckets;
}

vec3 floor_of(vec3 cells) {
    return floor(cells);
}

void require_each_once(const Photons& photons, const Photons& sorted) {
    std::vector<bool> is_seen(photons.size());
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        const std::size_t number = sorted[i].rays;
        const bool is_written = number < photons.size();
        if (!is_written || is_seen[number] || sorted[i].position != photons[number].position ||
            sorted[i].power != photons[number].power) {
            std::vector<int> sources(sorted.size());
            std::ranges::transform(sorted, sources.begin(), &Photon::rays);
            fail_with(
                {stop_at_one_block(sources, std::ssize(photons), "photons")},
                fmt::format(
                    "Each photon must be in `sorted` once.\n  sorted[{}] of {}{}", i, sorted.size(),
                    is_written ? " is a second copy, or has changed." : " was not written."));
        }
        is_seen[number] = true;
    }
}

void require_order(const Photons& photons, const Photons& sorted, int bucket_count) {
    const std::vector<int> buckets = buckets_of(sorted, bucket_count, floor_of);
    const auto i = std::ranges::is_sorted_until(buckets) - buckets.begin();
    if (i == std::ssize(buckets)) return;

    const auto is_sorted_by = [&](auto cell_of) {
        return std::ranges::is_sorted(buckets_of(sorted, bucket_count, cell_of));
    };
    Photons other_way(sorted.size());
    for (std::size_t place = 0; place < sorted.size(); ++place) {
        other_way[sorted[place].rays] = photons[place];
    }
    fail_with(
        {{std::ranges::is_sorted(sorted, {}, &Photon::rays),
          "Your photons are in the order that they came in. Is `order` sorted along with the "
          "keys?"},
         {std::ranges::is_sorted(buckets, std::greater()),
          "Your photons are in descending order of bucket. The order must be ascending."},
         {is_sorted_by([](vec3 cells) { return floor(cells * cell_size); }),
          "Your cells have a side of 1. Divide the position by cell_size."},
         {is_sorted_by([](vec3 cells) { return trunc(cells); }),
          "You truncate towards zero, so -0.3 falls into cell 0. Its floor is -1."},
         {is_sorted_by([](vec3 cells) { return round(cells); }),
          "You round to the nearest cell. Take the floor."},
         {is_sorted_by([](vec3 cells) { return floor(cells * cell_size * cell_size); }),
          "You multiply by cell_size. Divide."},
         {std::ranges::is_sorted(buckets_of(other_way, bucket_count, floor_of)),
          "You send photon i to place order[i]. order[i] is the photon that belongs in place i."}},
        fmt::format(
            "The photons are not in order.\n"
            "  sorted[{}] of {} lies at {}, which with cells of {:g} is in bucket {} of {}.\n"
            "  The next is in bucket {}.",
            i - 1, sorted.size(), text_of(sorted[i - 1].position), cell_size, buckets[i - 1],
            bucket_count, buckets[i]));
}

std::vector<int> starts_of(const std::vector<int>& buckets, int bucket_count, int offset = 0) {
    std::vector<int> starts(bucket_count + 1);
    for (int bucket = 0; bucket <= bucket_count; ++bucket) {
        starts[bucket] =
            static_cast<int>(std::ranges::lower_bound(buckets, bucket + offset) - buckets.begin());
    }
    return starts;
}

void require_starts(const Photons& sorted, const std::vector<int>& starts) {
    const int bucket_count = static_cast<int>(starts.size()) - 1;
    const std::vector<int> buckets = buckets_of(sorted, bucket_count, floor_of);
    const std::vector<int> expected = starts_of(buckets, bucket_count);
    const auto i = std::ranges::mismatch(starts, expected).in1 - starts.begin();
    if (i > bucket_count) return;
    add_wrong_list("a start", starts, expected);
    isolate("`starts`, although the photons are in the right order",
            "Check the binary search: it begins with 0 and keys.size(), and sets low to middle + 1 "
            "if keys[middle] < bucket, and else high to middle.");

    fail_with({{sorted.empty(), "With no photons, all of `starts` must still become 0."},
               {starts == starts_of(buckets, bucket_count, 1),
                "Your values are the buckets' ends. Count only the keys that are less than the "
                "bucket, and not those that equal it."},
               {starts == starts_of(buckets_of(sorted, bucket_count + 1, floor_of), bucket_count),
                "You hash into starts.size() buckets. There is one fewer."},
               {starts[i] == expected[i] - 1 && expected[i] == std::ssize(sorted),
                "Your starts never reach the number of photons. A search must be able to end after "
                "the last key."},
               {i == bucket_count,
                "The last of `starts` is missing or wrong. It is the end of the last bucket."},
               {starts[i] == -1 && i < bucket_count && expected[i] == expected[i + 1],
                "You leave out empty buckets. Each starts where the next one does."}},
              message_of({fmt::format("starts[{}], for {} in {}", i,
                                      count_of(std::ssize(sorted), "photon"),
                                      count_of(bucket_count, "bucket")),
                          std::to_string(expected[i]),
                          starts[i] == -1 ? "-1, or not written" : std::to_string(starts[i])}));
}

void check_grid(const Photons& photons, int bucket_count) {
    Trial trial;
    const Sorted result = run_build_grid(trial, photons, cell_size, bucket_count);
    const Photons sorted = result.photons.contents();
    require_each_once(photons, sorted);
    require_order(photons, sorted, bucket_count);
    require_starts(sorted, result.starts.contents());
}

TEST_CASE("twelve photons in four buckets", "[6.3]") {
    isolate("twelve photons in four buckets",
            "A photon's key is bucket_of(ivec3(floor(position / cell_size)), starts.size() - 1), "
            "and a bucket starts at the number of keys below it.");
    check_grid(scattered(12, vec3(3), 2), 4);
}

TEST_CASE("photons on both sides of the origin", "[6.3]") {
    check_grid(scattered(60, vec3(0), 1), 16);
}

TEST_CASE("most buckets are empty", "[6.3]") {
    check_grid(scattered(20, vec3(3), 2), 1024);
}

TEST_CASE("one photon, one bucket, and no photons", "[6.3]") {
    check_grid(scattered(1, vec3(3), 2), 7);
    check_grid(scattered(5, vec3(3), 2), 1);
    check_grid({}, 300);
}

TEST_CASE("1025 photons in a few cells, and many in many", "[6.3]") {
    check_grid(scattered(1025, vec3(-40, 7, 300), 0.4F), 256);
    check_grid(scattered(30'001, vec3(-4, 7, 1), 9), 5000);
}

TEST_CASE("Thrust sorts, and no thread goes through all the keys", "[6.3][essential]") {
    constexpr int count = 5000;
    constexpr int most_reads = 64;  // of a key, for each photon and each bucket
    Trial trial;
    const Sorted result = run_build_grid(trial, scattered(count, vec3(0), 9), cell_size, 500);
    if (!task_uses_thrust("stable_sort") && !task_uses_thrust("sort_by_key")) {
        fail(
            "It calls none of Thrust's sorts. thrust::sort_by_key moves values along with their "
            "keys.");
    }
    result.photons->require_no_busy_thread();
    result.starts->require_no_busy_thread();
    if (result.keys->accesses() <= most_reads * (count + 500)) return;
    fail(
        "It read {} keys, for 5,000 photons in 500 buckets. They are sorted, so a binary search "
        "can find a bucket's start.",
        with_commas(result.keys->accesses()));
}

}  // namespace
}  // namespace rb::photon
