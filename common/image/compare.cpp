#include "common/image/compare.h"

#include <array>
#include <utility>

#include "common/math/quantile.h"

namespace rb {
namespace {

// The median of the pixels that are not black. Unlike the mean, one very bright pixel cannot raise
// it.
float typical_magnitude(const Image& image) {
    std::vector<float> magnitudes;
    for (const vec3& pixel : image.pixels) {
        if (is_finite(pixel) && pixel != vec3(0)) magnitudes.push_back(largest_magnitude(pixel));
    }
    return quantile(std::move(magnitudes), 0.5).value_or(std::numeric_limits<float>::min());
}

// With more rays per pixel, more of them flip across an edge, but each changes the pixel less.
// Beyond max_rays, most are within the tolerance.
int outlier_budget(ImageSize size, int rays) {
    constexpr int max_rays = 256;
    const int line = (size.width + size.height) / 2 - 1;
    return static_cast<int>(line * std::sqrt(std::min(rays, max_rays)));
}

// The bias of a block, in standard errors. Uniform rounding error does not count as bias.
double bias_of(const Image& expected, const Image& actual, glm::ivec2 low, glm::ivec2 high) {
    glm::dvec3 sum(0);
    glm::dvec3 squares(std::numeric_limits<double>::min());
    glm::dvec3 rounding(0);
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) {
            const glm::dvec3 difference = actual.at(x, y) - expected.at(x, y);
            sum += difference;
            squares += difference * difference;
            rounding += pixel_tolerance * abs(expected.at(x, y));
        }
    }
    const glm::dvec3 bias = (abs(sum) - rounding) / sqrt(squares);
    return std::max({bias.x, bias.y, bias.z});
}

// Small blocks find a local error, and large ones a faint one. Pixels with correlated noise count
// as one sample, but an image always counts as enough samples to show a bias.
bool is_within_noise(const Image& expected, const Image& actual, double correlated_pixels) {
    constexpr double min_samples = 100;
    const int whole = std::max(expected.size.width, expected.size.height);
    const double pixels_per_sample =
        std::max(std::min(correlated_pixels, expected.size.pixel_count() / min_samples), 1.0);
    return std::ranges::all_of(std::array{16, 64, whole}, [&](int side) {
        return worst_bias(expected, actual, side) <= max_bias * std::sqrt(pixels_per_sample);
    });
}

}  // namespace

double worst_bias(const Image& expected, const Image& actual, int block_side) {
    const glm::ivec2 whole(expected.size.width, expected.size.height);
    double worst = 0;
    for (int y = 0; y < whole.y; y += block_side) {
        for (int x = 0; x < whole.x; x += block_side) {
            const glm::ivec2 low(x, y);
            worst = std::max(worst, bias_of(expected, actual, low, min(low + block_side, whole)));
        }
    }
    return worst;
}

Comparison compare_images(const Image& expected, const Image& actual, Leeway leeway) {
    const ImageSize size = expected.size;
    Comparison result{};
    result.errors = filled_image(size, vec3(infinity));
    result.outlier_budget = outlier_budget(size, leeway.rays);

    // Errors are relative to the pixel, or to a typical one where it is darker than that. Either
    // way they have no unit.
    const float typical = std::max(typical_magnitude(expected), leeway.min_scale);
    glm::dvec3 sum(0);
    double sum_of_scales = 0;
    double sum_of_squares = 0;
    for (int i = 0; i < size.pixel_count(); ++i) {
        const vec3 difference = actual.pixels[i] - expected.pixels[i];
        if (!is_finite(difference)) {
            ++result.not_finite;
            continue;
        }
        const float scale = std::max(largest_magnitude(expected.pixels[i]), typical);
        const float error = largest_magnitude(difference) / scale;
        result.errors.pixels[i] = vec3(error);
        if (error > pixel_tolerance) ++result.outliers;
        sum += difference;
        sum_of_scales += scale;
        sum_of_squares += dot(glm::dvec3(difference), glm::dvec3(difference));
    }
    result.mean_error = sum_of_scales > 0 ? largest_magnitude(sum) / sum_of_scales : 0;
    result.rmse = std::sqrt(sum_of_squares / (3.0 * size.pixel_count()));
    result.is_within_noise =
        leeway.is_noisy && is_within_noise(expected, actual, leeway.correlated_pixels);
    return result;
}

// Turning the camera would give a noisy image different noise. The limit on outliers is a few lines
// across the image.
bool deserves_second_look(const Comparison& comparison, Leeway leeway) {
    return !comparison.agrees() && !leeway.is_noisy && comparison.not_finite == 0 &&
           comparison.outliers <= 4 * (comparison.outlier_budget + 1);
}

Comparison second_look(const Image& expected, const std::vector<Image>& nudged, const Image& actual,
                       Leeway leeway) {
    Image unexplained = expected;
    for (int i = 0; i < expected.size.pixel_count(); ++i) {
        vec3 low = expected.pixels[i];
        vec3 high = expected.pixels[i];
        for (const Image& image : nudged) {
            low = min(low, image.pixels[i]);
            high = max(high, image.pixels[i]);
        }
        unexplained.pixels[i] += actual.pixels[i] - clamp(actual.pixels[i], low, high);
    }
    const Comparison rest = compare_images(expected, unexplained, leeway);
    Comparison result = compare_images(expected, actual, leeway);
    result.excused = result.outliers - rest.outliers;
    result.outliers = rest.outliers;
    result.mean_error = rest.mean_error;
    return result;
}

}  // namespace rb
