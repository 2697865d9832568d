// Photon emission: the light sources, and how to sample a ray that leaves one.
//
// Each sample takes two pairs of uniform random numbers. `u_position` chooses the point on the
// source, and `u_direction` chooses the direction.
#pragma once

#include "common/math/sampling.h"
#include "common/scene/light.h"

namespace rb {

// For an area light, `position` is just in front of the surface, so that its photons do not hit it.
struct Source {
    enum class Kind {
        parallelogram,  // position + s * edge_u + t * edge_v; its front is edge_u x edge_v
        point,
        triangle,  // the half of a parallelogram in which s + t < 1
        sphere,    // around `position`
        sky,       // the background, which shines on the scene's bounding sphere
        spot,      // a point light outside that sphere, whose centre is position + edge_u
        cone,      // a SpotLight along edge_u, with its two cosines in edge_v
    };

    Kind kind;
    vec3 position;
    vec3 edge_u{0};
    vec3 edge_v{0};
    float radius = 0;  // of a sphere
    Rgb emission{0};   // radiance; for a point, spot or cone, the total power in watts

    float radiance = infinity;  // brightness(emission); infinite for a point, which has no area
    float chance = 1;           // the probability of picking it: its fraction of the total power
    float chances_so_far = 1;   // the cumulative distribution function (CDF), including this source
};

// A sampled ray from a source, and the total power that the source sends into the scene.
struct Emission {
    vec3 origin;
    vec3 direction;
    Rgb watts;
};

namespace detail {

__host__ __device__ inline Emission from_triangle(const Source& source, vec2 u_position,
                                                  vec2 u_direction) {
    const vec2 uv = u_position.x + u_position.y > 1 ? 1.0F - u_position : u_position;
    const vec3 area = cross(source.edge_u, source.edge_v) / 2.0F;
    const vec3 normal = direction_or(area, vec3(0, 0, 1));
    return {source.position + uv.x * source.edge_u + uv.y * source.edge_v,
            cosine_direction(normal, u_direction), pi * dot(area, normal) * source.emission};
}

// Samples only the cone that contains the scene, because photons in any other direction would be
// lost.
__host__ __device__ inline Emission from_spot(const Source& source, vec2 u_direction) {
    const float sine = source.radius / length(source.edge_u);
    // This is 1 - cosine, in a form that does not lose precision for a narrow cone.
    const float cap_height = sine * sine / (1 + sqrtf(1 - sine * sine));
    const float one_minus_cosine = u_direction.x * cap_height;
    const vec3 local(point_in_disc({one_minus_cosine * (2 - one_minus_cosine), u_direction.y}),
                     1 - one_minus_cosine);
    return {source.position, Basis(normalize(source.edge_u)).to_world(local),
            source.emission * (cap_height / 2)};
}

__host__ __device__ inline Emission from_cone(const Source& source, vec2 u_direction) {
    const SpotLight spot{{}, source.edge_u, source.edge_v.x, source.edge_v.y};
    const vec3 direction =
        Basis(spot.direction).to_world(point_on_cap(spot.cos_outer, u_direction));
    return {source.position, direction,
            source.emission * (spot.cone_at(direction) * (1 - spot.cos_outer) / 2)};
}

}  // namespace detail

// Samples any kind of source except a parallelogram or a point. A sky is treated as a sphere that
// emits inwards.
__host__ __device__ inline Emission emit_from_other(const Source& source, vec2 u_position,
                                                    vec2 u_direction) {
    if (source.kind == Source::Kind::triangle) {
        return detail::from_triangle(source, u_position, u_direction);
    }
    if (source.kind == Source::Kind::spot) return detail::from_spot(source, u_direction);

    if (source.kind == Source::Kind::cone) return detail::from_cone(source, u_direction);
    const vec3 outward = point_on_cap(-1, u_position);
    return {source.position + source.radius * outward,
            cosine_direction(source.kind == Source::Kind::sky ? -outward : outward, u_direction),
            4 * pi * pi * source.radius * source.radius * source.emission};
}

}  // namespace rb
