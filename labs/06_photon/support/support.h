// What pipeline.cu works with, and what the files of this folder give to each other and to main.cpp.
#pragma once

#include <bit>

#include "common/app/bands.h"
#include "common/device/arena.h"
#include "reference_cpu/06_photon/list_sources.h"
#include "reference_cpu/06_photon/reference.h"

namespace rb::photon {

enum class Method { classic, bidirectional, progressive, path };
enum class Lookup { grid, kdtree };
enum class Gather { task, challenge };
enum class Fault { none, corner, small_cells };
enum class Show {
    color,
    depth,
    normal,
    boxes,
    emitted,
    photons,
    cells,
    radius,
    photon_cost,
    pixel_cost
};

// These views need no photons: only the surface that the ray through a pixel's centre hits.
inline bool shows_surfaces(Show view) {
    return view == Show::depth || view == Show::normal || view == Show::boxes;
}

// These are drawn with that one ray. They include the cells of the hash grid.
inline bool shows_geometry(Show view) {
    return shows_surfaces(view) || view == Show::cells;
}

// These draw each photon as a dot.
__host__ __device__ inline bool shows_dots(Show view) {
    return view == Show::emitted || view == Show::photons || view == Show::photon_cost;
}

// These show a result of the camera's paths.
inline bool shows_paths(Show view) {
    return view == Show::color || view == Show::radius || view == Show::pixel_cost;
}

struct Settings {
    ImageSize size;
    std::uint64_t seed;
    Show show;
    Method method;
    Lookup lookup;
    Gather gather;
    Fault fault;
    Average average;
    int photons;  // in each pass; 0 if none are emitted
    int passes;
    int max_depth;
    int nearest;
    float alpha;
    float exposure;
    std::optional<float> radius;
    std::optional<int> room;

    // Which stages the view and the method need.
    bool traces_paths() const { return shows_paths(show) && method == Method::path; }
    bool emits() const { return !shows_surfaces(show) && !traces_paths(); }
    bool stores() const { return emits() && show != Show::emitted; }
    bool gathers() const { return shows_paths(show) && !traces_paths(); }
    bool has_grid() const { return show == Show::cells || (gathers() && lookup == Lookup::grid); }
    bool has_tree() const { return gathers() && lookup == Lookup::kdtree; }
    bool has_map() const { return has_grid() || has_tree(); }
    bool has_passes() const { return shows_paths(show) || show == Show::photon_cost; }
    bool is_bidirectional() const { return gathers() && method == Method::bidirectional; }
    bool uses_challenge() const { return is_bidirectional() && gather == Gather::challenge; }
    bool is_progressive() const { return gathers() && method == Method::progressive; }
};

// The lights that paths find, and photons do not. path_share.cu says why.
enum class PathLights { none, sky, all };

struct PathShare {
    PathLights lights = PathLights::none;
    Sphere casters{vec3(0),
                   0};  // around the mirrors and the glass near the camera, if they need photons
    bool may_have_caustics = false;  // from where the camera is, or from anywhere else
    bool has_coarse_mesh = false;
};

// Everything that depends on where the camera and the lights are. In a window, they can move.
struct Shot {
    // Throws InputError if there is no light, or if the radius is too small for floats.
    Shot(const Scene& scene, const Bvh& bvh, const Settings& settings);

    bool is_of(const Scene& scene) const {
        return camera_ == scene.camera && lights_ == scene.lights;
    }

    // How many of a pass's photons leave the sources.
    int source_beams(int photons) const {
        if (sources.list.empty()) return 0;
        return share.casters.radius > 0 ? photons - photons / 2 : photons;
    }

    PathCamera camera;
    Sources sources;
    PathShare share;
    double stored_per_beam;  // of those sources
    float scene_size;
    float radius;  // of the first pass
    float radius_in_pixels;

private:
    Camera camera_;
    std::vector<PointLight> lights_;
};

// A job's settings, and the sizes of its buffers.
struct Plan : Settings {
    // Throws InputError if the photons do not fit in memory.
    Plan(const Scene& scene, const Bvh& bvh, const Job& job, Backend backend);

    // Throws InputError unless there is memory to store this many photons.
    void require_room(double stored) const;

    Shot first_shot;
    double expected_photons;  // stored in one pass
    int buckets;
    Bands bands;
    double available_bytes;
    int first_room = 0;  // the store's initial capacity
};

// What all stages of one pass share.
struct Pass {
    DeviceScene scene;
    PathCamera camera;
    DeviceSpan<const Source> sources;
    PhotonRules rules;
    PathShare share;
    int source_beams;  // how many of the beams leave the sources; the others are for caustics
    Show show;
    float scene_size;
    float watts_per_photon;  // the mean, when they are emitted
    float radius;            // no disc is larger
    float cell_size;         // of the hash grid; 0 if there is none
    float next_radius;       // the largest radius after shrinking, in the bands so far

    bool needs_paths() const {
        return share.lights != PathLights::none || share.has_coarse_mesh || scene.is_detailed();
    }

    DeviceScene scene_for_photons() const {
        DeviceScene lit = scene;
        lit.carries_photons = true;
        return lit;
    }

    // For the later points of a bidirectional path. add_paths has counted the sky.
    DeviceScene scene_without_sky() const {
        DeviceScene dark = scene;
        dark.background = Rgb(0);
        dark.environment.texels = {};
        return dark;
    }
};

// The photons of one pass. A buffer that the job does not need is empty.
class PhotonMap {
public:
    // The plan outlives it.
    PhotonMap(const Plan& plan, Memory memory);

    // Clears the count and the costs, for a call of the tracing task.
    PhotonStore empty_store();

