// Task 5.3: Light lists (25 points, contract 1)
//
// This is light culling. A cluster's list holds exactly those lights whose range reaches its box,
// each once and in any order. A list may have any length. The boxes are in view space, and the
// lights are in world space. A range may be infinite, and there may be no lights.
//
// count_lights: set spheres[i] to the position of lights[i] in view space, with its range in w. Set
// counts[c] to the length of the list for boxes[c]. Neither buffer is initialized.
//
// fill_lists: you get the same spheres and counts, and `entries` with exactly enough room for all
// lists. Set starts[c] to the sum of the counts before c (an exclusive scan). `starts` has one more
// element than `counts`, and that last element gets the total. Write the indices of the lights in
// list c to `entries`, beginning at starts[c]. You may change `counts`.
//
// You may use a thread for each cluster or for each light, or a warp or block for each cluster.
// You may use Thrust for the scan.
//
// Provided: thrust_begin(span) and thrust_end(span).
//
//     ./renderbook run 5 --show lights
//     ./renderbook grade 5.3
#include <thrust/scan.h>

#include "common/device/thrust_pointer.h"
#include "labs/05_forwardplus/contract.h"

namespace rb::forwardplus {

constexpr int block = 256;
constexpr int lanes = 32;
constexpr unsigned all_lanes = 0xFFFFFFFF;

__device__ bool reaches(vec4 sphere, const Box& box) {
    // SOLUTION: Compare the range with the distance to the box's nearest point.
    // STARTER: return true;
    const vec3 center(sphere);
    const vec3 gap = center - clamp(center, box.low, box.high);
    return dot(gap, gap) <= sphere.w * sphere.w;
    // END
}

__global__ void spheres_kernel(mat4 view_from_world, DeviceSpan<const PointLight> lights,
                               DeviceSpan<vec4> spheres) {
    // SOLUTION: Transform one light to view space.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= lights.size()) return;
    spheres[i] = vec4(vec3(view_from_world * vec4(lights[i].position, 1)), lights[i].range);
    // END
}

__global__ void count_kernel(DeviceSpan<const vec4> spheres, DeviceSpan<const Box> boxes,
                             DeviceSpan<int> counts) {
    // SOLUTION: Count the spheres that reach each box.
    const int cluster = (blockIdx.x * blockDim.x + threadIdx.x) / lanes;
    const int lane = threadIdx.x % lanes;
    if (cluster >= boxes.size()) return;  // all lanes of a warp return, or none does

    const Box box = boxes[cluster];
    int count = 0;
    for (int i = lane; i < spheres.size(); i += lanes) {
        count += reaches(spheres[i], box) ? 1 : 0;
    }
    for (int distance = lanes / 2; distance > 0; distance /= 2) {
        count += __shfl_down_sync(all_lanes, count, distance);
    }
    if (lane == 0) counts[cluster] = count;
    // END
}

void count_lights(mat4 view_from_world, DeviceSpan<const PointLight> lights,
                  DeviceSpan<const Box> boxes, DeviceSpan<vec4> spheres, DeviceSpan<int> counts) {
    // SOLUTION: Launch both kernels, and delete the next line.
    // STARTER: not_done_yet();
    spheres_kernel<<<lights.size() / block + 1, block>>>(view_from_world, lights, spheres);
    count_kernel<<<divide_up(boxes.size(), block / lanes), block>>>(spheres, boxes, counts);
    // END
}

__global__ void fill_kernel(DeviceSpan<const vec4> spheres, DeviceSpan<const Box> boxes,
                            DeviceSpan<const int> starts, DeviceSpan<int> entries) {
    // SOLUTION: Test again, and give each light that passes an entry of its own.
    const int cluster = (blockIdx.x * blockDim.x + threadIdx.x) / lanes;
    const int lane = threadIdx.x % lanes;
    if (cluster >= boxes.size()) return;

    const Box box = boxes[cluster];
    const unsigned lanes_before = (1U << lane) - 1;
    int place = starts[cluster];
    for (int first = 0; first < spheres.size(); first += lanes) {
        const int i = first + lane;
        const bool is_listed = i < spheres.size() && reaches(spheres[i], box);
        const unsigned votes = __ballot_sync(all_lanes, is_listed);
        if (is_listed) entries[place + __popc(votes & lanes_before)] = i;
        place += __popc(votes);
    }
    // END
}

void fill_lists(DeviceSpan<const vec4> spheres, DeviceSpan<const Box> boxes, DeviceSpan<int> counts,
                DeviceSpan<int> starts, DeviceSpan<int> entries) {
    // SOLUTION: Scan, launch the kernel, and delete the next line.
    // STARTER: not_done_yet();
    thrust_begin(starts)[0] = 0;
    thrust::inclusive_scan(thrust_begin(counts), thrust_end(counts), thrust_begin(starts) + 1);
    fill_kernel<<<divide_up(boxes.size(), block / lanes), block>>>(spheres, boxes, starts, entries);
    // END
}

}  // namespace rb::forwardplus
