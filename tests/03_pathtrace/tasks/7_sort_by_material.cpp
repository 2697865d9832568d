#include <fmt/format.h>

#include "common/engines/path/look_up.h"
#include "tests/03_pathtrace/tasks/calls.h"
#include "tests/grader/place_patterns.h"

namespace rb::pathtrace {
namespace {

using namespace grader;

// Primitives 0 to 4 are of the materials 3, 3, 0, 2 and 1.
Scene four_materials() {
    return lit_scene_from(R"({"materials": {"a": {}, "b": {}, "c": {}, "d": {}}, "objects": [
        {"type": "quad", "corner": [0, 0, 0], "edge_u": [1, 0, 0], "edge_v": [0, 1, 0], "material": "d"},
        {"type": "sphere", "material": "a"}, {"type": "sphere", "material": "c"},
        {"type": "sdf", "shape": {"type": "sphere"}, "material": "b"}]})");
}

// The numbers of its spheres' materials are too large for 8 bits, and for 16.
Scene many_materials() {
    Scene scene = scene_of({}, std::vector<Sphere>(8, {vec3(0), 1}));
    scene.materials.resize(70'000);
    scene.sphere_materials = {69'999, 3, 65'538, 260, 40'000, 130, 256, 0};
    return scene;
}

constexpr int has_ended = 99'999;

// A path for each of these primitives. Its hit's distance is its pixel, so that the two can be matched.
void check_sort(const std::vector<int>& primitives, const Scene& scene = four_materials()) {
    Paths paths = copies_of(path_along({1, 2, 3}), static_cast<int>(primitives.size()));
    Hits hits;
    for (Path& path : paths) {
        const int primitive = primitives[path.pixel];
        if (primitive == has_ended) path.end();
        hits.push_back(
            {static_cast<float>(path.pixel), primitive == has_ended ? 2 : primitive, 0, 0});
    }
    Trial trial;
    const Sorted result = run_sort_by_material(trial, scene, paths, hits);
    const Paths sorted = result.paths.contents();
    const Hits sorted_hits = result.hits.contents();

    std::vector<int> sources(sorted.size());
    std::ranges::transform(sorted, sources.begin(), &Path::pixel);
    std::vector<bool> is_seen(paths.size());
    std::vector<int> keys;
    std::vector<int> sorted_primitives;
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        const unsigned pixel = sorted[i].pixel;
        if (pixel >= paths.size() || is_seen[pixel] || !is_same_path(sorted[i], paths[pixel])) {
            fail_with({stop_at_one_block(sources, std::ssize(paths), "paths")},
                      fmt::format("Each path must be in `sorted` once.\n  sorted.paths[{}] of {}{}",
                                  i, paths.size(),
                                  pixel >= paths.size() ? " was not written."
                                                        : " is a second copy, or has changed."));
        }
        is_seen[pixel] = true;
        if (sorted[i].is_alive() && sorted_hits[i].distance != hits[pixel].distance) {
            fail_with({{true,
                        "Your paths and hits have come apart, so each path shades another's "
                        "surface. Move both in the same way."}},
                      fmt::format("sorted.hits[{}] is not the hit of sorted.paths[{}].", i, i));
        }
        keys.push_back(sorted[i].is_alive() ? material_of(scene, hits[pixel]) : has_ended);
        sorted_primitives.push_back(primitives[pixel]);
    }
    const auto i = std::ranges::is_sorted_until(keys) - keys.begin();
    if (i == std::ssize(keys)) return;
    const auto text = [](int key) {
        return key == has_ended ? "a path that has ended" : fmt::format("material {}", key);
    };
    std::vector<int> live_keys = keys;
    std::erase(live_keys, has_ended);
    std::vector<int> keys_if_scattered(keys.size());
    for (std::size_t place = 0; place < keys.size(); ++place) {
        keys_if_scattered[sources[sources[place]]] = keys[place];
    }
    fail_with(
        {{sorted_primitives == primitives,
          "Your paths are in the order that they came in. Is `order` sorted along with the keys?"},
         {std::ranges::is_sorted(sorted_primitives),
          "You sort by primitive. The key is material_of(scene, hit)."},
         {std::ranges::is_sorted(keys, std::greater()),
          "Your paths are sorted by material in descending order. It should be ascending."},
         {std::ranges::is_sorted(keys_if_scattered),
          "You send path i to place order[i]. order[i] is the path that belongs in place i."},
         {std::ranges::is_sorted(live_keys),
          "Paths that have ended lie among the live ones. Give them a key above every "
          "material's."}},
        fmt::format("The paths are not in order.\n"
                    "  sorted.paths[{}] of {} is {}, and the next is {}.",
                    i - 1, keys.size(), text(keys[i - 1]), text(keys[i])));
}

std::vector<int> mixed(int count) {
    std::vector<int> primitives(count);
    for (int i = 0; i < count; ++i) {
        primitives[i] = i % 11 == 0 ? has_ended : i * 5 % 6 - 1;
    }
    return primitives;
}

TEST_CASE("five paths on four materials", "[3.7]") {
    check_sort({3, 0, 4, 1, 2});
}

TEST_CASE("misses come first, and paths that have ended last", "[3.7]") {
    isolate("misses, and paths that have ended",
            "A miss has the key -1, which needs a signed type, and an ended path a key above every "
            "material's.");
    check_sort({has_ended, 0, no_primitive, 3, has_ended, 2});
}

TEST_CASE("no paths to sort, and one", "[3.7]") {
    check_sort({});
    check_sort({3});
}

TEST_CASE("1025 paths are sorted", "[3.7]") {
    check_sort(mixed(1025));
    isolate("70,000 materials",
            "Is the key cut to 8 or 16 bits, or is the key of an ended path a fixed number? It "
            "must be above every material's.");
    check_sort({0, 1, has_ended, 2, 3, no_primitive, 4, 5, 6, 7}, many_materials());
}

TEST_CASE("more than 1024 blocks of paths are sorted", "[3.7]") {
    check_sort(mixed(huge_count));
}

TEST_CASE("Thrust does the sorting", "[3.7][essential]") {
    check_sort({});
    if (task_uses_thrust("stable_sort") || task_uses_thrust("sort_by_key")) return;
    fail(
        "It calls none of Thrust's sorts. thrust::sort_by_key moves values along with their keys.");
}

}  // namespace
}  // namespace rb::pathtrace
