#include "common/scene/generators/skies.h"

namespace rb {
namespace {

// The azimuth runs from -z towards +x.
vec3 direction_at(float azimuth_degrees, float elevation_degrees) {
    const float azimuth = glm::radians(azimuth_degrees);
    const float elevation = glm::radians(elevation_degrees);
    return {std::cos(elevation) * std::sin(azimuth), std::sin(elevation),
            -std::cos(elevation) * std::cos(azimuth)};
}

template <class Radiance>
Image paint(int height, Radiance radiance) {
    Image image = filled_image({2 * height, height}, Rgb(0));
    const float degrees = 180.0F / height;
#pragma omp parallel for
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < 2 * height; ++x) {
            image.at(x, y) =
                radiance(direction_at((x + 0.5F) * degrees - 180, 90 - (y + 0.5F) * degrees));
        }
    }
    return image;
}

// 1 within `radius_degrees` of the axis, with an edge as soft as `blur_degrees`.
float disc(vec3 direction, vec3 axis, float radius_degrees, float blur_degrees) {
    const float degrees = glm::degrees(distance(direction, axis));  // near enough at small angles
    return 1 -
           glm::smoothstep(radius_degrees - blur_degrees, radius_degrees + blur_degrees, degrees);
}

}  // namespace

// It is painted by eye, and is not a model of the atmosphere.
Image make_sky(float sun_elevation_degrees) {
    constexpr float sun_radius_degrees = 1.2F;  // the real one's 0.27 would fall between the texels
    constexpr float sun_irradiance = 3.2F;
    const vec3 sun = direction_at(-130, sun_elevation_degrees);
    const float air_mass = 1 / (sun.y + 0.06F);
    const Rgb sunlight = exp(-air_mass * Rgb(0.04F, 0.09F, 0.19F));
    const float sun_radiance =
        sun_irradiance / (pi * std::pow(glm::radians(sun_radius_degrees), 2.0F));
    const float daylight = 0.35F + 0.65F * std::sqrt(sun.y);
    const Rgb zenith = daylight * Rgb(0.10F, 0.22F, 0.55F);
    const Rgb haze = daylight * mix(Rgb(0.55F, 0.66F, 0.80F), 0.8F * sunlight, 0.35F);
    const Rgb ground =
        Rgb(0.22F, 0.21F, 0.19F) * (sunlight * (sun.y * sun_irradiance / pi) + haze / 2.0F);

    return paint(/*height=*/512, [&](vec3 direction) {
        if (direction.y < 0) return mix(ground, haze, std::exp(25 * direction.y));
        const float halo = 0.9F * std::exp(-6 * distance(direction, sun));
        return mix(zenith, haze, std::exp(-4 * direction.y)) +
               sunlight * (halo + sun_radiance * disc(direction, sun, sun_radius_degrees, 0.25F));
    });
}

Image make_studio() {
    const vec3 overhead = direction_at(170, 62);
    const vec3 right = direction_at(105, 15);
    const vec3 behind_left = direction_at(-65, 28);
    return paint(/*height=*/128, [&](vec3 direction) {
        const Rgb backdrop = mix(Rgb(0.11F, 0.115F, 0.13F), Rgb(0.30F, 0.33F, 0.39F),
                                 glm::smoothstep(-0.5F, 0.35F, direction.y));
        return backdrop + Rgb(2.2F) * disc(direction, overhead, 17, 3) +
               Rgb(1.6F, 1.8F, 2.1F) * disc(direction, right, 14, 3) +
               Rgb(2.4F, 2.2F, 1.9F) * disc(direction, behind_left, 11, 3);
    });
}

}  // namespace rb
