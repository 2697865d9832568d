// Lab 6, photon mapping: photons are traced from the lights, and stored where they land. Each pixel
// then estimates its radiance from the photons around the point that it sees.
//
//   lights:  emit -> trace -> build_grid or build_tree
//                                           | the photon map
//                                           v
//   camera:  find_points -> cut_discs -> gather -> shrink -> accumulate
//                              ^            |
//                              extend_paths +   only with --method bidirectional
//
// All of that is one pass, and the picture is the mean of many passes. By default the photon map is a
// hash grid, and the method is progressive: the discs shrink from pass to pass.
// `run` times a stage, and calls your version of a task, the solved one or the CPU reference.
#include "labs/06_photon/support/support.h"

namespace rb::photon {
namespace {

// The first half of a pass: from the lights to the photon map.
void map_photons(Stages& run, const Settings& settings, const Pass& pass, PhotonMap& map) {
    // Photons leave the lights (task 1). A beam is a photon in flight.
    if (!settings.emits()) return;
    // A sun in the sky sends photons only for its caustics.
    run.as("emit", [&] {
        const int count = pass.source_beams;
        if (count > 0) run(emit_photons, pass.sources, pass.rules, map.beams.part(0, count));
        if (count < map.beams.size()) {
            run(emit_caustics, pass, map.beams.part(count, map.beams.size()));
        }
    });

    // They bounce, and are stored at each non-specular surface (task 2). Task 6 also keeps the
    // odds that multiple importance sampling (MIS) needs. If the store is too small, it grows, and the
    // same random numbers give the same photons again.
    if (!settings.stores()) return;
    run.as("trace", [&] {
        do {
            run(settings.is_bidirectional() ? trace_with_odds : trace_photons,
                pass.scene_for_photons(), pass.rules, map.beams, map.empty_store(), map.costs);
        } while (map.must_trace_again());
    });

    // They are sorted into a hash grid (task 3) or a kd-tree, so that those near a point can be found.
    if (settings.has_grid()) {
        run(build_grid, map.stored, pass.cell_size, map.keys, map.order, map.sorted, map.starts);
    } else if (settings.has_tree()) {
        run(build_tree, map.stored, map.tree_keys, map.order, map.sorted, map.tree);
    }
}

// Density estimation: the radiance at each visible point, from the photons on a disc around it.
void estimate_radiance(Stages& run, const Settings& settings, const Pass& pass,
                       const PhotonMap& map, const Frame& frame) {
    // In a kd-tree, the k nearest photons decide the disc's radius (task 5). Then cut_discs finds
    // the part of each disc that no wall hides.
    const Neighbours near{map.sorted, pass.cell_size, map.starts, settings.nearest, frame.nearest};
    if (settings.has_tree()) {
        run(find_nearest, map.tree, settings.nearest, pass.radius, frame.pixels, frame.nearest);
    }
    run(cut_discs, pass, near, frame.progress, frame.pixels);

    // The sum over the disc's photons, divided by its area (task 4, or with MIS weights 6 or 8).
    if (settings.uses_challenge()) {
        return run(gather_scattered, near, pass.rules, frame.pixels);
    }
    run.as("gather", [&] {
        if (settings.is_bidirectional()) return run(gather_shares, near, pass.rules, frame.pixels);
        if (settings.has_tree()) return run(gather_nearest, near, pass.rules, frame.pixels);
        run(gather, map.grid(pass), pass.rules, frame.pixels);
    });
}

// The second half of a pass: from the camera to the photons.
void follow_camera_paths(Stages& run, const Settings& settings, const Pass& pass,
                         const PhotonMap& map, const Frame& frame) {
    // Each path goes through mirrors and glass to its first visible point (task 4), and gathers there.
    run(find_points, pass.scene, pass.rules, pass.camera, frame.pixels);
    if (pass.needs_paths()) {
        run(add_paths, pass, frame.pixels);  // for the light of a sky, above all
    }
    estimate_radiance(run, settings, pass, map, frame);

    // A bidirectional path bounces on, and gathers at every further point (task 6). To ask whether
    // all paths have ended, the CPU must wait for the GPU, so it asks only every 16 bounces.
    if (!settings.is_bidirectional() || settings.show == Show::radius || frame.is_replay) return;
    for (int rays = 2; rays <= settings.max_depth; ++rays) {
        run(extend_paths, pass.scene_without_sky(), pass.rules, frame.pixels);
        if (rays == settings.max_depth) return;  // a photon would add one ray too many
        if (rays % 16 == 0 && !has_any_point(run.processor(), frame.pixels)) return;
        estimate_radiance(run, settings, pass, map, frame);
    }
}

}  // namespace

// A band is some whole rows of the picture. The first band of a pass builds the photon map for all.
// A replay renders one pixel again for `--pixel`, and leaves the picture as it is.
void render_band(Stages& run, const Settings& settings, Pass& pass, PhotonMap& map,
                 const Frame& frame) {
    if (frame.pixels.first == 0 || frame.is_replay) {
        map_photons(run, settings, pass, map);
        if (shows_dots(settings.show)) run(draw_dots, pass, map, frame.dots);
    }

    // Each pixel's value in this pass: by photon mapping, by path tracing, or for a debugging view.
    run(clear, frame.pixels);
    if (settings.gathers()) follow_camera_paths(run, settings, pass, map, frame);
    if (settings.traces_paths()) run(trace_paths, pass, frame.pixels);
    if (shows_geometry(settings.show)) run(show, pass, map.grid(pass), frame.pixels);
    if (frame.is_replay) return;

    // Progressive photon mapping shrinks each pixel's disc (task 7). The largest sets the next cell size.
    if (settings.is_progressive()) {
        run.as("shrink", [&] {
            fill_with_zeros(frame.largest, run.memory());
            run(shrink_radii, settings.alpha, frame.pixels.found, frame.progress, frame.largest);
            pass.next_radius = std::max(pass.next_radius, download(frame.largest, run.memory())[0]);
        });
    }

    // The running mean of all passes.
    run(accumulate, pass, frame);
}

}  // namespace rb::photon
