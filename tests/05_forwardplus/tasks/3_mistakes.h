// The typical mistakes in counting the lights of task 5.3.
#pragma once

#include <vector>

#include "tests/grader/diagnosis.h"

namespace rb::forwardplus {

enum class ListMistake {
    in_world,
    not_moved,
    center_only,
    range_not_squared,
    distance_not_squared,
    cube,
    box_center,
    keeps_all,
    not_cleared,
    whole_warps_only
};

inline const std::vector<grader::Suspect> list_suspects{
    {ListMistake::in_world,
     "Your lights stay in world space, but the boxes are in view space. That works only until the "
     "camera moves."},
    {ListMistake::not_moved,
     "Your lights are rotated into view space, but not translated. A point has w = 1."},
    {ListMistake::center_only,
     "You list a light only where its centre is, so its pool of light gets square edges. Its range "
     "reaches "
     "into other boxes."},
    {ListMistake::range_not_squared,
     "You compare a squared distance with the range itself. Square that too."},
    {ListMistake::distance_not_squared, "You compare a distance with the square of the range."},
    {ListMistake::cube,
     "You test the cube around a light, which has twice the sphere's volume. Use the distance to "
     "the box's nearest point."},
    {ListMistake::box_center,
     "You measure to a box's centre, and lose lights that only reach its edge. Use its nearest "
     "point."},
    {ListMistake::keeps_all,
     "Every light is in every list. The picture is right, and nothing is gained."},
    {ListMistake::not_cleared, "You add to counts that start as garbage. Clear them first."},
    {ListMistake::whole_warps_only,
     "The lights after the last multiple of 32 are left out. Round the loop up, and let the spare "
     "lanes vote no."}};

}  // namespace rb::forwardplus
