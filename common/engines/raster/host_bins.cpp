#include "common/engines/raster/host_bins.h"

#include <numeric>

#include "common/engines/raster/clip.h"
#include "common/engines/raster/host_raster.h"

namespace rb {
namespace {

constexpr int side = OrderedBins::side;

// The triangles of some consecutive faces, and the tiles that they overlap. One core fills a batch.
struct Batch {
    std::vector<ScreenTriangle> triangles;
    std::vector<std::pair<int, int>> entries;  // a tile, and an index into `triangles`

    void add(const ScreenTriangle& triangle, ImageSize size) {
        if (pixel_box(triangle, size).is_empty()) return;
        for_each_tile(triangle, size, side,
                      [&](int tile) { entries.emplace_back(tile, triangles.size()); });
        triangles.push_back(triangle);
    }
};

}  // namespace

OrderedBins HostBinner::bin(ImageSize size, DeviceSpan<const IndexedFace> faces,
                            DeviceSpan<const vec4> clip_positions) {
    constexpr int batch_size = 2048;
    std::vector<Batch> batches(faces.size() / batch_size + 1);
#pragma omp parallel for schedule(dynamic, batch_size)
    for (int i = 0; i < faces.size(); ++i) {
        const IndexedFace face = faces[i];
        for_each_piece(
            clip_positions[face.a], clip_positions[face.b], clip_positions[face.c], i, size,
            [&](const ScreenTriangle& piece) { batches[i / batch_size].add(piece, size); });
    }

    // A counting sort by tile, which keeps the order within each tile.
    starts_.assign(tiles_in(size, side).pixel_count() + 1, 0);
    for (const Batch& batch : batches) {
        for (const auto& [tile, triangle] : batch.entries) {
            ++starts_[tile + 1];
        }
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    std::vector<int> cursors = starts_;
    entries_.resize(starts_.back());
    triangles_.clear();
    for (const Batch& batch : batches) {
        for (const auto& [tile, triangle] : batch.entries) {
            entries_[cursors[tile]++] = static_cast<int>(triangles_.size()) + triangle;
        }
        triangles_.insert(triangles_.end(), batch.triangles.begin(), batch.triangles.end());
    }
    return {size, host_span(triangles_), host_span(entries_), host_span(starts_)};
}

}  // namespace rb
