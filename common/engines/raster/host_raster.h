// The inner loops of binning and of drawing on the CPU, for one triangle at a time.
#pragma once

#include "common/engines/raster/coverage.h"

namespace rb {

// Calls visit(tile) with the index of each tile in which the triangle may cover a pixel. Tiles are
// squares of `side` pixels, and are numbered row by row.
template <class Visit>
void for_each_tile(const ScreenTriangle& triangle, ImageSize size, int side, Visit visit) {
    const PixelBox box = pixel_box(triangle, size);
    if (box.is_empty()) return;
    const Coverage coverage(triangle);
    const PixelBox tiles = tiles_of(box, side);
    for (int y = tiles.low.y; y < tiles.end.y; ++y) {
        for (int x = tiles.low.x; x < tiles.end.x; ++x) {
            if (coverage.misses(box.within(box_of_tile({x, y}, side)))) continue;
            visit(y * tiles_in(size, side).width + x);
        }
    }
}

// Calls visit(pixel, key) for each of the triangle's fragments in one part of the image. `pixel` is
// the column and row.
template <class Visit>
void for_each_fragment(const ScreenTriangle& triangle, ImageSize size, PixelBox part, Visit visit) {
    const PixelBox box = pixel_box(triangle, size).within(part);
    if (box.is_empty()) return;
    const Coverage coverage(triangle);
    for (int y = box.low.y; y < box.end.y; ++y) {
        for (int x = box.low.x; x < box.end.x; ++x) {
            const Key key = coverage.key_at({x, y});
            if (key != no_fragment) visit(ivec2(x, y), key);
        }
    }
}

}  // namespace rb
