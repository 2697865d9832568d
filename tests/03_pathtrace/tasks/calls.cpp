#include "tests/03_pathtrace/tasks/calls.h"

#include "common/engines/ray/scene_buffers.h"

namespace rb::pathtrace {

using grader::task;

Watched<Path> run_camera_paths(Trial& trial, const PathCamera& camera, Wave wave, int first_pixel,
                               int count) {
    const auto paths = trial.output<Path>("paths", count);
    task<decltype(camera_paths)>()(camera, wave, first_pixel, paths);
    trial.finish();
    return paths;
}

Bounced run_bounce_diffuse(Trial& trial, Wave wave, const Surfaces& surfaces, const Paths& paths,
                           const Colors& light) {
    const Bounced buffers{trial.input("paths", paths), trial.input("light", light)};
    task<decltype(bounce_diffuse)>("bounce_diffuse")(wave, trial.input("surfaces", surfaces),
                                                     buffers.paths, buffers.light);
    trial.finish();
    return buffers;
}

Accumulated run_accumulate(Trial& trial, int samples_before, const Colors& light,
                           const Colors& picture) {
    const Accumulated buffers{trial.input("light", light), trial.input("picture", picture)};
    task<decltype(accumulate)>("accumulate")(samples_before, buffers.light, buffers.picture);
    trial.finish();
    return buffers;
}

Watched<Path> run_bounce_specular(Trial& trial, Wave wave, Fresnel fresnel,
                                  const Surfaces& surfaces, const Paths& paths) {
    const auto buffer = trial.input("paths", paths);
    task<decltype(bounce_specular)>()(wave, fresnel, trial.input("surfaces", surfaces), buffer);
    trial.finish();
    return buffer;
}

Watched<Hit> run_hit_meshes(Trial& trial, const Scene& scene, bool use_boxes, const Paths& paths) {
    const auto hits = trial.output<Hit>("hits", paths.size());
    const Geometry geometry{trial.input("geometry.meshes", scene.meshes),
                            trial.input("geometry.triangles", scene.triangles),
                            trial.input("geometry.spheres", scene.spheres)};
    task<decltype(hit_meshes)>()(geometry, use_boxes, trial.input("paths", paths), hits);
    trial.finish();
    return hits;
}

Watched<Hit> run_sphere_trace(Trial& trial, const Scene& scene, const Paths& paths,
                              const Hits& hits) {
    const auto buffer = trial.input("hits", hits);
    // A march reads its steps so often that logging them would take most of the time.
    const DeviceBuffer<FieldStep> steps(scene.field_steps);
    const Fields fields{trial.input("fields.all", scene.fields), steps,
                        static_cast<int>(scene.triangles.size() + scene.spheres.size())};
    task<decltype(sphere_trace)>("sphere_trace")(fields, trial.input("paths", paths), buffer);
    trial.finish();
    return buffer;
}

Watched<Interaction> run_paint_patterns(Trial& trial, const std::vector<Material>& materials,
                                        const Surfaces& surfaces) {
    const auto buffer = trial.input("surfaces", surfaces);
    task<decltype(paint_patterns)>("paint_patterns")(trial.input("materials", materials), buffer);
    trial.finish();
    return buffer;
}

Watched<int> run_exclusive_scan(Trial& trial, const std::vector<int>& values) {
    const auto buffer = trial.input("values", values);
    task<decltype(exclusive_scan)>("exclusive_scan")(
        buffer, trial.output<int>("scratch", scan_scratch_size(buffer->size())));
    trial.finish();
    return buffer;
}

Compacted run_compact(Trial& trial, const Paths& paths,
                      const std::function<void(const std::vector<int>& places)>& check_places) {
    const Compacted buffers{trial.output<int>("places", paths.size() + 1),
                            trial.output<Path>("survivors", paths.size())};
    task<decltype(compact)>("compact")(
        trial.input("paths", paths), buffers.places,
        trial.output<int>("scratch", scan_scratch_size(buffers.places->size())), buffers.survivors);
    check_places(buffers.places.contents());
    trial.finish();
    return buffers;
}

// The checker does not see what Thrust writes, so here no buffer counts as unwritten.
Sorted run_sort_by_material(Trial& trial, const Scene& scene, const Paths& paths,
                            const Hits& hits) {
    const SceneBuffers buffers(scene, build_bvh(scene));
    const std::vector garbage(paths.size(), -12345);
    const Sorted sorted{
        trial.input("sorted.paths", Paths(paths.size(), path_along({0, 0, 1}, ~0U))),
        trial.input("sorted.hits", Hits(paths.size(), no_hit(idle_ray())))};
    task<decltype(sort_by_material)>()(
        buffers.view(), {trial.input("unsorted.paths", paths), trial.input("unsorted.hits", hits)},
        trial.input("keys", garbage), trial.input("order", garbage), {sorted.paths, sorted.hits});
    trial.finish();
    return sorted;
}

LightSamples run_sample_lights(Trial& trial, const Scene& scene, Wave wave, const Paths& paths,
                               const Surfaces& surfaces) {
    const SceneBuffers buffers(scene, build_bvh(scene));
    const LightSamples sampled{trial.input("surfaces", surfaces),
                               trial.output<Path>("shadows", paths.size())};
    task<decltype(sample_lights)>("sample_lights")(
        buffers.view(), wave, trial.input("paths", paths), sampled.surfaces, sampled.shadows);
    trial.finish();
    return sampled;
}

Watched<Path> run_roulette(Trial& trial, Wave wave, const Paths& paths) {
    const auto buffer = trial.input("paths", paths);
    task<decltype(roulette)>("roulette")(wave, buffer);
    trial.finish();
    return buffer;
}

}  // namespace rb::pathtrace
