// The grid for clustered shading. The view frustum is divided into clusters (also called froxels):
// tiles of the image, times slices of depth.
#pragma once

#include "common/device/span.h"
#include "common/engines/raster/frustum.h"
#include "common/image/image_size.h"

namespace rb {

using glm::ivec3;

// In view space the eye is at the origin and looks down -z, with x to the right and y up.
struct ViewSpace {
    ImageSize size;
    vec2 half_film;  // at depth 1, the image spans x and y from -half_film to +half_film
    mat4 view_from_world;
    mat4 world_from_view;
};

inline ViewSpace view_space_of(const Camera& camera, ImageSize size) {
    const vec3 back = direction_or(camera.eye - camera.target, vec3(0));
    const vec3 right = normalize(cross(camera.up, back));
    const mat3 axes(right, cross(back, right), back);
    ViewSpace view{size, vec2(size.aspect(), 1) * std::tan(glm::radians(camera.fov_degrees) / 2),
                   mat4(transpose(axes)), mat4(axes)};
    view.view_from_world[3] = vec4(transpose(axes) * -camera.eye, 1);
    view.world_from_view[3] = vec4(camera.eye, 1);
    return view;
}

// Columns count from the left, rows from the top, and slices from the eye. Cluster (column, row,
// slice) has the index (slice * counts.y + row) * counts.x + column.
struct ClusterGrid {
    ViewSpace view;
    ivec3 counts;
    float near;  // slices grow exponentially from here to `far`; the first starts at the eye
    float far;   // no surface lies beyond this depth

    __host__ __device__ int cluster_count() const { return counts.x * counts.y * counts.z; }
};

// The grid chooses its own near depth. A rasterizer's near plane may be at a millionth of its far
// one, which would waste most of the slices on empty space.
inline ClusterGrid grid_in(const Frustum& frustum, ImageSize size, ivec3 counts) {
    const float subject = distance(frustum.camera.eye, frustum.camera.target);
    const float near =
        std::max(frustum.near, std::clamp(subject / 4, frustum.far / 1e5F, frustum.far / 50));
    return {view_space_of(frustum.camera, size), counts, near, frustum.far};
}

// The light lists of all clusters, stored one after another. Cluster c has entries[starts[c]] up
// to, but not including, entries[starts[c + 1]].
struct LightLists {
    ClusterGrid grid;
    DeviceSpan<const int> starts;
    DeviceSpan<const int> entries;  // indices of lights
};

}  // namespace rb
