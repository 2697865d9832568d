// The closest hits of a pinhole camera's rays. They are those of trace.cuh, found a tile at a time.
#pragma once

#include "common/engines/ray/wide_bvh.h"
#include "common/image/image_size.h"
#include "common/scene/camera.h"

namespace rb {

// `hits` are whole rows of the image, from `top` on. Each counts all nodes that its tile's beam opened.
void cast_beams(WideBvh bvh, const Camera& camera, ImageSize size, int top, DeviceSpan<Hit> hits);

}  // namespace rb
