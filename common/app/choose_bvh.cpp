#include "common/app/choose_bvh.h"

#include "common/device/identity.h"
#include "common/system/text.h"

namespace rb {
namespace {

// Rough, and from an H200 and its host. Near the break-even point either choice will do.
constexpr double best_ms_for_a_primitive = 6e-4;
constexpr double fast_ms = 5;
constexpr double fast_ms_lost_on_a_ray = 6e-8;

}  // namespace

BvhBuilder choose_bvh(const Lab& lab, const Options& options, const Scene& scene) {
    if (options.bvh) return *options.bvh;

    // On a CPU the fast builder is the slower one. Experiments compare, and so need one kind of tree.
    const bool traces_on_cpu =
        device_is_emulated || options.backend == Backend::cpu || options.command == "compare";
    if (traces_on_cpu || options.command == "experiment" || lab.rays_in == nullptr) {
        return BvhBuilder::best;
    }
    const auto primitives = static_cast<double>(scene.triangles.size() + scene.spheres.size());
    const double rays = lab.rays_in(options.job) * options.repeat.value_or(1);
    return primitives * best_ms_for_a_primitive < fast_ms + rays * fast_ms_lost_on_a_ray
               ? BvhBuilder::best
               : BvhBuilder::fast;
}

std::string describe_bvh(BvhBuilder builder, const Options& options) {
    return concat(name_of(builder), ", built on the ",
                  builder == BvhBuilder::fast ? "device" : "CPU",
                  options.bvh ? "" : ": the quickest way to this picture (see --bvh)");
}

}  // namespace rb
