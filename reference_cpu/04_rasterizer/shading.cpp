// From each pixel's nearest fragment to its colour.
#include <algorithm>

#include <fmt/format.h>

#include "common/device/check.h"
#include "common/engines/raster/interpolation.h"
#include "common/engines/raster/phong.h"
#include "reference_cpu/04_rasterizer/reference.h"

namespace rb::rasterizer::reference {

void interpolate(ShadedMesh mesh, ImageSize size, DeviceSpan<const Key> keys, bool is_affine,
                 DeviceSpan<Varyings> pixels) {
    // With --skip 5, the keys come from a task that may be wrong.
    int first_invalid = keys.size();
#pragma omp parallel for reduction(min : first_invalid)
    for (int i = 0; i < keys.size(); ++i) {
        pixels[i] = {vec3(0), vec3(0), Rgb(0), vec2(0)};
        if (keys[i] == no_fragment) continue;
        if (!is_valid_key(keys[i], mesh)) {
            first_invalid = std::min(first_invalid, i);
            continue;
        }
        const IndexedFace face = mesh.faces[primitive_in(keys[i])];
        const vec3 barycentrics =
            shares_at(ndc_of(i, size), mesh.clip_positions[face.a], mesh.clip_positions[face.b],
                      mesh.clip_positions[face.c], is_affine);
        pixels[i] = blend_of(barycentrics, mesh.varyings[face.a], mesh.varyings[face.b],
                             mesh.varyings[face.c]);
    }
    if (first_invalid < keys.size()) {
        throw DeviceError(fmt::format("a key names face {}, and there are {}",
                                      primitive_in(keys[first_invalid]), mesh.faces.size()));
    }
}

void shade_fragments(Shading shading, DeviceSpan<const Fragment> fragments,
                     DeviceSpan<Rgb> framebuffer) {
#pragma omp parallel for
    for (int i = 0; i < fragments.size(); ++i) {
        framebuffer[i] = phong_color(fragments[i], shading);
    }
}

}  // namespace rb::rasterizer::reference
