// A long, slanted triangle has a bounding box that is mostly empty. Several smaller boxes fit it
// better.
#pragma once

#include <vector>

#include "common/scene/scene.h"

namespace rb {

// A primitive, or the part of it that lies in a box. Papers on BVHs call this a reference.
struct Piece {
    Box box;
    int number;
};

// The budget of cuts for a scene: about as many as make tracing faster.
int cuts_for(const Scene& scene);

// The pieces of every primitive that a ray can hit. There are at most `max_cuts` more pieces than
// primitives.
std::vector<Piece> pieces_of(const Scene& scene, int max_cuts);

}  // namespace rb
