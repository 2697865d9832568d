// What pipeline.cu works with, and what the files of this folder give to main.cpp.
#pragma once

#include "common/app/lab.h"
#include "common/engines/raster/host_bins.h"
#include "common/engines/raster/pixel_details.h"
#include "common/engines/raster/rasterizer.h"
#include "labs/04_rasterizer/support/lists.h"
#include "reference_cpu/04_rasterizer/reference.h"

namespace rb::rasterizer {

// Each view needs at least as much of the pipeline as those before it.
enum class Show { vertices, wireframe, depth, overdraw, normal, uv, color };

enum class Raster { triangle, tiled, challenge };

// How the tuned back end finds each pixel's face.
enum class Method { atomic, in_order, rays };

struct Settings {
    ImageSize size;
    Show show;
    Raster raster;
    bool cull;
    bool affine;
    float scale;
    Method method;
    std::optional<float> near;  // empty for the scene's own

    bool needs_fragments() const { return show >= Show::normal; }

    // The picture of any other view is made from the depth buffer, on the host.
    bool has_picture() const { return needs_fragments() || show == Show::vertices; }
};

// What the alpha test keeps from one frame to the next. It needs each tile's list of triangles.
struct AlphaTester {
    AlphaTester(const Scene& scene, const DeviceModels& models, Memory memory);

    bool has_cut_outs;
    std::unique_ptr<Rasterizer> rasterizer;  // these two are for the GPU
    std::unique_ptr<OrderedBinner> gpu_binner;
    HostBinner cpu_binner;
};

// The scene as it is now: in a window, the camera and the lights can move.
struct World {
    DeviceModels models;
    Frustum frustum;
    Shading shading;
    DeviceScene contents;
    AlphaTester* alpha_tester;  // only if the scene is detailed
};

// A buffer that the view or the back end has no use for is empty.
struct Frame {
    ImageSize size;
    Memory memory;

    // One element for each object, and for each vertex.
    DeviceSpan<mat3> normal_matrices;
    DeviceSpan<vec4> clip_positions;
    DeviceSpan<Varyings> varyings;

    // One for each pixel.
    DeviceSpan<Key> keys;
    DeviceSpan<int> layers;
    DeviceSpan<Varyings> pixels;
    DeviceSpan<Fragment> fragments;
    DeviceSpan<vec3> picture;
    DeviceSpan<PixelDetails> details;

    // A single counter, for Method::in_order.
    DeviceSpan<unsigned long long> fragments_shaded;

    // A render target in which no pixel has a fragment yet.
    Target cleared_target() const {
        fill_with_ones(keys, memory);
        fill_with_zeros(layers, memory);
        return {size, keys, layers};
    }
};

// What the views `normal` and `uv` show.
__host__ __device__ inline vec3 attribute_of(const Fragment& fragment, Show show) {
    return show == Show::normal ? fragment.normal : vec3(fragment.uv, 0);
}

// pipeline.cu
void render_frame(Stages& run, const Settings& settings, const World& world, const Frame& frame,
                  TriangleList& triangles, TileLists& tiles);

// provided.cu. For the views `normal` and `uv`, look_up also writes the picture.
void dots(Processor processor, ShadedMesh mesh, Target target, DeviceSpan<vec3> picture);
void lines(Processor processor, DeviceSpan<const ScreenTriangle> triangles, Target target);
void alpha_test(Processor processor, const Settings& settings, const World& world,
                const Frame& frame);
void look_up(Processor processor, ShadedMesh mesh, Shading shading, DeviceSpan<const Key> keys,
             DeviceSpan<const PixelDetails> details, DeviceSpan<const Varyings> pixels,
             DeviceSpan<Fragment> fragments, Show show, DeviceSpan<vec3> picture);

// tuned.cu. The buffers are those that the raster engine keeps from one frame to the next.
struct TunedBuffers;
std::shared_ptr<TunedBuffers> allocate_tuned(const Scene& scene, const DeviceModels& models,
                                             const Settings& settings);
void render_tuned(Stages& run, const Settings& settings, const World& world, const Frame& frame,
                  TunedBuffers& buffers);

// settings.cpp
std::vector<Setting> declared_settings();
Settings settings_of(const Job& job, Backend backend);
Frustum frustum_of(const Scene& scene, const Settings& settings);  // with --scale and --near

// views.cpp. output_of reads a frame in host memory, and values_of one in any memory.
std::vector<View> views();
Show show_of(const std::string& view);
Output output_of(const Settings& settings, const Frustum& frustum, const Frame& frame);
void count_work(Output& output, const std::vector<ScreenTriangle>& triangles,
                const std::vector<int>& tile_starts);
std::vector<PixelValue> values_of(Show show, const Models& models, const Frame& frame, int pixel);

// renderer.cpp
MakeRenderer prepare(const Scene& scene, BvhBuilder builder, StageTimer& setup);
double bytes_for(const Scene& scene, const Job& job, Backend backend);

// experiments.cpp
std::vector<Experiment> experiments();

}  // namespace rb::rasterizer
