// Where paths start, and what they hit.
#include <algorithm>

#include "common/engines/path/look_up.h"
#include "common/engines/path/steps.h"
#include "common/system/parallel.h"
#include "reference_cpu/03_pathtrace/reference.h"

namespace rb::pathtrace::reference {
namespace {

Hit nearest_hit(const Geometry& geometry, bool use_boxes, const Ray& ray) {
    const RayView view(ray);
    Hit hit = no_hit(ray);
    for (const MeshRange& mesh : geometry.meshes) {
        const Stretch inside = stretch_in(mesh.bounds, ray);
        if (use_boxes && inside.enter > std::min(inside.leave, hit.distance) * box_slack) continue;
        for (int t = mesh.first; t < mesh.first + mesh.count; ++t) {
            hit.keep_nearer(triangle_distance(view, geometry.triangles[t]), t);
        }
    }
    for (int s = 0; s < geometry.spheres.size(); ++s) {
        hit.keep_nearer(sphere_distance(ray, geometry.spheres[s]), geometry.triangles.size() + s);
    }
    return hit;
}

}  // namespace

void camera_paths(PathCamera camera, Wave wave, int first_pixel, DeviceSpan<Path> paths) {
    for_each_on_cpu(paths.size(),
                    [&](int i) { paths[i] = camera_path(camera, wave.key_for(first_pixel + i)); });
}

void hit_meshes(Geometry geometry, bool use_boxes, DeviceSpan<const Path> paths,
                DeviceSpan<Hit> hits) {
    for_each_on_cpu(paths.size(), [&](int i) {
        const Ray ray = paths[i].ray();
        hits[i] = paths[i].is_alive() ? nearest_hit(geometry, use_boxes, ray) : no_hit(ray);
    });
}

void sphere_trace(Fields fields, DeviceSpan<const Path> paths, DeviceSpan<Hit> hits) {
    for_each_on_cpu(paths.size(), [&](int i) {
        if (!paths[i].is_alive()) return;
        for (int f = 0; f < fields.all.size(); ++f) {
            march_field(fields.all[f], fields.steps, fields.first_primitive + f, paths[i].ray(),
                        hits[i]);
        }
    });
}

void first_bounce(PathCamera camera, int sample, CameraRays& rays, CacheNotes& notes,
                  DeviceSpan<Hit> cache, DeviceSpan<Hit> hits) {
    if (notes.camera != camera) notes = {.slots = notes.slots, .filled = 0, .camera = camera};

    const int slot = sample % notes.slots;
    const DeviceSpan<Hit> kept = cache.part(slot * hits.size(), hits.size());
    rays.shoot(slot);
    if (slot < notes.filled) {
        std::copy_n(kept.data(), kept.size(), hits.data());
        return;
    }
    rays.trace();
    std::copy_n(hits.data(), hits.size(), kept.data());
    ++notes.filled;
}

}  // namespace rb::pathtrace::reference
