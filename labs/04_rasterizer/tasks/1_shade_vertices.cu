// Task 4.1: Vertex shading (10 points, contract 1)
//
// Transform each vertex to world space and to clip space. Vertex i has models.positions[i],
// normals[i], colors[i] and uvs[i], in the space of the object models.objects[i]. That object's
// matrix in models.model_matrices transforms it to world space.
//
// Set varyings[i] to its position and normal in world space, with its colour and uv unchanged. The
// normal must have length 1, unless it is zero.
//
// Set clip_positions[i] to its (x, y, z, w) in clip space:
//
//     w       the depth: how far ahead of the eye the vertex lies
//     x / w   runs from -1 at the image's left edge to 1 at its right edge
//     y / w   runs from -1 at the image's bottom edge to 1 at its top edge
//     z       near * (far - w) / (far - near), which is reversed z
//
// `normal_matrices` is scratch memory for you to use. It has an element for each object, and is
// not initialized. There may be no objects and no vertices.
//
// Provided: direction_or(v, fallback) returns v with length 1, or `fallback` if v is zero. GLM has
// inverse, transpose and mat3(a_mat4).
// Off limits: clip_from_world, normal_matrix_of, varyings_of, world_position.
//
//     ./renderbook run 4 shapes --show vertices
//     ./renderbook grade 4.1
#include "labs/04_rasterizer/contract.h"

namespace rb::rasterizer {

// GLM takes a matrix column by column. This function takes it row by row, as you would write it.
mat4 from_rows(vec4 x, vec4 y, vec4 z, vec4 w) {
    return transpose(mat4(x, y, z, w));
}

// From world space to view space, in which the eye is at the origin and looks along -z, with y up.
mat4 view_matrix(const Camera& camera) {
    // SOLUTION: Each row measures along one of the camera's axes, from the eye.
    // STARTER: return mat4(1);
    const vec3 back = normalize(camera.eye - camera.target);
    const vec3 right = normalize(cross(camera.up, back));
    const vec3 up = cross(back, right);
    return from_rows({right, -dot(right, camera.eye)},  //
                     {up, -dot(up, camera.eye)},        //
                     {back, -dot(back, camera.eye)},    //
                     {0, 0, 0, 1});
    // END
}

// From view space to clip space.
mat4 projection_matrix(const Frustum& frustum) {
    // SOLUTION: Start with the last row, which makes w.
    // STARTER: return mat4(1);
    const float focal = 1 / tanf(glm::radians(frustum.camera.fov_degrees) / 2);
    const float slope = frustum.near / (frustum.far - frustum.near);
    return from_rows({focal / frustum.aspect, 0, 0, 0},   //
                     {0, focal, 0, 0},                    //
                     {0, 0, slope, slope * frustum.far},  //
                     {0, 0, -1, 0});
    // END
}

__global__ void objects_kernel(DeviceModels models, DeviceSpan<mat3> normal_matrices) {
    // SOLUTION: Write this object's normal matrix.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= normal_matrices.size()) return;

    normal_matrices[i] = transpose(inverse(mat3(models.model_matrices[i])));
    // END
}

__global__ void vertices_kernel(mat4 view_projection, DeviceModels models,
                                DeviceSpan<const mat3> normal_matrices,
                                DeviceSpan<vec4> clip_positions, DeviceSpan<Varyings> varyings) {
    // SOLUTION: Transform this vertex to world space, and then to clip space.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= varyings.size()) return;

    const int object = models.objects[i];
    const vec4 position = models.model_matrices[object] * vec4(models.positions[i], 1);
    const vec3 normal = normal_matrices[object] * models.normals[i];
    clip_positions[i] = view_projection * position;
    varyings[i] = {vec3(position), direction_or(normal, vec3(0)), models.colors[i], models.uvs[i]};
    // END
}

void shade_vertices(Frustum frustum, DeviceModels models, DeviceSpan<mat3> normal_matrices,
                    DeviceSpan<vec4> clip_positions, DeviceSpan<Varyings> varyings) {
    // SOLUTION: Launch a thread for each object, then one for each vertex. Delete the next line.
    // STARTER: not_done_yet();
    if (varyings.empty()) return;

    constexpr int block = 256;
    const mat4 view_projection = projection_matrix(frustum) * view_matrix(frustum.camera);
    objects_kernel<<<divide_up(normal_matrices.size(), block), block>>>(models, normal_matrices);
    vertices_kernel<<<divide_up(varyings.size(), block), block>>>(
        view_projection, models, normal_matrices, clip_positions, varyings);
    // END
}

}  // namespace rb::rasterizer
