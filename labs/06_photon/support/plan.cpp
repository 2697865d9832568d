#include "labs/06_photon/plan.h"

#include <algorithm>

#include "common/device/memory_budget.h"
#include "common/system/errors.h"
#include "labs/06_photon/frame.h"
#include "labs/06_photon/views.h"

namespace rb::photon {
namespace {

constexpr float radii_in_a_scene = 200;
constexpr float radii_in_a_bare_model = 70;  // most photons fly past it

// A float has 24 bits. A disc must be wider than a few of its steps.
constexpr float least_radius_share = 0x1p-20F;

// A point, its disc and its list of photons take up to 700 bytes.
constexpr double most_pixels_in_a_band = 1 << 20;

// `words` are in the order of the enum.
template <class Enum>
Enum enum_of(const Job& job, const std::string& setting, const std::vector<std::string>& words) {
    return static_cast<Enum>(std::ranges::find(words, job.settings.at(setting)) - words.begin());
}

// A thousandth as wide each way, and as strong as before.
void squeeze_into_corners(std::vector<Source>& sources) {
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

void require_usable(float radius, const Scene& scene) {
    const Box bounds = bounds_of(scene);
    const float farthest = std::max(largest_magnitude(bounds.low), largest_magnitude(bounds.high));
    if (farthest == infinity || radius >= least_radius_share * farthest) return;
    throw InputError(
        "a radius of {:g} is too small for floats, in a scene that reaches to {:g}; give a "
        "--radius of at least {:g}",
        radius, farthest, 1.001F * least_radius_share * farthest);
}

// As if the photons covered a square of the scene's size, and 4 cells lay in it.
double tests_per_pixel(const Plan& plan) {
    constexpr double rays = 6;
    constexpr double photons_for_a_test = 4;
    const double share = std::pow(4 * plan.first_shot.radius / plan.first_shot.scene_size, 2);
    const double near =
        plan.has_tree() ? 20.0 * plan.nearest : plan.expected_photons * std::min(share, 1.0);
    const double at_a_point =
        rays * tests_for_a_bvh_ray + (plan.gathers() ? near / photons_for_a_test : 0);
    return plan.has_odds() || plan.traces_paths() ? 4 * at_a_point : at_a_point;
}

}  // namespace

Settings::Settings(const Job& job)
    : size(job.size),
      seed(job.seed),
      show(meaning_in(views(), job.view)),
      method(enum_of<Method>(job, "method", {"classic", "bidirectional", "progressive", "path"})),
      lookup(enum_of<Lookup>(job, "lookup", {"grid", "kdtree"})),
      fault(enum_of<Fault>(job, "fault", {"none", "corner", "small-cells"})),
      average(enum_of<Average>(job, "average", {"plain", "weighted"})),
      photons(emits() ? std::stoi(job.settings.at("photons")) : 0),
      passes(has_passes() ? std::stoi(job.settings.at("passes")) : 1),
      max_depth(std::stoi(job.settings.at("max-depth"))),
      nearest(std::stoi(job.settings.at("nearest"))),
      alpha(number_in(job.settings.at("alpha"))),
      radius(parse_number<float>(job.settings.at("radius"))),
      room(parse_number<int>(job.settings.at("room"))) {}

Shot::Shot(const HostScene& scene, const Settings& settings)
    : camera{ThinLens(scene.whole.camera, settings.size.aspect()), settings.size, true},
      sources(list_sources(scene.whole)),
      camera_(scene.whole.camera),
      lights_(scene.lights) {
    if (sources.list.empty() && !is_of_surfaces(settings.show)) {
        throw InputError(
            "the scene has no light to send photons: give it a point light, a material "
            "with an emission, or a background");
    }
    if (settings.fault == Fault::corner) squeeze_into_corners(sources.list);

    const Pinhole& pinhole = camera.lens.pinhole;
    const float depth = typical_depth(scene, pinhole);
    scene_size = size_of(scene.whole, depth);
    const bool is_bare = scene.whole.studio && !scene.whole.studio->contains(camera_.eye);
    radius =
        settings.radius.value_or(scene_size / (is_bare ? radii_in_a_bare_model : radii_in_a_scene));
    if (settings.has_map()) require_usable(radius, scene.whole);
    const float pixel_size = 2 * depth * length(pinhole.to_top_edge) / settings.size.height;
    radius_in_pixels = depth > 0 ? radius / pixel_size : 0;
}

Plan::Plan(const HostScene& scene, const Job& job, Backend backend)
    : Settings(job),
      first_shot(scene, *this),
      pilot(stores() ? send_pilot(scene, first_shot.sources, max_depth, first_shot.scene_size)
                     : Pilot{}),
      expected_photons(photons * pilot.stored_per_beam),
      buckets(has_grid() ? static_cast<int>(std::clamp(expected_photons / 2, 1024.0, 0x1p24)) : 0),
      bands(in_short_passes(job), backend, tests_per_pixel(*this), most_pixels_in_a_band),
      bytes_to_spend(backend == Backend::cpu ? host_bytes_to_spend() : device_bytes_to_spend()) {
    constexpr double spare = 1.2;
    constexpr double few = 1000;
    if (passes > std::numeric_limits<int>::max() / bands.count()) {
        throw InputError("--passes {} would take years at this size", passes);
    }
    const double at_first = room ? *room : spare * expected_photons + few;
    require_room(std::max(at_first, expected_photons));
    if (stores()) first_room = static_cast<int>(at_first);
}

void Plan::require_room(double stored) const {
    constexpr double for_sorting = 48;  // at most: keys, indices, nodes, and Thrust's copies
    constexpr double most_elements = 1.8e9;
    const double for_pixels =
        1.0 * size.pixel_count() * (2 * sizeof(Record) + sizeof(Progress) + sizeof(Dot)) +
        1.0 * bands[0].count * (sizeof(VisiblePoint) + sizeof(Disc) + sizeof(int) * (nearest + 8));
    const double bytes = for_pixels + 1.0 * photons * (sizeof(Beam) + sizeof(Cost)) +
                         stored * (2 * sizeof(Photon) + for_sorting);
    if (bytes <= bytes_to_spend && stored <= most_elements) return;
    if (for_pixels > bytes_to_spend / 2) {
        throw InputError("a picture of {}x{} needs about {} of memory, and there are {} to spend",
                         size.width, size.height, in_gigabytes(bytes),
                         in_gigabytes(bytes_to_spend));
    }
    throw InputError(
        "{} in a pass do not fit in memory: with room to store {} they need {}, and there are {} "
        "to spend. Use fewer --photons and more --passes",
        count_of(photons, "photon"), with_commas(std::llround(stored)), in_gigabytes(bytes),
        in_gigabytes(bytes_to_spend));
}

}  // namespace rb::photon
