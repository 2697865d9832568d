// A shape defined by a signed distance function (SDF), which says how far a point is from the
// surface, and is negative inside. The function is a short program of FieldSteps, which work on a
// stack of distances.
#pragma once

#include <cstdint>

#include "common/math/box.h"

namespace rb {

enum class FieldOp : std::int32_t {
    // Shapes, which push a distance. Each is centred on the origin, and the axis of the torus and
    // of the cylinder is y.
    sphere,    // size.x is its radius
    box,       // size holds the distances from the centre to the faces
    torus,     // size.x is the ring's radius, and size.y the tube's
    cylinder,  // size.x is its radius, and size.y half its height

    // Constructive solid geometry (CSG). These pop two distances and push one.
    unite,
    intersect,
    subtract,  // subtracts the top of the stack from the shape below it

    // Displacement. This adds noise to the top distance: bumps up to `amount` high and about size.x
    // across.
    roughen,
};

struct FieldStep {
    FieldOp op;
    vec3 size{0};
    // A shape grows by this much, which rounds its edges. A CSG step blends over this width.
    float amount = 0;
    vec3 center{0};
    glm::mat3 turn_back{1};  // the inverse of the shape's rotation

    __host__ __device__ bool is_shape() const { return op < FieldOp::unite; }

    // Transforms a point from world space to the shape's own space. Lengths do not change.
    __host__ __device__ vec3 to_local(vec3 point) const { return turn_back * (point - center); }
};

constexpr int field_stack_size = 8;

// Sphere tracing gives up after this many steps. Only a ray that grazes a surface for a long way
// needs so many.
constexpr int most_march_steps = 2000;

struct Field {
    int first_step;  // in Scene::field_steps
    int step_count;
    int material;
    Box bounds;
    float steepness;  // Lipschitz bound: the most that the distance changes over a length of 1
    float precision;  // a point that is closer than this counts as on the surface
};

}  // namespace rb
