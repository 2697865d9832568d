// The light that photons carry badly, and that paths from the camera find instead.
//
// A sky shines on the whole scene, so nearly all of its photons would land out of sight. The same goes for
// a far lamp over a vast floor. As in Jensen's two-pass method (1996), such a light sends photons only
// towards mirrors and glass, for its caustics. The rest of its light is path traced from each visible point.
#include "common/device/for_each.cuh"
#include "common/engines/path/follow_path.h"
#include "labs/06_photon/support/support.h"

namespace rb::photon {
namespace {

constexpr int block = 64;

// The scene with only those emitters that are left to the paths.
DeviceScene scene_for_paths(const Pass& pass) {
    DeviceScene scene = pass.scene;
    scene.has_photon_caustics = pass.share.casters.radius > 0;
    if (pass.share.lights == PathLights::all) return scene;
    scene.emitters =
        scene.emitters.part(scene.emitters.size() - 1, scene.environment.exists() ? 1 : 0);
    scene.environment.chance = 1;
    return scene;
}

// The rest of the sky is smooth enough for a path to find, even through glass.
__host__ __device__ bool is_sun(const DeviceScene& scene, Rgb radiance) {
    return scene.environment.exists() && brightness(radiance) > scene.environment.sun_threshold;
}

__host__ __device__ bool contains(const Sphere& sphere, vec3 point) {
    return distance(point, sphere.center) < sphere.radius;
}

// Sunlight enters through a disc that faces the sun, and touches the sphere.
__host__ __device__ Emission emit_sunlight(const DeviceScene& scene, const Sphere& casters,
                                           vec2 u_position, vec2 u_direction) {
    const auto [to_sun, pdf] = scene.environment.sample(u_direction);
    const Rgb radiance = scene.environment.radiance(to_sun);
    if (!is_sun(scene, radiance) || pdf == 0) return {};
    const vec3 origin =
        casters.center + casters.radius * Basis(to_sun).to_world({point_in_disc(u_position), 1});
    const Path shadow{origin, 0, to_sun, infinity, radiance, 0};
    Tally unused{};
    return {
        origin, -to_sun,
        trace_shadow_path(scene, shadow, unused) * (pi * casters.radius * casters.radius / pdf)};
}

__host__ __device__ Emission emit_lamplight(const PointLight& light, const Sphere& casters,
                                            vec2 u_direction) {
    if (contains(casters, light.position)) {
        return {light.position, point_on_cap(-1, u_direction), light.power};
    }
    return detail::from_spot({.kind = Source::Kind::spot,
                              .position = light.position,
                              .edge_u = casters.center - light.position,
                              .radius = casters.radius,
                              .emission = light.power},
                             u_direction);
}

// Its watts are divided by the probability of its light. A path can hit an area light, so that sends none.
__host__ __device__ Emission emit_towards(const DeviceScene& scene, const Sphere& casters,
                                          const RandomKey& key) {
    const Emitter emitter = pick_by_chance(scene.emitters, random_float(key, 4));
    const vec2 u_direction = random_pair(key, 2);
    Emission emission{};
    if (emitter.kind == Emitter::Kind::environment) {
        emission = emit_sunlight(scene, casters, random_pair(key, 0), u_direction);
        emission.watts /= scene.environment.chance;
    } else if (emitter.kind == Emitter::Kind::point) {
        emission = emit_lamplight(scene.lights[emitter.index], casters, u_direction);
        emission.watts /= emitter.chance;
    } else if (emitter.kind == Emitter::Kind::spot) {
        const SpotLight& spot = scene.spots[emitter.index];
        emission = emit_lamplight(spot.light, casters, u_direction);
        emission.watts *= spot.cone_at(emission.direction) / emitter.chance;
    }
    return emission;
}

// Lab 3's loop, for a path that goes on from a visible point.
__host__ __device__ Rgb light_along_path(const DeviceScene& scene, const PathShare& share,
                                         int max_depth, const VisiblePoint& point, RandomKey key,
                                         Meter& meter) {
    const PathRules rules{static_cast<unsigned>(max_depth), Fresnel::exact, !scene.emitters.empty(),
                          true};
    Path path{point.surface.position, key.pixel, -point.from, infinity, point.throughput, 0};
    Interaction surface = point.surface;
    surface.emission = Rgb(0);  // find_points has added it
    Tally tally{};
    Rgb sum(0);
    for (key.bounce = point.rays - 1;; ++key.bounce) {
        const auto [emitted, shadow] =
            shade_and_bounce</*has_patterns=*/false>(scene, rules, key, surface, path);
        sum += emitted + trace_shadow_path(scene, shadow, tally);
        if (!path.is_alive()) break;
        surface = next_surface(scene, path.ray(), meter);
        const bool is_left_to_photons = surface.is_hit ? share.lights != PathLights::all
                                                       : path.density == 0 &&
                                                             contains(share.casters, path.origin) &&
                                                             is_sun(scene, surface.emission);
        if (is_left_to_photons) surface.emission = Rgb(0);
    }
    meter.count_rays(tally.shadow_rays, tally.nodes_visited + tally.primitives_tested);
    return sum;
}

// Few photons arrive from the narrow lobe of a shiny surface, so that lobe is path traced too. This
// returns the lobe as a point of its own, and leaves the diffuse rest.
__host__ __device__ VisiblePoint split_off_highlight(VisiblePoint& point) {
    VisiblePoint highlight = point;
    Interaction& surface = point.surface;
    highlight.surface.color = specular_color(surface);
    highlight.surface.metallic_level = Interaction::full_metallic_level;
    const float cosine = dot(surface.normal, point.from);
    const Rgb broad =
        diffuse_albedo(surface, cosine) + surface.metallic() * bounced_albedo(surface, cosine);
    surface.color = max(broad - bounced_albedo(highlight.surface, cosine), 0.0F);
    surface.type = MaterialType::diffuse;
    return highlight;
}

// No photon lands on a face that is turned from the light, though its smooth normal may face it. Without
// this light, a coarse mesh would have steps at the edge of its shadow.
__host__ __device__ Rgb light_from_behind_face(const DeviceScene& scene, const VisiblePoint& point,
                                               const RandomKey& key) {
    const Path path{point.surface.position, key.pixel, -point.from, infinity, point.throughput, 0};
    const Path shadow = shadow_path(scene, path, point.surface, key, /*uses_mis=*/false);
    Tally unused{};
    return dot(shadow.direction, point.surface.lift) < 0 ? trace_shadow_path(scene, shadow, unused)
                                                         : Rgb(0);
}

// Each of the three estimates has random numbers of its own.
__host__ __device__ RandomKey key_of(const Pass& pass, int pixel, int estimate) {
    RandomKey key = pass.rules.camera_key(pixel, 0);
    key.seed += static_cast<std::uint64_t>(estimate) << 56;
    return key;
}

}  // namespace

void emit_caustics(Processor processor, Pass pass, DeviceSpan<Beam> beams) {
    const DeviceScene scene = scene_for_paths(pass);
    const Sphere casters = pass.share.casters;
    for_each<block>(processor, beams.size(), [=] __host__ __device__(int i) {
        // A beam that is not needed starts above the scene, and goes up.
        beams[i] = {{0, scene.environment.distance + 2 * farthest_coordinate, 0},
                    {0, 1, 0},
                    Rgb(0),
                    infinity};
        if (casters.radius == 0) return;
        const auto [origin, direction, watts] =
            emit_towards(scene, casters, pass.rules.photon_key(~i, 0));
        if (watts == Rgb(0)) return;
        const Beam beam{origin, direction, watts / static_cast<float>(beams.size()), infinity};
        const Interaction first = unmetered_surface(scene, beam.ray());
        if (first.is_hit && first.is_specular() && contains(casters, first.position)) {
            beams[i] = beam;
        }
    });
}

void add_paths(Processor processor, Pass pass, Pixels pixels) {
    constexpr float max_shiny_roughness = 0.3F;
    const DeviceScene shared = scene_for_paths(pass);
    DeviceScene photon_lit = pass.scene;
    photon_lit.environment.chance = 0;
    photon_lit.has_photon_caustics = true;

    for_each<block>(processor, pixels.size(), [=] __host__ __device__(int i) {
        VisiblePoint point = pixels.points[i];
        if (!point.is_found()) return;
        const int pixel = pixels.first + i;
        const int max_depth = pass.rules.max_depth;
        Meter meter(pixels.costs[i]);
        Rgb light(0);
        if (point.surface.type == MaterialType::pbr &&
            point.surface.roughness < max_shiny_roughness) {
            light += light_along_path(pass.scene, {PathLights::all}, max_depth,
                                      split_off_highlight(point), key_of(pass, pixel, 1), meter);
            pixels.points[i] = point;
        }
        if (pass.share.lights != PathLights::none) {
            light += light_along_path(shared, pass.share, max_depth, point, key_of(pass, pixel, 2),
                                      meter);
        }
        if (pass.share.has_coarse_mesh) {
            light += light_from_behind_face(photon_lit, point, key_of(pass, pixel, 3));
        }
        pixels.light[i] += light;
    });
}

}  // namespace rb::photon
