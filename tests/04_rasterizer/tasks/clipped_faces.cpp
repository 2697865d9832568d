#include "tests/04_rasterizer/tasks/clipped_faces.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <fmt/format.h>

#include "common/engines/raster/coverage.h"
#include "common/engines/raster/interpolation.h"
#include "tests/04_rasterizer/tasks/triangles.h"
#include "tests/grader/diagnosis.h"
#include "tests/grader/grader.h"
#include "tests/grader/mismatch.h"

namespace rb::rasterizer {
namespace {

using namespace grader;

using Polygon = std::vector<vec4>;

vec4 model_crossing(int plane, vec4 inner, vec4 outer, Mistakes mistakes) {
    const float inner_distance =
        mistakes.step("inside_by of the crossing's inner end", inside_by(plane, inner));
    const float outer_distance =
        mistakes.step("inside_by of the crossing's outer end", inside_by(plane, outer));
    return mistakes.mix(
        "the crossing's mix", inner, outer,
        mistakes.step("the crossing's fraction of the edge",
                      inner_distance / mistakes.step("the crossing's divisor",
                                                     inner_distance - outer_distance)));
}

Polygon model_clip(int plane, const Polygon& polygon, Mistakes mistakes) {
    Polygon kept;
    const int count = static_cast<int>(polygon.size());
    for (int i = 0; i < count; ++i) {
        if (!mistakes.visits("the loop over the polygon's edges", i, count)) continue;
        const vec4 from = polygon[i];
        const vec4 to = polygon[(i + 1) % count];
        const bool starts_inside = inside_by(plane, from) >= 0;
        if (mistakes.step("the test for keeping a corner", starts_inside)) kept.push_back(from);
        if (mistakes.step("the test for an edge that crosses the plane",
                          starts_inside != (inside_by(plane, to) >= 0))) {
            kept.push_back(model_crossing(plane, starts_inside ? from : to,
                                          starts_inside ? to : from, mistakes));
        }
    }
    return kept;
}

// The polygon's points on the screen, each with its inverse_w.
std::vector<vec3> model_corners(const Corners& corners, ImageSize size, Mistakes mistakes) {
    Polygon polygon(corners.begin(), corners.end());
    for (int plane = 0; plane < clip_planes; ++plane) {
        if (mistakes.visits("the loop over the planes", plane, clip_planes)) {
            polygon = model_clip(plane, polygon, mistakes);
        }
    }
    if (polygon.size() < 3) return {};
    const vec2 middle =
        mistakes.step("half the image's size", vec2(size.width, size.height) * (subpixels / 2.0F));
    std::vector<vec3> points;
    for (const vec4 corner : polygon) {
        const float w = mistakes.is("the perspective divide", "is by z, and not by w")
                            ? corner.z
                            : mistakes.step("the w that x and y are divided by", corner.w);
        const vec2 offset = mistakes.step("a corner's offset from the image's centre",
                                          vec2(corner.x, -corner.y) / w * middle);
        points.emplace_back(
            mistakes.step("the image's centre that is added to a corner", middle) + offset,
            mistakes.step("`inverse_w`", 1 / corner.w));
    }
    return points;
}

// Whether the pieces have exactly these corners, however they are joined into triangles.
bool have_corners(const Triangles& pieces, const std::vector<vec3>& points) {
    const auto is_at = [](const ScreenVertex& vertex, vec3 point) {
        return distance(vec2(vertex.point), vec2(point)) < 2 + 1e-4F * length(point) &&
               is_near(vertex.inverse_w, point.z, 1e-3F * std::abs(point.z));
    };
    std::vector<bool> is_used(points.size());
    for (const ScreenTriangle& piece : pieces) {
        for (const ScreenVertex& vertex : vertices_of(piece)) {
            bool is_known = false;
            for (std::size_t i = 0; i < points.size(); ++i) {
                if (is_at(vertex, points[i])) is_used[i] = is_known = true;
            }
            if (!is_known) return false;
        }
    }
    return std::ranges::count(is_used, false) == 0;
}

// The depth at which a ray meets a face beyond the near plane, or 0.
double depth_at(const Corners& corners, glm::dvec2 ndc) {
    const auto column = [&](int i) { return glm::dvec3(corners[i].x, corners[i].y, corners[i].w); };
    const glm::dvec3 weights =
        inverse(glm::dmat3(column(0), column(1), column(2))) * glm::dvec3(ndc, 1);
    const double depth = 1 / (weights.x + weights.y + weights.z);
    return all(greaterThan(weights, glm::dvec3(0))) && depth > corners[0].z ? depth : 0;
}

}  // namespace

TestMesh mesh_of(const std::vector<Corners>& faces) {
    TestMesh mesh;
    for (const auto& [a, b, c] : faces) {
        mesh.add_face(a, b, c);
    }
    return mesh;
}

std::array<ScreenVertex, 3> vertices_of(const ScreenTriangle& triangle) {
    return {triangle.a, triangle.b, triangle.c};
}

void add_corner_evidence(const Corners& corners, const Triangles& pieces, ImageSize size) {
    // Far from the image, a wrong corner overflows, and the model does not reproduce that.
    if (std::ranges::any_of(corners, [](vec4 corner) { return length(corner) > 10; })) return;
    add_evidence([=](Mistakes mistakes) {
        return have_corners(pieces, model_corners(corners, size, mistakes));
    });
}

void check_bounds(const Corners& corners, const Triangles& pieces, const std::string& input,
                  ImageSize size) {
    const vec2 middle = vec2(size.width, size.height) * (subpixels / 2.0F);
    for (const ScreenTriangle& piece : pieces) {
        for (const ScreenVertex& vertex : vertices_of(piece)) {
            const bool is_ahead = vertex.inverse_w > 0 && vertex.inverse_w * corners[0].z < 1.05F;
            const vec2 extent = abs(vec2(vertex.point) / middle - 1.0F);
            if (is_ahead && std::max(extent.x, extent.y) < 1.05F * guard_band) continue;
            const bool is_own_corner = std::ranges::any_of(corners, [&](vec4 corner) {
                return is_near(vertex.inverse_w * corner.w, 1, 1e-5F);
            });
            fail_with({{!is_ahead && is_own_corner,
                        "You keep corners that are nearer than the near plane, or behind the eye. "
                        "Clip against plane 0 before you divide."},
                       {is_ahead && is_own_corner,
                        "You keep corners far outside the guard band, whose coordinates can "
                        "overflow. Clip against all `clip_planes` planes, and give each the "
                        "polygon that the one before it left."}},
                      message_of({input, "corners that are inside all planes", text_of(piece)}));
        }
    }
}

void check_pixels(const Corners& corners, const Triangles& pieces, const std::string& input,
                  ImageSize size) {
    const auto [keys, layers] = by_reference::rasterize(size, pieces, /*counts_layers=*/true);
    const glm::dvec2 margin =
        0.1 / glm::dvec2(size.width, size.height);  // 1/20 pixel, for rounding
    for (int i = 0; i < size.pixel_count(); ++i) {
        const glm::dvec2 ndc(ndc_of(i, size));
        const auto [min_depth, max_depth] = std::minmax(
            {depth_at(corners, ndc + margin), depth_at(corners, ndc - margin),
             depth_at(corners, ndc + glm::dvec2(margin.x, -margin.y)),
             depth_at(corners, ndc - glm::dvec2(margin.x, -margin.y)), depth_at(corners, ndc)});
        const double depth = depth_in(keys[i]);
        const bool is_right =
            layers[i] == 0 ? min_depth == 0
                           : layers[i] == 1 && depth > 0.99 * min_depth && depth < 1.01 * max_depth;
        if (is_right) continue;

        const Triangles whole = by_reference::assemble(size, mesh_of({corners}));
        fail_with(
            {{pieces.empty(),
              "A face that crosses a plane vanishes. Keep the part of it that is inside."},
             {pieces.size() == 1 && whole.size() > 1 && layers[i] == 0,
              "A clipped face gives only one triangle. A polygon of n corners makes a fan of n - "
              "2."},
             {have_corners(pieces, model_corners(corners, size, Mistakes(0))),
              "Your clipped polygon has the right corners, but its triangles overlap or leave a "
              "gap. In a fan, each triangle has the corners 0, k - 1 and k."}},
            message_of({fmt::format("{}\nat pixel ({}, {})", input, i % size.width, i / size.width),
                        max_depth == 0
                            ? "no triangle"
                            : fmt::format("one triangle, at depth {:g}", depth_at(corners, ndc)),
                        fmt::format("{} of {}{}", count_of(layers[i], "triangle"), pieces.size(),
                                    layers[i] == 1 ? fmt::format(", at depth {:g}", depth) : "")}));
    }
}

void check_winding(const Corners& corners, const Triangles& pieces, const std::string& input) {
    const auto column = [&](int i) { return glm::dvec3(corners[i].x, corners[i].y, corners[i].w); };
    const bool is_front = determinant(glm::dmat3(column(0), column(1), column(2))) > 0;
    for (const ScreenTriangle& piece : pieces) {
        const std::int64_t area = edge_function(piece.a.point, piece.b.point, piece.c.point);
        constexpr int sliver = 8 * subpixels * subpixels;  // rounding may flip a triangle this thin
        if (std::abs(area) < sliver || (area < 0) == is_front) continue;
        fail_with(
            {{true,
              "A piece of a clipped face has the opposite winding order. Keep the corners in their "
              "order around the polygon."}},
            message_of({input, is_front ? "counter-clockwise" : "clockwise", text_of(piece)}));
    }
}

}  // namespace rb::rasterizer
