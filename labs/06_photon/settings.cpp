#include "labs/06_photon/settings.h"

#include "labs/06_photon/contract.h"

namespace rb::photon {

// The first ten that have values get the window's keys.
std::vector<Setting> settings() {
    using enum NumberRange::Kind;
    const Condition with_map{"method", {"classic", "bidirectional", "progressive"}};
    return {
        {.name = "method",
         .help =
             "One radius (task 4), weights at every bounce (task 6), a shrinking radius (task 7), "
             "or lab 3's path tracer for comparison",
         .default_value = "progressive",
         .values = {"classic", "bidirectional", "progressive", "path"}},
        {.name = "photons",
         .help = "How many are emitted in each pass",
         .default_value = "250000",
         .values = {"1000", "20000", "100000", "250000", "1000000", "4000000"},
         .range = NumberRange{whole, 1, 2e9},
         .only_with = with_map,
         .default_in_window = "100000"},
        {.name = "passes",
         .help = "Each has new photons, and one new path for each pixel",
         .default_value = "16",
         .values = {"1", "4", "16", "256", "4096"},
         .range = NumberRange{whole, 1, 1'000'000},
         .only_with = Condition{"show", {"color", "radius", "pixel-cost", "photon-cost"}},
         .default_in_window = "4096"},
        {.name = "lookup",
         .help = "All photons within the radius, from a hash grid (task 3), or only the nearest of "
                 "them (task 5)",
         .default_value = "grid",
         .values = {"grid", "kdtree"},
         .only_with = with_map},
        {.name = "average",
         .help = "Whether all photons on a disc count alike, or the nearer ones for more",
         .default_value = "weighted",
         .values = {"plain", "weighted"},
         .only_with = with_map},
        {.name = "max-depth",
         .help = "The most rays in a whole path, the photon's and the camera's: 2 is direct light",
         .default_value = "16",
         .values = {"1", "2", "3", "5", "16", "64"},
         .range = NumberRange{whole, 1, 1000}},
        {.name = "nearest",
         .help = "How many photons the kd-tree finds for a point",
         .default_value = "48",
         .values = {"4", "16", "48", "128"},
         .range = NumberRange{whole, 4, most_nearest},
         .only_with = Condition{"lookup", {"kdtree"}}},
        {.name = "fault",
         .help =
             "A mistake on purpose: photons start in one corner of each flat lamp, or cells are "
             "only one radius wide",
         .default_value = "none",
         .values = {"none", "corner", "small-cells"},
         .only_with = with_map},
        {.name = "exposure",
         .help = "Stops by which a PNG or the window is brighter",
         .default_value = "0",
         .values = {"-2", "-1", "0", "1", "2", "4"},
         .range = NumberRange{from_least, -60, 60},
         .only_with = Condition{"show", {"color"}}},
        {.name = "radius",
         .help = "Of the disc that a point gathers from; with progressive, in the first pass",
         .default_value = "by the scene's size",
         .values = {},
         .range = NumberRange{above_least, 0, farthest_coordinate},
         .only_with = with_map},
        {.name = "alpha",
         .help = "The share of its new photons that a pixel keeps: the less, the faster its disc "
                 "shrinks",
         .default_value = "0.7",
         .values = {},
         .range = NumberRange{from_least, 0.1F, 1},
         .only_with = Condition{"method", {"progressive"}}},
        {.name = "room",
         .help = "For how many photons the store has room at first",
         .default_value = "a few more than expected",
         .values = {},
         .range = NumberRange{whole, 0, 2e9},
         .only_with = with_map}};
}

}  // namespace rb::photon
