// A scene that is ready to be drawn: its vertices are transformed, and its triangles are binned
// into tiles.
#pragma once

#include "common/engines/lights/surface_point.h"
#include "common/engines/raster/fragment.h"
#include "common/engines/raster/interpolation.h"
#include "common/engines/raster/pixel_details.h"

namespace rb {

struct Drawing {
    OrderedBins bins;
    vec3 eye;
    DeviceSpan<const IndexedFace> faces;
    DeviceSpan<const vec4> clip_positions;
    DeviceSpan<const Varyings> varyings;
    DeviceSpan<const Material> materials;
    DeviceSpan<const Texel> texels;
    DeviceSpan<int> overdraw;  // draw() stores how many of each pixel's fragments passed
    DeviceSpan<const PixelDetails> details{};  // empty unless the scene is detailed

    __host__ __device__ bool is_detailed() const { return !details.empty(); }

    // A nearer fragment than this is cut out.
    __host__ __device__ Key cut_below(int pixel) const {
        return is_detailed() ? details[pixel].key : 0;
    }
};

// The point of a face that is seen at a pixel, with its attributes interpolated.
__host__ __device__ inline SurfacePoint point_on(const Drawing& drawing, int primitive, int pixel) {
    const IndexedFace face = drawing.faces[primitive];
    const vec4 clip_a = drawing.clip_positions[face.a];
    const vec4 clip_b = drawing.clip_positions[face.b];
    const vec4 clip_c = drawing.clip_positions[face.c];
    const vec3 barycentrics =
        shares_at(ndc_of(pixel, drawing.bins.size), clip_a, clip_b, clip_c, /*is_affine=*/false);

    const Varyings a = drawing.varyings[face.a];
    const Varyings b = drawing.varyings[face.b];
    const Varyings c = drawing.varyings[face.c];
    Fragment fragment = fragment_on({a.position, b.position, c.position}, face.material,
                                    blend_of(barycentrics, a, b, c), drawing);
    if (const Texture texture = drawing.materials[face.material].texture;
        texture.type == TextureType::image) {
        fragment.color *= image_color(drawing.texels, texture.image, fragment.uv);
    }
    if (drawing.is_detailed()) fragment.color *= drawing.details[pixel].tint;
    // The depth in a Key comes from vertices that were snapped to the subpixel grid. This depth
    // matches the position exactly, so it selects the right cluster.
    const float depth = dot(barycentrics, vec3(clip_a.w, clip_b.w, clip_c.w));
    return {fragment.position, fmaxf(depth, std::numeric_limits<float>::min()), fragment.normal,
            fragment.color, 2 * face.material + (fragment.side == Side::back ? 1 : 0)};
}

}  // namespace rb
