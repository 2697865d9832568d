// The typical mistakes in task 6.6's three parts.
#pragma once

#include <vector>

#include "tests/grader/diagnosis.h"

namespace rb::photon {

enum class OddsMistake {
    pdfs_swapped,
    no_one,
    stores_new_odds,
    starts_at_zero,
    start_not_inverted,
    no_share,
    weight_swapped,
    no_photon_odds,
    no_point_odds,
    overwrites,
    odds_dropped,
    emission_without_weight,
    emission_with_old_odds,
    no_emission,
    no_first,
};

inline const std::vector<grader::Suspect> odds_suspects{
    {OddsMistake::pdfs_swapped,
     "Your odds have the two pdfs swapped. The one that the path was sampled with, D(from, to), is "
     "the divisor."},
    {OddsMistake::no_one,
     "Your odds lack the 1 +. It stands for merging at the surface that the path is leaving."},
    {OddsMistake::stores_new_odds,
     "Your photons have the odds with which the path leaves. Store the photon first, and then "
     "update the odds."},
    {OddsMistake::starts_at_zero,
     "Your photons start with odds of 0, so light that the camera finds by itself counts twice."},
    {OddsMistake::start_not_inverted,
     "Your photons start with odds of lamp_density. They must start with 1 / lamp_density."},
    {OddsMistake::no_share,
     "Each of your photons counts in full, so a path is counted once for each of its surfaces."},
    {OddsMistake::weight_swapped,
     "Your MIS weight has the two pdfs swapped. Each path's odds are multiplied by the pdf with "
     "which the other path would continue."},
    {OddsMistake::no_photon_odds,
     "Your MIS weight leaves out the photon's odds: the merges nearer the light."},
    {OddsMistake::no_point_odds,
     "Your MIS weight leaves out the point's odds: the merges nearer the camera."},
    {OddsMistake::overwrites,
     "You replace the pixel's light, and lose that of its earlier points. Add to it."},
    {OddsMistake::odds_dropped, "Your next point has odds of 0. look_along leaves them to you."},
    {OddsMistake::emission_without_weight,
     "You add a light that the path hits without an MIS weight. Photons have already brought most "
     "of that light."},
    {OddsMistake::emission_with_old_odds,
     "You weight a light with the odds from before the bounce."},
    {OddsMistake::no_emission,
     "You add nothing for a light that the path hits, so that strategy's part of the light is "
     "lost."},
    {OddsMistake::no_first,
     "You use i as the pixel's number, so all bands get the same random numbers. It is "
     "pixels.first + i."}};

}  // namespace rb::photon
