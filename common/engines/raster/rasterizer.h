// The raster engine, which finds the nearest fragment of each pixel, for any mix of triangle sizes.
//
// A small triangle is drawn at once, by the thread that set it up. A large one is queued and
// divided into square patches, each of which is drawn by a warp. Both write to the depth buffer
// with atomicMin, so nothing is sorted, and the host never waits. For fragments in drawing order,
// see ordered_bins.h.
#pragma once

#include "common/device/buffer.h"
#include "common/engines/raster/frustum.h"
#include "common/engines/raster/projection.h"

namespace rb {

struct QueuedTriangle {
    ScreenTriangle triangle;
    std::uint64_t first_patch;  // patches are numbered consecutively through the whole queue
};

class Rasterizer {
public:
    // If the queue is full, a large triangle is drawn by one thread, as a small one is. By then
    // there are enough large triangles to keep every thread of a GPU busy.
    static constexpr int longest_queue = 1 << 19;

    explicit Rasterizer(const DeviceModels& models, int queue_length = longest_queue);

    // Projects the vertices. The result is valid until the next call.
    Projection project(const Frustum& frustum, ImageSize size, bool culls_back_faces);

    // Draws over what the target already holds, without clearing it.
    void draw(const Projection& projection, Target target);

private:
    DeviceModels models_;
    DeviceBuffer<ProjectedVertex> vertices_;
    DeviceBuffer<QueuedTriangle> queue_;
    DeviceBuffer<unsigned long long> queue_end_;
};

}  // namespace rb
