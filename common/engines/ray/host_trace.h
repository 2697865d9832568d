// Rays on the CPU, for the labs' references. It shares the tree with the device's engine, and
// nothing of the traversal.
#pragma once

#include "common/engines/ray/device_scene.h"
#include "common/scene/surface.h"

namespace rb {

// The closest hit, or the closest after one that the ray has passed through.
Hit trace_on_host(const DeviceBvh& bvh, const Ray& ray, const Hit* passed = nullptr);

// Direct light with shadows.
Rgb shade_on_host(const DeviceScene& scene, const Surface& surface);

}  // namespace rb
