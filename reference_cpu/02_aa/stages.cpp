// Each loop here is a kernel in the tasks: its body is what one thread does.
#include <algorithm>
#include <utility>

#include "common/engines/ray/detailed_light.h"
#include "reference_cpu/02_aa/reference.h"

namespace rb::aa::reference {
namespace {

// The radical inverse, in integers: the index's digits in reverse, divided by the next power of the base.
float halton(int index, int base) {
    std::int64_t reversed = 0;
    std::int64_t power = 1;
    for (; index > 0; index /= base) {
        reversed = reversed * base + index % base;
        power *= base;
    }
    return static_cast<float>(reversed) / static_cast<float>(power);
}

Rgb blended(Rgb sample, History past, float alpha) {
    const float keep = (1 - alpha) * past.trust;
    return keep > 0 ? keep * past.color + (1 - keep) * sample : sample;
}

// A pixel beyond the border has the value of the nearest one inside.
template <class T>
T pixel_of(DeviceSpan<const T> image, ImageSize size, int x, int y) {
    return image[std::clamp(y, 0, size.height - 1) * size.width + std::clamp(x, 0, size.width - 1)];
}

// The minimum and the maximum of the 3x3 pixels around pixel i, channel by channel.
template <class T>
std::pair<T, T> range_around(DeviceSpan<const T> image, ImageSize size, int i) {
    std::pair range(image[i], image[i]);
    for (const int down : {-1, 0, 1}) {
        for (const int right : {-1, 0, 1}) {
            const T value = pixel_of(image, size, i % size.width + right, i / size.width + down);
            range = {glm::min(range.first, value), glm::max(range.second, value)};
        }
    }
    return range;
}

vec2 motion_of(const Move& move, vec2 center, float depth) {
    const auto& [eye, forward, right, up] = move.before;
    const vec2 sides(move.size.width, move.size.height);
    const Ray ray = move.now.ray_through(center / sides);
    const vec3 to_point =
        depth == infinity ? ray.direction : ray.origin - eye + depth * ray.direction;
    if (dot(to_point, forward) <= 0) return vec2(unseen);

    // The perspective projection, which is the inverse of Pinhole::ray_through.
    const vec3 to_film = to_point / dot(to_point, forward);
    const vec2 film((1 + dot(to_film, right) / dot(right, right)) / 2,
                    (1 - dot(to_film, up) / dot(up, up)) / 2);
    return center - film * sides;
}

History history_at(ImageSize size, DeviceSpan<const Rgb> last_picture, vec2 place) {
    const vec2 sides(size.width, size.height);
    if (clamp(place, vec2(0), sides) != place) return {Rgb(0), 0};

    const glm::ivec2 corner(floor(place - 0.5F));
    const vec2 f = fract(place - 0.5F);
    Rgb color(0);
    for (const int down : {0, 1}) {
        for (const int right : {0, 1}) {
            const float weight = (right == 1 ? f.x : 1 - f.x) * (down == 1 ? f.y : 1 - f.y);
            color += weight * pixel_of(last_picture, size, corner.x + right, corner.y + down);
        }
    }
    return {color, 1 - dot(f, 1.0F - f)};
}

}  // namespace

Sample sample_at(const Sampler& sampler, int x, int y, vec2 offset) {
    const Ray ray = sampler.viewport.ray_at(x, y, offset);
    const Hit hit = trace_on_host(sampler.scene.bvh, ray);
    if (sampler.scene.is_detailed()) return detailed_sample(sampler.scene, ray, hit);
    const Surface surface = surface_at(sampler.scene, ray, hit);
    return {shade_on_host(sampler.scene, surface), hit.distance, surface.normal};
}

void supersample(Sampler sampler, ImageSize size, int grid_side, DeviceSpan<Rgb> picture) {
    const int count = grid_side * grid_side;
    for_each_pixel(size, [&](int x, int y) {
        Rgb sum(0);
        for (int square = 0; square < count; ++square) {
            const vec2 center = vec2(square % grid_side, square / grid_side) + 0.5F;
            sum += sample_at(sampler, x, y, center / static_cast<float>(grid_side) - 0.5F).color;
        }
        picture[y * size.width + x] = sum / static_cast<float>(count);
    });
}

void halton_jitter(DeviceSpan<vec2> offsets) {
    for (int frame = 0; frame < offsets.size(); ++frame) {
        offsets[frame] = vec2(halton(frame + 1, 2), halton(frame + 1, 3)) - 0.5F;
    }
}

void blend(float alpha, DeviceSpan<const Rgb> samples, DeviceSpan<const History> history,
           DeviceSpan<Rgb> picture) {
#pragma omp parallel for
    for (int i = 0; i < picture.size(); ++i) {
        picture[i] = blended(samples[i], history[i], alpha);
    }
}

void reproject(Move move, DeviceSpan<const float> depths, DeviceSpan<const Rgb> last_picture,
               DeviceSpan<vec2> motion, DeviceSpan<History> history) {
#pragma omp parallel for
    for (int i = 0; i < move.size.pixel_count(); ++i) {
        const vec2 center = vec2(i % move.size.width, i / move.size.width) + 0.5F;
        motion[i] = motion_of(move, center, range_around(depths, move.size, i).first);
        history[i] = history_at(move.size, last_picture, center - motion[i]);
    }
}

// Shared memory changes where samples are read, and nothing else.
void clamp_and_blend(ImageSize size, float alpha, DeviceSpan<const Rgb> samples,
                     DeviceSpan<const History> history, DeviceSpan<Rgb> picture) {
#pragma omp parallel for
    for (int i = 0; i < size.pixel_count(); ++i) {
        const auto [low, high] = range_around(samples, size, i);
        const History past{clamp(history[i].color, low, high), history[i].trust};
        picture[i] = blended(samples[i], past, alpha);
    }
}

// OpenMP's reduction gives each core a sum of its own, as the task gives each thread.
void rmse(DeviceSpan<const Rgb> picture, DeviceSpan<const Rgb> truth, DeviceSpan<float> /*scratch*/,
          DeviceSpan<float> result) {
    double sum = 0;  // a float's rounding error would grow too large over a million terms
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < picture.size(); ++i) {
        const Rgb error = picture[i] - truth[i];
        sum += dot(error, error);
    }
    result[0] = picture.empty() ? 0 : static_cast<float>(std::sqrt(sum / (3.0 * picture.size())));
}

// Along the rows, and then along the columns.
void wide_blur(ImageSize size, BlurWeights weights, DeviceSpan<const Rgb> picture,
               DeviceSpan<Rgb> scratch, DeviceSpan<Rgb> blurred) {
    const auto blur_along = [&](glm::ivec2 axis, DeviceSpan<const Rgb> from, DeviceSpan<Rgb> to) {
        for_each_pixel(size, [&](int x, int y) {
            Rgb sum(0);
            for (int tap = 0; tap < BlurWeights::taps; ++tap) {
                const glm::ivec2 at = clamp(glm::ivec2(x, y) + axis * (tap - BlurWeights::radius),
                                            glm::ivec2(0), {size.width - 1, size.height - 1});
                sum += weights.values[tap] * from[at.y * size.width + at.x];
            }
            to[y * size.width + x] = sum;
        });
    };
    blur_along({1, 0}, picture, scratch);
    blur_along({0, 1}, scratch, blurred);
}

}  // namespace rb::aa::reference
