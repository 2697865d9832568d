// Forward shading, Forward+, and deferred shading with a full or a packed G-buffer.
#include "common/math/octahedral.h"
#include "reference_cpu/05_forwardplus/reference.h"

namespace rb::forwardplus::reference {
namespace {

void add_to(const Framebuffer& target, int pixel, const Lit& lit) {
    target.colors[pixel] = lit.color;
    target.lights_tried[pixel] += lit.lights_tried;
}

// The lighting pass.
template <class AnyGBuffer>
void shade_pixels(const AnyGBuffer& gbuffer, Lighting lighting, LightLists lists,
                  Framebuffer target) {
    require_valid_finishes(gbuffer.depths, gbuffer.finishes, lighting);
    require_valid_lists(lists, lighting);
#pragma omp parallel for schedule(dynamic, 1024)
    for (int pixel = 0; pixel < gbuffer.depths.size(); ++pixel) {
        if (gbuffer.depths[pixel] == 0) continue;
        add_to(target, pixel, lit_by_cluster(lighting, lists, pixel, point_in(gbuffer, pixel)));
    }
}

}  // namespace

SurfacePoint point_in(const PackedGBuffer& packed, int pixel) {
    return {position_at(packed.view, pixel, packed.depths[pixel]), packed.depths[pixel],
            octahedral_direction(packed.codes[pixel], packed.bits), packed.colors[pixel],
            packed.finishes[pixel]};
}

void shade_forward(Drawing drawing, Lighting lighting, Framebuffer target) {
    draw(drawing, [&](int pixel, const SurfacePoint& point) {
        const Reflector surface(point, lighting);
        Rgb sum = surface.unlit;
        for (const PointLight& light : lighting.lights) {
            sum += light_from(light, surface);
        }
        add_to(target, pixel, {sum, lighting.lights.size()});
    });
}

void shade_forward_plus(Drawing drawing, Lighting lighting, LightLists lists, Framebuffer target) {
    require_valid_lists(lists, lighting);
    draw(drawing, [&](int pixel, const SurfacePoint& point) {
        add_to(target, pixel, lit_by_cluster(lighting, lists, pixel, point));
    });
}

void draw_gbuffer(Drawing drawing, GBuffer gbuffer) {
    draw(drawing, [&](int pixel, const SurfacePoint& point) {
        gbuffer.depths[pixel] = point.depth;
        gbuffer.positions[pixel] = point.position;
        gbuffer.normals[pixel] = point.normal;
        gbuffer.colors[pixel] = point.color;
        gbuffer.finishes[pixel] = point.finish;
    });
}

void shade_deferred(GBuffer gbuffer, Lighting lighting, LightLists lists, Framebuffer target) {
    shade_pixels(gbuffer, lighting, lists, target);
}

void draw_packed(Drawing drawing, PackedGBuffer packed) {
    draw(drawing, [&](int pixel, const SurfacePoint& point) {
        packed.depths[pixel] = point.depth;
        packed.codes[pixel] = octahedral_code(point.normal, packed.bits);
        packed.colors[pixel] = point.color;
        packed.finishes[pixel] = point.finish;
    });
}

void unpack(PackedGBuffer packed, DeviceSpan<vec3> positions, DeviceSpan<vec3> normals) {
#pragma omp parallel for
    for (int pixel = 0; pixel < packed.depths.size(); ++pixel) {
        if (packed.depths[pixel] == 0) continue;
        const SurfacePoint point = point_in(packed, pixel);
        positions[pixel] = point.position;
        normals[pixel] = point.normal;
    }
}

void shade_packed(PackedGBuffer packed, Lighting lighting, LightLists lists, Framebuffer target) {
    shade_pixels(packed, lighting, lists, target);
}

}  // namespace rb::forwardplus::reference
