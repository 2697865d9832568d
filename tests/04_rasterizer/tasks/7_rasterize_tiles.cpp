#include <algorithm>

#include "common/engines/raster/coverage.h"
#include "tests/04_rasterizer/tasks/triangles.h"
#include "tests/grader/elements.h"

namespace rb::rasterizer {
namespace {

using namespace grader;

enum class Mistake { cleared_to_zero, entry_as_triangle, keeps_garbage, no_layers };

struct Case {
    static inline const std::vector<Suspect> suspects{
        {Mistake::cleared_to_zero,
         "Your tiles' keys start as 0, so no fragment passes the depth test. Clear them to "
         "no_fragment."},
        {Mistake::entry_as_triangle,
         "You index `triangles` with the position in the list. The index is "
         "bins.entries[position]."},
        {Mistake::keeps_garbage,
         "The old values of target.keys are still there. Store each pixel's key, no_fragment too, "
         "with a plain write."},
        {Mistake::no_layers,
         "You count no layers. Unless target.layers is empty, add 1 for each fragment."}};

    ImageSize size;
    Triangles triangles;
    bool counts_layers = true;
    TestBins bins = by_reference::bin_triangles(size, triangles);

    std::vector<Sample> run(Trial& trial) const {
        const Drawn drawn = run_rasterize_tiles(trial, size, triangles, bins, counts_layers);
        return samples_of(drawn.keys.download(), drawn.layers.contents());
    }

    std::vector<Sample> expected() const {
        const auto [keys, layers] =
            by_reference::rasterize_tiles(size, triangles, bins, counts_layers);
        return samples_of(keys, layers);
    }

    Sample model(int i, Mistakes mistakes) const {
        const ivec2 pixel(i % size.width, i / size.width);
        const ImageSize grid = tile_grid(size);
        const ivec2 cell = pixel / tile_side;
        int tile = cell.y * grid.width + cell.x;
        if (mistakes.is("a tile's index", "is x * height + y, and not y * width + x")) {
            tile = cell.x * grid.height + cell.y;
        }
        if (mistakes.is("a tile's index", "is y * height + x, and not y * width + x")) {
            tile = cell.y * grid.height + cell.x;
        }
        if (mistakes.is("a tile's index", "is x * width + y, and not y * width + x")) {
            tile = cell.x * grid.width + cell.y;
        }
        tile = std::clamp(mistakes.step("a tile's index", tile), 0, grid.pixel_count() - 1);
        Sample sample{mistakes.has(Mistake::cleared_to_zero) ? 0 : no_fragment, 0};
        for (int entry = bins.starts[tile]; entry < bins.starts[tile + 1]; ++entry) {
            if (!mistakes.visits("the loop over a tile's list", entry - bins.starts[tile],
                                 bins.starts[tile + 1] - bins.starts[tile])) {
                continue;
            }
            const int index =
                mistakes.has(Mistake::entry_as_triangle) ? entry : bins.entries[entry];
            if (index >= std::ssize(triangles)) continue;
            const Key key = Coverage(triangles[index]).key_at(pixel);
            if (!mistakes.is("the depth test", "takes atomicMax for atomicMin")) {
                sample.key = std::min(sample.key, key);
            }
            if (key != no_fragment && counts_layers && !mistakes.has(Mistake::no_layers)) {
                ++sample.layers;
            }
        }
        if (mistakes.has(Mistake::keeps_garbage)) sample.key = garbage_key();
        return sample;
    }

    static bool agree(int /*i*/, Sample actual, Sample expected) {
        return is_same_sample(actual, expected);
    }

    ImageSize shape() const { return size; }
    static Quantities fields(int /*i*/, Sample sample) { return fields_of(sample); }

    Mismatch describe(int i, Sample actual, Sample expected) const {
        return {surroundings_of(i, size, triangles), text_of(expected, counts_layers),
                text_of(actual, counts_layers)};
    }
};

ScreenTriangle over_all(int primitive, float depth) {
    return triangle_at({-50, -50}, {400, -50}, {-50, 400}, primitive, vec3(depth));
}

TEST_CASE("tiles: one whole tile, with one triangle", "[4.7]") {
    isolate("drawing a single tile",
            "Clearing, drawing and writing out must all index the tile in the same way, by row and "
            "then column, and drawing must keep the smallest key.");
    check_elements(Case{{32, 32}, {triangle_at({0.1F, 0.2F}, {30, 3}, {2, 29}, 7, {1, 2, 4})}});
}

TEST_CASE("tiles: two, with a triangle each", "[4.7]") {
    isolate("a second tile",
            "Within a tile, a pixel's position is measured from the tile's corner. The tile's list "
            "runs from starts[tile] to starts[tile + 1].");
    check_elements(Case{
        {64, 32},
        {triangle_at({35, 2}, {60, 3}, {40, 29}, 7), triangle_at({1, 1}, {20, 3}, {2, 19}, 8)}});
}

TEST_CASE("tiles: one that sticks out of the image", "[4.7]") {
    check_elements(Case{{20, 1}, {over_all(3, 2)}});
}

TEST_CASE("tiles: a triangle over all of them, and no triangles", "[4.7]") {
    check_elements(Case{awkward_size, {over_all(3, 2)}});
    check_elements(Case{awkward_size, {}});
}

TEST_CASE("tiles: lists that are longer than any block, with and without layers", "[4.7]") {
    isolate("lists of many triangles",
            "Do the threads take every entry once, and do they keep the smallest key?");
    check_elements(Case{{40, 20}, scattered(2100, {40, 20}, 2, 1)});
    isolate("several rows of tiles that have different lists",
            "Tile (x, y) has the list y * the grid's width + x.");
    check_elements(Case{awkward_size, scattered(40, awkward_size, 20, 2), false});
}

TEST_CASE("a tile draws its own list, and writes its keys to global memory only at the end",
          "[4.7][essential]") {
    constexpr ImageSize size{64, 32};
    constexpr int layers = 8;
    Triangles triangles;
    for (int i = 0; i < layers; ++i) {
        triangles.push_back(over_all(i, 20.0F - i));
    }
    const TestBins bins = by_reference::bin_triangles(size, triangles);
    triangles.push_back(over_all(layers, 1));
    Trial trial;
    const Drawn drawn = run_rasterize_tiles(trial, size, triangles, bins, false);
    if (drawn.keys->accesses() > 3 * size.pixel_count()) {
        fail(
            "Under {} triangles, each of target.keys is used {} times. Draw into shared memory, "
            "and write each pixel once.",
            layers, drawn.keys->accesses() / size.pixel_count());
    }
    drawn.keys->require_thread_per_element();
    if (primitive_in(drawn.keys.contents()[0]) == layers) {
        fail("It draws a triangle that is in no tile's list.");
    }
}

TEST_CASE("a block's threads share the drawing", "[4.7][essential]") {
    constexpr ImageSize size{tile_side, tile_side};
    const Triangles triangles = scattered(500, size, 3, 3);
    Trial trial;
    const Drawn drawn = run_rasterize_tiles(trial, size, triangles,
                                            by_reference::bin_triangles(size, triangles), true);
    if (drawn.layers->elements_by_thread().size() == 1) {
        fail(
            "One thread drew all 500 triangles of a tile. Divide the list, or the pixels, among "
            "the threads.");
    }
}

}  // namespace
}  // namespace rb::rasterizer
