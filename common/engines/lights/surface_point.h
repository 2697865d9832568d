// A surface point that is small enough to store for every pixel, as in a G-buffer, and its BRDF.
#pragma once

#include <vector>

#include "common/device/span.h"
#include "common/scene/light.h"
#include "common/scene/material.h"

namespace rb {

// The parameters of a material other than its diffuse colour.
struct Finish {
    Rgb emission;
    Rgb specular;
    float shininess;
};

// Material m has finish 2 * m on its front, and finish 2 * m + 1 on its back, which never emits
// light.
inline std::vector<Finish> finishes_of(const std::vector<Material>& materials) {
    std::vector<Finish> finishes;
    for (const Material& material : materials) {
        finishes.push_back({material.emission, material.specular, material.shininess});
        finishes.push_back({Rgb(0), material.specular, material.shininess});
    }
    return finishes;
}

struct SurfacePoint {
    vec3 position;  // in world space
    float depth;    // along the view direction; above 0
    vec3 normal;    // in world space; of length 1, on the side that is seen
    Rgb color;      // the diffuse colour (albedo), with its texture applied
    int finish;     // an index into Lighting::finishes
};

// The inputs of shading that are the same for every point. The lights are in world space.
struct Lighting {
    vec3 eye;
    Rgb ambient;
    DeviceSpan<const PointLight> lights;
    DeviceSpan<const Finish> finishes;
};

// The terms of shading one point that are the same for every light, computed once.
struct Reflector {
    __host__ __device__ Reflector(const SurfacePoint& surface_point, const Lighting& lighting)
        : point(surface_point),
          finish(lighting.finishes[point.finish]),
          unlit(finish.emission + point.color * lighting.ambient),
          mirrored_view(
              reflect(direction_or(point.position - lighting.eye, vec3(0)), point.normal)) {}

    // The BRDF, which is Lambertian with a Phong highlight: the radiance towards the eye, per unit
    // of irradiance from this direction.
    __host__ __device__ Rgb reflectance(vec3 to_light) const {
        if (finish.specular == Rgb(0)) return point.color * (1 / pi);
        const float cosine = glm::clamp(dot(mirrored_view, to_light), 0.0F, 1.0F);
        return (point.color + finish.specular * powf(cosine, finish.shininess)) * (1 / pi);
    }

    SurfacePoint point;
    Finish finish;
    Rgb unlit;           // the radiance with every light off: emission and the ambient term
    vec3 mirrored_view;  // the view direction, reflected about the normal
};

}  // namespace rb
