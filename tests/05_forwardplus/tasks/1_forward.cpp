#include "tests/05_forwardplus/tasks/shading_model.h"

namespace rb::forwardplus {
namespace {

const std::vector<Suspect> suspects{
    {Mistake::no_fade,
     "Your lights do not fade, and so end in a hard ring. The falloff must reach 0 at the range."},
    {Mistake::fade_rises_again,
     "Your lights shine again beyond their range. Clamp 1 - (d / range)^4 at 0 before you square "
     "it."},
    {Mistake::fade_not_squared,
     "The windowing function is not squared, so it does not reach 0 smoothly."},
    {Mistake::fade_by_square,
     "The windowing function has (d / range)^2. It needs the fourth power, which is the square of "
     "a ratio of "
     "squares."},
    {Mistake::range_not_squared,
     "You compare a squared distance with the range itself. Square that too."},
    {Mistake::cosine_not_clamped,
     "A light behind a surface takes light away. Skip it if the cosine is not above 0."},
    {Mistake::no_cosine, "The cosine is missing, so a grazing light is as bright as one overhead."},
    {Mistake::no_four_pi,
     "Your lights are 4 pi times too bright. Their power spreads over a sphere."},
    {Mistake::pi_twice, "Your lights are pi times too dim. reflectance() has its 1 / pi already."},
    {Mistake::long_to_light, "`to_light` is as long as the distance. Give it length 1."},
    no_unlit,
    layers_added,
    tried_replaced,
    tried_not_counted};

void check(const SharedSet& set) {
    grader::check_elements(Lighted{Shader::forward, set}, suspects);
}

TEST_CASE("a wall with no lights, and no wall", "[5.1]") {
    check(one_point({}, emissive));
    check(set_of(empty_scene({light_for(the_point, vec3(0))}), {2, 1}));
}

TEST_CASE("a light without a range: head-on, at an angle, and behind the wall", "[5.1]") {
    grader::isolate("one light without a range",
                    "Check the cosine, which needs a direction of length 1 towards the light, and "
                    "the division by 4 pi d^2.");
    for (const vec3 position : {vec3(0), vec3(3, 0, 2), vec3(0, 1, -3)}) {
        check(one_point({light_for(the_point, position)}));
    }
}

TEST_CASE("a light at half its range, near its end, and beyond it", "[5.1]") {
    grader::isolate(
        "a light that has a range",
        "The windowing function is max(0, 1 - (d / range)^4)^2: check both powers, and the max.");
    for (const float range : {4.0F, 2.25F, 1.75F}) {
        check(one_point({light_for(the_point, vec3(0), range)}));
    }
    check(one_point({light_for(the_point, {0, 0, -1.6F}, 0.5F)}));
}

TEST_CASE("a highlight from two lights", "[5.1]") {
    grader::isolate("a highlight, and two lights",
                    "reflectance() takes the direction to the light, and the lights add up.");
    check(
        one_point({light_for(the_point, {1, 0, 1}), light_for(the_point, {0, -1, -1}, 3)}, shiny));
}

TEST_CASE("four walls, three of which pass the depth test", "[5.1]") {
    grader::isolate("several fragments in one pixel",
                    "Each replaces the colour, and adds to lights_tried.");
    check(
        set_of(layered_walls({light_for(the_point, vec3(0)), light_for(the_point, {1, 1, -1}, 3)}),
               {1, 1}));
}

TEST_CASE("a yard of 67x41 pixels, and 1025 lights on one", "[5.1]") {
    grader::isolate(
        "many pixels and many lights",
        "Does each fragment go through all of the lights, and write to its own `pixel`?");
    check(set_of(yard(), {67, 41}));
    check(one_point(std::vector(1025, PointLight{vec3(0), Rgb(0.1F), 5})));
}

TEST_CASE("every fragment that passes is lit, by a thread for each pixel", "[5.1][essential]") {
    require_every_layer_shaded(Shader::forward);
}

}  // namespace
}  // namespace rb::forwardplus
