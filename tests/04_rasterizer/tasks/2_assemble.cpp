// A face may be cut up in any way, so its triangles are judged by the pixels that they cover.
#include <set>

#include <fmt/format.h>

#include "tests/04_rasterizer/tasks/clipped_faces.h"
#include "tests/04_rasterizer/tasks/triangles.h"
#include "tests/grader/elements.h"
#include "tests/grader/place_patterns.h"
#include "tests/support/dice.h"

namespace rb::rasterizer {
namespace {

using namespace grader;

// With the near plane at 1, and the far one at infinity.
vec4 at(float x, float y, float w) {
    return {x, y, 1, w};
}

std::string input_of(const Corners& corners, int face, ImageSize size) {
    return fmt::format("face {} on an image of {}x{}, with corners\n{} {} {}", face, size.width,
                       size.height, text_of(corners[0]), text_of(corners[1]), text_of(corners[2]));
}

// Each face's triangles.
std::vector<Triangles> assembled(const std::vector<Corners>& faces, ImageSize size) {
    const int capacity = 12 * static_cast<int>(faces.size());
    Trial trial;
    const Assembled result = run_assemble(trial, size, mesh_of(faces), capacity);
    if (result.count < 0 || result.count > capacity) {
        fail("The count cannot be right.\n  count[0] is {} for {}", result.count,
             count_of(std::ssize(faces), "face"));
    }
    const Triangles all = result.triangles.contents();
    if (result.count < capacity && all[result.count].primitive != -1) {
        fail_with({{true,
                    "You write triangles that count[0] does not count. Reserve each one's slot "
                    "with atomicAdd(&count[0], 1)."}},
                  fmt::format("count[0] is {}, and yet triangles[{}] is written.", result.count,
                              result.count));
    }
    std::vector<Triangles> by_face(faces.size());
    std::vector<int> primitives;
    for (int i = 0; i < result.count; ++i) {
        if (all[i].primitive < 0 || all[i].primitive >= std::ssize(faces)) {
            fail(
                "Each triangle that is counted must be written, with its face's index.\n"
                "  count[0] is {}, and triangles[{}].primitive is {} for {}",
                result.count, i, all[i].primitive, count_of(std::ssize(faces), "face"));
        }
        by_face[all[i].primitive].push_back(all[i]);
        primitives.push_back(all[i].primitive);
    }
    const Sign sign = stop_at_one_block(primitives, std::ssize(faces), "faces");
    if (sign.shows && result.count >= std::ssize(faces)) {
        fail_with({sign}, "The later faces have no triangles.");
    }
    return by_face;
}

// For a face that is wholly in view, whose corners are known.
void check_whole(const Corners& corners, const Triangles& pieces, int face, ImageSize size) {
    const glm::dvec2 middle = glm::dvec2(size.width, size.height) * (subpixels / 2.0);
    const auto exact = [&](vec4 p) {
        return middle + glm::dvec2(p.x, -p.y) / double{p.w} * middle;
    };
    // Whether the triangle has its corners there, in this order, starting with any of them.
    const auto lies = [&](auto place, bool inverts = true, int step = 1) {
        return pieces.size() == 1 && std::ranges::any_of(std::array{0, 1, 2}, [&](int first) {
                   return std::ranges::all_of(std::array{0, 1, 2}, [&](int i) {
                       const ScreenVertex vertex = vertices_of(pieces[0])[(first + step * i) % 3];
                       const glm::dvec2 error = abs(glm::dvec2(vertex.point) - place(corners[i]));
                       return std::max(error.x, error.y) < 0.51 &&
                              is_near(
                                  vertex.inverse_w * (inverts ? corners[i].w : 1 / corners[i].w), 1,
                                  1e-5F);
                   });
               });
    };
    if (lies(exact)) return;
    for (int i = 0; i < 3 && pieces.size() == 1; ++i) {
        const auto fields = [&](glm::dvec2 point, float inverse_w) {
            return Quantities{{"a corner's point", point},
                              {"a corner's offset from the image's centre", point - middle},
                              {"`inverse_w`", inverse_w}};
        };
        const ScreenVertex vertex = vertices_of(pieces[0])[i];
        add_wrong_element({fields(vertex.point, vertex.inverse_w),
                           fields(round(exact(corners[i])), 1 / corners[i].w),
                           {.factors = {{"w", corners[i].w},
                                        {"width / height in x, and its inverse in y",
                                         vec2(size.aspect(), 1 / size.aspect())}},
                            .terms = {{"half the image's size", middle}}}});
    }

    const auto rounded = [&](int i) {
        return ScreenVertex{round(exact(corners[i])), 1 / corners[i].w};
    };
    fail_with({{lies([&](vec4 p) { return exact({p.x, -p.y, 0, p.w}); }),
                "The picture is upside down. y / w runs up, and the screen's y runs down."},
               {lies([&](vec4 p) { return exact({p.x, p.y, 0, 1}); }),
                "You leave out the perspective divide. Divide x and y by w."},
               {lies([&](vec4 p) { return exact(p) / double{subpixels}; }),
                "Your points are in pixels. Multiply by `subpixels` before you round."},
               {lies([&](vec4 p) { return floor(exact(p)); }) ||
                    lies([&](vec4 p) { return middle + trunc(exact(p) - middle); }),
                "Your coordinates are truncated, as by a cast to int. Round them with rintf."},
               {lies([&](vec4 p) { return exact(p) + subpixels / 2.0; }) ||
                    lies([&](vec4 p) { return exact(p) - subpixels / 2.0; }),
                "Your points are off by half a pixel. x / w = -1 is the image's left edge, at 0."},
               {lies(exact, false), "Your inverse_w is w itself. It is 1 / w."},
               {lies(exact, true, 2),
                "Your triangles have the opposite winding order, so task 3 would cull the front "
                "faces. Keep the order a, b, c."}},
              message_of({input_of(corners, face, size),
                          text_of(ScreenTriangle{rounded(0), rounded(1), rounded(2), face}),
                          pieces.size() == 1 ? text_of(pieces[0])
                                             : count_of(std::ssize(pieces), "triangle")}));
}

void check_faces(const std::vector<Corners>& faces, ImageSize size = awkward_size) {
    const std::vector<Triangles> by_face = assembled(faces, size);
    for (int face = 0; const Corners& corners : faces) {
        const bool is_in_view = std::ranges::all_of(
            corners, [](vec4 p) { return std::max({std::abs(p.x), std::abs(p.y), p.z}) < p.w; });
        if (faces.size() == 1) add_corner_evidence(corners, by_face[face], size);
        if (is_in_view) {
            check_whole(corners, by_face[face], face, size);
        } else {
            const std::string input = input_of(corners, face, size);
            check_bounds(corners, by_face[face], input, size);
            check_pixels(corners, by_face[face], input, size);
            check_winding(corners, by_face[face], input);
        }
        ++face;
    }
}

// Each covers pixels, so none may be left out.
std::vector<Corners> faces_in_view(int count) {
    Dice dice(1);
    const auto around = [&](float x, float y) {
        const vec3 shift = dice.point(0.3F);
        return at((x + shift.x) * (3 + shift.z), (y + shift.y) * (3 + shift.z), 3 + shift.z);
    };
    std::vector<Corners> faces(count);
    for (Corners& face : faces) {
        face = {around(-0.6F, -0.6F), around(0.6F, -0.6F), around(0, 0.6F)};
    }
    return faces;
}

void isolate_clipping() {
    isolate(
        "a face that must be clipped",
        "Check the crossing, which lies inside_by(inner) / (inside_by(inner) - inside_by(outer)) "
        "of the way from the inner end, and the fan, whose triangles all start at corner 0.");
}

TEST_CASE("one face, wholly in view", "[4.2]") {
    check_faces({{at(-1, -1, 2), at(1.4F, -0.8F, 2), at(0.3F, 3.3F, 4)}}, {8, 4});
}

TEST_CASE("one corner behind the eye", "[4.2]") {
    isolate_clipping();
    check_faces({{at(-2, -0.5F, 5), at(0, -0.6F, -3), at(2, -0.4F, 5)}});
}

TEST_CASE("two corners behind the eye", "[4.2]") {
    isolate_clipping();
    check_faces({{at(-1, -0.5F, -3), at(0, -0.4F, 5), at(1, -0.6F, -2)}});
}

TEST_CASE("corners on the near plane and beside the eye, and a face wholly behind it", "[4.2]") {
    isolate("corners that lie exactly on a plane, and faces wholly outside one",
            "A corner with an inside_by of 0 is inside, and an empty polygon gives no triangle.");
    check_faces({{at(-0.5F, 0.5F, 1), at(0.5F, 0.2F, 0), at(1, -2, 3)},
                 {at(-1, -1, -2), at(1, -1, -2), at(0, 1, -2)},
                 {at(-0.1F, -0.1F, 0.5F), at(0.1F, -0.1F, 0.5F), at(0, 0.1F, 0.5F)}});
}

TEST_CASE("a face that extends a million image widths beyond the screen", "[4.2]") {
    isolate("a face far beyond the screen",
            "Clip against all `clip_planes` planes, and give each the polygon that the one before "
            "it left.");
    check_faces({{at(-1, -1, 2), at(4e6F, 1e6F, 2), at(-1, 1.5F, 2)}});
    check_faces({{at(-30, -12, 2), at(30, -12, 2), at(0, 20, 3)}});
}

TEST_CASE("faces all around the eye", "[4.2]") {
    isolate_clipping();
    Dice dice(2);
    const auto anywhere = [&] {
        const vec3 point = dice.point(12);
        return at(point.x, point.y, 2 + point.z / 2);
    };
    std::vector<Corners> faces(60);
    for (Corners& face : faces) {
        face = {anywhere(), anywhere(), anywhere()};
    }
    check_faces(faces, {23, 13});
}

TEST_CASE("two faces still meet where their shared edge is clipped", "[4.2]") {
    constexpr ImageSize size{1920, 1080};
    Dice dice(3);
    std::vector<Corners> faces;
    for (int pair = 0; pair < 100; ++pair) {
        const vec3 cut(vec2(dice.point(0.5F)), 1);
        const vec3 direction(vec2(dice.point(0.2F)), 1);
        const vec3 ahead = cut + dice.between(100, 300) * direction;
        const vec3 behind = cut - dice.between(100, 300) * direction;
        const std::array ends{at(ahead.x, ahead.y, ahead.z), at(behind.x, behind.y, behind.z)};
        faces.push_back({ends[0], ends[1], at(1.5F, -1.5F, 2)});
        faces.push_back({ends[1], ends[0], at(-1.5F, 1.5F, 2)});
    }
    const std::vector<Triangles> by_face = assembled(faces, size);
    const auto points_of = [&](int face) {
        check_bounds(faces[face], by_face[face], input_of(faces[face], face, size), size);
        std::set<std::pair<int, int>> points;
        for (const ScreenTriangle& piece : by_face[face]) {
            for (const ScreenVertex& vertex : vertices_of(piece)) {
                points.emplace(vertex.point.x, vertex.point.y);
            }
        }
        return points;
    };
    for (int face = 0; face < std::ssize(faces); face += 2) {
        const auto others = points_of(face + 1);
        const auto own = points_of(face);
        if (std::ranges::count_if(own, [&](auto point) { return others.contains(point); }) >= 2) {
            continue;
        }
        const bool is_a_near_miss = std::ranges::any_of(own, [&](auto point) {
            return std::ranges::any_of(others, [&](auto other) {
                return other != point && distance(vec2(point.first, point.second),
                                                  vec2(other.first, other.second)) < subpixels;
            });
        });
        fail_with(
            {{is_a_near_miss,
              "Two faces round the crossing on their shared edge differently, which leaves a "
              "crack. They run along the edge in opposite directions: always start from its inner "
              "end."}},
            message_of({fmt::format(
                            "{}\nand face {}, which has the first two of those the other way round",
                            input_of(faces[face], face, size), face + 1),
                        "two points that both faces have", "fewer"}));
    }
}

TEST_CASE("no faces, and then 1025", "[4.2]") {
    check_faces({});
    check_faces(faces_in_view(1025));
}

TEST_CASE("all triangles are counted, even if the buffer is too short", "[4.2]") {
    Trial trial;
    const Assembled result = run_assemble(trial, awkward_size, mesh_of(faces_in_view(300)), 100);
    if (result.count == 300) return;
    fail_with({{result.count >= 100,
                "Your count stops when the buffer is full, so the pipeline cannot tell that it "
                "needs a larger one. Count every triangle, and guard only the write."}},
              message_of({"300 faces in view, and room for 100 triangles", "a count of 300",
                          fmt::format("a count of {}", result.count)}));
}

TEST_CASE("each face is assembled by a thread of its own", "[4.2][essential]") {
    Trial trial;
    run_assemble(trial, awkward_size, mesh_of(faces_in_view(4096)), 4096)
        .triangles->require_thread_per_element();
}

}  // namespace
}  // namespace rb::rasterizer
