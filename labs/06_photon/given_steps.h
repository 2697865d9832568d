// Given: the stages that are no task. Each does one element of a Frame, in a kernel or in a loop.
#pragma once

#include <variant>

#include "common/engines/path/follow_path.h"
#include "common/engines/photon/find_walls.h"
#include "labs/06_photon/plain_views.h"

namespace rb::photon {

// Of a pixel.
struct CutDisc {
    float radius;

    __device__ void operator()(const auto& frame, int i) const {
        float limit = radius;
        if (!frame.progress.empty()) {
            const bool is_new = frame.rules.pass == 0;
            if (is_new) frame.progress[i] = {radius, 0};
            limit = frame.progress[i].radius = fminf(frame.progress[i].radius, radius);
        }
        const Interaction surface = frame.pixels.points[i].surface;
        if (!surface.is_hit) {
            frame.pixels.discs[i] = open_disc(0);
            return;
        }
        Meter meter(frame.pixels.costs[i]);
        const float reach = frame.neighbours.radius_at(i, surface.position, limit, meter);
        frame.pixels.discs[i] =
            disc_around(frame.scene, surface, reach, frame.rules.average, meter);
    }
};

// Of a pixel: task 4's sum, over the photons that task 5 has found.
struct AverageNearest {
    __device__ void operator()(const auto& frame, int i) const {
        const auto& pixels = frame.pixels;
        if (!pixels.points[i].is_found()) return;
        Meter meter(pixels.costs[i]);
        const auto [light, found] =
            gather_light(frame.neighbours, frame.rules, i, pixels.points[i], pixels.discs[i], meter,
                         [](const Photon& /*photon*/) { return 1.0F; });
        pixels.light[i] += light;
        pixels.found[i] += found;
    }
};

// Of a pixel: one sample by lab 3's method.
struct TracePath {
    __device__ void operator()(const auto& frame, int i) const {
        const PathRules rules{static_cast<unsigned>(frame.rules.max_depth), Fresnel::exact,
                              !frame.scene.emitters.empty(), true};
        RandomKey key = frame.rules.camera_key(frame.pixels.first + i, 0);
        Meter meter(frame.pixels.costs[i]);
        Tally tally{};
        for (Path path = camera_path(frame.camera, key); path.is_alive(); ++key.bounce) {
            frame.pixels.light[i] += advance_path(frame.scene, rules, key, path, tally);
        }
        meter.count_rays(tally.segments + tally.shadow_rays,
                         tally.nodes_visited + tally.primitives_tested);
        frame.pixels.discs[i] = open_disc(0);
    }
};

// Of a pixel.
struct ShowSurface {
    float scene_size;

    __device__ void operator()(const auto& frame, int i) const {
        frame.pixels.light[i] = plain_value(frame, frame.pixels.first + i, scene_size);
    }
};

// A real GPU has a clock. Elsewhere the tests are the measure.
__device__ inline float heat_of(const Cost& cost) {
    return cost.cycles > 0 ? cost.cycles : cost.ray_tests + cost.photon_tests;
}

// Of a beam.
struct DrawBeam {
    __device__ void operator()(const auto& frame, int i) const {
        const Beam beam = frame.beams[i];
        const bool is_cost = frame.show == Show::photon_cost;
        const Rgb value =
            is_cost ? Rgb(heat_of(frame.beam_costs[i])) : beam.power / frame.watts_per_photon;
        if (!is_cost) draw_dot(frame, beam.origin, vec3(0), value);
        if (!(fabsf(length(beam.direction) - 1) < 0.5F)) return;  // a NaN would open every box

        const Interaction surface = unmetered_surface(frame.scene, beam.ray());
        if (surface.is_hit) draw_dot(frame, surface.position, surface.lift, value);
    }
};

// Of a stored photon.
struct DrawPhoton {
    __device__ void operator()(const auto& frame, int i) const {
        const Photon photon = frame.stored[i];
        draw_dot(frame, photon.position, photon.normal, photon.power / frame.watts_per_photon);
    }
};

// Of a pixel: adds this pass to its record.
struct Accumulate {
    __device__ void operator()(const auto& frame, int i) const {
        const auto& pixels = frame.pixels;
        Record record = frame.records[i];
        if (is_of_dots(frame.show)) {
            const Dot dot = frame.dots[pixels.first + i];
            if (dot != 0) record.mean = running_mean(record.mean, record.found++, value_of(dot));
        } else if (frame.show == Show::radius) {
            record.mean = Rgb(pixels.discs[i].radius);
        } else {
            const bool is_cost = frame.show == Show::pixel_cost;
            const Rgb value = is_cost ? Rgb(heat_of(pixels.costs[i])) : pixels.light[i];
            record.mean = running_mean(record.mean, frame.rules.pass, value);
        }
        record.cost.add(pixels.costs[i]);
        record.found += static_cast<float>(pixels.found[i]);
        frame.records[i] = record;
    }
};

using GivenStep =
    std::variant<CutDisc, AverageNearest, TracePath, ShowSurface, DrawBeam, DrawPhoton, Accumulate>;

}  // namespace rb::photon
