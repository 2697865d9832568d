#include <fmt/format.h>

#include "tests/05_forwardplus/tasks/3_mistakes.h"
#include "tests/05_forwardplus/tasks/calls.h"
#include "tests/grader/elements.h"
#include "tests/grader/place_patterns.h"
#include "tests/support/dice.h"

namespace rb::forwardplus {
namespace {

using namespace grader;

struct Inputs {
    mat4 view_from_world;
    std::vector<PointLight> lights;
    std::vector<Box> boxes;

    vec4 sphere_of(int i, Mistakes mistakes) const {
        const vec4 point(lights[i].position, mistakes.has(ListMistake::not_moved) ? 0 : 1);
        return {vec3(mistakes.has(ListMistake::in_world) ? point : view_from_world * point),
                mistakes.step("a sphere's radius", lights[i].range)};
    }

    static bool reaches(vec4 sphere, const Box& box, Mistakes mistakes) {
        const vec3 center(sphere);
        vec3 gap =
            center - (mistakes.has(ListMistake::box_center) ? box.center()
                                                            : clamp(center, box.low, box.high));
        if (mistakes.has(ListMistake::keeps_all)) return true;
        gap = mistakes.step("the vector from the box to the centre", gap);
        if (mistakes.has(ListMistake::center_only)) return gap == vec3(0);
        if (mistakes.has(ListMistake::cube)) return largest_magnitude(gap) <= sphere.w;
        return mistakes.step(
            "the test of the distance",
            (mistakes.has(ListMistake::distance_not_squared) ? length(gap) : dot(gap, gap)) <=
                (mistakes.has(ListMistake::range_not_squared) ? sphere.w : sphere.w * sphere.w));
    }

    std::vector<int> list_of(int cluster, Mistakes mistakes) const {
        std::vector<int> list;
        const auto end = mistakes.has(ListMistake::whole_warps_only) ? std::ssize(lights) / 32 * 32
                                                                     : std::ssize(lights);
        for (int i = 0; i < end; ++i) {
            if (!mistakes.visits("the loop over the lights", i, static_cast<int>(end))) continue;
            if (i % 32 >= 16 &&
                mistakes.is("the warp's reduction", "starts at a distance of 8, and not 16")) {
                continue;
            }
            if (i % 32 > 0 && mistakes.is("the count", "is the first lane's alone")) continue;
            if (i >= 32 && mistakes.is("each lane", "tests only one light")) continue;
            if (reaches(sphere_of(i, mistakes), boxes[cluster], mistakes)) list.push_back(i);
        }
        return list;
    }

    Lists answer() const { return {view_from_world, lights, boxes}; }

    std::string light_text(int i) const {
        return fmt::format("lights[{}] is at {}, which is {} in view space, with range {:g}", i,
                           text_of(lights[i].position), text_of(vec3(sphere_of(i, Mistakes(0)))),
                           lights[i].range);
    }

    std::string cluster_text(int cluster) const {
        std::string text = fmt::format("boxes[{}] of {}, from {} to {}", cluster, boxes.size(),
                                       text_of(boxes[cluster].low), text_of(boxes[cluster].high));
        for (int i = 0; i < std::ssize(lights) && lights.size() <= 3; ++i) {
            text += '\n' + light_text(i);
        }
        return lights.size() <= 3
                   ? text
                   : fmt::format("{}\n{}", text, count_of(std::ssize(lights), "light"));
    }
};

struct Spheres : Inputs {
    std::vector<vec4> run(Trial& trial) const {
        return run_count_lights(trial, view_from_world, lights, boxes).spheres.download();
    }
    std::vector<vec4> expected() const { return answer().spheres; }
    vec4 model(int i, Mistakes mistakes) const { return sphere_of(i, mistakes); }

    static bool agree(int /*i*/, vec4 actual, vec4 expected) {
        return is_alike(vec3(actual), vec3(expected), 1e-4F) && actual.w == expected.w;
    }

    static Quantities fields(int /*i*/, vec4 sphere) {
        return {{"a sphere's centre", vec3(sphere)}, {"a sphere's w, the range,", sphere.w}};
    }

    void vary(Variations& vary) {
        vary.as_if("`view_from_world` is transposed. The matrix goes on the left of the vector.",
                   view_from_world, transpose(view_from_world));
    }

    Mismatch describe(int i, vec4 actual, vec4 expected) const {
        const auto text = [](vec4 sphere) {
            return fmt::format("{}, w = {:g}", text_of(vec3(sphere)), sphere.w);
        };
        return {fmt::format("spheres[{}]: {}", i, light_text(i)), text(expected), text(actual)};
    }
};

struct Counts : Inputs {
    std::vector<int> run(Trial& trial) const {
        return run_count_lights(trial, view_from_world, lights, boxes).counts.contents();
    }
    std::vector<int> expected() const { return answer().counts; }

