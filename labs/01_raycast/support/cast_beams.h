// The closest hits of a pinhole camera's rays. They are the same as those of trace.cuh, but are
// found for a whole tile at a time.
#pragma once

#include "common/engines/ray/wide_bvh.h"
#include "common/image/image_size.h"
#include "common/scene/camera.h"

namespace rb {

// `hits` holds whole rows of the image, starting at row `top`. Each hit's nodes_visited counts all
// the nodes that its tile's beam opened.
void cast_beams(WideBvh bvh, const Camera& camera, ImageSize size, int top, DeviceSpan<Hit> hits);

}  // namespace rb
