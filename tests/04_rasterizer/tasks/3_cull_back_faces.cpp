#include <fmt/format.h>

#include "common/engines/raster/coverage.h"
#include "tests/04_rasterizer/tasks/triangles.h"
#include "tests/grader/elements.h"

namespace rb::rasterizer {
namespace {

using namespace grader;

enum class Mistake { reversed, keeps_no_area, int_area, float_area, never_shortened };

const std::vector<Suspect> suspects{
    {Mistake::reversed,
     "You keep the back faces, so models show inside out. The screen's y runs down, which flips "
     "the area's sign. Also, remove_if removes the elements for which its predicate is true."},
    {Mistake::keeps_no_area, "You keep triangles without area. Those are not front-facing."},
    {Mistake::int_area,
     "Your area overflows an int. Make a factor std::int64_t before you multiply."},
    {Mistake::float_area,
     "Your area is a float, which is not precise enough for a long, thin triangle. Use "
     "std::int64_t."},
    {Mistake::never_shortened,
     "Your count is the old size. Thrust cannot shorten a buffer: it returns the new end."}};

bool is_kept(const ScreenTriangle& triangle, Mistakes mistakes) {
    std::int64_t area = edge_function(triangle.a.point, triangle.b.point, triangle.c.point);
    if (mistakes.is("the area", "adds its two products, and does not subtract them")) {
        area += 2 * std::int64_t{triangle.b.point.y - triangle.a.point.y} *
                (triangle.c.point.x - triangle.a.point.x);
    }
    if (mistakes.has(Mistake::int_area)) area = static_cast<std::int32_t>(area);
    if (mistakes.has(Mistake::float_area)) {
        const vec2 to_b(triangle.b.point - triangle.a.point);
        const vec2 to_c(triangle.c.point - triangle.a.point);
        area = std::llround(to_b.x * to_c.y - to_b.y * to_c.x);
    }
    return area == 0 ? mistakes.has(Mistake::keeps_no_area)
                     : (area < 0) != mistakes.has(Mistake::reversed);
}

void check_cull(Triangles triangles) {
    const int size = static_cast<int>(triangles.size());
    for (int i = 0; i < size; ++i) {
        triangles[i].primitive = i;
    }
    const auto [count, result] = run_cull(triangles);
    if (count < 0 || count > size) {
        fail("The count cannot be right.\n  It is {} for {}. It starts as -1.", count,
             count_of(size, "triangle"));
    }
    std::vector<int> copies(size);
    for (int i = 0; i < count; ++i) {
        const int source = result[i].primitive;
        if (source < 0 || source >= size || text_of(result[i]) != text_of(triangles[source])) {
            fail("A triangle has changed.\n  triangles[{}] is now {}", i, text_of(result[i]));
        }
        ++copies[source];
    }
    const auto first_misjudged = [=](Mistakes mistakes) {
        return std::ranges::find_if(triangles,
                                    [&](const ScreenTriangle& triangle) {
                                        return copies[triangle.primitive] !=
                                               (is_kept(triangle, mistakes) ? 1 : 0);
                                    }) -
               triangles.begin();
    };
    add_evidence(suspects, [=, kept = count](Mistakes mistakes) {
        return mistakes.has(Mistake::never_shortened) ? kept == size
                                                      : first_misjudged(mistakes) == size;
    });
    if (const auto i = first_misjudged(Mistakes(0)); i < size) {
        const auto fronts = std::ranges::count_if(triangles, shows_its_front);
        const bool are_first =
            std::all_of(result.begin(), result.begin() + fronts, shows_its_front);
        if (are_first && count != fronts && count == size - fronts) {
            fail_with({{true,
                        "Your count is the number of triangles that were removed. Those that are "
                        "kept run from the start to the new end."}},
                      message_of({"the count", std::to_string(fronts), std::to_string(count)}));
        }
        fail_on({fmt::format("triangles[{}] of {}: {}", i, size, text_of(triangles[i])),
                 shows_its_front(triangles[i]) ? "kept once" : "removed",
                 copies[i] == 0 ? "removed" : "kept " + count_of(copies[i], "time")});
    }
}

const ScreenTriangle front = triangle_at({0, 0}, {0, 2}, {2, 0});
const ScreenTriangle back = triangle_at({0, 0}, {2, 0}, {0, 2});

TEST_CASE("a back face and a front face", "[4.3]") {
    isolate("one front face and one back face",
            "Twice the area is the cross product of two edges from one corner, x1 * y2 - y1 * x2. "
            "It is negative for a front face.");
    check_cull({back, front});
}

TEST_CASE("a line and a point", "[4.3]") {
    check_cull({triangle_at({0, 0}, {1, 1}, {3, 3}), front, triangle_at({1, 1}, {1, 1}, {1, 1})});
}

TEST_CASE("triangles that fill a large image, and a sliver across it", "[4.3]") {
    isolate("large triangles", "Their areas need std::int64_t before each multiplication.");
    check_cull({triangle_at({0, 0}, {0, 200}, {200, 0}), triangle_at({0, 0}, {200, 0}, {0, 200}),
                triangle_at({-9000, -7001}, {30001, 11}, {3, 29999})});
    const auto corner = [](int x, int y) { return ScreenVertex{{x, y}, 1}; };
    const int far = 1 << 22;
    check_cull({{corner(0, 0), corner(far, far + 1), corner(far + 1, far + 2), 0},
                {corner(0, 0), corner(far + 1, far + 2), corner(far, far + 1), 0}});
}

TEST_CASE("no triangles, only back faces, and only front faces", "[4.3]") {
    check_cull({});
    check_cull({back, back});
    check_cull({front});
}

TEST_CASE("5000 triangles of either winding order", "[4.3]") {
    check_cull(scattered(5000, awkward_size, 4, 1));
}

TEST_CASE("Thrust does the compaction", "[4.3][essential]") {
    run_cull({front});
    const std::array names{"remove_if", "copy_if", "partition", "sive_scan", "stable_sort"};
    if (std::ranges::any_of(names, task_uses_thrust)) return;
    fail("It calls none of Thrust's compactions, such as thrust::remove_if.");
}

}  // namespace
}  // namespace rb::rasterizer
