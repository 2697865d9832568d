// Given: for each task, a function of its signature that does the work with the CPU reference.
#include "common/tasks/stand_in.h"
#include "labs/01_raycast/backends.h"
#include "reference_cpu/01_raycast/reference.h"

namespace rb::raycast {

void offer_stand_ins(const TracedScene& traced, TaskRunner& tasks) {
    const reference::Tracer test_all = [&](const Ray& ray) {
        return reference::closest_hit(traced.scene(), ray);
    };
    const reference::Tracer walk = [&](const Ray& ray) {
        return reference::closest_hit_bvh(traced.bvh(), ray);
    };
    const auto hits_by = [](const reference::Tracer& trace) {
        return [=](auto /*scene*/, DeviceSpan<const Ray> rays, DeviceSpan<Hit> hits) {
            fill_on_host(
                hits, [&](auto& values) { reference::trace_all(trace, download(rays), values); });
        };
    };
    tasks.offer("first_kernel", first_kernel, [](ImageSize size, DeviceSpan<vec2> film) {
        fill_on_host(film, [&](auto& values) { reference::film_points(size, values); });
    });
    tasks.offer("camera_rays", camera_rays, [](Camera camera, float aspect, auto film, auto rays) {
        fill_on_host(rays, [&](auto& values) {
            reference::camera_rays(camera, aspect, download(film), values);
        });
    });
    tasks.offer("closest_hit", closest_hit, hits_by(test_all));
    tasks.offer("direct_light", direct_light,
                [=](Lighting lighting, auto surfaces, ShadowRays&, auto colors) {
                    fill_on_host(colors, [&](auto& values) {
                        reference::direct_light(lighting, download(surfaces), walk, values);
                    });
                });
    tasks.offer("closest_hit_shared", closest_hit_shared, hits_by(test_all));
    tasks.offer("closest_hit_bvh", closest_hit_bvh, hits_by(walk));
}

}  // namespace rb::raycast
