// From vertices to triangles on the screen.
#include <algorithm>

#include <omp.h>

#include "common/engines/raster/clip.h"
#include "common/engines/raster/coverage.h"
#include "reference_cpu/04_rasterizer/reference.h"

namespace rb::rasterizer::reference {

void shade_vertices(Frustum frustum, DeviceModels models, DeviceSpan<mat3> normal_matrices,
                    DeviceSpan<vec4> clip_positions, DeviceSpan<Varyings> varyings) {
    const mat4 view_projection = clip_from_world(frustum);
    for (int i = 0; i < normal_matrices.size(); ++i) {
        normal_matrices[i] = normal_matrix_of(models.model_matrices[i]);
    }
#pragma omp parallel for
    for (int i = 0; i < varyings.size(); ++i) {
        varyings[i] = varyings_of(models, normal_matrices, i);
        clip_positions[i] = transformed(view_projection, varyings[i].position);
    }
}

// Each core clips one range of faces, and then copies its triangles to their place in the list.
void assemble(ImageSize size, DeviceSpan<const IndexedFace> faces,
              DeviceSpan<const vec4> clip_positions, DeviceSpan<int> count,
              DeviceSpan<ScreenTriangle> triangles) {
    std::vector<int> lengths(omp_get_max_threads());
    std::vector<int> starts;
#pragma omp parallel
    {
        thread_local std::vector<ScreenTriangle> own;
        own.clear();
#pragma omp for schedule(static) nowait
        for (int i = 0; i < faces.size(); ++i) {
            for_each_piece(clip_positions[faces[i].a], clip_positions[faces[i].b],
                           clip_positions[faces[i].c], i, size,
                           [&](const ScreenTriangle& piece) { own.push_back(piece); });
        }
        const int core = omp_get_thread_num();
        lengths[core] = static_cast<int>(own.size());
#pragma omp barrier
#pragma omp single
        starts = starts_of(lengths);

        const DeviceSpan<ScreenTriangle> place = triangles.part(starts[core], lengths[core]);
        std::copy_n(own.begin(), place.size(), place.data());
    }
    count[0] = starts.back();
}

void cull_back_faces(DeviceSpan<ScreenTriangle> triangles, int& count) {
    const auto is_culled = [](const ScreenTriangle& triangle) {
        return !shows_its_front(triangle);
    };
    ScreenTriangle* const first = triangles.data();
    count = static_cast<int>(std::remove_if(first, first + triangles.size(), is_culled) - first);
}

}  // namespace rb::rasterizer::reference
