#include <fmt/format.h>

#include "common/engines/raster/coverage.h"
#include "tests/04_rasterizer/tasks/triangles.h"
#include "tests/grader/elements.h"

namespace rb::rasterizer {
namespace {

using namespace grader;

enum class Mistake {
    all_edges,
    no_edges,
    bottom_right,
    pixel_corner,
    clockwise_only,
    fronts_only,
    int_edges,
    short_box,
    short_in_image,
    interpolates_depth,
    not_inverted,
    weights_rotated,
    index_in_key,
    halves_swapped,
};

struct Case {
    static inline const std::vector<Suspect> suspects{
        {Mistake::all_edges,
         "A centre on any edge counts as inside, so two neighbours both draw it. By the top-left "
         "rule, only a centre on a left or top edge is inside."},
        {Mistake::no_edges,
         "A centre on an edge is never inside, which leaves cracks. By the top-left rule, a centre "
         "on a left or top edge is inside."},
        {Mistake::bottom_right,
         "You count centres on right and bottom edges as inside. With y down, a clockwise "
         "triangle's left edge runs up, and its top edge to the right."},
        {Mistake::pixel_corner, "You test each pixel's top left corner. Test center_of(pixel)."},
        {Mistake::clockwise_only,
         "Counter-clockwise triangles vanish. If the area has the wrong sign, swap two corners."},
        {Mistake::fronts_only,
         "Clockwise triangles vanish. If the area has the wrong sign, swap two corners."},
        {Mistake::int_edges,
         "Your edge function overflows an int on large triangles. Make a factor std::int64_t "
         "before you multiply."},
        {Mistake::short_box,
         "Your loops stop before the pixel in which the bounding box ends. Its centre can be "
         "inside."},
        {Mistake::short_in_image,
         "Your loops stop before the pixel in which the bounding box ends, and before the image's "
         "last pixel. Include both."},
        {Mistake::interpolates_depth,
         "You interpolate the corners' w. It is not linear on the screen, but 1 / w is. "
         "Interpolate inverse_w, and invert the result."},
        {Mistake::not_inverted, "Your keys hold 1 / w, so the farthest fragment wins. Invert it."},
        {Mistake::weights_rotated,
         "Your barycentric coordinates belong to the wrong corners. A corner's weight comes from "
         "the edge opposite it."},
        {Mistake::index_in_key,
         "Your keys hold the triangle's index in `triangles`. They need its `primitive`."},
        {Mistake::halves_swapped,
         "Your keys have the primitive in their upper half, so the first face wins, not the "
         "nearest."}};

    ImageSize size;
    Triangles triangles;
    bool counts_layers = true;
    Key initial_key = no_fragment;

    std::vector<Sample> run(Trial& trial) const {
        const Drawn drawn = run_rasterize(
            trial, size, triangles, std::vector(size.pixel_count(), initial_key), counts_layers);
        return samples_of(drawn.keys.contents(), drawn.layers.contents());
    }

    std::vector<Sample> expected() const {
        const auto [keys, layers] =
            by_reference::rasterize(size, triangles, counts_layers, initial_key);
        return samples_of(keys, layers);
    }

    static std::int64_t edge(ivec2 from, ivec2 to, ivec2 point, Mistakes mistakes) {
        const std::int64_t value = edge_function(from, to, point);
        return mistakes.has(Mistake::int_edges) ? static_cast<std::int32_t>(value) : value;
    }

    static bool owns_points(ivec2 from, ivec2 to, Mistakes mistakes) {
        if (mistakes.has(Mistake::all_edges) || mistakes.has(Mistake::no_edges)) {
            return mistakes.has(Mistake::all_edges);
        }
        const bool is_top_left =
            mistakes.step("the test for a left edge", to.y < from.y) ||
            (to.y == from.y && mistakes.step("the test for a top edge", to.x > from.x));
        return is_top_left != mistakes.has(Mistake::bottom_right);
    }

    bool is_in_box(ivec2 a, ivec2 b, ivec2 c, ivec2 pixel, Mistakes mistakes) const {
        const ivec2 low = mistakes.step(
            "the bounding box's low corner",
            min(a, mistakes.is("the bounding box's low corner", "leaves out c") ? b : min(b, c)) /
                subpixels);
        const ivec2 high = mistakes.step(
            "the bounding box's high corner",
            max(a, mistakes.is("the bounding box's high corner", "leaves out c") ? b : max(b, c)) /
                subpixels);
        const ivec2 end =
            mistakes.step("the size that the box is clamped to", ivec2(size.width, size.height));
        if (any(greaterThanEqual(pixel, end))) return false;
        if (any(lessThan(pixel, low)) || any(greaterThan(pixel, high))) return false;
        if (mistakes.has(Mistake::short_box) && any(equal(pixel, high))) return false;
        const ivec2 last = min(high, end - 1);
        if (pixel.x == last.x && mistakes.is("the loop over x", "ends one pixel too early")) {
            return false;
        }
        if (pixel.y == last.y && mistakes.is("the loop over y", "ends one pixel too early")) {
            return false;
        }
        return !mistakes.has(Mistake::short_in_image) || !any(equal(pixel, last));
    }

