// Lab 5, many lights: rasterize the scene, and shade each point with only the lights that can reach it.
//
//   vertices --> bin ------------------------> draw --> G-buffer --> shade --> [outlines]
//                                               ^                      ^
//   move_lights -----+                          | Forward+             | deferred
//   bound_clusters --+--> light_lists ----------+----------------------+
//
// A cluster is a tile of the screen within one slice of depth. By default shading is deferred: `draw`
// stores each pixel's surface in the G-buffer, and `shade` lights it. Forward shading and Forward+ light
// each fragment inside `draw` instead. A view such as `--show normal` runs only the stages that it needs.
// `run` times a stage, and calls your version of a task, the solved one or the CPU reference.
#include "labs/05_forwardplus/support/support.h"

namespace rb::forwardplus {
namespace {

// Light culling (task 3): count the lights that reach each cluster, allocate the lists, and fill them.
// A light reaches a cluster if the sphere of its range touches the cluster's box.
LightLists cull_lights(Stages& run, const ClusterGrid& grid, const Frame& frame,
                       ListStorage& storage) {
    DeviceSpan<int> entries;
    run.as("light_lists", [&] {
        run(count_lights, grid.view.view_from_world, frame.lights, frame.boxes, frame.spheres,
            frame.counts);
        entries = storage.room_for(frame.counts, frame.lights.size());  // waits for the counts
        run(fill_lists, frame.spheres, frame.boxes, frame.counts, frame.starts, entries);
    });
    return {grid, frame.starts, entries};
}

// The same with `--culling challenge`. Task 8 fills lists of a fixed capacity in one pass. If one is too
// short, they grow and the task runs again.
LightLists cull_with_challenge(Stages& run, const ClusterGrid& grid, const Frame& frame,
                               ListStorage& storage) {
    run(light_spheres, grid.view.view_from_world, frame.lights, frame.spheres);
    FixedLightLists lists{};
    DeviceSpan<int> entries;
    do {
        run.as("pack_lists",
               [&] { lists = storage.empty_lists(frame.counts, frame.lights.size()); });
        run(list_many_lights, grid.counts, frame.boxes, frame.spheres, lists);
        run.as("pack_lists",
               [&] { entries = storage.room_for(frame.counts, frame.lights.size()); });
    } while (storage.longest() > lists.capacity);
    run(pack_lists, lists, storage.counts(), frame.starts, entries);
    return {grid, frame.starts, entries};
}

// Every fragment that passes the depth test is lit at once, even if a later one hides it.
void render_forward(Stages& run, Mode mode, const Drawing& drawing, const Lighting& lighting,
                    const LightLists& lists, Framebuffer target) {
    run.as("draw", [&] {
        if (mode == Mode::forward) {
            run(shade_forward, drawing, lighting, target);  // task 1: with all lights
        } else {
            run(shade_forward_plus, drawing, lighting, lists, target);  // task 4: with its list
        }
    });
    if (drawing.is_detailed()) run(add_details, drawing.details, target.colors);
}

// Each pixel's nearest surface is stored first, and is then lit only once.
void render_deferred(Stages& run, const Settings& settings, const ViewSpace& view,
                     const Drawing& drawing, const Lighting& lighting, const LightLists& lists,
                     const Frame& frame) {
    const GBuffer gbuffer = frame.gbuffer;
    const PackedGBuffer packed = frame.packed(view, settings.normal_bits);
    const Framebuffer target = frame.target;

    // The geometry pass fills the G-buffer (task 5), or a smaller one (task 6).
    if (settings.is_packed) {
        run.as("draw", [&] { run(draw_packed, drawing, packed); });
        if (settings.needs_normals()) run(unpack, packed, gbuffer.positions, gbuffer.normals);
    } else {
        run.as("draw", [&] { run(draw_gbuffer, drawing, gbuffer); });
    }

    // The lighting pass shades each pixel with its cluster's list.
    if (settings.is_lit()) {
        run.as("shade", [&] {
            if (settings.is_toon) {
                run(shade_toon, gbuffer, lighting, lists, target);  // task 7
            } else if (settings.is_packed) {
                run(shade_packed, packed, lighting, lists, target);  // task 6
            } else {
                run(shade_deferred, gbuffer, lighting, lists, target);  // task 5
            }
        });
        if (drawing.is_detailed()) run(add_details, drawing.details, target.colors);
    }

    // Edge detection on the G-buffer's depths and normals (task 7).
    if (settings.needs_outlines()) {
        run.as("outlines", [&] { run(draw_outlines, gbuffer, pen_for(view), target.colors); });
    }
}

}  // namespace

void render_frame(Stages& run, const Settings& settings, const World& world, const Frame& frame,
                  Geometry& geometry, ListStorage& storage) {
    const ClusterGrid& grid = world.grid;
    run(clear, frame.target, world.clear_color, frame.gbuffer.depths);
    run(move_lights, world.shading.lights, world.lights, frame.lights);
    const Lighting lighting{world.shading.eye, world.shading.ambient, frame.lights, world.finishes};

    // As in lab 4: transform the vertices, and sort the triangles into tiles of the screen.
    run(vertices, world.frustum, settings.size, geometry);
    run(bin, settings.size, geometry);
    const Drawing drawing = geometry.drawing(world.shading, frame);

    // Real models have cut-outs and more kinds of image. One pass finds what they do to each pixel.
    if (drawing.is_detailed()) {
        const DetailJob job{world.contents,
                            geometry.models,
                            world.frustum,
                            settings.size,
                            /*culls_back_faces=*/false,
                            geometry.bins};
        run(find_details, job, /*keys=*/{}, frame.details);
    }

    // Divide the view into clusters (task 2), and give each cluster a list of lights.
    LightLists lists{};
    if (settings.needs_boxes()) run(bound_clusters, grid, frame.boxes);
    if (settings.needs_lists()) {
        lists = settings.culling == Culling::challenge
                    ? cull_with_challenge(run, grid, frame, storage)
                    : cull_lights(run, grid, frame, storage);
    }

    // Rasterize and shade. `--shading` chooses how.
    if (settings.needs_gbuffer()) {
        render_deferred(run, settings, grid.view, drawing, lighting, lists, frame);
    } else if (settings.is_lit()) {
        render_forward(run, settings.mode, drawing, lighting, lists, frame.target);
    } else {
        // Some views need only each pixel's depth, and perhaps its cluster (task 2).
        const DeviceSpan<float> depths = frame.gbuffer.depths;
        run.as("draw", [&] { run(draw_depths, drawing, depths); });
        if (settings.shows_clusters()) run(find_clusters, grid, depths, frame.clusters);
    }
}

}  // namespace rb::forwardplus
