// Toon shading: light in bands, and outlines from the Sobel operator.
#include <algorithm>

#include "common/scene/lighting.h"
#include "reference_cpu/05_forwardplus/reference.h"

namespace rb::forwardplus::reference {
namespace {

// The normal, and 1 / depth.
vec4 shape_at(const GBuffer& gbuffer, int x, int y) {
    const auto [width, height] = gbuffer.size;
    const int pixel = std::clamp(y, 0, height - 1) * width + std::clamp(x, 0, width - 1);
    return gbuffer.depths[pixel] == 0 ? vec4(0)
                                      : vec4(gbuffer.normals[pixel], 1 / gbuffer.depths[pixel]);
}

}  // namespace

void shade_toon(GBuffer gbuffer, Lighting lighting, LightLists lists, Framebuffer target) {
    require_valid_finishes(gbuffer.depths, gbuffer.finishes, lighting);
    require_valid_lists(lists, lighting);
#pragma omp parallel for schedule(dynamic, 1024)
    for (int pixel = 0; pixel < gbuffer.depths.size(); ++pixel) {
        if (gbuffer.depths[pixel] == 0) continue;
        const SurfacePoint point = point_in(gbuffer, pixel);
        Rgb sum = Reflector(point, lighting).unlit;
        target.lights_tried[pixel] =
            for_each_light(lighting, lists, pixel, point.depth, [&](const PointLight& light) {
                const vec3 to_light = direction_or(light.position - point.position, vec3(0));
                const float cosine = std::clamp(dot(point.normal, to_light), 0.0F, 1.0F);
                const float ramp = std::ceil(toon_steps * cosine) / toon_steps;
                sum += point.color / pi * ramp * irradiance_at(point.position, to_light, light);
            });
        target.colors[pixel] = sum;
    }
}

void draw_outlines(GBuffer gbuffer, Pen pen, DeviceSpan<Rgb> colors) {
#pragma omp parallel for
    for (int pixel = 0; pixel < colors.size(); ++pixel) {
        if (gbuffer.depths[pixel] == 0) continue;
        const int x = pixel % gbuffer.size.width;
        const int y = pixel / gbuffer.size.width;
        vec4 across(0);
        vec4 down(0);
        for (const int i : {-1, 0, 1}) {
            const float weight = (i == 0 ? 2.0F : 1.0F) / 8;
            across += weight * (shape_at(gbuffer, x + 1, y + i) - shape_at(gbuffer, x - 1, y + i));
            down += weight * (shape_at(gbuffer, x + i, y + 1) - shape_at(gbuffer, x + i, y - 1));
        }
        const SurfacePoint point = point_in(gbuffer, pixel);
        const float facing = std::abs(dot(point.normal, normalize(pen.eye - point.position)));
        const float step = std::hypot(across.w, down.w) * point.depth * facing;
        const float crease = std::hypot(length(vec3(across)), length(vec3(down)));
        colors[pixel] *=
            1 - std::max(glm::smoothstep(pen.least_step, 2 * pen.least_step, step),
                         glm::smoothstep(pen.least_crease, 2 * pen.least_crease, crease));
    }
}

}  // namespace rb::forwardplus::reference
