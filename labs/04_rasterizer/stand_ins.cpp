// Given: for each task, a function of its signature that does the work with the CPU reference.
#include <fmt/format.h>

#include "common/system/text.h"
#include "common/tasks/stand_in.h"
#include "labs/04_rasterizer/backends.h"
#include "reference_cpu/04_rasterizer/reference.h"

namespace rb::rasterizer {
namespace {

void assemble_on_host(ImageSize size, DeviceSpan<const IndexedFace> faces,
                      DeviceSpan<const vec4> clip_positions, DeviceSpan<int> count,
                      DeviceSpan<ScreenTriangle> triangles) {
    reference::Triangles made;
    reference::assemble(size, download(faces), download(clip_positions), made);
    const int total = static_cast<int>(made.size());
    upload({total}, count);
    if (total <= triangles.size()) upload(made, triangles.part(0, total));
}

void cull_on_host(DeviceSpan<ScreenTriangle> triangles, int& count) {
    reference::Triangles kept = download(triangles);
    reference::cull_back_faces(kept);
    count = static_cast<int>(kept.size());
    upload(kept, triangles.part(0, count));
}

void interpolate_on_host(ShadedMesh mesh, ImageSize size, DeviceSpan<const Key> keys,
                         bool is_affine, DeviceSpan<Varyings> pixels) {
    const std::vector<Key> host_keys = download(keys);
    for (const Key key : host_keys) {
        const int face = primitive_in(key);
        if (key == no_fragment || (face >= 0 && face < mesh.faces.size())) continue;
        throw DeviceError(
            fmt::format("a key names face {}, and there are {}", face, mesh.faces.size()));
    }
    reference::interpolate(
        {download(mesh.faces), download(mesh.clip_positions), download(mesh.varyings)}, size,
        host_keys, is_affine, *OnHost(pixels));
}

}  // namespace

void offer_stand_ins(const Scene& scene, TaskRunner& tasks) {
    tasks.offer("shade_vertices", shade_vertices,
                [&](Frustum frustum, auto /*models*/, auto /*scratch*/, auto clip, auto varyings) {
                    reference::shade_vertices(frustum, scene.models, *OnHost(clip),
                                              *OnHost(varyings));
                });
    tasks.offer("assemble", assemble, assemble_on_host);
    tasks.offer("cull_back_faces", cull_back_faces, cull_on_host);
    tasks.offer("rasterize", rasterize, [](auto triangles, Target target) {
        reference::rasterize(download(triangles),
                             {target.size, *OnHost(target.keys), *OnHost(target.layers)});
    });
    tasks.offer("interpolate", interpolate, interpolate_on_host);
    tasks.offer("shade_fragments", shade_fragments,
                [&](auto /*shading*/, auto fragments, auto out) {
                    reference::shade_fragments(reference::shading_of(scene), download(fragments),
                                               *OnHost(out));
                });
    tasks.offer("bin_triangles", bin_triangles,
                [](ImageSize size, auto triangles, auto cursors, auto entries) {
                    reference::bin_triangles(size, download(triangles), *OnHost(cursors),
                                             *OnHost(entries));
                });
    tasks.offer("rasterize_tiles", rasterize_tiles, [](auto triangles, Bins bins, Target target) {
        reference::rasterize_tiles(download(triangles),
                                   {download(bins.starts), download(bins.entries)},
                                   {target.size, *OnHost(target.keys), *OnHost(target.layers)});
    });
}

}  // namespace rb::rasterizer
