#include <fmt/format.h>

#include "tests/05_forwardplus/tasks/calls.h"
#include "tests/grader/elements.h"
#include "tests/support/dice.h"

namespace rb::forwardplus {
namespace {

using namespace grader;

enum class Mistake {
    boxes_even_slices,
    boxes_whole_exponent,
    boxes_from_near,
    boxes_positive_z,
    boxes_z_swapped,
    boxes_rows_up,
    boxes_front_face,
    boxes_back_face,
    boxes_opposite_corners,
    find_even_slices,
    find_rounded,
    find_no_first,
    find_no_last,
    find_rows_up,
    find_tiles_rounded_down,
    find_tiles_rounded_down_and_clamped,
    find_tiles_rounded_up,
    find_by_corner,
    find_background,
};

const std::vector<Suspect> suspects{
    {Mistake::boxes_even_slices,
     "Your boxes' slices are all equally thick. Each must end at a constant factor times the depth "
     "at which it starts."},
    {Mistake::boxes_whole_exponent,
     "k / n is a division of ints, so it is 0 until the last slice."},
    {Mistake::boxes_from_near,
     "Your first slice starts at grid.near, so whatever is closer gets no light. Start it at 0."},
    {Mistake::boxes_positive_z, "Your boxes lie behind the eye. View space looks down -z."},
    {Mistake::boxes_z_swapped,
     "Your boxes' low.z is above their high.z. The greater depth is the lower z."},
    {Mistake::boxes_rows_up,
     "Your boxes' rows count from the bottom. Row 0 is at the top, where y is greatest."},
    {Mistake::boxes_front_face,
     "Your boxes are only as wide as a cluster's front. It widens with depth: include both ends."},
    {Mistake::boxes_back_face,
     "Your boxes are only as wide as a cluster's back. Off the centre, its front sticks out: "
     "include both ends."},
    {Mistake::boxes_opposite_corners,
     "You take `low` from the front and `high` from the back. Left of the centre and below it, it "
     "is the other way round."},
    {Mistake::find_even_slices,
     "You look a depth up in equally thick slices. Their starts grow exponentially, so the inverse "
     "takes a logarithm."},
    {Mistake::find_rounded,
     "You round the slice to the nearest. A depth is in the slice that started before it: round "
     "down."},
    {Mistake::find_no_first, "A depth below grid.near gets a negative slice. Clamp it to 0."},
    {Mistake::find_no_last,
     "A depth of grid.far gets a slice that does not exist. Clamp it to the last."},
    {Mistake::find_rows_up,
     "You count a pixel's row from the bottom. Pixels and rows both start at the top."},
    {Mistake::find_tiles_rounded_down,
     "You round a tile down to whole pixels, so the last ones fall off the grid. Multiply by the "
     "count before you divide."},
    {Mistake::find_tiles_rounded_down_and_clamped,
     "You round a tile down to whole pixels, and the last takes the rest. All tiles have the same "
     "size: "
     "multiply by the count before you divide."},
    {Mistake::find_tiles_rounded_up,
     "You round a tile up to whole pixels, so tiles and boxes drift apart. Multiply by the count "
     "before you divide."},
    {Mistake::find_by_corner, "You use a pixel's corner. Its centre is at + 0.5."},
    {Mistake::find_background, "A pixel with a depth of 0 shows the background, and gets -1."}};

std::string text_of(const ClusterGrid& grid) {
    return fmt::format("counts {}, near {:g}, far {:g}", grader::text_of(vec3(grid.counts)),
                       grid.near, grid.far);
}

struct Bounded {
    ClusterGrid grid;

    std::vector<Box> run(Trial& trial) const { return run_bound_clusters(trial, grid).download(); }

    std::vector<Box> expected() const { return boxes_of(grid); }

    ivec3 place_of(int cluster) const {
        return {cluster % grid.counts.x, cluster / grid.counts.x % grid.counts.y,
                cluster / (grid.counts.x * grid.counts.y)};
    }

