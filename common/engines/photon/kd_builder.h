// Builds a kd-tree on the device.
#pragma once

#include "common/device/buffer.h"
#include "common/engines/photon/kd_tree.h"
#include "common/engines/photon/photon.h"

namespace rb {

class KdBuilder {
public:
    // Copies the photons to `sorted`, in the order of the tree, and returns the nodes. They are
    // valid until the next call.
    DeviceSpan<const KdNode> build(DeviceSpan<const Photon> photons, DeviceSpan<Photon> sorted);

private:
    DeviceBuffer<KdNode> nodes_{0};
    DeviceBuffer<std::uint64_t> keys_{0};
    DeviceBuffer<int> order_{0};
};

}  // namespace rb
