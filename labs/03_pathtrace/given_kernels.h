// Given: the stages on the device that are no task. Each has at least one path to work on.
#pragma once

#include "labs/03_pathtrace/contract.h"
#include "labs/03_pathtrace/show.h"

namespace rb::pathtrace {

// The nearest hit, or with `any_will_do` the first that is found.
void hit_bvh(DeviceBvh bvh, bool any_will_do, Queue queue);

// These two count into `tallies`, unless that is empty.
void look_up(DeviceScene scene, Queue queue, bool hits_are_new, DeviceSpan<Interaction> surfaces,
             DeviceSpan<Tally> tallies);
void add_unblocked(Queue shadows, DeviceSpan<Rgb> light, DeviceSpan<Tally> tallies);

// Metal and glossy surfaces.
void bounce_rough(Wave wave, DeviceSpan<const Interaction> surfaces, DeviceSpan<Path> paths);

void accumulate_first_hits(Show show, unsigned samples_before, DeviceSpan<const Path> paths,
                           DeviceSpan<const Interaction> surfaces, DeviceSpan<Rgb> picture);

// Task 6 as one call of a library. It returns the number of survivors.
int compact_with_thrust(DeviceSpan<const Path> paths, DeviceSpan<Path> survivors);

}  // namespace rb::pathtrace
