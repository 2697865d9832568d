// The stages that are not tasks.
#include <algorithm>

#include "common/device/buffer.h"
#include "common/device/for_each.cuh"
#include "common/engines/ray/sampler.cuh"
#include "labs/02_aa/support/lattice.h"
#include "labs/02_aa/support/support.h"
#include "reference_cpu/02_aa/reference.h"

namespace rb::aa {
namespace {

template <class Body>
__global__ void for_each_pixel_kernel(ImageSize size, Body body) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < size.width && y < size.height) body(x, y);
}

// Like for_each, but it calls body(x, y), in square blocks so that a warp's rays lie close together.
template <class Body>
void for_each_pixel(Processor processor, ImageSize size, Body body) {
    if (processor == Processor::cpu) return reference::for_each_pixel(size, body);
    const dim3 block(8, 8);
    const dim3 grid(divide_up(size.width, block.x), divide_up(size.height, block.y));
    for_each_pixel_kernel<<<grid, block>>>(size, body);
}

// Each kind of scene gets kernels of its own, which hold only the code that it needs.
template <bool is_detailed>
__host__ __device__ Sample take_sample(Sampler sampler, int x, int y, vec2 offset) {
    sampler.scene.uses_details = is_detailed;
    return RENDERBOOK_ON_GPU_OR_CPU(sampler.sample_at(x, y, offset),
                                    reference::sample_at(sampler, x, y, offset));
}

template <bool is_detailed>
void trace_in(Processor processor, Sampler sampler, ImageSize size, vec2 offset, bool shows_normals,
              DeviceSpan<Rgb> samples, DeviceSpan<float> depths) {
    for_each_pixel(processor, size, [=] __host__ __device__(int x, int y) {
        const Sample sample = take_sample<is_detailed>(sampler, x, y, offset);
        samples[y * size.width + x] = shows_normals ? sample.normal : sample.color;
        depths[y * size.width + x] = sample.depth;
    });
}

template <bool is_detailed>
void truth_in(Processor processor, Sampler sampler, ImageSize size, int rays, std::uint64_t seed,
              DeviceSpan<Rgb> picture) {
    for_each_pixel(processor, size, [=] __host__ __device__(int x, int y) {
        const std::uint32_t pixel = (sampler.viewport.top + y) * size.width + x;
        const Lattice points(rays, {seed, pixel});
        Rgb sum(0);
        for (int ray = 0; ray < rays; ++ray) {
            sum += take_sample<is_detailed>(sampler, x, y, points[ray] - 0.5F).color;
        }
        picture[y * size.width + x] = sum / static_cast<float>(rays);
    });
}

// The result of a common bug: a radical inverse whose first digit has a weight of 1, not 1 / base.
vec2 with_bug(vec2 offset) {
    return (offset + 0.5F) * vec2(2, 3) - 0.5F;
}

}  // namespace

void trace(Processor processor, Sampler sampler, ImageSize size, vec2 offset, bool shows_normals,
           DeviceSpan<Rgb> samples, DeviceSpan<float> depths) {
    const auto stage = sampler.scene.is_detailed() ? trace_in<true> : trace_in<false>;
    stage(processor, sampler, size, offset, shows_normals, samples, depths);
}

void keep_in_place(Processor processor, float trust, DeviceSpan<const Rgb> last_picture,
                   DeviceSpan<vec2> motion, DeviceSpan<History> history) {
    for_each<256>(processor, history.size(), [=] __host__ __device__(int i) {
        motion[i] = vec2(0);
        history[i] = {last_picture[i], trust};
    });
}

void truth(Processor processor, Sampler sampler, ImageSize size, int rays, std::uint64_t seed,
           DeviceSpan<Rgb> picture) {
    const auto stage = sampler.scene.is_detailed() ? truth_in<true> : truth_in<false>;
    stage(processor, sampler, size, rays, seed, picture);
}

void add_bloom(Processor processor, float strength, DeviceSpan<const Rgb> picture,
               DeviceSpan<Rgb> blurred) {
    for_each(processor, picture.size(), [=] __host__ __device__(int i) {
        blurred[i] = mix(picture[i], blurred[i], strength);
    });
}

// A Gaussian, cut off at 2.5 standard deviations.
BlurWeights bloom_weights() {
    BlurWeights weights{};
    float sum = 0;
    for (int tap = 0; tap < BlurWeights::taps; ++tap) {
        const float deviations = 2.5F * (tap - BlurWeights::radius) / BlurWeights::radius;
        sum += weights.values[tap] = std::exp(-deviations * deviations / 2);
    }
    for (float& weight : weights.values) {
        weight /= sum;
    }
    return weights;
}

std::vector<vec2> download_jitter(Jitter kind, DeviceSpan<const vec2> offsets, Memory memory) {
    std::vector<vec2> jitter =
        kind == Jitter::none ? std::vector(offsets.size(), vec2(0)) : download(offsets, memory);
    if (kind == Jitter::buggy) std::ranges::transform(jitter, jitter.begin(), with_bug);
    return jitter;
}

}  // namespace rb::aa
