// The path engine: a whole bounce within one thread, with its state in registers.
#pragma once

#include "common/engines/path/look_up.h"
#include "common/engines/path/path_rules.h"
#include "common/engines/path/steps.h"
#include "common/engines/path/tally.h"

namespace rb {

template <class SceneArrays>
__device__ Interaction next_interaction(const SceneArrays& scene, const Ray& ray, Tally& tally) {
    const Hit hit = first_hit_in(scene, ray);
    tally.add_segment(hit, /*is_new=*/true, /*starts_run=*/false);
    return interaction_at(scene, ray, hit);
}

template <class SceneArrays>
__device__ Rgb light_through(const SceneArrays& scene, const Path& shadow, Tally& tally) {
    if (!shadow.is_alive()) return Rgb(0);
    Hit hit = portable::trace_any(scene.bvh, shadow.ray());
    if (!hit.found()) march_fields(scene, shadow.ray(), hit);
    tally.add_shadow_ray(hit);
    return hit.found() ? Rgb(0) : shadow.throughput;
}

// What a path has from a surface: light at once, and a ray that brings more if nothing blocks it.
struct Gain {
    Rgb emitted;
    Path shadow;
};

// Bounces a path at the surface that it has met, or ends it. Patterns take many registers, so a kernel
// that has no use for them is compiled without.
template <bool has_patterns, class SceneArrays>
__device__ Gain meet_surface(const SceneArrays& scene, const PathRules& rules, const RandomKey& key,
                             Interaction surface, Path& path) {
    if (rules.samples_lights) surface.emission *= emission_weight(path, surface);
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

// Takes a path to its next surface and on. Returns the light that this adds.
template <class SceneArrays>
__device__ Rgb advance_path(const SceneArrays& scene, const PathRules& rules, const RandomKey& key,
                            Path& path, Tally& tally) {
    const Interaction surface = next_interaction(scene, path.ray(), tally);
    const auto [emitted, shadow] =
        meet_surface</*has_patterns=*/true>(scene, rules, key, surface, path);
    return emitted + light_through(scene, shadow, tally);
}

}  // namespace rb