    std::optional<float> depth_of(ScreenTriangle triangle, ivec2 pixel, Mistakes mistakes) const {
        const auto [a, b, c] = std::array{triangle.a.point, triangle.b.point, triangle.c.point};
        if (!is_in_box(a, b, c, pixel, mistakes)) return {};

        const std::int64_t area = edge(a, b, c, mistakes);
        if (area == 0 || mistakes.has(area > 0 ? Mistake::fronts_only : Mistake::clockwise_only)) {
            return {};
        }
        if (area < 0) std::swap(triangle.b, triangle.c);
        const double whole =
            mistakes.step("the area that the edge values are divided by",
                          static_cast<double>(std::abs(area))) *
            (area < 0 && mistakes.is("the area", "stays negative after two corners are swapped")
                 ? -1
                 : 1);
        const std::array corners{triangle.a, triangle.b, triangle.c};
        const ivec2 point =
            mistakes.has(Mistake::pixel_corner) ? pixel * subpixels : center_of(pixel);
        double sum = 0;
        for (int i = 0; i < 3; ++i) {
            const ivec2 from = corners[(i + 1) % 3].point;
            const ivec2 to = corners[(i + 2) % 3].point;
            const std::int64_t value = edge(from, to, point, mistakes);
            const bool is_outside = value < 0 || (value == 0 && !owns_points(from, to, mistakes));
            if (is_outside && mistakes.visits("the test of the three edges", i, 3)) return {};
            const double inverse_w =
                corners[mistakes.has(Mistake::weights_rotated) ? (i + 1) % 3 : i].inverse_w;
            sum += value * (mistakes.has(Mistake::interpolates_depth) ? 1 / inverse_w : inverse_w) /
                   whole;
        }
        return mistakes.has(Mistake::interpolates_depth) != mistakes.has(Mistake::not_inverted)
                   ? sum
                   : 1 / sum;
    }

    Sample model(int i, Mistakes mistakes) const {
        Sample sample{initial_key, 0};
        for (int index = 0; index < std::ssize(triangles); ++index) {
            const auto depth =
                depth_of(triangles[index], {i % size.width, i / size.width}, mistakes);
            if (!depth) continue;
            const Key key = key_of(
                *depth, mistakes.has(Mistake::index_in_key) ? index : triangles[index].primitive);
            const Key stored = mistakes.has(Mistake::halves_swapped) ? std::rotl(key, 32) : key;
            sample.key = mistakes.is("the depth test", "takes atomicMax for atomicMin")
                             ? std::max(sample.key, stored)
                             : std::min(sample.key, stored);
            if (mistakes.is("each key", "is stored with no depth test")) sample.key = stored;
            sample.layers += counts_layers ? 1 : 0;
        }
        return sample;
    }

    // A model with the halves swapped needs its tolerance in the other half. No right key is subnormal.
    static bool agree(int /*i*/, Sample actual, Sample expected) {
        if (depth_in(expected.key) < std::numeric_limits<float>::min()) {
            actual.key = std::rotl(actual.key, 32);
            expected.key = std::rotl(expected.key, 32);
        }
        return is_same_sample(actual, expected);
    }

    ImageSize shape() const { return size; }
    static Quantities fields(int /*i*/, Sample sample) { return fields_of(sample); }
    Sample before(int /*i*/) const { return {initial_key, 0}; }

