// One whole bounce of a path within one thread, with its state in registers.
#pragma once

#include "common/engines/path/look_up.h"
#include "common/engines/path/path_rules.h"
#include "common/engines/path/shadows.h"
#include "common/engines/path/steps.h"
#include "common/engines/path/tally.h"

namespace rb {

__host__ __device__ inline Interaction next_interaction(const DeviceScene& scene, const Ray& ray,
                                                        Tally& tally) {
    const Hit hit = visible_hit(scene, ray, first_hit_in(scene, ray));
    tally.add_segment(hit, /*is_new=*/true, /*starts_run=*/false);
    return interaction_at(scene, ray, hit);
}

// Returns the light that a shadow ray carries to its end.
__host__ __device__ inline Rgb trace_shadow_path(const DeviceScene& scene, const Path& shadow,
                                                 Tally& tally) {
    if (!shadow.is_alive()) return Rgb(0);
    Hit hit = portable::trace_any(scene.bvh, shadow.ray());
    if (!hit.found()) march_fields(scene, shadow.ray(), hit);
    tally.add_shadow_ray(hit);
    return shadow.throughput * shadow_transmittance(scene, shadow.ray(), hit);
}

// What a surface adds to a path's pixel: its emission, and a shadow ray that adds direct light if
// nothing blocks it.
struct Contribution {
    Rgb emitted;
    Path shadow;
};

// Shades the surface that a path has hit, and then bounces the path or ends it. Procedural patterns
// need many registers, so a kernel that does not use them is compiled without them.
template <bool has_patterns>
__host__ __device__ Contribution shade_and_bounce(const DeviceScene& scene, const PathRules& rules,
                                                  const RandomKey& key, Interaction surface,
                                                  Path& path) {
    if (rules.samples_lights) surface.emission *= emission_mis_weight(path, surface);
    const Rgb emitted = path.throughput * surface.emission;
    if (!surface.is_hit || key.bounce + 1 == rules.max_depth) {
        path.end();
        return {emitted, no_path()};
    }
    if (has_patterns) paint_pattern(scene.materials[surface.material].texture, surface);
    const Path shadow = rules.samples_lights ? shadow_path(scene, path, surface, key) : no_path();
    bounce_path(path, surface, rules.fresnel, key);
    if (rules.has_roulette && key.bounce >= first_roulette_bounce) play_roulette(path, key);
    return {emitted, shadow};
}

// Traces a path to its next surface and bounces it there. Returns the radiance that this adds to
// the pixel.
__host__ __device__ inline Rgb advance_path(const DeviceScene& scene, const PathRules& rules,
                                            const RandomKey& key, Path& path, Tally& tally) {
    const Interaction surface = next_interaction(scene, path.ray(), tally);
    const auto [emitted, shadow] =
        shade_and_bounce</*has_patterns=*/true>(scene, rules, key, surface, path);
    return emitted + trace_shadow_path(scene, shadow, tally);
}

}  // namespace rb
