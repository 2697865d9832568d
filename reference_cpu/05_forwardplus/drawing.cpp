// A tiled rasterizer that draws the triangles in the scene's order.
#include <array>
#include <numeric>

#include "common/engines/raster/host_raster.h"
#include "reference_cpu/05_forwardplus/reference.h"

namespace rb::forwardplus::reference {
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

OrderedBins Binner::bin(ImageSize size, DeviceSpan<const IndexedFace> faces,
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

void draw(const Drawing& drawing,
          const std::function<void(int pixel, const SurfacePoint& point)>& shade) {
    const OrderedBins& bins = drawing.bins;
    const int across = bins.tiles().width;
    fill_with_zeros(drawing.overdraw, Memory::host);
#pragma omp parallel for schedule(dynamic)
    for (int tile = 0; tile < bins.tiles().pixel_count(); ++tile) {
        std::array<Key, side * side> nearest{};
        nearest.fill(no_fragment);
        const PixelBox box = box_of_tile({tile % across, tile / across}, side);
        for (int entry = bins.starts[tile]; entry < bins.starts[tile + 1]; ++entry) {
            const ScreenTriangle& triangle = bins.triangles[bins.entries[entry]];
            for_each_fragment(triangle, bins.size, box, [&](ivec2 at, Key key) {
                Key& stored = nearest[at.y % side * side + at.x % side];
                if (key >= stored) return;  // the depth test
                stored = key;
                const int pixel = at.y * bins.size.width + at.x;
                shade(pixel, point_on(drawing, triangle.primitive, pixel));
                ++drawing.overdraw[pixel];
            });
        }
    }
}

}  // namespace rb::forwardplus::reference
