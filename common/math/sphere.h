// Spheres, and the ray-sphere intersection test.
#pragma once

#include "common/math/ray.h"

namespace rb {

struct alignas(16) Sphere {
    vec3 center;
    float radius;
};

// The smallest t > 0 at which the ray hits the sphere, or infinity. This starts from the point
// where the ray passes closest to the centre, because the usual quadratic formula loses precision
// for a distant sphere.
__host__ __device__ inline float sphere_distance(const Ray& ray, const Sphere& sphere) {
    const vec3 to_center = sphere.center - ray.origin;
    const float middle = dot(to_center, ray.direction);
    const vec3 gap = to_center - middle * ray.direction;
    const float half_chord_squared = sphere.radius * sphere.radius - dot(gap, gap);
    if (half_chord_squared < 0) return infinity;

    const float half_chord = sqrtf(half_chord_squared);
    if (middle - half_chord > 0) return middle - half_chord;
    return middle + half_chord > 0 ? middle + half_chord : infinity;
}

}  // namespace rb