    float start_of(int slice, Mistakes mistakes) const {
        float fraction =
            mistakes.step("the k of a slice's start", static_cast<float>(slice)) /
            mistakes.step("the n of a slice's start", static_cast<float>(grid.counts.z));
        if (mistakes.has(Mistake::boxes_whole_exponent)) fraction = std::floor(fraction);
        return mistakes.has(Mistake::boxes_even_slices)
                   ? glm::mix(grid.near, grid.far, fraction)
                   : mistakes.step("the factor `near` of a slice's start", grid.near) *
                         std::pow(mistakes.step("the base far / near",
                                                grid.far / mistakes.step("the `near` in the base",
                                                                         grid.near)),
                                  fraction);
    }

    Box model(int cluster, Mistakes mistakes) const {
        ivec3 place = place_of(cluster);
        if (mistakes.is("the row", "lacks its % counts.y")) place.y = cluster / grid.counts.x;
        if (mistakes.is("the row", "comes from dividing by counts.y")) {
            place.y = cluster / grid.counts.y % grid.counts.y;
        }
        if (mistakes.is("the slice", "comes from dividing by counts.x alone")) {
            place.z = cluster / grid.counts.x;
        }
        place = mistakes.step("the cluster's (column, row, slice)", place);
        const vec2 tile(
            place.x, mistakes.has(Mistake::boxes_rows_up) ? place.y : grid.counts.y - 1 - place.y);
        const vec2 half_film = mistakes.step("`half_film`", grid.view.half_film);
        const vec2 counts =
            mistakes.step("the pair of counts that a tile is divided by", vec2(grid.counts));
        const vec2 low =
            mistakes.step("the tile's low corner", (2.0F * tile / counts - 1.0F) * half_film);
        const vec2 high = mistakes.step("the tile's high corner",
                                        (2.0F * (tile + 1.0F) / counts - 1.0F) * half_film);
        const float front =
            place.z == 0 && !mistakes.has(Mistake::boxes_from_near)
                ? 0
                : start_of(mistakes.step("the slice whose start is the front", place.z), mistakes);
        const float back =
            start_of(mistakes.step("the slice whose start is the back", place.z + 1), mistakes);
        const float first = mistakes.has(Mistake::boxes_back_face) ? back : front;
        const float last = mistakes.has(Mistake::boxes_front_face) ? front : back;
        vec2 z = mistakes.has(Mistake::boxes_positive_z) ? vec2(front, back) : vec2(-back, -front);
        if (mistakes.has(Mistake::boxes_z_swapped)) z = {z.y, z.x};
        if (mistakes.has(Mistake::boxes_opposite_corners)) {
            return {{low * first, z.x}, {high * last, z.y}};
        }
        return {{mistakes.least("the box's `low`", low * first, low * last), z.x},
                {mistakes.greatest("the box's `high`", high * first, high * last), z.y}};
    }

    // __powf is accurate to five digits.
    static bool agree(int /*cluster*/, const Box& actual, const Box& expected) {
        const float tolerance =
            1e-4F * std::max(largest_magnitude(expected.low), largest_magnitude(expected.high));
        return is_alike(actual.low, expected.low, tolerance) &&
               is_alike(actual.high, expected.high, tolerance);
    }

    // A box is widest at its back on the side away from the axis, and at its front on the other.
    Quantities fields(int cluster, const Box& box) const {
        Quantities all{{"the pair of depths, front and back,", -vec2(box.high.z, box.low.z)}};
        all.front().component_names = {"front", "back"};
        if (place_of(cluster).z == 0) return all;
        const auto at_depth_1 = [&](float side, float outwards) {
            return side / (side * outwards > 0 ? -box.low.z : -box.high.z);
        };
        const vec4 edges(at_depth_1(box.low.x, -1), at_depth_1(box.low.y, -1),
                         at_depth_1(box.high.x, 1), at_depth_1(box.high.y, 1));
        all.emplace_back("the tile's place in the image",
                         edges / vec4(grid.view.half_film, grid.view.half_film))
            .component_names = {"left", "bottom", "right", "top"};
        return all;
    }

    void vary(Variations& vary) {
        vary.of("`half_film`", grid.view.half_film);
        vary.of("`grid.near`", grid.near);
        vary.of("`grid.far`", grid.far);
    }

