// Tile binning that keeps the drawing order: each tile of the image lists its triangles in the
// scene's order. in_order.cuh draws from these lists.
#pragma once

#include "common/device/buffer.h"
#include "common/engines/raster/projection.h"

namespace rb {

struct OrderedBins {
    static constexpr int side = 16;  // of a tile, in pixels

    ImageSize size;
    DeviceSpan<const ScreenTriangle> triangles;
    DeviceSpan<const int> entries;  // indices into `triangles`, tile after tile
    DeviceSpan<const int> starts;   // where each tile's entries start, and where the last ones end

    __host__ __device__ ImageSize tiles() const { return tiles_in(size, side); }
};

// Builds OrderedBins. Its buffers grow to the size that a frame needs.
class OrderedBinner {
public:
    // The bins are in `memory`, which kernels must be able to reach.
    explicit OrderedBinner(Memory memory = Memory::device)
        : triangles_(0, memory), entries_(0, memory), starts_(0, memory) {}

    // The result is valid until the next call.
    OrderedBins bin(const Projection& projection);

private:
    DeviceBuffer<std::int64_t> ends_{0};  // where each face's candidates end
    DeviceBuffer<int> tiles_{0};          // each candidate's tile
    DeviceBuffer<ScreenTriangle> triangles_;
    DeviceBuffer<int> entries_;
    DeviceBuffer<int> starts_;
};

}  // namespace rb
