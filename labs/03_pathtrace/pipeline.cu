// Lab 3, wavefront path tracing: each pixel starts a path, and all paths take each step together.
//
//   camera_paths -> intersect -> [sort] -> look_up -> paint_patterns -> sample_lights -> bounce
//                       ^                                                                  |
//                       |                                                                  v
//   accumulate <-- (any path left?) <-------- compact <-------- roulette <------- shadow rays
//
// By default sorting and the cache are off, and the BVH finds the hits. Start reading at follow_paths.
// `run` times a stage, and calls your version of a task, the solved one or the CPU reference.
#include "labs/03_pathtrace/support/support.h"

namespace rb::pathtrace {
namespace {

// What each ray hits: among the triangles and spheres (a provided BVH, or task 4), and then among the
// shapes that are defined by a distance function (task 5).
void intersect(Stages& run, Accel accel, const DeviceScene& scene, Query query, Queue rays) {
    if (accel == Accel::bvh) {
        run(hit_bvh, scene.bvh, query, rays);
    } else {
        run(hit_meshes, geometry_in(scene), accel == Accel::box, rays.paths, rays.hits);
    }
    if (!scene.fields.empty()) run(sphere_trace, fields_in(scene), rays.paths, rays.hits);
    // Rays go on through the cut-outs and the panes of real models.
    if (scene.is_detailed()) run(alpha_test, scene, query, rays);
}

// The next hit of each path. At bounce 0 the paths start at the camera (task 1), and a cache (task 8)
// may already have their hits.
void find_hits(Stages& run, const Settings& settings, const World& world, Wave wave, Frame& frame) {
    const auto shoot = [&](unsigned sample) {
        run(camera_paths, world.camera, {wave.seed, sample, /*bounce=*/0}, frame.band.first,
            frame.paths);
    };
    const auto trace = [&] {
        intersect(run, settings.accel, world.scene, Query::closest_hit, frame.queue());
        frame.hits_are_cached = false;
    };
    if (wave.bounce == 0 && !frame.cache.empty()) {
        frame.hits_are_cached = true;
        CameraCallbacks callbacks(shoot, trace);
        run(first_bounce, world.camera, wave.sample, callbacks, *frame.notes, frame.cache,
            frame.hits);
    } else {
        if (wave.bounce == 0) shoot(wave.sample);
        trace();
    }
}

// A shadow ray that hits nothing adds its light to its pixel. Shadow rays borrow the spare queue, which
// sorting and compaction use for their output.
void trace_shadow_rays(Stages& run, Accel accel, const DeviceScene& scene, const Frame& frame) {
    run.as("shadow_rays", [&] {
        intersect(run, accel, scene, Query::any_hit, frame.spare);
        run(add_unblocked, frame.spare, frame.light, frame.tallies);
    });
}

// Stream compaction (task 6). The host waits here, because the next launch needs the number of survivors.
void remove_ended_paths(Stages& run, Scan scan, Frame& frame) {
    run.as("compact", [&] {
        if (scan == Scan::thrust) {
            frame.swap_in_spare(compact_with_thrust(frame.paths, frame.spare.paths));
        } else {
            run(compact, frame.paths, frame.places, frame.scratch, frame.spare.paths);
            frame.swap_in_spare(survivors_among(frame.paths.size(), frame.places, run.memory()));
        }
    });
}

// With `--shade challenge`, task 10 does all that lies between one bounce's hits and the next one's rays.
void shade_with_challenge(Stages& run, const Settings& settings, const DeviceScene& scene,
                          Wave wave, Frame& frame) {
    run(count_rays, scene, frame.queue(), frame.hits_are_cached, frame.tallies);
    frame.observe(frame);
    run.as("survivors", [&] {
        fill_with_zeros(frame.survivor_count, run.memory());
        fill_with_zeros(frame.queues.counts, run.memory());
    });
    run(shade_wave, scene, settings.rules(), wave, frame.queue(),
        {frame.light, frame.spare.paths, frame.survivors, frame.survivor_count}, frame.surfaces,
        frame.queues);
    if (settings.samples_lights) trace_shadow_rays(run, settings.accel, scene, frame);
    run.as("survivors", [&] {
        std::swap(frame.paths, frame.survivors);
        frame.shrink_to(survivors_among(frame.paths.size(), frame.survivor_count, run.memory()));
    });
}

}  // namespace

// The render loop. It adds the radiance that each path finds to frame.light.
void follow_paths(Stages run, const Settings& settings, const World& world, Wave wave,
                  Frame& frame) {
    const DeviceScene& scene = world.scene;
    for (; !frame.paths.empty(); ++wave.bounce) {
        if (settings.times == Times::bounces) run.use_row("bounce " + std::to_string(wave.bounce));

        // Find what each path hits. Sorting (task 7) gives each warp one material to shade.
        find_hits(run, settings, world, wave, frame);
        if (settings.sorts) {
            run(sort_by_material, scene, frame.queue(), frame.keys, frame.order, frame.spare);
            frame.swap_in_spare(frame.paths.size());
        }
        if (settings.shade == Shade::challenge) {
            shade_with_challenge(run, settings, scene, wave, frame);
            continue;
        }

        // The surface at each hit, with its procedural pattern (task 5).
        run(look_up, scene, settings.rules(), wave, frame.queue(), frame.hits_are_cached,
            frame.surfaces, frame.tallies);
        if (settings.has_patterns) run(paint_patterns, scene.materials, frame.surfaces);
        frame.observe(frame);                        // for the counters and --pixel
        if (is_of_first_hit(settings.show)) return;  // such as --show normal

        // Next-event estimation (task 9): write a shadow ray towards a random point of a light, and
        // apply the MIS weight to this surface's emission before that is collected.
        if (settings.samples_lights) {
            run(sample_lights, scene, wave, frame.paths, frame.surfaces, frame.spare.paths);
        }

        // Sample the surface's BSDF for the next ray (tasks 2 and 3). Task 2 also collects the emission
        // of every kind of surface, which is all that the last hit of a path adds.
        run(bounce_diffuse, wave, frame.surfaces, frame.paths, frame.light);
        if (wave.bounce + 1 == settings.max_depth) return;
        if (settings.has_specular) {
            run(bounce_specular, wave, settings.fresnel, frame.surfaces, frame.paths);
        }
        if (settings.has_rough) run(bounce_rough, wave, frame.surfaces, frame.paths);

        // Add the direct light, end some dim paths at random (task 9), and remove those that have ended.
        if (settings.samples_lights) trace_shadow_rays(run, settings.accel, scene, frame);
        if (settings.plays_roulette_at(wave.bounce)) run(roulette, wave, frame.paths);
        if (settings.compacts) remove_ended_paths(run, settings.scan, frame);
    }
}

// One Monte Carlo sample for each pixel of a band. The picture is the mean of all samples (task 2).
void render_sample(Stages& run, const Settings& settings, const World& world, unsigned sample,
                   Frame frame) {
    follow_paths(run, settings, world, {settings.seed, sample, /*bounce=*/0}, frame);
    if (is_of_first_hit(settings.show)) {
        run(show_first_hits, settings.show, sample, frame.paths, frame.surfaces, frame.picture);
    } else {
        run(accumulate, sample, frame.in_band(frame.light), frame.in_band(frame.picture));
    }
}

}  // namespace rb::pathtrace
