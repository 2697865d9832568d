#include "tests/04_rasterizer/tasks/by_reference.h"

namespace rb::rasterizer {
namespace {

Shading shading_of(const Scene& scene) {
    return {scene.camera.eye,        scene.background,           scene.ambient,
            host_span(scene.lights), host_span(scene.materials), host_span(scene.texels)};
}

TestTarget filled_target(ImageSize size, bool counts_layers, Key key) {
    return {std::vector(size.pixel_count(), key),
            std::vector<int>(counts_layers ? size.pixel_count() : 0)};
}

}  // namespace

void TestMesh::add_face(vec4 a, vec4 b, vec4 c) {
    const int first = static_cast<int>(clip_positions.size());
    clip_positions.insert(clip_positions.end(), {c, a, b});  // so that the indices matter
    faces.push_back({first + 1, first + 2, first, 0});
}

TestMesh by_reference::shade_vertices(const Frustum& frustum, const Models& models) {
    TestMesh mesh{models.faces, std::vector<vec4>(models.positions.size()),
                  std::vector<Varyings>(models.positions.size())};
    std::vector<mat3> normal_matrices(models.model_matrices.size());
    reference::shade_vertices(
        frustum,
        {host_span(models.positions), host_span(models.normals), host_span(models.colors),
         host_span(models.uvs), host_span(models.objects), host_span(models.model_matrices),
         host_span(models.faces)},
        host_span(normal_matrices), host_span(mesh.clip_positions), host_span(mesh.varyings));
    return mesh;
}

Triangles by_reference::assemble(ImageSize size, const TestMesh& mesh) {
    Triangles triangles(mesh.faces.size() * (ClipPolygon::most_corners - 2));
    int count = 0;
    reference::assemble(size, host_span(mesh.faces), host_span(mesh.clip_positions), {&count, 1},
                        host_span(triangles));
    triangles.resize(count);
    return triangles;
}

TestTarget by_reference::rasterize(ImageSize size, const Triangles& triangles, bool counts_layers,
                                   Key initial) {
    TestTarget target = filled_target(size, counts_layers, initial);
    reference::rasterize(host_span(triangles),
                         {size, host_span(target.keys), host_span(target.layers)});
    return target;
}

std::vector<Varyings> by_reference::interpolate(const TestMesh& mesh, ImageSize size,
                                                const std::vector<Key>& keys, bool is_affine) {
    std::vector<Varyings> pixels(keys.size());
    reference::interpolate(mesh.spans(), size, host_span(keys), is_affine, host_span(pixels));
    return pixels;
}

std::vector<Fragment> by_reference::look_up(const Scene& scene, const TestMesh& mesh,
                                            const std::vector<Key>& keys,
                                            const std::vector<Varyings>& pixels) {
    std::vector<Fragment> fragments(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
        fragments[i] = look_up_fragment(mesh.spans(), shading_of(scene), keys[i], pixels[i]);
    }
    return fragments;
}

std::vector<Rgb> by_reference::shade_fragments(const Scene& scene,
                                               const std::vector<Fragment>& fragments) {
    std::vector<Rgb> colors(fragments.size());
    reference::shade_fragments(shading_of(scene), host_span(fragments), host_span(colors));
    return colors;
}

TestBins by_reference::bin_triangles(ImageSize size, const Triangles& triangles) {
    std::vector<int> cursors(tile_grid(size).pixel_count());
    reference::bin_triangles(size, host_span(triangles), host_span(cursors), {});
    TestBins bins{reference::starts_of(cursors), {}};
    bins.entries.resize(bins.starts.back());
    cursors = bins.starts;
    reference::bin_triangles(size, host_span(triangles), host_span(cursors),
                             host_span(bins.entries));
    return bins;
}

TestTarget by_reference::rasterize_tiles(ImageSize size, const Triangles& triangles,
                                         const TestBins& bins, bool counts_layers) {
    TestTarget target = filled_target(size, counts_layers, 0);
    reference::rasterize_tiles(host_span(triangles),
                               {host_span(bins.starts), host_span(bins.entries)},
                               {size, host_span(target.keys), host_span(target.layers)});
    return target;
}

}  // namespace rb::rasterizer