    Mismatch describe(int i, Sample actual, Sample expected) const {
        return {
            fmt::format(
                "{}{}", surroundings_of(i, size, triangles),
                initial_key == no_fragment ? "" : "\nIt held " + text_of({initial_key, 0}, false)),
            text_of(expected, counts_layers), text_of(actual, counts_layers)};
    }
};

TEST_CASE("one triangle of each winding order", "[4.4]") {
    isolate("a single triangle",
            "Check the edge tests, the pixel's index y * width + x, and the key: "
            "__float_as_uint(depth) in its upper half, stored with atomicMin.");
    check_elements(Case{{4, 3}, {triangle_at({0.1F, 0.2F}, {3.8F, 0.3F}, {0.2F, 2.9F}, 7)}});
    check_elements(Case{{4, 3}, {triangle_at({0.1F, 0.2F}, {0.2F, 2.9F}, {3.8F, 0.3F}, 7)}});
}

TEST_CASE("a triangle that slopes away from the eye", "[4.4]") {
    isolate("corners at different depths",
            "Weight each corner's inverse_w by the opposite edge's value divided by the whole "
            "area, and invert the sum.");
    check_elements(
        Case{{8, 5}, {triangle_at({0.1F, 0.2F}, {7.9F, 0.3F}, {1.2F, 4.9F}, 0, {1, 4, 10})}});
    check_elements(
        Case{{8, 5}, {triangle_at({0.1F, 0.2F}, {1.2F, 4.9F}, {7.9F, 0.3F}, 0, {1, 4, 10})}});
}

TEST_CASE("the two halves of a square, with every edge through centres", "[4.4]") {
    isolate("centres that lie exactly on an edge",
            "By the top-left rule, only those on a left edge or a horizontal top edge are inside.");
    check_elements(Case{{6, 5},
                        {triangle_at({0.5F, 0.5F}, {3.5F, 0.5F}, {3.5F, 3.5F}, 0),
                         triangle_at({0.5F, 0.5F}, {0.5F, 3.5F}, {3.5F, 3.5F}, 1)}});
}

TEST_CASE("the nearest triangle wins, and at equal depth the lowest primitive", "[4.4]") {
    isolate("triangles that overlap",
            "Keep the smallest key with atomicMin, and count every fragment.");
    const auto layer = [](int primitive, float depth) {
        return triangle_at({0.1F, 0.2F}, {3.8F, 0.3F}, {0.2F, 2.9F}, primitive, vec3(depth));
    };
    check_elements(Case{{4, 3}, {layer(0, 5), layer(2, 3), layer(1, 4)}});
    check_elements(Case{{4, 3}, {layer(5, 2), layer(3, 2), layer(4, 2)}});
    check_elements(Case{{4, 3}, {layer(0, 5)}, true, key_of(1, 9)});
}

TEST_CASE("triangles across each border, and beyond them", "[4.4]") {
    isolate("triangles that cross the border",
            "Clamp the bounding box to the image, with the width for x and the height for y.");
    check_elements(Case{{7, 5},
                        {triangle_at({-3, 1}, {2.7F, 2}, {-2, 4}, 0, vec3(1)),
                         triangle_at({4.2F, 2}, {11, 0}, {10, 4}, 1, vec3(2)),
                         triangle_at({1, -4}, {6, -3}, {3, 2.2F}, 2, vec3(3)),
                         triangle_at({3, 2.8F}, {6, 9}, {1, 8}, 3, vec3(4)),
                         triangle_at({-9, -9}, {-2, -8}, {-5, -1}, 4, vec3(5)),
                         triangle_at({9, 9}, {12, 8}, {15, 11}, 5, vec3(6))}});
}

TEST_CASE("triangles without area, and no triangles", "[4.4]") {
    isolate("triangles without area", "They cover nothing.");
    check_elements(Case{{4, 3},
                        {triangle_at({0.5F, 0.5F}, {1.5F, 1.5F}, {2.5F, 2.5F}),
                         triangle_at({0.5F, 1.5F}, {3.5F, 1.5F}, {3.5F, 1.5F}),
                         triangle_at({2.5F, 0.5F}, {2.5F, 0.5F}, {2.5F, 0.5F})}});
    check_elements(Case{{4, 3}, {}});
}

TEST_CASE("two huge triangles, with boxes far beyond the image and an edge through centres",
          "[4.4]") {
    isolate("coordinates in the millions",
            "Their products overflow an int, and have too many digits for a float. Make a factor "
            "std::int64_t before you multiply.");
    const vec2 from(0.5F - 3 * 9001, 0.5F - 9001);
    const vec2 to(0.5F + 3 * 9973, 0.5F + 9973);
    check_elements(Case{{16, 7},
                        {triangle_at(from, to, {-20001, 30011}, 0, {1, 2, 3}),
                         triangle_at(from, to, {20011, -30001}, 1, {4, 5, 9})}});
}

TEST_CASE("1025 triangles over each other, with and without layers", "[4.4]") {
    check_elements(Case{awkward_size, scattered(1025, awkward_size, 5, 1)});
    check_elements(Case{awkward_size, scattered(40, awkward_size, 9, 2), false});
}

TEST_CASE("each triangle has a thread, which looks at its own pixels only", "[4.4][essential]") {
    constexpr ImageSize size{1600, 900};  // far too large to draw without bounding boxes
    constexpr int count = 8192;
    // Enough to read every field for every pixel of a box, but not for every pixel of the image.
    constexpr int max_reads = 2000;
    Trial trial;
    const Drawn drawn = run_rasterize(trial, size, scattered(count, size, 2, 3),
                                      std::vector(size.pixel_count(), no_fragment), false);
    if (drawn.keys->accesses() == 0) fail("It draws nothing.");
    if (drawn.triangles->accesses() > std::int64_t{max_reads} * count) {
        fail("Each triangle is read {} times. Give each a thread, and not each pixel.",
             with_commas(drawn.triangles->accesses() / count));
    }
    if (const auto threads = drawn.triangles->elements_by_thread().size(); threads < count / 16) {
        fail("Only {} drew the {} triangles. Give each a thread of its own.",
             count_of(threads, "thread"), with_commas(count));
    }
}

}  // namespace
}  // namespace rb::rasterizer
