// The tuned back end: the whole lab as one kernel, which is in path_tracer.cuh.
//
// The tasks pass paths, hits and surfaces through global memory at every bounce, and compact them there.
// That kernel keeps them in registers, and each warp gives new paths to its idle lanes.
#include "common/engines/path/follow_path.h"
#include "labs/03_pathtrace/support/path_tracer.h"
#include "labs/03_pathtrace/support/support.h"

namespace rb::pathtrace {
namespace {

constexpr int block = 128;

// For the views that need no bounce.
__global__ void first_hits_kernel(DeviceScene scene, PathJob job, Show show) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= job.picture.size()) return;

    const unsigned pixel = job.first_pixel + i;
    for (unsigned sample = job.first_sample; sample < job.first_sample + job.samples; ++sample) {
        const Path path =
            camera_path(job.camera, {job.seed, pixel, sample % job.camera_samples, 0});
        Interaction surface = next_interaction(scene, path.ray(), job.tallies[i]);
        if (surface.is_hit) paint_pattern(scene.materials[surface.material].texture, surface);
        job.picture[i] =
            running_mean(job.picture[i], sample, first_hit_value(show, path.origin, surface));
    }
}

}  // namespace

void render_tuned(Stages& run, const Settings& settings, const World& world, WideBvh tree,
                  unsigned first_sample, unsigned count, int first_pixel, DeviceSpan<Rgb> picture,
                  DeviceSpan<Tally> tallies) {
    // This back end keeps no cache, but it repeats the camera rays that a cache would.
    const unsigned camera_samples = settings.has_cache ? settings.cache_slots : settings.samples;
    const PathJob job{.camera = world.camera,
                      .rules = settings.rules(),
                      .seed = settings.seed,
                      .first_sample = first_sample,
                      .samples = count,
                      .camera_samples = camera_samples,
                      .first_pixel = first_pixel,
                      .picture = picture,
                      .tallies = tallies};
    run.as("fused", [&] {
        if (is_of_first_hit(settings.show)) {
            const int blocks = divide_up(picture.size(), block);
            first_hits_kernel<<<blocks, block>>>(world.scene, job, settings.show);
        } else if (world.scene.is_detailed()) {
            trace_detailed_paths(world.scene, tree, job);
        } else {
            trace_paths(world.scene, tree, settings.has_patterns,
                        !settings.has_specular && !settings.has_rough, job);
        }
    });
}

}  // namespace rb::pathtrace
