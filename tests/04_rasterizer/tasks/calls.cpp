#include "tests/04_rasterizer/tasks/calls.h"

#include "tests/grader/grader.h"

namespace rb::rasterizer {

using namespace grader;

namespace {

Watched<int> layers_of(Trial& trial, ImageSize size, bool is_wanted) {
    return trial.input("target.layers", std::vector<int>(is_wanted ? size.pixel_count() : 0));
}

}  // namespace

ShadedVertices run_shade_vertices(Trial& trial, const Frustum& frustum, const Models& models) {
    const ShadedVertices result{trial.output<vec4>("clip_positions", models.positions.size()),
                                trial.output<Varyings>("varyings", models.positions.size())};
    task<decltype(shade_vertices)>()(
        frustum,
        {trial.input("models.positions", models.positions),
         trial.input("models.normals", models.normals), trial.input("models.colors", models.colors),
         trial.input("models.uvs", models.uvs), trial.input("models.objects", models.objects),
         trial.input("models.model_matrices", models.model_matrices),
         trial.input("models.faces", models.faces)},
        trial.output<mat3>("normal_matrices", models.model_matrices.size()), result.clip_positions,
        result.varyings);
    trial.finish();
    return result;
}

Assembled run_assemble(Trial& trial, ImageSize size, const TestMesh& mesh, int capacity) {
    const auto count = trial.input("count", std::vector{0});
    const auto triangles = trial.output<ScreenTriangle>("triangles", capacity);
    task<decltype(assemble)>()(size, trial.input("faces", mesh.faces),
                               trial.input("clip_positions", mesh.clip_positions), count,
                               triangles);
    trial.finish();
    return {count.contents()[0], triangles};
}

Culled run_cull(const Triangles& triangles) {
    Trial trial;
    const auto buffer = trial.input("triangles", triangles);
    int count = -1;
    task<decltype(cull_back_faces)>()(buffer, count);
    trial.finish();
    return {count, buffer.contents()};
}

Drawn run_rasterize(Trial& trial, ImageSize size, const Triangles& triangles,
                    const std::vector<Key>& keys, bool counts_layers) {
    const Drawn drawn{trial.input("triangles", triangles), trial.input("target.keys", keys),
                      layers_of(trial, size, counts_layers)};
    task<decltype(rasterize)>()(drawn.triangles, {size, drawn.keys, drawn.layers});
    trial.finish();
    return drawn;
}

Watched<Varyings> run_interpolate(Trial& trial, const TestMesh& mesh, ImageSize size,
                                  const std::vector<Key>& keys, bool is_affine) {
    const auto pixels = trial.output<Varyings>("pixels", size);
    task<decltype(interpolate)>()({trial.input("mesh.faces", mesh.faces),
                                   trial.input("mesh.clip_positions", mesh.clip_positions),
                                   trial.input("mesh.varyings", mesh.varyings)},
                                  size, trial.input("keys", keys), is_affine, pixels);
    trial.finish();
    return pixels;
}

Watched<Rgb> run_shade_fragments(Trial& trial, const Scene& scene,
                                 const std::vector<Fragment>& fragments) {
    const auto framebuffer = trial.output<Rgb>("framebuffer", fragments.size());
    task<decltype(shade_fragments)>()({scene.camera.eye, scene.background, scene.ambient,
                                       trial.input("shading.lights", scene.lights),
                                       trial.input("shading.materials", scene.materials),
                                       trial.input("shading.texels", scene.texels)},
                                      trial.input("fragments", fragments), framebuffer);
    trial.finish();
    return framebuffer;
}

Binned run_bin_triangles(Trial& trial, ImageSize size, const Triangles& triangles,
                         const std::vector<int>& cursors, int entries) {
    const Binned binned{trial.input("cursors", cursors), trial.output<int>("entries", entries)};
    task<decltype(bin_triangles)>("bin_triangles")(size, trial.input("triangles", triangles),
                                                   binned.cursors, binned.entries);
    trial.finish();
    return binned;
}

Drawn run_rasterize_tiles(Trial& trial, ImageSize size, const Triangles& triangles,
                          const TestBins& bins, bool counts_layers) {
    const Drawn drawn{trial.input("triangles", triangles), trial.output<Key>("target.keys", size),
                      layers_of(trial, size, counts_layers)};
    drawn.keys.upload(std::vector(size.pixel_count(), garbage_key()));
    task<decltype(rasterize_tiles)>("rasterize_tiles")(
        drawn.triangles,
        {trial.input("bins.starts", bins.starts), trial.input("bins.entries", bins.entries)},
        {size, drawn.keys, drawn.layers});
    trial.finish();
    return drawn;
}

}  // namespace rb::rasterizer
