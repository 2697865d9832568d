// A picture that would take long is rendered as several bands of whole rows, a pass for each.
#pragma once

#include "common/app/lab.h"

namespace rb {

// A run of pixels.
struct Band {
    int first;
    int count;
};

// A ray through a BVH costs about as much as this many triangle tests.
constexpr double tests_per_bvh_ray = 20;

// Even a timed frame must be split into passes, or one launch could outlast a desktop's watchdog.
inline Job in_short_passes(Job job, double max_ms = 500) {
    job.pass_ms = std::min(job.pass_ms, max_ms);
    return job;
}

class Bands {
public:
    // Each band is as high as the back end can render in about job.pass_ms.
    Bands(const Job& job, Backend backend, double triangle_tests_per_pixel,
          double max_pixels = infinity);

    int count() const { return divide_up(size_.height, rows_); }
    Band operator[](int index) const;

    // How many whole pictures fit into one pass. It is at least 1.
    int pictures_in_a_pass() const { return pictures_; }

private:
    ImageSize size_;
    int rows_;
    int pictures_;
};

}  // namespace rb
