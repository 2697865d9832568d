// Task 3.3: Mirrors and glass (10 points, contract 1)
//
// Bounce each live path whose surface is_specular(): its type is mirror or glass. Leave all others
// alone. There may be no paths. Task 2 has collected the emission.
//
// A mirror always reflects. Glass reflects with a probability equal to its Fresnel reflectance, and
// otherwise refracts. It always reflects where Snell's law has no solution (total internal
// reflection). The normal faces the ray, and is_front says whether the ray comes from the air. The
// relative index of refraction is the index on the ray's side, divided by that on the other side:
//
//     ratio = 1 / ior from the front, and ior from behind.
//
//     origin      position + lift if reflected, and position - lift if refracted
//     direction   of length 1
//     density     0, which marks a specular bounce: its direction has no ordinary pdf
//     throughput  multiplied by the surface's color, and also by ratio * ratio if refracted
//
// If `fresnel` is Fresnel::schlick, use Schlick's approximation of the reflectance. It takes the
// cosine on the side with the lower index.
//
// Provided:
//     exact_reflectance(cosine, ratio)        for Fresnel::exact; the cosine is the arriving ray's
//     random_float(key, dimension::scatter)   a number in [0, 1)
//
// Off limits: schlick_reflectance.
//
//     ./renderbook run 3 indices --no-compaction --no-light-sampling --no-roulette --fresnel schlick
//     ./renderbook grade 3.3
#include "labs/03_pathtrace/contract.h"

namespace rb::pathtrace {

__device__ float schlick(float cosine, float ratio) {
    // SOLUTION: Blend from the reflectance at normal incidence to 1 at a grazing angle.
    // STARTER: return 0;
    const float root = (1 - ratio) / (1 + ratio);
    const float f0 = root * root;
    return f0 + (1 - f0) * powf(1 - min(cosine, 1.0F), 5);
    // END
}

__global__ void specular_kernel(Wave wave, Fresnel fresnel, DeviceSpan<const Interaction> surfaces,
                                DeviceSpan<Path> paths) {
    // SOLUTION: Decide between reflection and refraction, and send the path that way.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= paths.size() || !paths[i].is_alive() || !surfaces[i].is_specular()) return;

    Path path = paths[i];
    const Interaction surface = surfaces[i];
    const float ratio = surface.is_front ? 1 / surface.ior : surface.ior;
    const float cosine = -dot(path.direction, surface.normal);
    const float cos_t_squared = 1 - ratio * ratio * (1 - cosine * cosine);
    const float cos_t = sqrtf(max(cos_t_squared, 0.0F));  // the refracted ray's cosine

    float reflectance = 1;
    if (surface.type == MaterialType::glass && cos_t_squared > 0) {
        reflectance = fresnel == Fresnel::exact ? exact_reflectance(cosine, ratio)
                                                : schlick(ratio > 1 ? cos_t : cosine, ratio);
    }
    if (random_float(wave.key_for(path.pixel), dimension::scatter) < reflectance) {
        path.origin = surface.position + surface.lift;
        path.direction += 2 * cosine * surface.normal;
    } else {
        path.origin = surface.position - surface.lift;
        path.direction = ratio * path.direction + (ratio * cosine - cos_t) * surface.normal;
        path.throughput *= ratio * ratio;
    }
    path.direction = normalize(path.direction);  // or rounding errors grow with each bounce
    path.throughput *= surface.color;
    path.density = 0;
    paths[i] = path;
    // END
}

void bounce_specular(Wave wave, Fresnel fresnel, DeviceSpan<const Interaction> surfaces,
                     DeviceSpan<Path> paths) {
    // SOLUTION: Launch a thread for each path, and delete the next line.
    // STARTER: not_done_yet();
    if (paths.empty()) return;

    constexpr int block = 256;
    specular_kernel<<<divide_up(paths.size(), block), block>>>(wave, fresnel, surfaces, paths);
    // END
}

}  // namespace rb::pathtrace
