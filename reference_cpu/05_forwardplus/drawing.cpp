// A tiled rasterizer that draws the triangles in the scene's order.
#include <array>

#include "common/engines/raster/host_raster.h"
#include "reference_cpu/05_forwardplus/reference.h"

namespace rb::forwardplus::reference {

void draw(const Drawing& drawing,
          const std::function<void(int pixel, const SurfacePoint& point)>& shade) {
    constexpr int side = OrderedBins::side;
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
                const int pixel = at.y * bins.size.width + at.x;
                if (key >= stored || key < drawing.cut_below(pixel)) {
                    return;  // the depth and alpha tests
                }
                stored = key;
                shade(pixel, point_on(drawing, triangle.primitive, pixel));
                ++drawing.overdraw[pixel];
            });
        }
    }
}

}  // namespace rb::forwardplus::reference
