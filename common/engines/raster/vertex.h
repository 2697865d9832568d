// The vertex stage: transforming a vertex from object space towards clip space.
#pragma once

#include "common/device/span.h"
#include "common/math/rounding.h"
#include "common/scene/models.h"

namespace rb {

// The arrays of a scene's Models, on the device.
struct DeviceModels {
    DeviceSpan<const vec3> positions;
    DeviceSpan<const vec3> normals;
    DeviceSpan<const Rgb> colors;
    DeviceSpan<const vec2> uvs;
    DeviceSpan<const int> objects;
    DeviceSpan<const mat4> model_matrices;
    DeviceSpan<const IndexedFace> faces;
};

// The attributes that vary across a face. Each vertex has them, and a fragment interpolates those
// of three vertices.
struct Varyings {
    vec3 position;  // in world space
    vec3 normal;    // in world space; of length 1, or zero
    Rgb color;
    vec2 uv;
};

// matrix * vec4(point, 1), rounded the same way in every kernel, so that no cracks open between
// adjacent faces.
__host__ __device__ inline vec4 transformed(const mat4& matrix, vec3 point) {
    const mat4 rows = transpose(matrix);
    const auto row = [&](int i) { return repeatable_dot(vec3(rows[i]), point) + rows[i].w; };
    return {row(0), row(1), row(2), row(3)};
}

// The normal matrix, which is the inverse transpose. It keeps normals perpendicular to a surface
// that the model matrix has scaled unevenly.
__host__ __device__ inline mat3 normal_matrix_of(const mat4& model_matrix) {
    return transpose(inverse(mat3(model_matrix)));
}

// `models` is a Models on the host, or a DeviceModels.
template <class AnyModels>
__host__ __device__ vec3 world_position(const AnyModels& models, int vertex) {
    return vec3(
        transformed(models.model_matrices[models.objects[vertex]], models.positions[vertex]));
}

template <class AnyModels, class Matrices>
__host__ __device__ Varyings varyings_of(const AnyModels& models, const Matrices& normal_matrices,
                                         int vertex) {
    const vec3 normal = normal_matrices[models.objects[vertex]] * models.normals[vertex];
    return {world_position(models, vertex), direction_or(normal, vec3(0)), models.colors[vertex],
            models.uvs[vertex]};
}

}  // namespace rb