    Mismatch describe(int cluster, const Box& actual, const Box& expected) const {
        const auto text = [](const Box& box) {
            return fmt::format("low {}, high {}", grader::text_of(box.low),
                               grader::text_of(box.high));
        };
        const ivec3 place = place_of(cluster);
        return {fmt::format("boxes[{}]: column {}, row {}, slice {}\n{}, half_film {}", cluster,
                            place.x, place.y, place.z, text_of(grid),
                            grader::text_of(grid.view.half_film)),
                text(expected), text(actual)};
    }
};

// No depth is near the start of a slice, and no pixel's centre on the edge of a tile.
struct Found {
    ClusterGrid grid;
    std::vector<float> depths;

    std::vector<int> run(Trial& trial) const {
        return download_image(run_find_clusters(trial, grid, depths), grid.view.size);
    }

    std::vector<int> expected() const {
        std::vector<int> clusters(depths.size());
        reference::find_clusters(grid, host_span(depths), host_span(clusters));
        return clusters;
    }

    int slice_of(float depth, Mistakes mistakes) const {
        const float above =
            mistakes.is("the depth's logarithm", "has base 2, and the other base e")
                ? std::log2(depth / grid.near)
                : std::log(depth /
                           mistakes.step("the `near` that the depth is divided by", grid.near));
        const float below = mistakes.step(
            "log(far / near)",
            std::log(grid.far / mistakes.step("the `near` that `far` is divided by", grid.near)));
        const float fraction = mistakes.has(Mistake::find_even_slices)
                                   ? (depth - grid.near) / (grid.far - grid.near)
                                   : above / below;
        const float slices =
            mistakes.step("the slice, before it is rounded down,", fraction * grid.counts.z);
        int slice = static_cast<int>(std::fmin(std::fmax(slices, -99.0F), 999.0F) +
                                     (mistakes.has(Mistake::find_rounded) ? 0.5F : 0));
        if (!mistakes.has(Mistake::find_no_first)) slice = std::max(slice, 0);
        return mistakes.has(Mistake::find_no_last)
                   ? slice
                   : std::min(slice,
                              mistakes.step("the last slice that you clamp to", grid.counts.z - 1));
    }

    int model(int i, Mistakes mistakes) const {
        if (depths[i] == 0 && !mistakes.has(Mistake::find_background)) return -1;
        const ivec2 size(grid.view.size.width, grid.view.size.height);
        const ivec2 counts(grid.counts);
        const ivec2 pixel = mistakes.step(
            "the pixel's (x, y)",
            ivec2(i % size.x,
                  i / (mistakes.is("the pixel's y", "is i / height") ? size.y : size.x)));
        ivec2 tile = (2 * pixel + (mistakes.has(Mistake::find_by_corner) ? 0 : 1)) *
                     mistakes.step("the pair of counts that a pixel is multiplied by", counts) /
                     (2 * max(mistakes.step("the size that a pixel is divided by", size), 1));
        if (mistakes.has(Mistake::find_tiles_rounded_down)) tile = pixel / (size / counts);
        if (mistakes.has(Mistake::find_tiles_rounded_down_and_clamped)) {
            tile = min(pixel / (size / counts), counts - 1);
        }
        if (mistakes.has(Mistake::find_tiles_rounded_up)) {
            tile = pixel / ((size + counts - 1) / counts);
        }
        if (mistakes.has(Mistake::find_rows_up)) tile.y = counts.y - 1 - tile.y;
        tile = mistakes.step("the tile's (column, row)", tile);
        const ivec2 strides = mistakes.step("the pair of counts in the cluster's number", counts);
        return (slice_of(depths[i], mistakes) * strides.y + tile.y) * strides.x + tile.x;
    }

    // A negative slice is rounded down by some, and towards 0 by others.
    static bool agree(int /*i*/, int actual, int expected) {
        return actual == expected || (actual < -1 && expected < -1);
    }

    ImageSize shape() const { return grid.view.size; }

    Quantities fields(int /*i*/, int cluster) const {
        const ivec3 place = Bounded{grid}.place_of(cluster);
        return {{"the cluster's slice", place.z}, {"the cluster's tile", ivec2(place)}};
    }

