#include "tests/05_forwardplus/tasks/shading_model.h"

namespace rb::forwardplus {
namespace {

using namespace grader;

const std::vector<Suspect> suspects{
    {Mistake::position_for_normal, "You store positions as normals, and normals as positions."},
    {Mistake::normal_for_color,
     "You read the normal as the colour, and the colour as the normal. SurfacePoint has position, "
     "depth, normal, color, finish."},
    {Mistake::distance_for_depth,
     "You store the distance from the eye. The depth is along the view direction: point.depth."},
    own_depth_test,
    background_lit,
    tried_not_counted};

void check_drawing(const SharedSet& set) {
    check_elements(Stored{.is_packed = false, .set = set}, suspects);
}

void check_shading(const SharedSet& set) {
    check_elements(Lighted{Shader::deferred, set}, suspects);
}

TEST_CASE("drawing: the nearest of four walls, and no wall", "[5.5]") {
    check_drawing(set_of(layered_walls({}), {2, 1}));
    check_drawing(set_of(empty_scene({}), {2, 1}));
}

TEST_CASE("drawing: a yard of 67x41 pixels", "[5.5]") {
    check_drawing(set_of(yard(), {67, 41}));
}

TEST_CASE("shading: one point, with a light and without", "[5.5]") {
    isolate("lighting a single point",
            "Put each channel into its own member of the SurfacePoint, and store both parts of the "
            "result.");
    check_shading(one_point({light_for(the_point, {1, 0, 0}, 4)}, shiny));
    check_shading(one_point({}, emissive));
}

TEST_CASE("shading: the background stays", "[5.5]") {
    check_shading(set_of(empty_scene({light_for(the_point, vec3(0))}), {2, 1}));
}

TEST_CASE("shading: a yard of 67x41 pixels, and odd lists", "[5.5]") {
    isolate("an image of many pixels",
            "Are the width and the height mixed up, in an index, a bound or the grid?");
    check_shading(set_of(yard(), {67, 41}, {7, 5, 9}));
    check_shading(yard_with_odd_lists());
}

TEST_CASE("each pixel is lit by a thread of its own", "[5.5][essential]") {
    require_thread_per_pixel(Shader::deferred);
}

}  // namespace
}  // namespace rb::forwardplus