    int model(int cluster, Mistakes mistakes) const {
        return static_cast<int>(list_of(cluster, mistakes).size()) +
               (mistakes.has(ListMistake::not_cleared) ? garbage_count : 0);
    }

    static bool agree(int /*cluster*/, int actual, int expected) { return actual == expected; }

    static Quantities fields(int /*cluster*/, int count) { return {{"a cluster's count", count}}; }
    static int before(int /*cluster*/) { return garbage_count; }

    void vary(Variations& vary) {
        vary.of_loop("light", lights, {vec3(1e6F), Rgb(0), 0});
        vary.of_each("each light's range", lights, &PointLight::range);
    }

    Mismatch describe(int cluster, int actual, int expected) const {
        return {
            fmt::format("counts[{}], for {}", cluster, cluster_text(cluster)),
            std::to_string(expected),
            actual == garbage_count ? "the garbage that it held before" : std::to_string(actual)};
    }
};

std::string text_of(const std::vector<int>& numbers) {
    constexpr std::size_t most = 10;
    const std::vector<int> first(numbers.begin(), numbers.begin() + std::min(numbers.size(), most));
    return join(names_of(first,
                         [](int number) {
                             return number == garbage_count ? "unwritten" : std::to_string(number);
                         }),
                ", ") +
           (numbers.size() > most ? ", ..." : "");
}

void check_starts(const std::vector<int>& actual, const Lists& answer) {
    const std::vector<int>& starts = answer.starts;
    if (actual == starts) return;
    add_wrong_list("a start", actual, starts);
    fail_with(
        {{std::equal(starts.begin() + 1, starts.end(), actual.begin()),
          "Each start includes its own count. It is the sum of those before it, and the "
          "first is 0."},
         {std::equal(starts.begin(), starts.end() - 1, actual.begin()),
          "The last of `starts` is missing or wrong. It is the total, and ends the last list."},
         {std::equal(starts.begin() + 1, starts.end(), actual.begin() + 1),
          "starts[0] is never written, or is wrong. It is 0."}},
        message_of({"starts, for the counts " + text_of(answer.counts), text_of(starts),
                    text_of(actual)}));
}

// This uses the reference's counts, so that a mistake in those does not count twice.
void check_filling(const Inputs& inputs) {
    const Lists answer = inputs.answer();
    Trial trial;
    const Filled result =
        run_fill_lists(trial, answer.spheres, inputs.boxes, answer.counts,
                       [&](const std::vector<int>& starts) { check_starts(starts, answer); });

    const std::vector<int> entries = result.entries.contents();
    for (int cluster = 0; cluster < std::ssize(inputs.boxes); ++cluster) {
        const auto part_of = [&](const std::vector<int>& all) {
            return std::vector(all.begin() + answer.starts[cluster],
                               all.begin() + answer.starts[cluster + 1]);
        };
        const std::vector<int> expected = part_of(answer.entries);
        std::vector<int> actual = part_of(entries);
        const auto written = std::ranges::find(actual, -1) - actual.begin();
        if (std::ranges::is_permutation(actual, expected)) continue;

        const bool is_cut = written >= 64 && std::all_of(actual.begin() + written, actual.end(),
                                                         [](int entry) { return entry == -1; });
        std::ranges::replace(actual, -1, garbage_count);
        fail_with(
            {{is_cut && written < std::ssize(actual),
              "A long list is cut short. There is no cap: `entries` has room for every light."},
             stop_at_one_block(entries, std::ssize(inputs.lights), "lights")},
            message_of(
                {fmt::format("the list for {}", inputs.cluster_text(cluster)),
                 fmt::format("{}: {}", count_of(std::ssize(expected), "light"), text_of(expected)),
                 fmt::format("{} written: {}", written, text_of(actual))}));
    }
}

void check_counting(const Inputs& inputs) {
    check_elements(Spheres{inputs}, list_suspects);
    check_elements(Counts{inputs}, list_suspects);
}

PointLight light_at(vec3 position, float range) {
    return {position, Rgb(1), range};
}

const Box unit_box{{0, 0, -5}, {1, 1, -4}};

// Cubes in a row, and a light in each.
Inputs row_of(int count, float step = 1) {
    Inputs inputs{mat4(1), {}, {}};
    for (int i = 0; i < count; ++i) {
        inputs.boxes.push_back(
            {unit_box.low + vec3(i * step, 0, 0), unit_box.high + vec3(i * step, 0, 0)});
        inputs.lights.push_back(light_at(inputs.boxes.back().center(), 0.25F));
    }
    return inputs;
}

// One light surrounds the eye, and one has no range. No light barely touches a box, because rounding
// would then decide.
Inputs scattered(int count) {
    const Camera camera = yard().camera;
    const ClusterGrid grid{view_space_of(camera, {67, 41}), {5, 3, 3}, 0.5F, 12};
    Inputs inputs{grid.view.view_from_world,
                  {light_at(camera.eye + 0.1F, 0.7F), light_at({90, 0, 0}, infinity)},
                  boxes_of(grid)};
    for (Dice dice(1); std::ssize(inputs.lights) < count;) {
        const PointLight light = light_at(camera.target + dice.point(6), dice.between(0.2F, 3));
        const vec3 center(grid.view.view_from_world * vec4(light.position, 1));
        const auto just_touches = [&](const Box& box) {
            return is_near(distance(center, clamp(center, box.low, box.high)), light.range, 1e-3F);
        };
        if (std::ranges::none_of(inputs.boxes, just_touches)) inputs.lights.push_back(light);
    }
    return inputs;
}

Inputs crowded() {
    Inputs inputs = row_of(3);
    inputs.lights.insert(inputs.lights.begin() + 1, 4999, inputs.lights[1]);
    return inputs;
}

TEST_CASE("counting: a light in a box, one far from it, and none", "[5.3]") {
    isolate("a single light and a single box",
            "A light is listed if its squared distance from the box is at most its squared range.");
    check_counting({mat4(1), {light_at({0.1F, 0.1F, -4.1F}, 0.5F)}, {unit_box}});
    check_counting({mat4(1), {light_at({9, 0, 0}, 1)}, {unit_box}});
    check_counting({mat4(1), {}, {unit_box}});
}

TEST_CASE("counting: lights beside a box, with ranges of 0.5 and 2, and past its corner", "[5.3]") {
    isolate("lights beside a box",
            "Clamp the centre to the box, and compare the squared distance to that point with the "
            "squared range.");
    for (const PointLight& light :
         {light_at({1.4F, 0.5F, -4.5F}, 0.5F), light_at({1.6F, 0.5F, -4.5F}, 0.5F),
          light_at({0.5F, -1.8F, -4.5F}, 2), light_at({0.5F, 0.5F, -1.5F}, 2),
          light_at({1.8F, 1.8F, -4.5F}, 1)}) {
        check_counting({mat4(1), {light}, {unit_box}});
    }
}

TEST_CASE("counting: a camera that is moved and turned, a light around it, and one without a range",
          "[5.3]") {
    check_counting(scattered(3));
    isolate("more lights than a warp has lanes",
            "Does every light get tested once, and does every lane's count reach the total?");
    check_counting(scattered(257));
}

TEST_CASE("filling: three boxes, and no lights", "[5.3]") {
    Inputs inputs = row_of(3);
    inputs.lights[1].range = 0.75F;
    check_filling(inputs);
    inputs.lights.clear();
    check_filling(inputs);
}

TEST_CASE("filling: 1025 lights, and 1025 boxes", "[5.3]") {
    isolate("filling lists from more lights than a warp has lanes",
            "Each listed light needs an entry of its own, and the next round starts after all of "
            "this round's.");
    check_filling(scattered(1025));
    Inputs inputs = row_of(1025);
    inputs.lights = {inputs.lights[1024], inputs.lights[7]};
    check_counting(inputs);
    check_filling(inputs);
}

TEST_CASE("5000 lights in one cluster are all listed, and the next list is intact", "[5.3]") {
    check_counting(crowded());
    check_filling(crowded());
}

TEST_CASE("the lists leave lights out, and are made by many threads", "[5.3][essential]") {
    const Inputs inputs = row_of(520, 9);  // so far apart that a slightly wrong test still passes
    Trial trial;
    const Counted counted =
        run_count_lights(trial, inputs.view_from_world, inputs.lights, inputs.boxes);
    const bool has_threads_for_lights = counted.spheres->elements_by_thread().size() > 256;
    if (!has_threads_for_lights) counted.counts->require_no_busy_thread();
    if (counted.boxes->accesses() == 0) {
        fail("No kernel reads `boxes`. The counting must be done on the device.");
    }
    if (std::ranges::count(counted.counts.contents(), 520) > 0) {
        fail("A list has all 520 lights, but only one is in range.");
    }

    const Lists answer = inputs.answer();
    const Filled filled = run_fill_lists(trial, answer.spheres, inputs.boxes, answer.counts);
    filled.entries->require_no_busy_thread();
    if (filled.entries->accesses() == 0) fail("No kernel writes `entries`.");
}

}  // namespace
}  // namespace rb::forwardplus