    Mismatch describe(int i, int actual, int expected) const {
        const auto text = [&](int cluster) {
            if (cluster < 0 || cluster >= grid.cluster_count()) return std::to_string(cluster);
            const ivec3 place = Bounded{grid}.place_of(cluster);
            return fmt::format("{}: column {}, row {}, slice {}", cluster, place.x, place.y,
                               place.z);
        };
        return {fmt::format("{}, at depth {:g}\n{}", pixel_text("clusters", i, grid.view.size),
                            depths[i], text_of(grid)),
                text(expected), text(actual)};
    }
};

// The first four slices end at 2, 4, 8 and 16.
ClusterGrid doubling(ImageSize size, ivec3 counts) {
    return {view_space_of(empty_scene({}).camera, size), counts, 1,
            static_cast<float>(1 << counts.z)};
}

ClusterGrid irregular(ImageSize size = {67, 41}) {
    return {view_space_of(yard().camera, size), {15, 7, 11}, 0.37F, 412};
}

Found anywhere(const ClusterGrid& grid) {
    Found inputs{grid, std::vector<float>(grid.view.size.pixel_count())};
    Dice dice(1);
    for (int i = 0; float& depth : inputs.depths) {
        const float slices =
            i++ % grid.counts.z +
            (dice.between(0, 1) < 0.5F ? dice.between(0.05F, 0.45F) : dice.between(0.55F, 0.95F));
        depth = grid.near * std::pow(grid.far / grid.near, slices / grid.counts.z);
    }
    return inputs;
}

TEST_CASE("boxes: one tile, in one slice and in four", "[5.2]") {
    check_elements(Bounded{doubling({8, 4}, {1, 1, 1})}, suspects);
    check_elements(Bounded{doubling({8, 4}, {1, 1, 4})}, suspects);
}

TEST_CASE("boxes: 4x2 tiles in two slices", "[5.2]") {
    isolate("more than one tile",
            "Check how a cluster's number splits into column, row and slice, and how those map to "
            "-1 to 1.");
    check_elements(Bounded{doubling({8, 4}, {4, 2, 2})}, suspects);
}

TEST_CASE("boxes: a grid of 15x7x11, for a camera that is moved and turned", "[5.2]") {
    isolate("a `near` other than 1, and a larger grid",
            "Slice k starts at near * (far / near)^(k / n).");
    check_elements(Bounded{irregular()}, suspects);
}

TEST_CASE("finding: a depth in each of four slices, and a pixel in each of 4x2 tiles", "[5.2]") {
    isolate("finding clusters in one row of pixels",
            "Pixel i is at (i % width, i / width), and its slice is n * log(depth / near) / "
            "log(far / near), rounded down, with one base for both "
            "logarithms.");
    check_elements(Found{doubling({4, 1}, {1, 1, 4}), {1.2F, 3.5F, 5, 15}}, suspects);
    isolate("finding a tile",
            "A cluster's number is (slice * counts.y + row) * counts.x + column.");
    check_elements(Found{doubling({8, 4}, {4, 2, 1}), std::vector(32, 1.2F)}, suspects);
}

TEST_CASE("finding: before the near plane, at both planes, beyond, and the background", "[5.2]") {
    check_elements(Found{doubling({6, 1}, {1, 1, 4}), {0.1F, 1e-30F, 1, 16, 100, 0}}, suspects);
}

TEST_CASE("finding: 67x41 pixels, which no tile divides", "[5.2]") {
    isolate("a `near` other than 1, and tiles that are not a whole number of pixels",
            "Divide the depth by `near`, and multiply a pixel's centre by the count before you "
            "divide by the size.");
    check_elements(anywhere(irregular()), suspects);
}

TEST_CASE("each cluster and each pixel has a thread of its own", "[5.2][essential]") {
    Trial trial;
    run_bound_clusters(trial, {irregular().view, {17, 17, 17}, 1, 50})
        ->require_thread_per_element();
    const Found inputs = anywhere(irregular({64, 32}));
    run_find_clusters(trial, inputs.grid, inputs.depths)->require_thread_per_element();
}

}  // namespace
}  // namespace rb::forwardplus
