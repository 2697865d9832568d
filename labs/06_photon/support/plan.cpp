// Chooses the radius and the sizes of the buffers, from a few rays and photons that are traced on the CPU.
#include <algorithm>

#include "common/device/memory_budget.h"
#include "common/engines/photon/follow_photon.h"
#include "common/math/quantile.h"
#include "common/scene/analysis.h"
#include "common/system/errors.h"
#include "labs/06_photon/support/support.h"

namespace rb::photon {
namespace {

// The default radius is the scene's size divided by one of these.
constexpr float radii_in_a_scene = 200;
constexpr float radii_in_a_bare_model = 70;  // most photons fly past it

// A float has 24 bits of precision. A disc must be several times as wide as the gap between two floats.
constexpr float min_relative_radius = 0x1p-20F;

// A point, its disc and its list of photons take up to 700 bytes.
constexpr double max_band_pixels = 1 << 20;

// The median distance to what the camera sees, or 0 if it sees nothing.
float typical_depth(const DeviceScene& scene, const Pinhole& camera) {
    constexpr int side = 15;
    std::vector<float> depths;
    for (int i = 0; i < side * side; ++i) {
        const Ray ray = camera.ray_through(film_point({side, side}, i % side, i / side));
        const Hit hit = first_hit_in(scene, ray);
        if (hit.found()) depths.push_back(hit.distance);
    }
    return quantile(depths, 0.5).value_or(0);
}

// The diagonal of the scene's bounding box, but at most twice the typical depth. Otherwise a floor that
// reaches to the horizon would make a few small objects count as a huge scene.
float size_of(const Scene& scene, float depth) {
    const float diagonal = length(scene_bounds(scene).size());
    if (diagonal == 0 || diagonal == infinity) return 1;
    return depth > 0 ? std::min(diagonal, 2 * depth) : diagonal;
}

struct Pilot {
    double stored_per_beam = 0;
    bool is_wasted = false;  // nearly all photons land far from what the camera sees
};

// A pilot run traces a few photons, to see where they land.
Pilot run_pilot(const Scene& scene, const Bvh& bvh, const Settings& settings, const Shot& shot) {
    if (shot.sources.list.empty() || !settings.stores()) return {};
    constexpr int count = 2048;
    constexpr double min_nearby_fraction = 0.1;
    const PhotonRules rules{0, 0, settings.max_depth, Average::plain, 1};
    std::vector<Beam> beams(count);
    reference::emit_photons(host_span(shot.sources.list), rules, host_span(beams));

    double stored = 0;
    double nearby = 0;
    const auto land = [&](const Photon& photon, const Interaction& /*surface*/, vec3 /*leaving*/) {
        ++stored;
        if (distance(photon.position, scene.camera.eye) < shot.scene_size) ++nearby;
    };
    const DeviceScene view = host_view(scene, bvh);
    Cost unused{};
    Meter meter(unused);
    for (int i = 0; i < count; ++i) {
        follow_photon(view, rules, i, beams[i], meter, land);
    }

    const bool is_huge = 2 * shot.scene_size < length(scene_bounds(scene).size());
    return {stored / count, is_huge && nearby < min_nearby_fraction * count && nearby < stored / 2};
}

// Most beams for caustics miss the glass, and the others land a few times.
double expected_photons_of(const Shot& shot, int photons) {
    const int from_sources = shot.source_beams(photons);
    return from_sources * shot.stored_per_beam +
           (shot.share.casters.radius > 0 ? 0.5 * (photons - from_sources) : 0);
}

// For `--fault corner`: each flat light becomes a thousandth as wide, and keeps its flux.
void shrink_to_corners(std::vector<Source>& sources) {
    constexpr float shrink = 1e-3F;
    for (Source& source : sources) {
        if (source.kind != Source::Kind::parallelogram && source.kind != Source::Kind::triangle) {
            continue;
        }
        source.edge_u *= shrink;
        source.edge_v *= shrink;
        source.emission /= shrink * shrink;
    }
}

// Only what lies near the camera matters.
void require_usable(float radius, const Scene& scene, float scene_size) {
    const Box bounds = scene_bounds(scene);
    const float farthest =
        std::min(std::max(largest_magnitude(bounds.low), largest_magnitude(bounds.high)),
                 largest_magnitude(scene.camera.eye) + 2 * scene_size);
    if (radius >= min_relative_radius * farthest) return;
    throw InputError(
        "a radius of {:g} is too small for floats, in a scene that reaches to {:g}; give a "
        "--radius of at least {:g}",
        radius, farthest, 1.001F * min_relative_radius * farthest);
}

// A rough cost of a pixel, in triangle tests, from which the height of a band follows. It assumes that
// the photons cover a square of the scene's size, and that a search looks at 4 cells of that square.
double tests_per_pixel(const Plan& plan) {
    constexpr double rays = 6;
    constexpr double photons_per_test = 4;
    const double fraction = std::pow(4 * plan.first_shot.radius / plan.first_shot.scene_size, 2);
    const double near =
        plan.has_tree() ? 20.0 * plan.nearest : plan.expected_photons * std::min(fraction, 1.0);
    const double at_a_point =
        rays * tests_per_bvh_ray + (plan.gathers() ? near / photons_per_test : 0);
    return plan.is_bidirectional() || plan.traces_paths() ? 4 * at_a_point : at_a_point;
}

}  // namespace

Shot::Shot(const Scene& scene, const Bvh& bvh, const Settings& settings)
    : camera{ThinLens(scene.camera, settings.size.aspect()), settings.size, true},
      sources(list_sources(scene, /*with_sky=*/!settings.gathers())),
      camera_(scene.camera),
      lights_(scene.lights) {
    if (sources.list.empty() && scene.background == Rgb(0) && !shows_surfaces(settings.show)) {
        throw InputError(
            "the scene has no light to send photons: give it a point light, a material "
            "with an emission, or a background");
    }
    if (settings.fault == Fault::corner) shrink_to_corners(sources.list);

    const Pinhole& pinhole = camera.lens.pinhole;
    const float depth = typical_depth(host_view(scene, bvh), pinhole);
    scene_size = size_of(scene, depth);
    const bool is_bare = scene.studio && !scene.studio->contains(camera_.eye);
    radius =
        settings.radius.value_or(scene_size / (is_bare ? radii_in_a_bare_model : radii_in_a_scene));
    if (settings.has_map()) require_usable(radius, scene, scene_size);
    const float pixel_size = 2 * depth * length(pinhole.to_top_edge) / settings.size.height;
    radius_in_pixels = depth > 0 ? radius / pixel_size : 0;

    const Pilot pilot = run_pilot(scene, bvh, settings, *this);
    stored_per_beam = pilot.stored_per_beam;
    if (!settings.gathers()) return;
    // The MIS weights of bidirectional paths already favour the camera's paths where photons are sparse.
    share = plan_share(scene, pilot.is_wasted && !settings.is_bidirectional(), scene_size, radius);
    if (share.lights == PathLights::all) sources = {};
}

Plan::Plan(const Scene& scene, const Bvh& bvh, const Job& job, Backend backend)
    : Settings(settings_of(job)),
      first_shot(scene, bvh, *this),
      expected_photons(expected_photons_of(first_shot, photons)),
      buckets(has_grid() ? static_cast<int>(std::clamp(expected_photons / 2, 1024.0, 0x1p24)) : 0),
      bands(in_short_passes(job), backend, tests_per_pixel(*this), max_band_pixels),
      available_bytes(backend == Backend::cpu ? available_host_bytes() : available_device_bytes()) {
    constexpr double margin = 1.2;
    constexpr double extra_photons = 1000;
    const PathShare& share = first_shot.share;
    if (share.lights == PathLights::sky && first_shot.sources.list.empty() &&
        !share.may_have_caustics) {
        photons = 0;
    }
    if (passes > std::numeric_limits<int>::max() / bands.count()) {
        throw InputError("--passes {} would take years at this size", passes);
    }
    const double initial_room = room ? *room : margin * expected_photons + extra_photons;
    require_room(std::max(initial_room, expected_photons));
    if (stores()) first_room = static_cast<int>(initial_room);
}

void Plan::require_room(double stored) const {
    constexpr double for_sorting =
        48;  // bytes for a photon's keys, index, node, and Thrust's copies
    constexpr double max_stored = 1.8e9;
    const double for_pixels =
        1.0 * size.pixel_count() * (2 * sizeof(Record) + sizeof(Progress) + sizeof(Dot)) +
        1.0 * bands[0].count * (sizeof(VisiblePoint) + sizeof(Disc) + sizeof(int) * (nearest + 8));
    const double bytes = for_pixels + 1.0 * photons * (sizeof(Beam) + sizeof(Cost)) +
                         stored * (2 * sizeof(Photon) + for_sorting);
    if (bytes <= available_bytes && stored <= max_stored) return;
    if (for_pixels > available_bytes / 2) {
        throw InputError("a picture of {}x{} needs about {} of memory, but only {} are available",
                         size.width, size.height, in_gigabytes(bytes),
                         in_gigabytes(available_bytes));
    }
    throw InputError(
        "{} in a pass do not fit in memory: with room to store {} they need {}, but only {} "
        "are available. Use fewer --photons and more --passes",
        count_of(photons, "photon"), with_commas(std::llround(stored)), in_gigabytes(bytes),
        in_gigabytes(available_bytes));
}

}  // namespace rb::photon
