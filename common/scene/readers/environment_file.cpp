#include "common/scene/readers/environment_file.h"

#include <algorithm>
#include <numeric>

#include "common/image/hdr_file.h"
#include "common/scene/generators/skies.h"
#include "common/system/errors.h"
#include "common/system/text.h"

namespace rb {
namespace {

// Writes the CDF of these weights, and returns their sum. If that is 0, all bins are equally likely.
double write_cdf(std::vector<double> weights, float* cdf) {
    std::partial_sum(weights.begin(), weights.end(), weights.begin());
    const double sum = weights.back();
    for (std::size_t i = 0; i < weights.size(); ++i) {
        cdf[i] = static_cast<float>(sum > 0 ? weights[i] / sum : (i + 1.0) / weights.size());
    }
    return sum;
}

// The mean brightness over a texel's square, into which bilinear filtering blends its neighbours.
double filtered_brightness(const Image& image, int x, int y) {
    constexpr std::array weights{1.0 / 8, 6.0 / 8, 1.0 / 8};
    const auto [width, height] = image.size;
    double sum = 0;
    for (int down = -1; down <= 1; ++down) {
        for (int right = -1; right <= 1; ++right) {
            const Rgb texel =
                image.at((x + right + width) % width, std::clamp(y + down, 0, height - 1));
            sum += weights[down + 1] * weights[right + 1] * brightness(texel);
        }
    }
    return sum;
}

// The fraction of the sphere that a row covers.
double fraction_in_row(int y, int height) {
    return (std::cos(std::numbers::pi * y / height) -
            std::cos(std::numbers::pi * (y + 1) / height)) /
           2;
}

std::vector<float> cdfs_of(const Image& image) {
    const int width = image.size.width;
    const int height = image.size.height;
    std::vector<float> cdfs(image.pixels.size() + height);
    std::vector<double> rows(height);
#pragma omp parallel for
    for (int y = 0; y < height; ++y) {
        std::vector<double> weights(width);
        for (int x = 0; x < width; ++x) {
            weights[x] = filtered_brightness(image, x, y);
        }
        rows[y] = fraction_in_row(y, height) * write_cdf(weights, &cdfs[y * width]);
    }
    write_cdf(rows, &cdfs[image.pixels.size()]);
    return cdfs;
}

Rgb mean_radiance(const Image& image) {
    glm::dvec3 mean(0);
    for (int y = 0; y < image.size.height; ++y) {
        const double weight = fraction_in_row(y, image.size.height) / image.size.width;
        for (int x = 0; x < image.size.width; ++x) {
            mean += weight * glm::dvec3(image.at(x, y));
        }
    }
    return mean;
}

}  // namespace

void set_environment(Scene& scene, Image image, float scale, double rotate_degrees) {
    constexpr float max_radiance = 1e20F;  // sums of it must fit a float
    constexpr float min_sun_contrast = 16;
    for (Rgb& texel : image.pixels) {
        texel = min(scale * texel, max_radiance);
    }
    scene.background = mean_radiance(image);
    auto& environment = scene.environment;
    environment.size = image.size;
    environment.turn = static_cast<float>(glm::fract(rotate_degrees / 360));
    environment.sun_threshold = min_sun_contrast * brightness(scene.background);
    environment.cdfs = cdfs_of(image);
    environment.texels = std::move(image.pixels);
}

void read_environment(const JsonValue& json, const SceneSource& source, Scene& scene) {
    json.allow_only({"file", "built_in", "sun_elevation", "scale", "rotate"});
    const std::optional<JsonValue> name = json.find("built_in");
    const std::optional<JsonValue> elevation = json.find("sun_elevation");
    const std::optional<JsonValue> scale = json.find("scale");
    const std::optional<JsonValue> rotate = json.find("rotate");
    if (name && json.find("file")) name->fail("an environment is built in or a file, and not both");
    if (!name && !fs::path(json["file"].text()).has_extension()) {
        json["file"].fail("expected an .hdr or .exr file; for 'sky' or 'studio', use 'built_in'");
    }
    const std::string kind = name ? name->one_of({"sky", "studio"}) : "";
    if (elevation && kind != "sky") elevation->fail("only the built-in sky has a sun to move");
    if (elevation && elevation->not_negative() > 90) elevation->fail("expected 0 to 90 degrees");

    Image image = elevation ? make_sky(elevation->not_negative())
                  : name    ? environment_named(kind)
                            : read_hdr_image(source.path_of(json["file"]));
    set_environment(scene, std::move(image), scale ? scale->not_negative() : 1,
                    rotate ? rotate->number() : 0);
}

Image environment_named(const std::string& name) {
    if (name == "sky") return make_sky(default_sun_elevation_degrees);
    if (name == "studio") return make_studio();
    if (!fs::path(name).has_extension()) {
        throw InputError("{} is not an .hdr or .exr file, 'sky' or 'studio'", in_quotes(name));
    }
    return read_hdr_image(name);
}

}  // namespace rb
