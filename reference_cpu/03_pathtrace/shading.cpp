// What happens to paths at the surfaces that they hit.
#include "common/engines/path/look_up.h"
#include "common/engines/path/steps.h"
#include "reference_cpu/03_pathtrace/reference.h"

namespace rb::pathtrace::reference {

void look_up(const Scene& scene, Queue queue, std::span<Interaction> surfaces) {
    for_each_index(surfaces.size(), [&](std::size_t i) {
        const Path& path = queue.paths[i];
        surfaces[i] = path.is_alive() ? interaction_at(scene, path.ray(), queue.hits[i])
                                      : no_interaction(Rgb(0));
    });
}

void paint_patterns(std::span<const Material> materials, std::span<Interaction> surfaces) {
    for_each_index(surfaces.size(), [&](std::size_t i) {
        if (surfaces[i].is_hit) paint_pattern(materials[surfaces[i].material].texture, surfaces[i]);
    });
}

void sample_lights(const Scene& scene, Wave wave, std::span<const Path> paths,
                   std::span<Interaction> surfaces, std::span<Path> shadows) {
    for_each_index(paths.size(), [&](std::size_t i) {
        const Path& path = paths[i];
        shadows[i] = no_path();
        if (!path.is_alive()) return;
        surfaces[i].emission *= emission_mis_weight(path, surfaces[i]);
        shadows[i] = shadow_path(scene, path, surfaces[i], wave.key_for(path.pixel));
    });
}

void bounce_diffuse(Wave wave, std::span<const Interaction> surfaces, std::span<Path> paths,
                    std::span<Rgb> light) {
    for_each_index(paths.size(), [&](std::size_t i) {
        Path& path = paths[i];
        if (!path.is_alive()) return;
        light[path.pixel] += path.throughput * surfaces[i].emission;
        if (!surfaces[i].is_hit) {
            path.end();
        } else if (surfaces[i].type == MaterialType::diffuse) {
            bounce_path(path, surfaces[i], Fresnel::exact, wave.key_for(path.pixel));
        }
    });
}

void bounce_specular(Wave wave, Fresnel fresnel, std::span<const Interaction> surfaces,
                     std::span<Path> paths) {
    for_each_index(paths.size(), [&](std::size_t i) {
        if (!paths[i].is_alive() || !surfaces[i].is_specular()) return;
        bounce_path(paths[i], surfaces[i], fresnel, wave.key_for(paths[i].pixel));
    });
}

void bounce_rough(Wave wave, std::span<const Interaction> surfaces, std::span<Path> paths) {
    for_each_index(paths.size(), [&](std::size_t i) {
        if (!paths[i].is_alive() || !surfaces[i].is_rough()) return;
        bounce_path(paths[i], surfaces[i], Fresnel::exact, wave.key_for(paths[i].pixel));
    });
}

void add_unblocked(Queue shadows, std::span<Rgb> light) {
    for_each_index(shadows.paths.size(), [&](std::size_t i) {
        const Path& shadow = shadows.paths[i];
        if (shadow.is_alive() && !shadows.hits[i].found()) light[shadow.pixel] += shadow.throughput;
    });
}

void roulette(Wave wave, std::span<Path> paths) {
    for_each_index(paths.size(), [&](std::size_t i) {
        if (paths[i].is_alive()) play_roulette(paths[i], wave.key_for(paths[i].pixel));
    });
}

void accumulate(int samples_before, std::span<Rgb> light, std::span<Rgb> picture) {
    for_each_index(picture.size(), [&](std::size_t i) {
        picture[i] = running_mean(picture[i], samples_before, light[i]);
        light[i] = Rgb(0);
    });
}

}  // namespace rb::pathtrace::reference
