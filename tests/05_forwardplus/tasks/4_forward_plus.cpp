#include "tests/05_forwardplus/tasks/shading_model.h"

namespace rb::forwardplus {
namespace {

using namespace grader;

const std::vector<Suspect> suspects{
    {Mistake::all_lights,
     "You go through all the lights, as task 1 does. Use only those in the cluster's list."},
    {Mistake::distance_for_depth,
     "You find the cluster by the distance from the eye. Slices are flat: use point.depth."},
    {Mistake::entry_for_light,
     "You use the scene's first few lights. A list holds indices: go through lists.entries."},
    no_unlit,
    layers_added,
    tried_replaced,
    tried_not_counted};

void check(const SharedSet& set) {
    check_elements(Lighted{Shader::forward_plus, set}, suspects);
}

const PointLight far_away{{50, 0, 0}, Rgb(10), 1};

TEST_CASE("an empty list, and no lights at all", "[5.4]") {
    check(one_point({far_away}, emissive));
    check(one_point({}));
}

TEST_CASE("a list that has the second light of three", "[5.4]") {
    isolate("a list of one light",
            "It runs from starts[cluster] up to, but not including, starts[cluster + 1].");
    check(one_point({far_away, light_for(the_point, vec3(0), 4), far_away}));
}

TEST_CASE("three fragments of a pixel, each in a cluster of its own", "[5.4]") {
    isolate(
        "lists that do not start at entry 0",
        "A list's length is its end minus its start, and each entry is an index into the lights.");
    const std::vector lights{light_for(the_point, {0, 0, -3.8F}, 0.3F),
                             light_for(the_point, {0, 0, -1.7F}, 0.5F),
                             light_for(the_point, {0, 0.1F, -3.8F}, 0.4F)};
    check(set_of(layered_walls(lights), {1, 1}, {1, 1, 9}));
}

TEST_CASE("a list of 1025 lights", "[5.4]") {
    check(one_point(std::vector(1025, PointLight{vec3(0), Rgb(0.1F), 5})));
}

TEST_CASE("a yard of 67x41 pixels", "[5.4]") {
    isolate("many pixels and clusters", "Pass cluster_of the fragment's `pixel` and point.depth.");
    check(set_of(yard(), {67, 41}, {7, 5, 9}));
}

TEST_CASE("the lists decide which lights count", "[5.4]") {
    check(yard_with_odd_lists());
}

TEST_CASE("every fragment that passes is lit, and from its list alone", "[5.4][essential]") {
    require_every_layer_shaded(Shader::forward_plus);

    std::vector lights(64, far_away);
    lights[40] = light_for(the_point, vec3(0));
    Trial trial;
    const std::int64_t reads =
        run_shader(trial, Shader::forward_plus, *set_of(layered_walls(lights), {16, 16}))
            .lights->accesses();
    if (reads > 3 * 256 * 16) {
        fail(
            "You read lights that are not in the list.\n"
            "  768 fragments with one light each took {} reads of lighting.lights",
            with_commas(reads));
    }
}

}  // namespace
}  // namespace rb::forwardplus
