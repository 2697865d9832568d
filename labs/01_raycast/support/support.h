// What pipeline.cu works with, and what the files of this folder give to main.cpp.
#pragma once

#include <functional>
#include <utility>

#include "common/app/bands.h"
#include "common/engines/ray/see_through.h"
#include "common/engines/ray/wide_bvh.h"
#include "reference_cpu/01_raycast/reference.h"

namespace rb::raycast {

enum class Accel { brute, shared, bvh, challenge };

// A frame's buffers in the order in which they are filled.
enum class Result { film, rays, hits, surfaces, colors };

struct Settings {
    ImageSize size;
    Result shown;  // the last buffer that the view needs
    Accel accel;

    // Of the tuned back end.
    bool beams;
    ImageSize block;
};

// The scene as it is now: in a window, the camera and the lights can move.
struct World {
    DeviceScene scene;
    Camera camera;
    Lighting lighting;
};

// A buffer that the view has no use for is empty.
struct Frame {
    // One element for each pixel.
    DeviceSpan<vec2> film;
    DeviceSpan<Ray> rays;
    DeviceSpan<Hit> hits;
    DeviceSpan<Surface> surfaces;
    DeviceSpan<Rgb> colors;

    // One for each pixel of a band. All bands use the same ones.
    DeviceSpan<Ray> shadow_rays;
    DeviceSpan<Hit> blockers;

    Frame part(Band band) const {
        const auto [first, count] = band;
        return {film.part(first, count),     rays.part(first, count),   hits.part(first, count),
                surfaces.part(first, count), colors.part(first, count), shadow_rays.part(0, count),
                blockers.part(0, count)};
    }
};

// The shadow rays that the pipeline hands to task 4.
class Shadows final : public reference::SingleShadowRays {
public:
    Shadows(Accel accel, const DeviceScene& scene, const Frame& frame, std::function<void()> trace)
        : accel_(accel), scene_(scene), trace_(std::move(trace)) {
        rays = frame.shadow_rays;
        hits = frame.blockers;
    }

    void trace() override { trace_(); }

    Hit trace_one(const Ray& ray) const override {
        const Hit hit = accel_ == Accel::bvh
                            ? trace_on_host(scene_.bvh, ray)
                            : reference::test_all({scene_.triangles, scene_.spheres}, ray);
        return scene_.is_detailed() ? see_through(scene_, ray, hit) : hit;
    }

private:
    Accel accel_;
    const DeviceScene& scene_;
    std::function<void()> trace_;
};

// pipeline.cu
void render_band(Stages& run, const Settings& settings, const World& world, const Frame& frame,
                 Band band);

// provided.cu
void surfaces(Processor processor, DeviceScene scene, DeviceSpan<const Ray> rays,
              DeviceSpan<const Hit> hits, DeviceSpan<Surface> found);
void alpha_test(Processor processor, DeviceScene scene, DeviceSpan<const Ray> rays,
                DeviceSpan<Hit> hits);
void spot_lights(Processor processor, DeviceScene scene, DeviceSpan<const Surface> lit,
                 DeviceSpan<Rgb> colors);

// tuned.cu. `tree` is for the beams.
void render_tuned(Stages& run, const Settings& settings, const World& world, WideBvh tree,
                  const Frame& frame, Band band);

// settings.cpp
std::vector<Setting> declared_settings();
Settings settings_of(const Job& job, Backend backend);
std::vector<std::string> block_shapes();
ImageSize block_shape(const std::string& text);  // "8x4" as its two numbers

// views.cpp. These frames are in host memory.
std::vector<View> views();
Result result_shown_by(const std::string& view);
Output output_of(const std::string& view, ImageSize size, const Frame& frame, int pixels_done);
std::vector<PixelValue> values_of(const Frame& pixel);

// renderer.cpp
MakeRenderer prepare(const Scene& scene, BvhBuilder builder, StageTimer& setup);
double bytes_for(const Scene& scene, const Job& job, Backend backend);
double rays_in(const Job& job);

// experiments.cpp
std::vector<Experiment> experiments();

}  // namespace rb::raycast
