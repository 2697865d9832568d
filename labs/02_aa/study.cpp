#include "labs/02_aa/study.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "common/system/text.h"

namespace rb::aa {

Study::Study(Bench& bench, std::string scene, ImageSize size)
    : bench_(bench),
      scene_(std::move(scene)),
      job_(bench.job("color", size)),
      backend_(bench.backend()) {}

Image Study::picture(const SettingValues& settings, const std::string& view) {
    Job job = changed(job_, settings);
    job.view = view;
    Image image = bench_.render(scene_, job, backend_).output.image;
    if (!std::ranges::all_of(image.pixels, is_finite)) {
        throw std::runtime_error(
            "a picture has pixels that are not finite, so it cannot be measured; './renderbook "
            "grade 2' may know why");
    }
    return image;
}

const Image& Study::truth() {
    if (!truth_) truth_ = picture({{"truth", "128"}}, "truth");
    return *truth_;
}

double Study::error_of(const Image& picture) {
    return compare_images(truth(), picture).rmse;
}

std::string Study::subject() const {
    return fmt::format("{}, {}x{}", scene_, job_.size.width, job_.size.height);
}

// Across a ramp of width w, the sum of white * (1 - white) is w / 6.
double edge_width(const Image& picture) {
    double grey = 0;
    for (const Rgb& pixel : picture.pixels) {
        grey += pixel.x * (1 - pixel.x);
    }
    return 6 * grey / picture.size.height;
}

std::vector<Image> crops_of(const Image& picture, const std::vector<vec2>& places) {
    std::vector<Image> crops(places.size());
    std::ranges::transform(places, crops.begin(),
                           [&](vec2 place) { return cropped(picture, place, {64, 44}); });
    return crops;
}

}  // namespace rb::aa
