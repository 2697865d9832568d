// The kernel of path_tracer.cuh for detailed scenes.
#include "labs/03_pathtrace/support/path_tracer.cuh"

namespace rb::pathtrace {
namespace {

using namespace tuned;

// 128 registers. With fewer, the code for the details spills more than the higher occupancy gains.
[[maybe_unused]] constexpr int min_blocks_per_multiprocessor = 8;

__global__ void __launch_bounds__(block, min_blocks_per_multiprocessor)
    detailed_path_kernel(DeviceScene scene, WideBvh bvh, PathJob job) {
    __shared__ Sums sums[warps_in_block][warp_lanes];
    trace_tile<Features::details>(scene, bvh, job, sums[threadIdx.x / warp_lanes]);
}

}  // namespace

void trace_detailed_paths(const DeviceScene& scene, const WideBvh& bvh, const PathJob& job) {
    detailed_path_kernel<<<grid_for(job), block>>>(scene, bvh, job);
}

}  // namespace rb::pathtrace
