// The typical mistakes in sampling the lights of task 3.9.
#pragma once

#include <vector>

#include "tests/grader/diagnosis.h"

namespace rb::pathtrace {

enum class LightMistake {
    shadow_unweighted,
    hit_unweighted,
    hit_dropped,
    hit_per_area,
    after_mirror,
    balance,
    no_distance,
    no_light_cosine,
    two_cosines,
    no_throughput,
    point_weighted,
    from_behind,
    full_reach,
    no_lift,
    shading_normal,
    thread_key
};

inline const std::vector<grader::Suspect> light_suspects{
    {LightMistake::shadow_unweighted,
     "Your shadow rays have no MIS weight, so light that a bounce can find too is counted more "
     "than once."},
    {LightMistake::hit_unweighted,
     "You leave the emission unweighted, although a shadow ray has brought most of it already. Lit "
     "walls are twice as bright as they should be."},
    {LightMistake::hit_dropped,
     "You drop all the emission that a bounce finds. The shadow ray brought only the fraction "
     "given by its MIS weight. Is the weight 0, as with a cosine of the wrong sign?"},
    {LightMistake::hit_per_area,
     "Your MIS weight uses surface.light_density as it is. That pdf is per area: multiply by "
     "distance^2 / cos."},
    {LightMistake::after_mirror,
     "You weight the emission where path.density is 0, so lights are black when they are seen "
     "directly "
     "or in a mirror."},
    {LightMistake::balance,
     "Your weight is mine / (mine + other). That is the balance heuristic. It works, but this lab "
     "uses the power heuristic, which squares both."},
    {LightMistake::no_distance,
     "Your light does not fall with distance. The pdf per solid angle has distance^2 in "
     "it."},
    {LightMistake::no_light_cosine,
     "You leave out the cosine at the light, so it is as bright from the side as from the "
     "front."},
    {LightMistake::two_cosines,
     "You multiply by the cosine at the surface. reflection_of's value has that already."},
    {LightMistake::no_throughput,
     "Your shadow ray lacks the path's throughput, so late bounces count as much as the "
     "first."},
    {LightMistake::point_weighted,
     "You give a point light an MIS weight. No bounce can hit one, so its shadow ray has a weight "
     "of 1."},
    {LightMistake::from_behind,
     "Your lights shine from their backs too. There the cosine is negative, and there is no "
     "light."},
    {LightMistake::full_reach,
     "Your shadow ray goes all the way, and the wall on which a light hangs may block it. Multiply "
     "the distance by short_of_light."},
    {LightMistake::no_lift,
     "Your shadow ray starts on the surface, which blocks it. This shadow acne shows as dark "
     "speckles. Add the lift."},
    {LightMistake::shading_normal,
     "Your cosine at a light that was hit uses its shading normal. A pdf per area needs the "
     "geometric normal: use face_normal()."},
    {LightMistake::thread_key,
     "Your key has the thread's index, which compaction and sorting change. Use the pixel "
     "instead."}};

}  // namespace rb::pathtrace