    // Waits for that task's count. If the photons did not all fit, it enlarges the store, and returns
    // true. Otherwise it gives the spans below their lengths.
    bool must_trace_again();

    PhotonGrid grid(const Pass& pass) const { return {pass.cell_size, sorted, starts}; }
    int room() const { return store_.size(); }

    // One element for each emitted photon.
    DeviceSpan<Beam> beams;
    DeviceSpan<Cost> costs;

    // One for each stored photon. The last three are scratch memory for sorting.
    DeviceSpan<Photon> stored;
    DeviceSpan<Photon> sorted;
    DeviceSpan<KdNode> tree;
    DeviceSpan<std::uint64_t> tree_keys;
    DeviceSpan<int> keys;
    DeviceSpan<int> order;

    DeviceSpan<int> starts;  // one for each bucket of the grid, and one more

    int second_tries = 0;  // how many passes had to be traced again

private:
    const Plan& plan_;
    Arena arena_;
    bool is_second_try_ = false;
    DeviceBuffer<unsigned long long> count_;
    DeviceBuffer<Photon> store_;
    DeviceBuffer<Photon> sorted_;
    DeviceBuffer<KdNode> tree_;
    DeviceBuffer<std::uint64_t> tree_keys_;
    DeviceBuffer<int> keys_;
    DeviceBuffer<int> order_;
};

// A pixel's result, over all passes so far.
struct Record {
    Rgb mean;
    float found;  // how many photons it has gathered, or how many dots it has shown
    Cost cost;
};

// A photon that is drawn in a pixel, or 0 for none. Several photons may fall into one pixel, and they
// are stored in no fixed order. So the top 16 bits are a priority that depends only on the photon's
// position, and an atomic maximum always picks the same one. The rest is its colour, as three bfloat16s.
using Dot = unsigned long long;

__host__ __device__ inline Dot dot_of(vec3 position, Rgb color) {
    const auto bits = [](float number) { return std::bit_cast<unsigned>(number); };
    Dot dot = 1 + bucket_of(ivec3(bits(position.x), bits(position.y), bits(position.z)), 0xFFFF);
    for (int channel = 0; channel < 3; ++channel) {
        dot = dot << 16 | bits(color[channel]) >> 16;
    }
    return dot;
}

__host__ __device__ inline Rgb color_of(Dot dot) {
    const auto channel = [&](int shift) {
        return std::bit_cast<float>(static_cast<unsigned>(dot >> shift) << 16);
    };
    return {channel(32), channel(16), channel(0)};
}

// What the cost maps show: clock cycles on a real GPU, and the number of tests elsewhere.
__host__ __device__ inline float heat_of(const Cost& cost) {
    return cost.cycles > 0 ? cost.cycles : cost.ray_tests + cost.photon_tests;
}

// The buffers of one band. A buffer that the job does not need is empty.
struct Frame {
    // All bands use the same ones.
    Pixels pixels;
    DeviceSpan<int> nearest;    // k for each pixel
    DeviceSpan<float> largest;  // one element

    // The band's part of what each pixel keeps from pass to pass.
    DeviceSpan<Progress> progress;
    DeviceSpan<Record> records;

    DeviceSpan<Dot> dots;  // one for each pixel of the whole picture

    // `--pixel` replays one pixel of the first pass, up to its first gather. That changes no record.
    bool is_replay = false;
};

// pipeline.cu
void render_band(Stages& run, const Settings& settings, Pass& pass, PhotonMap& map,
                 const Frame& frame);

// provided.cu
void clear(Processor processor, Pixels pixels);
void cut_discs(Processor processor, Pass pass, Neighbours neighbours, DeviceSpan<Progress> progress,
               Pixels pixels);
void gather_nearest(Processor processor, Neighbours neighbours, PhotonRules rules, Pixels pixels);
bool has_any_point(Processor processor, Pixels pixels);
void trace_paths(Processor processor, Pass pass, Pixels pixels);
void accumulate(Processor processor, Pass pass, Frame frame);

// path_share.cu, and plan_share.cpp
void emit_caustics(Processor processor, Pass pass, DeviceSpan<Beam> beams);
void add_paths(Processor processor, Pass pass, Pixels pixels);
PathShare plan_share(const Scene& scene, bool are_photons_wasted, float scene_size, float radius);

// kd_builder.cu. It copies the photons to `sorted`, in the order of the tree's nodes.
void build_tree(Processor processor, DeviceSpan<const Photon> photons,
                DeviceSpan<std::uint64_t> keys, DeviceSpan<int> order, DeviceSpan<Photon> sorted,
                DeviceSpan<KdNode> tree);

// debug_views.cu
void draw_dots(Processor processor, Pass pass, const PhotonMap& map, DeviceSpan<Dot> dots);
void show(Processor processor, Pass pass, PhotonGrid grid, Pixels pixels);

// settings.cpp
std::vector<Setting> declared_settings();
Settings settings_of(const Job& job);
double rays_in(const Job& job);

// What the passes so far have left, in host memory.
struct Results {
    std::vector<Record> records;
    int passes = 0;
    int second_tries = 0;

    // Of the last pass.
    std::vector<Cost> beam_costs;
    int stored = 0;
    int room = 0;
    float last_radius = 0;
};

// views.cpp. `pixel` is in host memory.
const std::vector<std::pair<View, Show>>& views();
Output output_of(const Settings& settings, const Shot& shot, const Results& results);
std::vector<PixelValue> values_of(const Settings& settings, int stored, const Pixels& pixel);

// renderer.cpp
MakeRenderer prepare(const Scene& scene, BvhBuilder builder, StageTimer& setup);

// experiments.cpp
std::vector<Experiment> experiments();

}  // namespace rb::photon
