#include "common/app/choose_bvh.h"

#include <fmt/format.h>

#include "common/device/identity.h"
#include "common/system/text.h"

namespace rb {
namespace {

// Rough costs, from an H200 and its host. Near the break-even point either choice is fine.
constexpr double best_ms_per_primitive = 6e-4;
constexpr double fast_ms = 5;

// The extra time per ray on the fast builder's tree. The tuned back end widens the tree, and loses
// much less.
constexpr double tuned_ms_lost = 5e-8;
constexpr double tasks_ms_lost = 2e-7;

}  // namespace

BvhBuilder fastest_builder_on_gpu(double primitives, double rays, Backend backend) {
    const double lost_ms = rays * (backend == Backend::tuned ? tuned_ms_lost : tasks_ms_lost);
    const bool best_pays = primitives * best_ms_per_primitive < fast_ms + lost_ms;
    return best_pays ? BvhBuilder::best : BvhBuilder::fast;
}

BvhBuilder choose_bvh(const Lab& lab, const Options& options, const Scene& scene) {
    if (options.bvh) return *options.bvh;

    // On a CPU the fast builder is the slower one. Experiments compare times, so they always use
    // the same builder.
    const bool traces_on_cpu =
        device_is_emulated || options.backend == Backend::cpu || options.command == "compare";
    if (traces_on_cpu || options.command == "experiment" || lab.rays_in == nullptr) {
        return BvhBuilder::best;
    }
    return fastest_builder_on_gpu(
        static_cast<double>(scene.triangles.size() + scene.spheres.size()),
        lab.rays_in(options.job) * options.repeat.value_or(1),
        options.backend.value_or(Backend::gpu));
}

std::string describe_bvh(BvhBuilder builder, const Options& options) {
    return fmt::format("{}, built on the {}{}", name_of(builder),
                       builder == BvhBuilder::fast ? "device" : "CPU",
                       options.bvh ? "" : ": the quickest choice for this picture (see --bvh)");
}

}  // namespace rb
