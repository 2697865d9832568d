#include "common/app/bands.h"

#include <algorithm>

#include <omp.h>

#include "common/app/simulation.h"
#include "common/device/identity.h"

namespace rb {
namespace {

// Rough rates, in triangle tests per millisecond. They only decide how a picture is cut up.
constexpr double core_rate = 5e4;
constexpr double gpu_rate = 5e7;

// A smaller band would leave most of a GPU idle, and take as long as this one.
constexpr double min_gpu_pixels = 65536;

// But a desktop's watchdog ends a launch after a few seconds.
constexpr double longest_gpu_ms = 500;

constexpr double max_pictures = 1024;

double pixels_in(double ms, Backend backend, double tests_per_pixel) {
    if (backend == Backend::cpu || (device_is_emulated && !Simulation::is_running())) {
        return ms * core_rate * omp_get_max_threads() / tests_per_pixel;
    }
    const double per_ms = gpu_rate / tests_per_pixel;
    return std::max(ms * per_ms, std::min(min_gpu_pixels, longest_gpu_ms * per_ms));
}

}  // namespace

Bands::Bands(const Job& job, Backend backend, double triangle_tests_per_pixel, double max_pixels)
    : size_(job.size) {
    const double pixels = pixels_in(job.pass_ms, backend, triangle_tests_per_pixel);
    rows_ = static_cast<int>(
        std::clamp<double>(std::min(pixels, max_pixels) / size_.width, 1, size_.height));
    pictures_ = static_cast<int>(std::clamp<double>(
        pixels / std::max<double>(size_.pixel_count(), min_gpu_pixels), 1, max_pictures));
}

Band Bands::operator[](int index) const {
    const int top = index * rows_;
    return {top * size_.width, std::min(rows_, size_.height - top) * size_.width};
}

}  // namespace rb
