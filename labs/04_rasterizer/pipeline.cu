// Lab 4, a graphics pipeline: triangles are projected onto the screen, a depth buffer keeps the nearest
// one at each pixel, and each pixel is then lit once.
//
//   vertices --shade_vertices--> clip space --assemble--> screen triangles --cull_back_faces--+
//                                                                                             |
//      +--- depth buffer <-------------- rasterize, or bin_triangles and rasterize_tiles <----+
//      |
//      +--interpolate--> attributes --look_up--> fragments --shade_fragments--> colours
//
// By default culling is off, and the triangles are drawn tile by tile.
// Each stage reads the buffer that the one before it wrote. `run` times a stage, and calls your version
// of a task, the solved one or the CPU reference. In the diagram, all but `look_up` are your tasks.
#include "labs/04_rasterizer/support/support.h"

namespace rb::rasterizer {

// A view such as `--show depth` needs only the first few stages, so it returns early.
void render_frame(Stages& run, const Settings& settings, const World& world, const Frame& frame,
                  TriangleList& triangles, TileLists& tiles) {
    const ImageSize size = settings.size;
    const ShadedMesh mesh{world.models.faces, frame.clip_positions, frame.varyings};

    // Vertex shading (task 1): transform each vertex to world space and to clip space.
    run(shade_vertices, world.frustum, world.models, frame.normal_matrices, frame.clip_positions,
        frame.varyings);
    if (settings.show == Show::vertices) {
        return run(dots, mesh, frame.cleared_target(), frame.picture);
    }

    // Primitive assembly (task 2): clip each face, and map its pieces to the screen. If they do not
    // fit, the list grows and the task runs again.
    run.as("assemble", [&] {
        do {
            run(assemble, size, mesh.faces, mesh.clip_positions, triangles.cleared_count(),
                triangles.storage());
        } while (triangles.grow_to_count());
    });

    // Back-face culling (task 3): keep only the triangles that face the eye.
    if (settings.cull) {
        run.as("cull", [&] {
            int count = -1;
            run(cull_back_faces, triangles.all(), count);
            triangles.keep_first(count);
        });
    }
    if (settings.show == Show::wireframe) {
        return run(lines, triangles.all(), frame.cleared_target());
    }

    // Rasterization: find each pixel's nearest triangle, and store it in the depth buffer.
    // That is frame.keys: a key holds a pixel's depth and its triangle's number.
    if (settings.raster == Raster::triangle) {
        // A thread draws each triangle (task 4).
        run(rasterize, triangles.all(), frame.cleared_target());
    } else if (settings.raster == Raster::challenge) {
        // The speed challenge (task 8).
        QueueMemory scratch;
        run.as("clear", [&] {
            frame.cleared_target();
            scratch = triangles.fresh_scratch();
        });
        run(rasterize_mixed, triangles.all(), size, frame.keys, scratch);
    } else {
        // Binning lists the triangles that overlap each tile, and a block draws each tile (task 7).
        run.as("bin", [&] {
            run(bin_triangles, size, triangles.all(), tiles.cleared_cursors(), {});  // only count
            tiles.scan();  // a prefix sum moves each cursor to the start of its list
            run(bin_triangles, size, triangles.all(), tiles.cursors(), tiles.entries());  // fill
        });
        run.as("rasterize", [&] {
            run(rasterize_tiles, triangles.all(), tiles.bins(), frame.cleared_target());
        });
    }
    // Real models have cut-outs, such as the space around a leaf, and more kinds of image.
    if (world.contents.is_detailed()) run(alpha_test, settings, world, frame);
    if (!settings.needs_fragments()) return;

    // Interpolate the vertex attributes at each pixel (task 5), and add the material to make a fragment.
    run(interpolate, mesh, size, frame.keys, settings.affine, frame.pixels);
    run(look_up, mesh, world.shading, frame.keys, frame.details, frame.pixels, frame.fragments,
        settings.show, frame.picture);
    if (settings.show != Show::color) return;

    // Fragment shading (task 6): textures and Phong lighting.
    run(shade_fragments, world.shading, frame.fragments, frame.picture);
    if (world.contents.is_detailed()) run(add_details, frame.details, frame.picture);
}

}  // namespace rb::rasterizer
