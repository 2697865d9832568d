// The CPU reference of each task, called on vectors.
#pragma once

#include <vector>

#include "common/scene/scene.h"
#include "reference_cpu/04_rasterizer/reference.h"

namespace rb::rasterizer {

using Triangles = std::vector<ScreenTriangle>;

struct TestMesh {
    std::vector<IndexedFace> faces;
    std::vector<vec4> clip_positions;
    std::vector<Varyings> varyings;

    // With vertices of its own, and no varyings.
    void add_face(vec4 a, vec4 b, vec4 c);

    ShadedMesh spans() const {
        return {host_span(faces), host_span(clip_positions), host_span(varyings)};
    }
};

struct TestBins {
    std::vector<int> starts;
    std::vector<int> entries;
};

struct TestTarget {
    std::vector<Key> keys;
    std::vector<int> layers;  // empty unless they are counted
};

namespace by_reference {

TestMesh shade_vertices(const Frustum& frustum, const Models& models);
Triangles assemble(ImageSize size, const TestMesh& mesh);

// Each pixel starts with the key `initial`.
TestTarget rasterize(ImageSize size, const Triangles& triangles, bool counts_layers = false,
                     Key initial = no_fragment);

std::vector<Varyings> interpolate(const TestMesh& mesh, ImageSize size,
                                  const std::vector<Key>& keys, bool is_affine);

// The provided stage between tasks 5 and 6.
std::vector<Fragment> look_up(const Scene& scene, const TestMesh& mesh,
                              const std::vector<Key>& keys, const std::vector<Varyings>& pixels);

std::vector<Rgb> shade_fragments(const Scene& scene, const std::vector<Fragment>& fragments);

// Both of its calls.
TestBins bin_triangles(ImageSize size, const Triangles& triangles);

TestTarget rasterize_tiles(ImageSize size, const Triangles& triangles, const TestBins& bins,
                           bool counts_layers);

}  // namespace by_reference
}  // namespace rb::rasterizer
