// Given: calls the tasks in order. Every stage reads the buffer that the one before it wrote.
#include "labs/01_raycast/backends.h"
#include "labs/01_raycast/device_renderer.h"

namespace rb::raycast {
namespace {

__global__ void surface_kernel(DeviceScene scene, DeviceSpan<const Ray> rays,
                               DeviceSpan<const Hit> hits, DeviceSpan<Surface> surfaces) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= surfaces.size()) return;

    // A task may have left its hit unwritten, or named a primitive that does not exist. Looking
    // that up would crash. A NaN shows as magenta, and says where to search.
    const Hit hit = hits[i];
    const bool is_sound = !isnan(hit.distance) && hit.primitive >= no_primitive &&
                          hit.primitive < scene.triangles.size() + scene.spheres.size();
    surfaces[i] = is_sound ? surface_at(scene, rays[i], hit)
                           : Surface{false, vec3(0), vec3(0), vec3(NAN), Rgb(0), Rgb(NAN)};
}

class Pipeline final : public DeviceRenderer, private ShadowRays {
public:
    Pipeline(TracedScene& traced, const Job& job, TaskRunner& tasks)
        : DeviceRenderer(traced, job, Backend::gpu),
          tasks_(tasks),
          shadow_rays_(plan_.needs(Stage::colors) ? plan_.bands[0].count : 0),
          blockers_(shadow_rays_.size()) {}

    // Most frames are one band, and so one pass.
    void render(int pass, StageTimer& stages) override {
        band_ = part_of(frame_, begin(pass));
        if (pass == 0) plan_.run(stages, Stage::film, [&] { place_pixels(); });
        plan_.run(stages, Stage::rays, [&] { shoot_rays(); });
        plan_.run(stages, Stage::hits, [&] { find_hits(band_.rays, band_.hits); });
        plan_.run(stages, Stage::surfaces, [&] { look_up_surfaces(); });
        plan_.run(stages, Stage::colors, [&] { light_surfaces(); });
    }

private:
    void place_pixels() { tasks_.call("first_kernel", first_kernel, plan_.size, frame_.film); }

    void shoot_rays() {
        tasks_.call("camera_rays", camera_rays, scene_.camera, plan_.size.aspect(), band_.film,
                    band_.rays);
    }

    void find_hits(DeviceSpan<const Ray> of_rays, DeviceSpan<Hit> into) {
        const DeviceScene scene = scene_buffers_->view();
        const Geometry geometry{scene.triangles, scene.spheres};
        switch (plan_.accel) {
            case Accel::brute:
                return tasks_.call("closest_hit", closest_hit, geometry, of_rays, into);
            case Accel::shared:
                return tasks_.call("closest_hit_shared", closest_hit_shared, geometry, of_rays,
                                   into);
            case Accel::bvh:
                return tasks_.call("closest_hit_bvh", closest_hit_bvh, scene.bvh, of_rays, into);
        }
    }

    void look_up_surfaces() {
        constexpr int block = 256;
        surface_kernel<<<divide_up(band_.surfaces.size(), block), block>>>(
            scene_buffers_->view(), band_.rays, band_.hits, band_.surfaces);
    }

    void light_surfaces() {
        rays = shadow_rays_.part(0, band_.colors.size());
        hits = blockers_.part(0, band_.colors.size());
        const Lighting lighting{scene_.ambient, scene_.lights};
        tasks_.call("direct_light", direct_light, lighting, band_.surfaces, *this, band_.colors);
    }

    // Shadow rays take the same rung as camera rays.
    void trace() override { find_hits(rays, blockers_.part(0, rays.size())); }

    TaskRunner& tasks_;
    FrameOf<DeviceSpan> band_;
    DeviceBuffer<Ray> shadow_rays_;
    DeviceBuffer<Hit> blockers_;
};

}  // namespace

std::unique_ptr<Renderer> make_pipeline(TracedScene& traced, const Job& job, TaskRunner& tasks) {
    return std::make_unique<Pipeline>(traced, job, tasks);
}

}  // namespace rb::raycast
