// What pipeline.cu works with, and what the files of this folder give to main.cpp.
#pragma once

#include <memory>
#include <optional>

#include "common/app/lab.h"
#include "common/engines/raster/host_bins.h"
#include "common/engines/raster/rasterizer.h"
#include "reference_cpu/05_forwardplus/reference.h"

namespace rb::forwardplus {

enum class Show {
    // These are lit.
    color,
    work,

    // These come from the G-buffer.
    depth,
    normal,
    position,
    albedo,
    finish,
    outlines,

    // These need only depths.
    overdraw,
    slices,
    clusters,
    lights,
};

enum class Mode { forward, forward_plus, deferred };
enum class Culling { task, challenge };

struct Settings {
    ImageSize size;
    Show show;
    bool needs_counters;

    Mode mode;
    ivec3 cluster_counts;
    Culling culling;
    bool is_packed;
    int normal_bits;
    bool is_toon;

    // Of the field of moving lights. Where no value is given, the scene's is used.
    std::optional<int> light_count;
    std::optional<float> light_range;
    float light_spread;
    std::uint64_t seed;
    float seconds;

    bool is_lit() const { return show <= Show::work; }
    bool needs_only_depths() const { return show >= Show::overdraw; }
    bool shows_clusters() const { return show >= Show::slices; }
    bool needs_lists() const { return is_lit() ? mode != Mode::forward : show == Show::lights; }
    bool needs_boxes() const { return needs_lists() || show == Show::clusters; }
    bool needs_gbuffer() const { return is_lit() ? mode == Mode::deferred : !needs_only_depths(); }
    bool needs_outlines() const {
        return show == Show::outlines || (show == Show::color && is_toon);
    }

    // Whether the G-buffer has channels for whole normals and positions. Only shade_packed works without.
    bool needs_normals() const { return needs_gbuffer() && (!is_packed || is_toon || !is_lit()); }
};

// A frame's lights: the first few of the scene's, and then a field of moving lights.
struct FrameLights {
    int from_scene;
    FieldLights field;

    int size() const { return from_scene + field.size(); }
};

// The scene as it is now: in a window, the camera and the lights can move.
struct World {
    Frustum frustum;
    ClusterGrid grid;
    DeviceScene contents;
    Shading shading;
    DeviceSpan<const Finish> finishes;
    FrameLights lights;
    Rgb clear_color;
};

// A buffer that the view has no use for is empty.
struct Frame {
    // One element for each light.
    DeviceSpan<PointLight> lights;
    DeviceSpan<vec4> spheres;

    // One for each cluster. `starts` has one more.
    DeviceSpan<Box> boxes;
    DeviceSpan<int> counts;
    DeviceSpan<int> starts;

    // One for each pixel.
    DeviceSpan<int> overdraw;
    GBuffer gbuffer;
    DeviceSpan<unsigned> codes;
    DeviceSpan<int> clusters;
    Framebuffer target;
    DeviceSpan<PixelDetails> details;

    // The packed G-buffer shares three channels with the full one.
    PackedGBuffer packed(const ViewSpace& view, int bits) const {
        return {view, bits, gbuffer.depths, codes, gbuffer.colors, gbuffer.finishes};
    }
};

// The scene's triangles, and what the stages `vertices` and `bin` make of them.
struct Geometry {
    Geometry(const Scene& scene, const DeviceModels& its_models, Memory memory);

    Drawing drawing(const Shading& shading, const Frame& frame) const {
        return {bins,           shading.eye,    models.faces,
                clip_positions, varyings,       shading.materials,
                shading.texels, frame.overdraw, frame.details};
    }

    DeviceModels models;
    DeviceBuffer<mat3> normal_matrices;
    DeviceBuffer<vec4> clip_positions;
    DeviceBuffer<Varyings> varyings;
    OrderedBins bins{};

    // The GPU bins with the raster engine, and the CPU with plain loops.
    std::unique_ptr<Rasterizer> rasterizer;
    Projection projection{};
    std::unique_ptr<OrderedBinner> gpu_binner;
    HostBinner cpu_binner;
};

// The entries of the light lists, in a buffer that grows to the size that a frame needs.
class ListStorage {
public:
    explicit ListStorage(Memory memory) : entries_(0, memory), fixed_entries_(0, memory) {}

    // Exactly enough entries for lists of these lengths. Throws if a length is impossible.
    DeviceSpan<int> room_for(DeviceSpan<const int> counts, int lights);

    // A copy of those lengths in host memory. Task 3 is free to overwrite the frame's.
    DeviceSpan<int> counts() { return host_span(counts_); }
    int longest() const;

    // For task 8. They have room for the longest list so far.
    FixedLightLists empty_lists(DeviceSpan<int> counts, int lights);

private:
    DeviceBuffer<int> entries_;
    DeviceBuffer<int> fixed_entries_;
    std::vector<int> counts_;
};

// pipeline.cu
void render_frame(Stages& run, const Settings& settings, const World& world, const Frame& frame,
                  Geometry& geometry, ListStorage& storage);

// provided.cu
void clear(Processor processor, Framebuffer target, Rgb color, DeviceSpan<float> depths);
void move_lights(Processor processor, DeviceSpan<const PointLight> scene_lights,
                 FrameLights sources, DeviceSpan<PointLight> lights);
void vertices(Processor processor, const Frustum& frustum, ImageSize size, Geometry& geometry);
void bin(Processor processor, ImageSize size, Geometry& geometry);
void draw_depths(Processor processor, Drawing drawing, DeviceSpan<float> depths);
void light_spheres(Processor processor, mat4 view_from_world, DeviceSpan<const PointLight> lights,
                   DeviceSpan<vec4> spheres);

// Copies task 8's lists so that one follows another. `lengths` is in host memory.
void pack_lists(Processor processor, FixedLightLists lists, DeviceSpan<const int> lengths,
                DeviceSpan<int> starts, DeviceSpan<int> entries);

// settings.cpp
std::vector<Setting> declared_settings();
Settings settings_of(const Job& job);

// views.cpp
std::vector<View> views();
Show show_of(const std::string& view);
Output output_of(const Settings& settings, const ClusterGrid& grid, int lights,
                 const Frame& on_host);
std::vector<PixelValue> values_of(const ClusterGrid& grid, const Frame& frame, Memory memory,
                                  int pixel);

// renderer.cpp
MakeRenderer prepare(const Scene& scene, BvhBuilder builder, StageTimer& setup);
double bytes_for(const Scene& scene, const Job& job, Backend backend);

// experiments.cpp
std::vector<Experiment> experiments();

}  // namespace rb::forwardplus
