// A long, slanted triangle has a box that is mostly empty. Several smaller ones fit it better.
#pragma once

#include <vector>

#include "common/scene/scene.h"

namespace rb {

// A primitive, or the part of it that lies in a box.
struct Piece {
    Box box;
    int number;
};

// About as many as pay.
int cuts_for(const Scene& scene);

// Of all that a ray can hit. There are at most `most_cuts` more of them than of primitives.
std::vector<Piece> pieces_of(const Scene& scene, int most_cuts);

}  // namespace rb
