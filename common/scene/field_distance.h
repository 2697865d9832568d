// Evaluating a signed distance function, and intersecting a ray with its surface.
#pragma once

#include "common/math/noise.h"
#include "common/math/stretch.h"
#include "common/scene/field.h"

namespace rb {

// The signed distance to a box or a cylinder. `beyond` says how far a point lies past the faces
// along each of the shape's axes, and `farthest` is its largest component.
template <class Vector>
__host__ __device__ float distance_past_faces(Vector beyond, float farthest) {
    return length(max(beyond, 0.0F)) + glm::min(farthest, 0.0F);
}

__host__ __device__ inline float shape_distance(FieldOp shape, vec3 size, vec3 point) {
    if (shape == FieldOp::sphere) return length(point) - size.x;
    if (shape == FieldOp::box) {
        const vec3 beyond = abs(point) - size;
        return distance_past_faces(beyond, glm::max(beyond.x, glm::max(beyond.y, beyond.z)));
    }
    const float past_radius = length(vec2(point.x, point.z)) - size.x;
    if (shape == FieldOp::torus) return length(vec2(past_radius, point.y)) - size.y;
    const vec2 beyond(past_radius, fabsf(point.y) - size.y);
    return distance_past_faces(beyond, glm::max(beyond.x, beyond.y));
}

// Quilez's quadratic smooth minimum. Where `a` and `b` differ by less than `width`, it subtracts a
// parabola from their minimum, which rounds off the crease between two shapes.
__host__ __device__ inline float smooth_min(float a, float b, float width) {
    const float overlap = width - fabsf(a - b);
    return glm::min(a, b) - (overlap > 0 ? overlap * overlap / (4 * width) : 0);
}

// The union is min(a, b), the intersection is max(a, b), and the difference is max(a, -b).
__host__ __device__ inline float combined_distance(FieldOp op, float a, float b, float width) {
    if (op == FieldOp::unite) return smooth_min(a, b, width);
    return -smooth_min(-a, op == FieldOp::intersect ? -b : b, width);
}

// Runs the field's program, and returns the signed distance at `point`.
template <class Steps>
__host__ __device__ float field_distance(const Field& field, const Steps& steps, vec3 point) {
    float top = 0;  // the top of the stack is a variable of its own, so it stays in a register
    float below[field_stack_size]{};
    int depth = 0;
    for (int i = field.first_step; i < field.first_step + field.step_count; ++i) {
        const FieldStep& step = steps[i];
        if (step.is_shape()) {
            below[depth++] = top;
            top = shape_distance(step.op, step.size, step.to_local(point)) - step.amount;
        } else if (step.op == FieldOp::roughen) {
            top += step.amount * noise(step.to_local(point) / step.size.x);
        } else {
            top = combined_distance(step.op, below[--depth], top, step.amount);
        }
    }
    return top;
}

// Sphere tracing (Hart, 1996). No surface is closer than the distance divided by its Lipschitz
// bound, so the ray can safely advance that far.
template <class Steps>
__host__ __device__ void march_field(const Field& field, const Steps& steps, int primitive,
                                     const Ray& ray, Hit& hit) {
    const Stretch inside = stretch_in(field.bounds, ray);
    float t = inside.enter;
    for (int i = 0; i < most_march_steps && t <= inside.leave && t < hit.distance; ++i) {
        ++hit.nodes_visited;
        const float gap = fabsf(field_distance(field, steps, ray.origin + t * ray.direction));
        if (gap < field.precision) return hit.keep_nearer(t, primitive);
        t += gap / field.steepness;
    }
}

// The gradient of the distance, which points along the outward normal. It is estimated by finite
// differences at the four corners of a tetrahedron.
template <class Steps>
__host__ __device__ vec3 field_gradient(const Field& field, const Steps& steps, vec3 point) {
    const float epsilon = 4 * field.precision;
    vec3 sum(0);
    for (int i = 0; i < 4; ++i) {
        const vec3 corner = 2.0F * vec3(i == 0 || i == 3, i == 1 || i == 3, i >= 2) - 1.0F;
        sum += corner * field_distance(field, steps, point + epsilon * corner);
    }
    return sum / (4 * epsilon);
}

}  // namespace rb
