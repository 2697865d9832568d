// Judges the triangles that task 2 has made of a face that it had to clip.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "tests/04_rasterizer/tasks/calls.h"

namespace rb::rasterizer {

using Corners = std::array<vec4, 3>;

TestMesh mesh_of(const std::vector<Corners>& faces);

std::array<ScreenVertex, 3> vertices_of(const ScreenTriangle& triangle);

// For the diagnosis, whether the face is clipped or not.
void add_corner_evidence(const Corners& corners, const Triangles& pieces, ImageSize size);

// These fail the test. `input` describes the face.
void check_bounds(const Corners& corners, const Triangles& pieces, const std::string& input,
                  ImageSize size);
void check_pixels(const Corners& corners, const Triangles& pieces, const std::string& input,
                  ImageSize size);
void check_winding(const Corners& corners, const Triangles& pieces, const std::string& input);

}  // namespace rb::rasterizer
