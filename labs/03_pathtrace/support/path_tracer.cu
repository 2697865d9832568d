// The kernels of path_tracer.cuh for plain scenes. On a GPU, build.cmake leaves the code for the others out.
#include "labs/03_pathtrace/support/path_tracer.cuh"

namespace rb::pathtrace {
namespace {

using namespace tuned;

// This limits a thread to 72 registers. A few values spill to memory, but the occupancy is higher.
[[maybe_unused]] constexpr int min_blocks_per_multiprocessor = 14;

template <Features features>
__global__ void __launch_bounds__(block, min_blocks_per_multiprocessor)
    path_kernel(DeviceScene scene, WideBvh bvh, PathJob job) {
    __shared__ Sums sums[warps_in_block][warp_lanes];
    trace_tile<features>(scene, bvh, job, sums[threadIdx.x / warp_lanes]);
}

}  // namespace

void trace_paths(const DeviceScene& scene, const WideBvh& bvh, bool has_patterns,
                 bool is_all_diffuse, const PathJob& job) {
    auto kernel =
        job.rules.samples_lights ? path_kernel<Features::lights> : path_kernel<Features::bounces>;
    if (!is_all_diffuse) kernel = path_kernel<Features::materials>;
    if (has_patterns || !scene.texels.empty()) kernel = path_kernel<Features::textures>;
    if (!scene.fields.empty()) kernel = path_kernel<Features::fields>;
    kernel<<<grid_for(job), block>>>(scene, bvh, job);
}

}  // namespace rb::pathtrace
