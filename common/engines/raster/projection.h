// A scene's faces, projected for one camera.
//
// Each vertex is projected once, and keeps an outcode: one bit for each plane that it lies outside.
// Nearly every face is then trivially rejected or accepted from its three outcodes alone, and is
// never stored.
#pragma once

#include "common/engines/raster/clip.h"
#include "common/engines/raster/coverage.h"
#include "common/engines/raster/vertex.h"

namespace rb {

struct alignas(16) ProjectedVertex {
    static constexpr unsigned needs_clipping = (1 << clip_planes) - 1;

    ScreenVertex screen;
    unsigned outside;  // the outcode: the clip planes' bits, and above them the image's four sides
};

struct Projection {
    DeviceModels models;
    mat4 clip_from_world;
    ImageSize size;
    bool culls_back_faces;
    DeviceSpan<ProjectedVertex> vertices;

    __device__ vec4 clip_position(int vertex) const {
        return transformed(clip_from_world, world_position(models, vertex));
    }

    // Calls visit(ScreenTriangle) for each triangle that is left of a face after clipping and
    // culling.
    template <class Visit>
    __device__ void for_each_triangle(int primitive, Visit visit) const {
        const IndexedFace face = models.faces[primitive];
        const ProjectedVertex a = vertices[face.a];
        const ProjectedVertex b = vertices[face.b];
        const ProjectedVertex c = vertices[face.c];
        if ((a.outside & b.outside & c.outside) != 0) return;

        const auto unless_culled = [&](const ScreenTriangle& triangle) {
            if (!culls_back_faces || shows_its_front(triangle)) visit(triangle);
        };
        if (((a.outside | b.outside | c.outside) & ProjectedVertex::needs_clipping) == 0) {
            unless_culled({a.screen, b.screen, c.screen, primitive});
        } else {
            for_each_piece(clip_position(face.a), clip_position(face.b), clip_position(face.c),
                           primitive, size, unless_culled);
        }
    }
};

}  // namespace rb
