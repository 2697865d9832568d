// The stages of the camera's half of a pass that are not tasks.
#include <algorithm>

#include <thrust/logical.h>

#include "common/device/for_each.cuh"
#include "common/device/thrust_pointer.h"
#include "common/engines/path/follow_path.h"
#include "labs/06_photon/support/support.h"
#include "reference_cpu/06_photon/find_walls.h"

namespace rb::photon {
namespace {

constexpr int block = 64;

struct IsFound {
    __host__ __device__ bool operator()(const VisiblePoint& point) const {
        return point.is_found();
    }
};

// Each kind of scene gets a kernel of its own, which holds only the code that it needs.
template <bool is_detailed>
void trace_paths_in(Processor processor, Pass pass, Pixels pixels) {
    for_each<block>(processor, pixels.size(), [=] __host__ __device__(int i) {
        DeviceScene scene = pass.scene;
        scene.uses_details = is_detailed;
        const PathRules rules{static_cast<unsigned>(pass.rules.max_depth), Fresnel::exact,
                              !scene.emitters.empty(), true};
        RandomKey key = pass.rules.camera_key(pixels.first + i, 0);
        Meter meter(pixels.costs[i]);
        Tally tally{};
        for (Path path = camera_path(pass.camera, key); path.is_alive(); ++key.bounce) {
            pixels.light[i] += advance_path(scene, rules, key, path, tally);
        }
        meter.count_rays(tally.segments + tally.shadow_rays,
                         tally.nodes_visited + tally.primitives_tested);
        pixels.discs[i] = open_disc(0);
    });
}

}  // namespace

void clear(Processor processor, Pixels pixels) {
    fill_with_zeros(pixels.light, memory_of(processor));
    fill_with_zeros(pixels.found, memory_of(processor));
    fill_with_zeros(pixels.costs, memory_of(processor));
}

// A disc is no larger than the pass's radius, the pixel's own shrinking radius, or the distance to its
// k-th nearest photon.
void cut_discs(Processor processor, Pass pass, Neighbours neighbours, DeviceSpan<Progress> progress,
               Pixels pixels) {
    for_each<block>(processor, pixels.size(), [=] __host__ __device__(int i) {
        float limit = pass.radius;
        if (!progress.empty()) {
            if (pass.rules.pass == 0) progress[i] = {pass.radius, 0};
            limit = progress[i].radius = fminf(progress[i].radius, pass.radius);
        }
        const Interaction surface = pixels.points[i].surface;
        if (!surface.is_hit) {
            pixels.discs[i] = open_disc(0);
            return;
        }
        Meter meter(pixels.costs[i]);
        const float radius = neighbours.radius_at(i, surface.position, limit, meter);
        pixels.discs[i] = disc_around(pass.scene, surface, radius, pass.rules.average, meter);
    });
}

// Task 4's sum, over the photons that task 5 has found.
void gather_nearest(Processor processor, Neighbours neighbours, PhotonRules rules, Pixels pixels) {
    for_each<block>(processor, pixels.size(), [=] __host__ __device__(int i) {
        if (!pixels.points[i].is_found()) return;
        Meter meter(pixels.costs[i]);
        const Gathered sum = gather_light(neighbours, rules, i, pixels.points[i], pixels.discs[i],
                                          meter, [](const Photon& /*photon*/) { return 1.0F; });
        pixels.light[i] += sum.light;
        pixels.found[i] += sum.found;
    });
}

bool has_any_point(Processor processor, Pixels pixels) {
    if (processor == Processor::cpu) {
        return std::any_of(pixels.points.data(), pixels.points.data() + pixels.size(), IsFound{});
    }
    return thrust::any_of(thrust_begin(pixels.points), thrust_end(pixels.points), IsFound{});
}

// One sample of lab 3's path tracer for each pixel, to compare photon mapping with.
void trace_paths(Processor processor, Pass pass, Pixels pixels) {
    if (pass.scene.is_detailed()) return trace_paths_in<true>(processor, pass, pixels);
    trace_paths_in<false>(processor, pass, pixels);
}

// Adds this pass to each pixel's record.
void accumulate(Processor processor, Pass pass, Frame frame) {
    for_each<block>(processor, frame.pixels.size(), [=] __host__ __device__(int i) {
        const Pixels& pixels = frame.pixels;
        Record record = frame.records[i];
        if (shows_dots(pass.show)) {
            const Dot dot = frame.dots[pixels.first + i];
            if (dot != 0) record.mean = running_mean(record.mean, record.found++, color_of(dot));
        } else if (pass.show == Show::radius) {
            record.mean = Rgb(pixels.discs[i].radius);
        } else {
            const bool is_cost = pass.show == Show::pixel_cost;
            const Rgb value = is_cost ? Rgb(heat_of(pixels.costs[i])) : pixels.light[i];
            record.mean = running_mean(record.mean, pass.rules.pass, value);
        }
        record.cost.add(pixels.costs[i]);
        record.found += static_cast<float>(pixels.found[i]);
        frame.records[i] = record;
    });
}

}  // namespace rb::photon
