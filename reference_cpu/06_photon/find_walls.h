// Cuts a visible point's disc at the walls that stand on it. Short rays along the surface find them.
//
// Without this, light would leak under a thin wall, and every corner of a room would have a dark
// seam. Those errors of density estimation are known as topological bias and boundary bias.
#pragma once

#include "common/engines/photon/disc.h"
#include "common/engines/photon/photon_rules.h"
#include "common/engines/photon/surfaces.h"
#include "common/engines/photon/visible_point.h"

namespace rb::photon {

// The wall that this ray hits, encoded as in Disc::walls, or zero. A gentle slope is not a wall,
// because its photons count as part of the same surface.
__host__ __device__ inline vec3 wall_along(const DeviceScene& scene, const Ray& ray, vec3 up,
                                           Meter& meter) {
    const Hit hit = next_hit(scene, ray, meter);
    if (!hit.found()) return vec3(0);
    const detail::Side side = detail::side_at(scene, ray, hit);
    const vec3 into = side.is_front ? -side.patch.front : side.patch.front;
    const float distance = hit.distance * dot(into, ray.direction);
    const bool is_wall = distance > 0 && -dot(into, up) <= same_surface_cosine;
    return is_wall ? into / distance : vec3(0);
}

// Estimates the fraction of the disc that no wall cuts off. It tests points on a golden-angle
// (Fibonacci) spiral, each with the kernel weight that a photon there would have.
__host__ __device__ inline float open_fraction_of(const Disc& disc, const Basis& basis,
                                                  Average average) {
    constexpr int points = 64;
    const vec2 golden_turn(-0.73736888F, 0.67549029F);
    vec2 heading(1, 0);
    float open = 0;
    float total = 0;
    for (int i = 0; i < points; ++i) {
        const float relative_radius = sqrtf((i + 0.5F) / points);
        const float weight = average == Average::weighted ? 1 - relative_radius : 1;
        total += weight;
        if (!disc.is_behind_wall(basis.to_world({disc.radius * relative_radius * heading, 0}))) {
            open += weight;
        }
        heading = heading.x * golden_turn + heading.y * vec2(-golden_turn.y, golden_turn.x);
    }
    return glm::max(open / total, 1.0F / points);
}

// Casts four rays at right angles. If a straight wall crosses the disc, one of them hits it within
// sqrt(2) radii, unless another wall is in the way. So if a wall is found, four more rays are cast:
// towards that wall, both ways along it, and away from it.
__host__ __device__ inline Disc disc_around(const DeviceScene& scene, const Interaction& surface,
                                            float radius, Average average, Meter& meter) {
    constexpr float height_in_radii = 0.01F;
    const Basis basis(surface.face_normal());
    const vec3 origin = surface.position + surface.lift + height_in_radii * radius * basis.z;
    Disc disc = open_disc(radius);
    vec3 heading = basis.x;
    for (int round = 0; round < 2; ++round) {
        for (vec3& wall : disc.walls) {
            const Ray ray{origin, heading, std::numbers::sqrt2_v<float> * radius};
            wall = wall_along(scene, ray, basis.z, meter);
            if (const vec3 found = wall; length(found) > length(disc.walls[0])) {
                wall = disc.walls[0];
                disc.walls[0] = found;
            }
            heading = cross(basis.z, heading);
        }
        const vec3 nearest = disc.walls[0];
        if (nearest == vec3(0)) return disc;
        heading = direction_or(nearest - dot(nearest, basis.z) * basis.z, heading);
    }
    disc.open_share = open_fraction_of(disc, basis, average);
    return disc;
}

}  // namespace rb::photon
