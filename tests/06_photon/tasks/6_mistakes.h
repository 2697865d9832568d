// The typical mistakes in task 6.6's three parts.
#pragma once

#include <vector>

#include "tests/grader/diagnosis.h"

namespace rb::photon {

enum class OddsMistake {
    densities_swapped,
    no_one,
    stores_new_odds,
    starts_at_zero,
    start_not_inverted,
    no_share,
    share_swapped,
    no_photon_odds,
    no_point_odds,
    overwrites,
    odds_dropped,
    glow_in_full,
    glow_by_old_odds,
    no_glow,
    no_first,
};

inline const std::vector<grader::Suspect> odds_suspects{
    {OddsMistake::densities_swapped,
     "Your odds have the two densities the wrong way round. The one that the path was drawn with, "
     "D(from, to), is the divisor."},
    {OddsMistake::no_one,
     "Your odds lack the 1 +. It stands for merging at the surface that the path is leaving."},
    {OddsMistake::stores_new_odds,
     "Your photons have the odds with which the path leaves. Store first, and update then."},
    {OddsMistake::starts_at_zero,
     "Your photons start with odds of 0, so light that the camera finds by itself counts twice."},
    {OddsMistake::start_not_inverted,
     "Your photons start with the lamp's density. It is 1 over that."},
    {OddsMistake::no_share,
     "Each of your photons counts in full, so a path is counted once for each of its surfaces."},
    {OddsMistake::share_swapped,
     "Your share has the two densities the wrong way round. Each path's odds go with the density "
     "with which the other would go on."},
    {OddsMistake::no_photon_odds,
     "Your share leaves out the photon's odds: the merges nearer the light."},
    {OddsMistake::no_point_odds,
     "Your share leaves out the point's odds: the merges nearer the camera."},
    {OddsMistake::overwrites,
     "You replace the pixel's light, and lose that of its earlier points. Add to it."},
    {OddsMistake::odds_dropped, "Your next point has odds of 0. look_along leaves them to you."},
    {OddsMistake::glow_in_full,
     "You add a lamp that the path hits in full. Photons have brought most of that light already."},
    {OddsMistake::glow_by_old_odds, "You weigh a lamp by the odds from before the bounce."},
    {OddsMistake::no_glow,
     "You add nothing for a lamp that the path hits, so that share of its light is lost."},
    {OddsMistake::no_first,
     "You take i for the pixel's number, so all bands bounce alike. It is pixels.first + i."}};

}  // namespace rb::photon
