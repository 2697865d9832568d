// Whether two renders show the same picture.
//
// Correct renderers round differently. That moves most values in their last digits, and sends a few
// rays to the other side of an edge. So we allow a small error everywhere, any error in a few
// pixels, and no drift in the mean.
//
// In a small image, one such ray is enough to move the mean. A second look then renders the
// reference again: a value that it also gives with its camera turned very slightly is not an error.
//
// A Monte Carlo renderer may also be correct and yet trace other paths from the same random
// numbers. Then every pixel differs, but no block has a statistically significant bias.
#pragma once

#include "common/image/image.h"

namespace rb {

// A thousand times float rounding, and well under one step of an 8-bit image.
constexpr float pixel_tolerance = 1e-3F;

// In a large image, flipped edge pixels leave the mean far steadier than this.
constexpr double mean_tolerance = 2e-3;

// What a comparison must know of an image besides its pixels.
struct Leeway {
    // Errors are relative to at least this. An image of differences needs it, since it may hold
    // nothing but rounding error.
    float min_scale = 0;

    // Camera rays per pixel. Each can fall on the other side of an edge.
    int rays = 1;

    bool is_noisy = false;

    // How many pixels have correlated noise, such as those that gather the same photons.
    float correlated_pixels = 1;
};

struct Comparison {
    Image errors;        // relative, in each pixel's worst channel
    int outliers;        // pixels off by more than pixel_tolerance
    int outlier_budget;  // for one ray, about a line across the image, as when an edge meets centres
    int not_finite;      // pixels with a NaN or an infinity; one is too many
    double mean_error;   // of the image's mean, relative
    double rmse;
    bool is_within_noise;  // never, unless the leeway says that there is noise
    int excused;           // outliers that a second look has attributed to an edge

    bool is_same() const {
        return not_finite == 0 && outliers <= outlier_budget && mean_error <= mean_tolerance;
    }

    bool agrees() const { return is_same() || (not_finite == 0 && is_within_noise); }
};

// The largest bias between two noisy images, in standard errors, over all channels and all blocks
// of this size. The noise is estimated from the differences themselves.
double worst_bias(const Image& expected, const Image& actual, int block_side);

// If each pixel's error is as likely to be positive as negative, a block's bias exceeds this less
// than once in a million.
constexpr double max_bias = 5.5;

// The images must have the same size.
Comparison compare_images(const Image& expected, const Image& actual, Leeway leeway = {});

// Whether the images disagree in so few pixels that all of those may lie on edges.
bool deserves_second_look(const Comparison& comparison, Leeway leeway);

// As compare_images, but the outliers and the mean count only how far a pixel lies outside the range
// that it has in `expected` and `nudged`. Those are the reference's images from slightly turned
// cameras.
Comparison second_look(const Image& expected, const std::vector<Image>& nudged, const Image& actual,
                       Leeway leeway = {});

}  // namespace rb
