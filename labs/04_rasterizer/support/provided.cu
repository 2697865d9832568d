// The stages that are not tasks.
#include "common/device/for_each.cuh"
#include "labs/04_rasterizer/support/outline.h"
#include "labs/04_rasterizer/support/support.h"

namespace rb::rasterizer {

constexpr int block = 256;

// A dot for each vertex, in the colour of its normal.
void dots(Processor processor, ShadedMesh mesh, Target target, DeviceSpan<vec3> picture) {
    for_each<block>(processor, mesh.clip_positions.size(), [=] __host__ __device__(int i) {
        draw_dot(mesh.clip_positions[i], i, target);
    });
    for_each<block>(processor, picture.size(), [=] __host__ __device__(int i) {
        const Key key = target.keys[i];
        picture[i] = key == no_fragment ? vec3(0) : mesh.varyings[primitive_in(key)].normal;
    });
}

void lines(Processor processor, DeviceSpan<const ScreenTriangle> triangles, Target target) {
    for_each<block>(processor, triangles.size(),
                    [=] __host__ __device__(int i) { draw_edges(triangles[i], target); });
}

AlphaTester::AlphaTester(const Scene& scene, const DeviceModels& models, Memory memory)
    : has_cut_outs(std::ranges::any_of(scene.details, &MaterialDetails::may_be_cut_out)) {
    if (memory == Memory::host || !has_cut_outs) return;
    rasterizer = std::make_unique<Rasterizer>(models, /*queue_length=*/0);
    gpu_binner = std::make_unique<OrderedBinner>(memory);
}

// Corrects the depth buffer where a cut-out is nearest, and finds the other details of each pixel.
void alpha_test(Processor processor, const Settings& settings, const World& world,
                const Frame& frame) {
    AlphaTester& tester = *world.alpha_tester;
    OrderedBins bins{};
    if (tester.has_cut_outs) {
        bins = processor == Processor::cpu
                   ? tester.cpu_binner.bin(frame.size, world.models.faces, frame.clip_positions)
                   : tester.gpu_binner->bin(
                         tester.rasterizer->project(world.frustum, frame.size, settings.cull));
    }
    find_details(processor,
                 {world.contents, world.models, world.frustum, frame.size, settings.cull, bins},
                 frame.keys, frame.details);
}

void look_up(Processor processor, ShadedMesh mesh, Shading shading, DeviceSpan<const Key> keys,
             DeviceSpan<const PixelDetails> details, DeviceSpan<const Varyings> pixels,
             DeviceSpan<Fragment> fragments, Show show, DeviceSpan<vec3> picture) {
    for_each<block>(processor, keys.size(), [=] __host__ __device__(int i) {
        // A task may have named a face that does not exist, or left a uv that is NaN. Looking those up
        // would crash. A NaN shows as magenta, and says where to search.
        const bool is_valid = is_valid_key(keys[i], mesh) && !any(isnan(pixels[i].uv));
        fragments[i] = is_valid ? look_up_fragment(mesh, shading, keys[i], pixels[i])
                                : Fragment{.normal = vec3(NAN), .color = Rgb(NAN), .material = 0};
        if (!details.empty()) fragments[i].color *= details[i].tint;
        if (show == Show::color) return;
        picture[i] = is_valid ? attribute_of(fragments[i], show) : vec3(NAN);
    });
}

}  // namespace rb::rasterizer
