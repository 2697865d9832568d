// What `experiment 1` measures.
#pragma once

#include "common/app/lab.h"

namespace rb::raycast {

std::vector<Experiment> experiments();

// The shapes that `--block` takes, and that one experiment tries.
std::vector<std::string> block_shapes();

}  // namespace rb::raycast
