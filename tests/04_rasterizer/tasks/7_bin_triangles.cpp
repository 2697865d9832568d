#include <fmt/format.h>

#include "common/engines/raster/coverage.h"
#include "tests/04_rasterizer/tasks/triangles.h"
#include "tests/grader/elements.h"

namespace rb::rasterizer {
namespace {

using namespace grader;

using Lists = std::vector<std::vector<int>>;

// Both calls, as the pipeline makes them.
Lists binned(ImageSize size, const Triangles& triangles) {
    const int tiles = tile_grid(size).pixel_count();
    Trial counting;
    const std::vector<int> counts =
        run_bin_triangles(counting, size, triangles, std::vector<int>(tiles), 0).cursors.contents();
    for (int tile = 0; tile < tiles; ++tile) {
        if (counts[tile] >= 0 && counts[tile] <= std::ssize(triangles)) continue;
        fail(
            "A list is longer than all the triangles.\n"
            "  The first call leaves {} in cursors[{}], for {}",
            counts[tile], tile, count_of(std::ssize(triangles), "triangle"));
    }
    const std::vector<int> starts = reference::starts_of(counts);
    Trial filling;
    const Binned result = run_bin_triangles(filling, size, triangles,
                                            {starts.begin(), starts.end() - 1}, starts.back());
    const std::vector<int> ends = result.cursors.contents();
    const std::vector<int> entries = result.entries.download();
    Lists lists;
    for (int tile = 0; tile < tiles; ++tile) {
        if (ends[tile] != starts[tile + 1]) {
            fail(
                "The two calls disagree.\n"
                "  The first counts {} for tile {}, and the second moves its cursor by {}",
                counts[tile], tile, ends[tile] - starts[tile]);
        }
        lists.emplace_back(entries.begin() + starts[tile], entries.begin() + ends[tile]);
    }
    return lists;
}

bool covers_any(const ScreenTriangle& triangle, const PixelBox& box) {
    const Coverage coverage(triangle);
    for (int y = box.low.y; y < box.end.y; ++y) {
        for (int x = box.low.x; x < box.end.x; ++x) {
            if (coverage.key_at({x, y}) != no_fragment) return true;
        }
    }
    return false;
}

// The mistakes that can be recognized from the number of tiles that list a triangle.
std::vector<Sign> signs_in(const Lists& lists, int triangle, const PixelBox& tiles,
                           ImageSize grid) {
    const auto found = std::ranges::count_if(lists, [&](const std::vector<int>& list) {
        return std::ranges::count(list, triangle) > 0;
    });
    const PixelBox wider =
        PixelBox{tiles.low, tiles.end + 1}.within({{0, 0}, {grid.width, grid.height}});
    return {{found == 1 && tiles.count() > 2,
             "A triangle gets into one tile only. It needs every tile that it overlaps."},
            {found == grid.pixel_count() && found > wider.count(),
             "A triangle gets into every tile, so the lists save nothing. Loop only over the tiles "
             "of its bounding box."},
            {found == wider.count() && found > tiles.count(),
             "Your loops go one tile too far. A box's `end` is not part of it."}};
}

std::vector<int> copies_in(const std::vector<int>& list, const Triangles& triangles) {
    std::vector<int> copies(triangles.size());
    for (const int entry : list) {
        if (entry < 0 || entry >= std::ssize(triangles)) {
            fail_with({{std::ranges::count(triangles, entry, &ScreenTriangle::primitive) > 0,
                        "Your lists hold primitives. They need indices into `triangles`, since a "
                        "clipped face has several."}},
                      fmt::format("A tile lists {}, and `triangles` has {}.", entry,
                                  count_of(std::ssize(triangles), "element")));
        }
        ++copies[entry];
    }
    return copies;
}

void check_bins(ImageSize size, const Triangles& triangles) {
    const Lists lists = binned(size, triangles);
    const ImageSize grid = tile_grid(size);
    for (int tile = 0; tile < std::ssize(lists); ++tile) {
        const ivec2 cell(tile % grid.width, tile / grid.width);
        const std::vector<int> copies = copies_in(lists[tile], triangles);
        for (int i = 0; i < std::ssize(triangles); ++i) {
            const PixelBox box = pixel_box(triangles[i], size);
            const PixelBox part = box.within(tile_box(cell));
            if (copies[i] == 0 ? !covers_any(triangles[i], part)
                               : copies[i] == 1 && !part.is_empty()) {
                continue;
            }

            fail_with(
                signs_in(lists, i, tiles_of(box, tile_side), grid),
                message_of(
                    {fmt::format(
                         "tile {}, in column {} and row {} of an image of {}x{}\ntriangles[{}]: {}",
                         tile, cell.x, cell.y, size.width, size.height, i, text_of(triangles[i])),
                     part.is_empty() ? "not in the list" : "in the list once",
                     "in the list " + count_of(copies[i], "time")}));
        }
    }
}

constexpr ImageSize four_by_three{100, 70};

TEST_CASE("binning: a triangle inside one tile, and one across four", "[4.7]") {
    isolate("binning",
            "Tile (x, y) has the cursor y * tile_grid(size).width + x, and a box's `end` is not "
            "part of it.");
    check_bins(four_by_three, {triangle_at({40, 5}, {50, 8}, {44, 20}, 7)});
    check_bins(four_by_three, {triangle_at({20, 20}, {60, 22}, {24, 60}, 7)});
}

TEST_CASE("binning: a triangle over the whole image, one beside it, and none", "[4.7]") {
    isolate("binning more than one triangle",
            "An entry is the triangle's index, and a triangle outside the image has no tiles.");
    check_bins(four_by_three, {triangle_at({-50, -50}, {400, -50}, {-50, 400}, 5),
                               triangle_at({-50, 5}, {-9, 8}, {-20, 60}, 6)});
    check_bins({640, 360}, {triangle_at({-50, -50}, {2000, -50}, {-50, 2000}, 5)});
    check_bins(four_by_three, {});
}

TEST_CASE("binning: 1025 triangles", "[4.7]") {
    isolate("binning many triangles",
            "A triangle's index is its thread's in the whole grid, and its position in a list is "
            "what atomicAdd returns.");
    check_bins(four_by_three, scattered(1025, four_by_three, 12, 1));
}

TEST_CASE("the triangles are binned by many threads", "[4.7][essential]") {
    const Triangles triangles(4096, triangle_at({1, 1}, {9, 2}, {3, 8}));
    Trial trial;
    run_bin_triangles(trial, {20, 20}, triangles, {0}, 4096).entries->require_thread_per_element();
}

}  // namespace
}  // namespace rb::rasterizer
