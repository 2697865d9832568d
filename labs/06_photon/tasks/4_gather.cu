// Task 6.4: Gathering (25 points, contract 1)
//
// find_points: follow each pixel's camera path. At the end of its ray number `rays` (1, 2, ...):
//
//  1. Add throughput * emission to light[i]. For a miss, `emission` is the background.
//  2. If it has hit nothing, or `rays` is rules.max_depth, points[i] is no_point().
//  3. If the surface is_specular(), bounce and go on.
//  4. Else points[i] is {surface, -direction, rays, throughput, 0}.
//
// gather: leave a pixel alone unless its point is_found(). A photon belongs to the point if
//
//  - its distance d is under the disc's radius r, which is at most half of grid.cell_size,
//  - it is on the same side: dot(photon.normal, surface.face_normal()) > same_surface_cosine,
//  - not disc.is_behind_wall(photon.position - surface.position), and
//  - photon.rays + point.rays is at most rules.max_depth.
//
// Look in the 8 nearest cells. Some of them may have the same bucket, and each photon counts once. Add
// their number to found[i], and add to light[i]
//
//     throughput * sum of (weight * bsdf * power) / (pi * r * r * disc.open_share)
//
// The weight is 1, or 3 * (1 - d / r) if rules.average is Average::weighted.
//
// There may be no pixels, or no photons. pixels.first + i is the pixel's number in the image.
//
// Given:
//     Meter meter(pixels.costs[i])             meter.count_photons(n) after looking at n photons
//     rules.camera_key(pixel, rays)
//     camera_path(camera, key)                 with 0 rays. A Path: ray(), direction and throughput
//     next_surface(scene, path.ray(), meter)
//     bounce_path(path, surface, Fresnel::exact, key)     changes the path
//     bsdf_of(surface, photon.from(), point.from)
//
// Off limits: look_along, gather_light, NeighboursIn.
//
//     ./renderbook run 6 cornell_mirror --method classic
//     ./renderbook grade 6.4
#include "common/engines/path/steps.h"
#include "common/engines/ray/trace.cuh"
#include "labs/06_photon/contract.h"

namespace rb::photon {

__global__ void points_kernel(DeviceScene scene, PhotonRules rules, PathCamera camera,
                              Pixels pixels) {
    // SOLUTION: Follow this pixel's path to its point, and collect what glows on the way.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= pixels.size()) return;

    Meter meter(pixels.costs[i]);
    const int pixel = pixels.first + i;
    Path path = camera_path(camera, rules.camera_key(pixel, 0));
    for (int rays = 1;; ++rays) {
        const Interaction surface = next_surface(scene, path.ray(), meter);
        pixels.light[i] += path.throughput * surface.emission;
        if (!surface.is_hit || rays == rules.max_depth) break;
        if (!surface.is_specular()) {
            pixels.points[i] = {surface, -path.direction, rays, path.throughput, 0};
            return;
        }
        bounce_path(path, surface, Fresnel::exact, rules.camera_key(pixel, rays));
    }
    pixels.points[i] = no_point();
    // END
}

// The buckets of the 8 cells that are nearest to a position, each once. Returns how many there are.
__device__ int buckets_around(const PhotonGrid& grid, vec3 position, int (&buckets)[8]) {
    // SOLUTION: Find the lowest of the cells, and hash each. Leave out a bucket that is there already.
    // STARTER: return 0;
    const ivec3 lowest(floor(position / grid.cell_size - 0.5F));
    int count = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const ivec3 cell = lowest + ivec3(corner & 1, corner >> 1 & 1, corner >> 2);
        const int bucket = bucket_of(cell, grid.bucket_count());
        int place = 0;
        while (place < count && buckets[place] != bucket) {
            ++place;
        }
        if (place == count) buckets[count++] = bucket;
    }
    return count;
    // END
}

// Given, to use once your kernel works: a bit for each of up to 32 photons that is within the radius.
__device__ unsigned near_ones(const PhotonGrid& grid, int first, int end, vec3 position,
                              float radius) {
    unsigned near = 0;
#pragma unroll 8
    for (int k = 0; k < min(32, end - first); ++k) {
        const vec3 offset = grid.photons[first + k].position - position;
        if (dot(offset, offset) < radius * radius) near |= 1U << k;
    }
    return near;
}

// As in task 2, at most 64 registers: this kernel mostly waits for memory.
__global__ void __launch_bounds__(1024)
    gather_kernel(PhotonGrid grid, PhotonRules rules, Pixels pixels) {
    // SOLUTION: Go through those buckets, and add up the photons that belong to this pixel's point.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= pixels.size() || !pixels.points[i].is_found()) return;

    Meter meter(pixels.costs[i]);
    const VisiblePoint point = pixels.points[i];
    const Disc disc = pixels.discs[i];
    const vec3 normal = point.surface.face_normal();
    const bool is_weighted = rules.average == Average::weighted;
    const float slope = 3 / disc.radius;  // a division is too dear for the loop
    int buckets[8];
    const int bucket_count = buckets_around(grid, point.surface.position, buckets);
    Rgb sum(0);
    int found = 0;
    for (int b = 0; b < bucket_count; ++b) {
        const int first = grid.starts[buckets[b]];
        const int end = grid.starts[buckets[b] + 1];
        for (int batch = first; batch < end; batch += 32) {
            unsigned near = near_ones(grid, batch, end, point.surface.position, disc.radius);
            for (; near != 0; near &= near - 1) {
                const Photon photon = grid.photons[batch + __ffs(near) - 1];
                const vec3 offset = photon.position - point.surface.position;
                if (dot(photon.normal, normal) <= same_surface_cosine) continue;
                if (disc.is_behind_wall(offset)) continue;
                if (photon.rays + point.rays > rules.max_depth) continue;

                const float weight = is_weighted ? 3 - slope * length(offset) : 1;
                sum += weight * bsdf_of(point.surface, photon.from(), point.from) * photon.power;
                ++found;
            }
        }
        meter.count_photons(end - first);
    }
    const float area = pi * disc.radius * disc.radius * disc.open_share;
    pixels.light[i] += point.throughput * sum / area;
    pixels.found[i] += found;
    // END
}

void find_points(DeviceScene scene, PhotonRules rules, PathCamera camera, Pixels pixels) {
    // SOLUTION: Launch a thread for each pixel, and delete the next line.
    // STARTER: not_done_yet();
    if (pixels.size() == 0) return;

    constexpr int block = 64;
    points_kernel<<<divide_up(pixels.size(), block), block>>>(scene, rules, camera, pixels);
    // END
}

void gather(PhotonGrid grid, PhotonRules rules, Pixels pixels) {
    // SOLUTION: Launch a thread for each pixel, and delete the next line.
    // STARTER: not_done_yet();
    if (pixels.size() == 0) return;

    constexpr int block = 128;
    gather_kernel<<<divide_up(pixels.size(), block), block>>>(grid, rules, pixels);
    // END
}

}  // namespace rb::photon
