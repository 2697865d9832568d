// A copy of a scene's point lights, which can move from one picture to the next.
#pragma once

#include "common/device/buffer.h"
#include "common/scene/light.h"

namespace rb {

class LightBuffer {
public:
    explicit LightBuffer(Memory memory) : copy_(0, memory) {}

    // They are copied again only if they have changed.
    DeviceSpan<const PointLight> of(const std::vector<PointLight>& lights) {
        if (lights != latest_) {
            latest_ = lights;
            copy_ = DeviceBuffer<PointLight>(lights, copy_.memory());
        }
        return copy_;
    }

private:
    std::vector<PointLight> latest_;
    DeviceBuffer<PointLight> copy_;
};

}  // namespace rb
