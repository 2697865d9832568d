// A model of task 4 that can make the typical mistakes.
#include "tests/02_aa/tasks/reproject_case.h"
#include "tests/grader/bilinear.h"

namespace rb::aa {
namespace {

using namespace grader;
using glm::ivec2;

enum class Mistake {
    no_motion,
    cameras_swapped,
    pixels_as_film,
    corner_as_center,
    still_background,
    motion_backwards,
    in_film_units,
    upside_down,
    own_depth,
    no_step,
    depth_as_z,
    infinite_point,
    sees_behind,
    no_division,
    edges_by_length,
    edges_as_units,
    no_history,
    fetches_forwards,
    half_pixel,
    nearest,
    truncated,
    fractions_swapped,
    keeps_off_screen,
    drops_border,
    full_trust
};

vec3 vector_to_point(const Pinhole& before, const Pinhole& now, vec2 film, float depth,
                     Mistakes mistakes) {
    const vec3 direction = (mistakes.is("the ray", "comes from move.before") ? before : now)
                               .ray_through(film)
                               .direction;
    if (mistakes.has(Mistake::no_step) ||
        (depth == infinity && !mistakes.has(Mistake::infinite_point))) {
        return direction;
    }
    if (mistakes.has(Mistake::depth_as_z)) depth /= dot(direction, now.forward);
    return mistakes.step("the vector from the old eye to the new",
                         now.eye - mistakes.step("the old eye that is subtracted", before.eye)) +
           mistakes.step("the depth", depth) * direction;
}

vec2 motion_of(Move move, vec2 center, float depth, Mistakes mistakes) {
    if (mistakes.has(Mistake::no_motion) ||
        (mistakes.has(Mistake::still_background) && depth == infinity)) {
        return vec2(0);
    }
    if (mistakes.has(Mistake::cameras_swapped)) std::swap(move.before, move.now);
    const vec2 sides(move.size.width, move.size.height);
    const vec2 film = mistakes.has(Mistake::pixels_as_film)
                          ? center
                          : center / mistakes.step("the size that the centre is divided by", sides);
    const vec3 to_point = vector_to_point(move.before, move.now, film, depth, mistakes);
    const auto camera_for = [&](const char* name) {
        const bool is_now = mistakes.is(name, "comes from move.now") ||
                            mistakes.is("each axis of the old film", "comes from move.now");
        return is_now ? move.now : move.before;
    };
    const float ahead = mistakes.step("the point's distance ahead of the old eye",
                                      dot(to_point, camera_for("`forward`").forward));
    if (mistakes.step("the test for a point behind the old eye", ahead <= 0) &&
        !mistakes.has(Mistake::sees_behind)) {
        return vec2(unseen);
    }

    const vec3 to_film =
        mistakes.has(Mistake::no_division) ? normalize(to_point) : to_point / ahead;
    const auto coordinate_along = [&](vec3 edge) {
        if (mistakes.has(Mistake::edges_as_units)) return dot(to_film, edge);
        return dot(to_film, edge) /
               (mistakes.has(Mistake::edges_by_length) ? length(edge) : dot(edge, edge));
    };
    vec2 from_middle(coordinate_along(camera_for("`to_right_edge`").to_right_edge),
                     -coordinate_along(camera_for("`to_top_edge`").to_top_edge));
    from_middle = mistakes.step("the old position from -1 to 1", from_middle);
    if (mistakes.has(Mistake::upside_down)) from_middle.y *= -1;
    vec2 motion =
        center -
        (mistakes.step("the 0.5 that is added to the old position", 0.5F) + 0.5F * from_middle) *
            mistakes.step("the size that the old position is multiplied by", sides);
    if (mistakes.has(Mistake::in_film_units)) motion /= sides;
    return mistakes.has(Mistake::motion_backwards) ? -motion : motion;
}

History history_at(const ReprojectCase& inputs, vec2 place, Mistakes mistakes) {
    const vec2 sides(inputs.move.size.width, inputs.move.size.height);
    const vec2 margin(mistakes.has(Mistake::drops_border) ? 0.5F : 0);
    const bool is_outside =
        clamp(place, margin, mistakes.step("the size in the test for outside", sides) - margin) !=
        place;
    if (mistakes.has(Mistake::no_history) || !(length(place) < 1e8F) ||
        (is_outside && !mistakes.has(Mistake::keeps_off_screen))) {
        return {Rgb(0), 0};
    }
    const vec2 shifted =
        mistakes.has(Mistake::half_pixel)
            ? place
            : place -
                  mistakes.step("the half pixel that is subtracted from the position", vec2(0.5F));
    const vec2 corner = mistakes.has(Mistake::truncated) ? trunc(shifted) : floor(shifted);
    vec2 f = mistakes.step("the fraction (fx, fy)", shifted - corner);
    const float trust = mistakes.has(Mistake::full_trust)
                            ? 1
                            : 1 - mistakes.step("the trust's term in fx", f.x * (1 - f.x)) -
                                  mistakes.step("the trust's term in fy", f.y * (1 - f.y));
    if (mistakes.has(Mistake::nearest)) f = round(f);
    if (mistakes.has(Mistake::fractions_swapped)) f = {f.y, f.x};
    const auto color_at = [&](ivec2 offset) {
        return inputs.last_color(
            mistakes.step("the top left one of the four pixels", ivec2(corner)) + offset);
    };
    return {bilinear(color_at, f, mistakes), trust};
}

}  // namespace

const std::vector<Suspect> ReprojectCase::suspects{
    {Mistake::no_motion,
     "Your motion is always 0. Follow the ray of move.now, and project its point with "
     "move.before."},
    {Mistake::cameras_swapped,
     "Your cameras are swapped. The ray and its depth are those of move.now."},
    {Mistake::pixels_as_film,
     "You give ray_through a position in pixels. Divide it by the image's size first."},
    {Mistake::corner_as_center,
     "You start from the pixel's corner. Its centre is half a pixel further on."},
    {Mistake::still_background,
     "Your background never moves. A step leaves it in place, but a turn does not."},
    {Mistake::motion_backwards,
     "Your motion has the wrong sign. It is the centre minus the old position."},
    {Mistake::in_film_units,
     "Your motion is a fraction of the film. Multiply it by the image's size to get pixels."},
    {Mistake::upside_down,
     "Your old positions are upside down. Pixel y runs down, and to_top_edge points up."},
    {Mistake::own_depth,
     "You use the pixel's own depth, which makes outlines ragged. Use nearest_depth."},
    {Mistake::no_step,
     "Your motion ignores that the eye has moved. The old eye sees the point from elsewhere."},
    {Mistake::depth_as_z,
     "You take the depth along the camera's axis. It is the distance along the ray."},
    {Mistake::infinite_point,
     "The background gives you NaN: a point at infinity has a direction, and no position."},
    {Mistake::sees_behind,
     "Your old camera sees points behind it, mirrored. Those have the motion vec2(unseen)."},
    {Mistake::no_division,
     "You normalise the vector to the point. For the perspective divide, divide it by its "
     "component along forward."},
    {Mistake::edges_by_length,
     "You divide by an edge vector's length. To measure in units of that vector, divide by its "
     "squared length."},
    {Mistake::edges_as_units,
     "You assume that the edge vectors have length 1. Divide by dot(edge, edge)."},
    {Mistake::no_history, "Your trust is 0 everywhere, as the starter's history_at returns it."},
    {Mistake::fetches_forwards,
     "You fetch from the centre plus the motion, which smears. The old position is the centre "
     "minus "
     "the motion."},
    {Mistake::half_pixel,
     "Your history is fetched half a pixel off. Pixel 0 has its centre at 0.5."},
    {Mistake::nearest,
     "You fetch the nearest pixel alone. Use bilinear interpolation of the four pixels around the "
     "position."},
    {Mistake::truncated,
     "At the top and left border your corner is wrong: a cast rounds -0.25 up to 0. Use floor."},
    {Mistake::fractions_swapped, "Your fx and fy are swapped. fx mixes left with right."},
    {Mistake::keeps_off_screen,
     "You keep history from outside the image, which leaves streaks from the border. Its trust is "
     "0."},
    {Mistake::drops_border,
     "You reject positions in the outer half pixel. They are inside the image."},
    {Mistake::full_trust,
     "Your trust is 1 between pixels too. There it is 1 - fx (1 - fx) - fy (1 - fy)."}};

Reprojected ReprojectCase::model(int i, Mistakes mistakes) const {
    const vec2 center = center_of(i) - (mistakes.has(Mistake::corner_as_center) ? 0.5F : 0);
    const vec2 motion = motion_of(
        move, center, mistakes.has(Mistake::own_depth) ? depths[i] : nearest_depth(i), mistakes);
    const vec2 place = mistakes.has(Mistake::fetches_forwards) ? center + motion : center - motion;
    const History past = history_at(*this, place, mistakes);
    const auto jumps_at = [&](vec2 nudge) {
        const History other = history_at(*this, place + 2e-4F * nudge, mistakes);
        return !is_near(other.color, past.color, 2e-3F) || !is_near(other.trust, past.trust, 2e-3F);
    };
    return {motion, past,
            jumps_at({1, 1}) || jumps_at({1, -1}) || jumps_at({-1, 1}) || jumps_at({-1, -1})};
}

}  // namespace rb::aa
