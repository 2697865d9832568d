// A model of task 4 that can make the typical slips.
#include "tests/02_aa/tasks/reproject_case.h"
#include "tests/grader/bilinear.h"

namespace rb::aa {
namespace {

using namespace grader;
using glm::ivec2;

enum class Slip {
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
    drops_rim,
    full_trust
};

vec3 way_to_point(const Pinhole& before, const Pinhole& now, vec2 film, float depth, Slips slips) {
    const vec3 direction =
        (slips.is("the ray", "comes from move.before") ? before : now).ray_through(film).direction;
    if (slips.has(Slip::no_step) || (depth == infinity && !slips.has(Slip::infinite_point))) {
        return direction;
    }
    if (slips.has(Slip::depth_as_z)) depth /= dot(direction, now.forward);
    return slips.step("the way from the old eye to the new",
                      now.eye - slips.step("the old eye that is taken off", before.eye)) +
           slips.step("the depth", depth) * direction;
}

vec2 motion_of(Move move, vec2 center, float depth, Slips slips) {
    if (slips.has(Slip::no_motion) || (slips.has(Slip::still_background) && depth == infinity)) {
        return vec2(0);
    }
    if (slips.has(Slip::cameras_swapped)) std::swap(move.before, move.now);
    const vec2 sides(move.size.width, move.size.height);
    const vec2 film = slips.has(Slip::pixels_as_film)
                          ? center
                          : center / slips.step("the size that the centre is divided by", sides);
    const vec3 way = way_to_point(move.before, move.now, film, depth, slips);
    const auto camera_for = [&](const char* name) {
        const bool is_now = slips.is(name, "comes from move.now") ||
                            slips.is("each axis of the old film", "comes from move.now");
        return is_now ? move.now : move.before;
    };
    const float ahead = slips.step("the point's distance ahead of the old eye",
                                   dot(way, camera_for("`forward`").forward));
    if (slips.step("the test for a point behind the old eye", ahead <= 0) &&
        !slips.has(Slip::sees_behind)) {
        return vec2(unseen);
    }

    const vec3 to_film = slips.has(Slip::no_division) ? normalize(way) : way / ahead;
    const auto share_of = [&](vec3 edge) {
        if (slips.has(Slip::edges_as_units)) return dot(to_film, edge);
        return dot(to_film, edge) /
               (slips.has(Slip::edges_by_length) ? length(edge) : dot(edge, edge));
    };
    vec2 from_middle(share_of(camera_for("`to_right_edge`").to_right_edge),
                     -share_of(camera_for("`to_top_edge`").to_top_edge));
    from_middle = slips.step("the old place from -1 to 1", from_middle);
    if (slips.has(Slip::upside_down)) from_middle.y *= -1;
    vec2 motion =
        center - (slips.step("the 0.5 that is added to the old place", 0.5F) + 0.5F * from_middle) *
                     slips.step("the size that the old place is multiplied by", sides);
    if (slips.has(Slip::in_film_units)) motion /= sides;
    return slips.has(Slip::motion_backwards) ? -motion : motion;
}

History history_at(const ReprojectCase& inputs, vec2 place, Slips slips) {
    const vec2 sides(inputs.move.size.width, inputs.move.size.height);
    const vec2 rim(slips.has(Slip::drops_rim) ? 0.5F : 0);
    const bool is_outside =
        clamp(place, rim, slips.step("the size in the test for outside", sides) - rim) != place;
    if (slips.has(Slip::no_history) || !(length(place) < 1e8F) ||
        (is_outside && !slips.has(Slip::keeps_off_screen))) {
        return {Rgb(0), 0};
    }
    const vec2 shifted =
        slips.has(Slip::half_pixel)
            ? place
            : place - slips.step("the half pixel that is taken off the place", vec2(0.5F));
    const vec2 corner = slips.has(Slip::truncated) ? trunc(shifted) : floor(shifted);
    vec2 f = slips.step("the fraction (fx, fy)", shifted - corner);
    const float trust = slips.has(Slip::full_trust)
                            ? 1
                            : 1 - slips.step("the trust's term in fx", f.x * (1 - f.x)) -
                                  slips.step("the trust's term in fy", f.y * (1 - f.y));
    if (slips.has(Slip::nearest)) f = round(f);
    if (slips.has(Slip::fractions_swapped)) f = {f.y, f.x};
    const auto color_at = [&](ivec2 offset) {
        return inputs.last_color(slips.step("the top left one of the four pixels", ivec2(corner)) +
                                 offset);
    };
    return {bilinear(color_at, f, slips), trust};
}

}  // namespace

const std::vector<Suspect> ReprojectCase::suspects{
    {Slip::no_motion,
     "Your motion is always 0. Go out through move.now, and back through move.before."},
    {Slip::cameras_swapped,
     "Your cameras are swapped. The ray and its depth are those of move.now."},
    {Slip::pixels_as_film,
     "You give ray_through a place in pixels. Divide it by the image's size first."},
    {Slip::corner_as_center,
     "You start from the pixel's corner. Its centre is half a pixel further on."},
    {Slip::still_background,
     "Your background never moves. A step leaves it in place, but a turn does not."},
    {Slip::motion_backwards,
     "Your motion has the wrong sign. It is the centre less the old place."},
    {Slip::in_film_units,
     "Your motion is a share of the film. Multiply by the image's size, for pixels."},
    {Slip::upside_down,
     "Your old places are upside down. Pixel y runs down, and to_top_edge points up."},
    {Slip::own_depth, "You use the pixel's own depth, which frays outlines. Take nearest_depth."},
    {Slip::no_step,
     "Your motion ignores that the eye has moved. The old eye sees the point from elsewhere."},
    {Slip::depth_as_z,
     "You take the depth along the camera's axis. It is the distance along the ray."},
    {Slip::infinite_point,
     "The background gives you NaN: a point at infinity has a direction, and no position."},
    {Slip::sees_behind,
     "Your old camera sees points behind it, mirrored. Those have the motion vec2(unseen)."},
    {Slip::no_division,
     "You scale the way to length 1. To reach the film, divide it by its part along forward."},
    {Slip::edges_by_length,
     "You divide by an edge vector's length. To count in edges, divide by its square."},
    {Slip::edges_as_units,
     "You take the edge vectors to be of length 1. Divide by dot(edge, edge)."},
    {Slip::no_history, "Your trust is 0 everywhere, as the starter's history_at returns it."},
    {Slip::fetches_forwards,
     "You fetch from the centre plus the motion, which smears. The old place is the centre less "
     "it."},
    {Slip::half_pixel, "Your history is fetched half a pixel off. Pixel 0 has its centre at 0.5."},
    {Slip::nearest, "You fetch the nearest pixel alone. Mix the four around the place."},
    {Slip::truncated,
     "At the top and left border your corner is wrong: a cast rounds -0.25 up to 0. Use floor."},
    {Slip::fractions_swapped, "Your fx and fy are swapped. fx mixes left with right."},
    {Slip::keeps_off_screen,
     "You keep history from outside the image, which drags the border in. Its trust is 0."},
    {Slip::drops_rim, "You drop places in the outer half pixel. They are inside the image."},
    {Slip::full_trust,
     "Your trust is 1 between pixels too. There it is 1 - fx (1 - fx) - fy (1 - fy)."}};

Reprojected ReprojectCase::model(int i, Slips slips) const {
    const vec2 center = center_of(i) - (slips.has(Slip::corner_as_center) ? 0.5F : 0);
    const vec2 motion =
        motion_of(move, center, slips.has(Slip::own_depth) ? depths[i] : nearest_depth(i), slips);
    const vec2 place = slips.has(Slip::fetches_forwards) ? center + motion : center - motion;
    const History past = history_at(*this, place, slips);
    const auto jumps_at = [&](vec2 nudge) {
        const History other = history_at(*this, place + 2e-4F * nudge, slips);
        return !is_near(other.color, past.color, 2e-3F) || !is_near(other.trust, past.trust, 2e-3F);
    };
    return {motion, past,
            jumps_at({1, 1}) || jumps_at({1, -1}) || jumps_at({-1, 1}) || jumps_at({-1, -1})};
}

}  // namespace rb::aa
