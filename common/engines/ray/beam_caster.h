// The closest hits of a pinhole camera's rays. They are those of trace.cuh, found a tile at a time.
#pragma once

#include "common/device/buffer.h"
#include "common/engines/ray/wide_bvh.h"
#include "common/image/image_size.h"
#include "common/scene/camera.h"

namespace rb {

class BeamCaster {
public:
    explicit BeamCaster(ImageSize size);

    // `hits` are whole rows of the image, from `top` on. Each counts the nodes that its tile opened.
    void cast(WideBvh bvh, const Camera& camera, int top, DeviceSpan<Hit> hits);

private:
    ImageSize size_;
    DeviceBuffer<glm::ivec2> hard_tiles_;
    DeviceBuffer<int> hard_count_{1};
};

}  // namespace rb
