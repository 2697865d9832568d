// Task 4.6: Fragment shading (10 points, contract 1)
//
// Light fragments[i] with the Phong reflection model, and write the result to framebuffer[i]. If
// its material is no_material, write shading.background. Otherwise, with
// material = shading.materials[fragment.material]:
//
//     color = fragment.color, times the image at fragment.uv if material.texture.type is
//             TextureType::image
//     light = color * shading.ambient
//           + material.emission, if fragment.side is Side::front
//           + for each of shading.lights, (color + material.specular * highlight) / pi * irradiance
//     highlight = max(dot(mirrored, to_eye), 0) to the power of material.shininess
//
// `to_eye` points to shading.eye, and `mirrored` is the direction in which a mirror would reflect
// the light. Both have length 1.
//
// The image is material.texture.image. Its texels are stored row by row from the top, starting at
// shading.texels[image.first]. uv runs from (0, 0) at its bottom left corner to (1, 1) at its top
// right, and beyond that the image repeats. Use bilinear filtering: interpolate between the four
// texels whose centres are nearest.
//
// Provided: irradiance_at(position, normal, light). Rgb(texel) / full_texel is a texel's colour.
// Off limits: image_color, phong_color.
//
//     ./renderbook run 4 --raster triangle
//     ./renderbook grade 4.6
#include "common/scene/lighting.h"
#include "labs/04_rasterizer/contract.h"

namespace rb::rasterizer {

__device__ Rgb sample(DeviceSpan<const Texel> texels, ImagePlace image, vec2 uv) {
    // SOLUTION: Find the texel above and to the left, and the fraction of the way to the next ones.
    // STARTER: return Rgb(1);
    const vec2 point = fract(vec2(uv.x, 1 - uv.y)) * vec2(image.width, image.height) - 0.5F;
    const ivec2 corner(floor(point));
    const vec2 weight = fract(point);
    const auto texel = [&](int right, int down) {
        const int x = (corner.x + right + image.width) % image.width;
        const int y = (corner.y + down + image.height) % image.height;
        return Rgb(texels[image.first + y * image.width + x]) / full_texel;
    };
    return mix(mix(texel(0, 0), texel(1, 0), weight.x), mix(texel(0, 1), texel(1, 1), weight.x),
               weight.y);
    // END
}

__global__ void fragments_kernel(Shading shading, DeviceSpan<const Fragment> fragments,
                                 DeviceSpan<Rgb> framebuffer) {
    // SOLUTION: Find this fragment's colour, and add up its light.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= fragments.size()) return;
    const Fragment fragment = fragments[i];
    if (fragment.material == no_material) {
        framebuffer[i] = shading.background;
        return;
    }

    const Material material = shading.materials[fragment.material];
    Rgb color = fragment.color;
    if (material.texture.type == TextureType::image) {
        color *= sample(shading.texels, material.texture.image, fragment.uv);
    }
    Rgb sum = color * shading.ambient;
    if (fragment.side == Side::front) sum += material.emission;

    const vec3 to_eye = direction_or(shading.eye - fragment.position, vec3(0));
    for (const PointLight& light : shading.lights) {
        const vec3 to_light = direction_or(light.position - fragment.position, vec3(0));
        const vec3 mirrored = reflect(-to_light, fragment.normal);
        const float highlight = powf(__saturatef(dot(mirrored, to_eye)), material.shininess);
        sum += (color + material.specular * highlight) / pi *
               irradiance_at(fragment.position, fragment.normal, light);
    }
    framebuffer[i] = sum;
    // END
}

void shade_fragments(Shading shading, DeviceSpan<const Fragment> fragments,
                     DeviceSpan<Rgb> framebuffer) {
    // SOLUTION: Launch a thread for each fragment, and delete the next line.
    // STARTER: not_done_yet();
    constexpr int block = 256;
    fragments_kernel<<<divide_up(fragments.size(), block), block>>>(shading, fragments,
                                                                    framebuffer);
    // END
}

}  // namespace rb::rasterizer
