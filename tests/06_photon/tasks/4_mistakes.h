// The typical mistakes of task 6.4's two halves.
#pragma once

#include "tests/06_photon/tasks/props.h"

namespace rb::photon {

enum class GatherMistake {
    no_first,
    stops_at_mirrors,
    no_background,
    emission_without_throughput,
    one_ray_too_many,
    point_without_throughput,
    from_not_turned,

    no_area,
    area_by_radius,
    area_by_volume,
    area_without_pi,
    no_open_share,
    no_throughput,
    no_bsdf,
    extra_cosine,
    weight_without_three,
    never_weighted,
    overwrites,
    no_distance_test,
    radius_not_squared,
    radius_from_cell,
    counts_collisions,
    own_cell_only,
    cells_upwards,
    truncates,
    both_sides,
    smooth_normal,
    through_walls,
    no_depth_test,
    depth_too_strict,
};

inline const std::vector<grader::Suspect> gather_suspects{
    {GatherMistake::no_first,
     "You use i as the pixel's number. In all bands but the first it is pixels.first + i."},
    {GatherMistake::stops_at_mirrors,
     "Your points lie on mirrors and glass, which hold no photons and so are black. Bounce, and go "
     "on."},
    {GatherMistake::no_background,
     "You lose the background. Add the emission before you test whether there was a hit."},
    {GatherMistake::emission_without_throughput,
     "Emission that is seen in a mirror is not dimmed by the mirror. Multiply by the path's "
     "throughput."},
    {GatherMistake::one_ray_too_many,
     "You keep a point, or go on, after ray number max_depth. That leaves no ray for a photon."},
    {GatherMistake::point_without_throughput,
     "Your points ignore the light that mirrors on the way have absorbed. Store the path's "
     "throughput."},
    {GatherMistake::from_not_turned,
     "Your `from` points into the surface. It is minus the path's direction."},
    {GatherMistake::no_area,
     "You do not divide by the disc's area, so the brightness depends on the radius."},
    {GatherMistake::area_by_radius, "You divide by pi * r. The area is pi * r * r."},
    {GatherMistake::area_by_volume,
     "You divide by the sphere's volume. Photons lie on a surface, so divide by the disc's area."},
    {GatherMistake::area_without_pi,
     "Everything is pi times too bright. The area is pi * r * r, and a diffuse BSDF is color / "
     "pi."},
    {GatherMistake::no_open_share,
     "You divide by the whole disc, so corners are dark. Only its open_share can hold photons."},
    {GatherMistake::no_throughput,
     "Your light is not dimmed by the mirrors that it is seen in. Multiply by the point's "
     "throughput."},
    {GatherMistake::no_bsdf,
     "You leave out the BSDF, so all surfaces are white, and too bright. Multiply each photon by "
     "bsdf_of."},
    {GatherMistake::extra_cosine,
     "You multiply by a cosine. Light that arrives at an angle already has fewer photons per unit "
     "of area."},
    {GatherMistake::weight_without_three,
     "Your weighted average is a third as bright. The mean of 1 - d / r over a disc is 1/3."},
    {GatherMistake::never_weighted,
     "All your photons have the same weight, even with Average::weighted."},
    {GatherMistake::overwrites,
     "You replace the pixel's light, and so lose the emission in it. Add to it."},
    {GatherMistake::no_distance_test,
     "You take all photons of the cells, which makes square blotches. Test the distance."},
    {GatherMistake::radius_not_squared, "You compare a squared distance with the radius itself."},
    {GatherMistake::radius_from_cell,
     "You use half of cell_size as the radius. Each disc has its own, which may be less."},
    {GatherMistake::counts_collisions,
     "You read a bucket twice if two cells hash to it, which makes bright patches."},
    {GatherMistake::own_cell_only,
     "You look only in the point's own cell, which draws the grid on the walls."},
    {GatherMistake::cells_upwards,
     "Your 8 cells start at the point's own. They start at the floor of position / cell_size - "
     "0.5."},
    {GatherMistake::truncates,
     "You truncate towards zero, and so miss cells below 0. Take the floor."},
    {GatherMistake::both_sides,
     "You take photons from the surface's other side, so light leaks through thin walls. Compare "
     "the normals."},
    {GatherMistake::smooth_normal,
     "You compare with surface.normal, which is the shading normal on a smooth mesh. Photons have "
     "the geometric normal: face_normal()."},
    {GatherMistake::through_walls,
     "You take photons from beyond a wall, so light leaks under it. Test disc.is_behind_wall."},
    {GatherMistake::no_depth_test,
     "You take photons that make the whole path too long. Add their rays to the point's."},
    {GatherMistake::depth_too_strict, "You leave out paths of exactly max_depth rays."}};

}  // namespace rb::photon
