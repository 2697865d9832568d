// What photons, and the camera paths that gather them, do at a surface.
#pragma once

#include "common/engines/path/bsdf.h"
#include "common/engines/path/look_up.h"
#include "common/engines/path/path.h"
#include "common/engines/photon/meter.h"
#include "common/engines/photon/photon.h"

namespace rb {

__host__ __device__ inline Hit next_hit(const DeviceScene& scene, const Ray& ray, Meter& meter) {
    const Hit hit = first_hit_in(scene, ray);
    meter.count_rays(1, static_cast<float>(hit.nodes_visited + hit.primitives_tested));
    return hit;
}

__host__ __device__ inline Interaction next_surface(const DeviceScene& scene, const Ray& ray,
                                                    Meter& meter) {
    Interaction surface =
        interaction_at(scene, ray, visible_hit(scene, ray, next_hit(scene, ray, meter)));
    // A disc gathers photons from one side only, so paths must follow whatever transmits.
    if (scene.is_detailed()) surface.is_followed = surface.is_frosted_or_pane();
    if (surface.is_hit) paint_pattern(scene.materials[surface.material].texture, surface);
    return surface;
}

// The same as next_surface(), for a ray whose cost should not be counted.
__host__ __device__ inline Interaction unmetered_surface(const DeviceScene& scene, const Ray& ray) {
    Cost unused{};
    Meter meter(unused);
    return next_surface(scene, ray, meter);
}

namespace detail {

// Veach's correction for shading normals. A smooth mesh is shaded with its interpolated normals,
// but photons land on its flat faces. This is the cosine to the shading normal divided by the
// cosine to the geometric normal, which is 1 on all other surfaces.
__host__ __device__ inline float shading_normal_ratio(const Interaction& surface, vec3 direction) {
    constexpr float min_cosine = 1e-3F;
    return glm::max(fabsf(dot(surface.normal, direction)), min_cosine) /
           glm::max(fabsf(dot(surface.face_normal(), direction)), min_cosine);
}

}  // namespace detail

// The photon that a beam leaves on the surface at the end of its ray number `rays`. Its `odds` are
// 0.
__host__ __device__ inline Photon photon_on(const Interaction& surface, const Beam& beam,
                                            int rays) {
    // A shading normal that is turned from the light has been bent until it just faces it.
    const float lit = -dot(surface.normal, beam.direction) > 2e-3F ? 1 : 0;
    // See detailed_interaction() for negative emission.
    const Rgb unabsorbed = details_are_compiled ? 1.0F + min(surface.emission, 0.0F) : Rgb(1);
    return {.position = surface.position,
            .rays = rays,
            .normal = surface.face_normal(),
            .odds = 0,
            .power = beam.power * unabsorbed * lit *
                     detail::shading_normal_ratio(surface, beam.direction),
            .from_code = octahedral_code(-beam.direction, Photon::direction_bits)};
}

// Samples a photon's next direction from the BSDF. This uses three dimensions of `key`, starting at
// dimension::scatter.
__host__ __device__ inline Scatter scatter_photon(const Interaction& surface, vec3 arriving,
                                                  const RandomKey& key) {
    const vec3 random(random_pair(key, dimension::scatter),
                      random_float(key, dimension::scatter + 2));
    Scatter next = scatter(surface, arriving, Fresnel::exact, random);
    const bool is_on_correct_side = (dot(surface.lift, next.leaving) < 0) == next.goes_through;
    next.weight *= is_on_correct_side ? detail::shading_normal_ratio(surface, arriving) /
                                            detail::shading_normal_ratio(surface, next.leaving)
                                      : 0;
    return next;
}

// The BSDF, without a cosine, for light that comes from `from` and leaves towards `to`. Both
// directions point away from the surface.
__host__ __device__ inline Rgb bsdf_of(const Interaction& surface, vec3 from, vec3 to) {
    if (surface.type == MaterialType::diffuse) return surface.color * (1 / pi);
    const float cosine = dot(surface.normal, from);
    return cosine > 0 ? reflection_of(surface, -to, from).value / cosine : Rgb(0);
}

// The pdf with which a path that came from `from` samples `to`, per projected solid angle: the pdf
// per solid angle, divided by the cosine of `to`. It is 1 / pi on a diffuse surface, has no meaning
// on mirrors and glass, and is never 0.
__host__ __device__ inline float density_of(const Interaction& surface, vec3 from, vec3 to) {
    constexpr float min_pdf = 1e-6F;
    if (surface.type == MaterialType::diffuse) return 1 / pi;
    const float cosine = dot(surface.normal, to);
    if (cosine <= 0 || dot(surface.normal, from) <= 0) return min_pdf;
    return glm::max(reflection_of(surface, -from, to).density / cosine, min_pdf);
}

}  // namespace rb
