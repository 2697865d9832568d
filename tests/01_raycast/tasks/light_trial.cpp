#include "tests/01_raycast/tasks/light_trial.h"

#include <fmt/format.h>

#include "common/scene/lighting.h"
#include "tests/01_raycast/tasks/light_mistakes.h"
#include "tests/grader/lights.h"
#include "tests/grader/mismatch.h"
#include "tests/grader/results.h"

namespace rb::raycast {
namespace {

using namespace grader;

std::string describe(const Scene& scene, const Surface& surface) {
    std::string text =
        surface.is_hit ? fmt::format("position {}, normal {}, color {},", text_of(surface.position),
                                     text_of(surface.normal), text_of(surface.color))
                       : "a miss,";
    text +=
        fmt::format(" emission {}\nambient {}", text_of(surface.emission), text_of(scene.ambient));
    for (const PointLight& light : scene.lights) {
        const bool is_blocked = reflected_light(surface, light) != Rgb(0) &&
                                nearest_hit(scene, shadow_ray(surface, light)).found();
        text += fmt::format("\nlight at {}, power {}, range {:g}{}", text_of(light.position),
                            text_of(light.power), light.range,
                            is_blocked ? ", with something in the way" : "");
    }
    return text;
}

std::string describe(const Ray& ray, const Hit& hit) {
    if (ray.max_distance <= 0) return "idle";
    return fmt::format(
        "from {}, up to {:g}{}", text_of(ray.origin), ray.max_distance,
        hit.found() ? fmt::format(", blocked at {:g}", hit.distance) : ", not blocked");
}

std::optional<Mismatch> first_mismatch(const Scene& scene, const std::vector<Surface>& surfaces,
                                       const LightTrial& trial) {
    const std::vector<Rgb> actual = trial.colors.download();
    for (std::size_t i = 0; i < surfaces.size(); ++i) {
        const Rgb expected = expected_color(scene, surfaces[i]);
        if (is_same_color(actual[i], expected)) continue;
        std::string input =
            fmt::format("surfaces[{}] of {}: {}", i, surfaces.size(), describe(scene, surfaces[i]));
        for (int number = 1; const auto& [rays, hits] : trial.shadows.passes) {
            input += fmt::format("\nyour shadow ray {}: {}", number++, describe(rays[i], hits[i]));
        }
        return Mismatch{input, text_of(expected), text_of(actual[i])};
    }
    return std::nullopt;
}

struct LightCase {
    Scene scene;
    std::vector<Surface> surfaces;

    std::vector<Rgb> expected() const {
        std::vector<Rgb> colors(surfaces.size());
        std::ranges::transform(surfaces, colors.begin(), [&](const Surface& surface) {
            return expected_color(scene, surface);
        });
        return colors;
    }

    static bool agree(int /*i*/, Rgb actual, Rgb expected) {
        return is_same_color(actual, expected);
    }
    static Quantities fields(int /*i*/, Rgb color) { return {color_quantity("the colour", color)}; }

    Ingredients ingredients(int i) const {
        const Surface& surface = surfaces[i];
        const LitPoint point{surface.position, surface.normal, surface.color, surface.emission,
                             scene.ambient};
        return ingredients_of(point, scene.lights, [&](const PointLight& light) {
            const bool is_blocked = nearest_hit(scene, shadow_ray(surface, light)).found();
            return is_blocked ? Rgb(0) : reflected_light(surface, light);
        });
    }

    void vary(Variations& vary) {
        vary.of_each("each light's range", scene.lights, &PointLight::range);
        vary.of_each("each surface's normal", surfaces, &Surface::normal);
        vary.of_each("each surface's lift", surfaces, &Surface::lift);
    }
};

}  // namespace

bool is_same_color(Rgb actual, Rgb expected) {
    return is_near(
        actual, expected,
        absolute_color_tolerance + relative_color_tolerance * largest_magnitude(expected));
}

ReferenceShadows::ReferenceShadows(Trial& trial, const Scene& scene, std::size_t count)
    : written(trial.output<Ray>("shadows.rays", count)),
      trial_(trial),
      scene_(scene),
      found_(trial.input("shadows.hits", std::vector<Hit>(count))) {
    rays = written;
    hits = found_;
}

void ReferenceShadows::trace() {
    trial_.finish();
    if (!rays.empty() && written->accesses() == 0) {
        fail(
            "shadows.trace() was called before any kernel had written shadows.rays.\n"
            "Write them all first, with idle_ray() for a surface that needs none.");
    }
    if (passes.empty()) was_read_early = found_->accesses() > 0;
    ShadowPass& pass = passes.emplace_back(ShadowPass{written.download(), {}});
    for (const Ray& ray : pass.rays) {
        if (ray.max_distance > 0 && !is_near(length(ray.direction), 1, relative_color_tolerance)) {
            fail(
                "A shadow ray's direction is not of length 1.\n"
                "  shadows.rays[{}].direction is {}",
                pass.hits.size(), text_of(ray.direction));
        }
        pass.hits.push_back(nearest_hit(scene_, ray));
    }
    found_.upload(pass.hits);
}

void ReferenceShadows::require_traced_if_read() const {
    if (passes.empty() && found_->accesses() > 0) {
        fail("A kernel read shadows.hits, but shadows.trace() was never called to fill them.");
    }
}

LightTrial::LightTrial(const Scene& scene, const std::vector<Surface>& surfaces)
    : shadows(trial, scene, surfaces.size()), colors(trial.output<Rgb>("colors", surfaces.size())) {
    task<decltype(direct_light)>()({scene.ambient, scene.lights}, trial.input("surfaces", surfaces),
                                   shadows, colors);
    trial.finish();
    shadows.require_traced_if_read();
}

Rgb expected_color(const Scene& scene, const Surface& surface) {
    return reference::light_from(surface, {scene.ambient, scene.lights},
                                 [&](const Ray& ray) { return nearest_hit(scene, ray); });
}

void check_colors(Scene scene, std::vector<Surface> surfaces) {
    const LightTrial trial(scene, surfaces);
    add_light_evidence(scene, surfaces, trial.shadows.passes, trial.colors.download());
    std::optional<Mismatch> mismatch = first_mismatch(scene, surfaces, trial);
    add_results(LightCase{scene, surfaces}, trial.colors.download(), mismatch.has_value());
    if (!mismatch) return;

    if (trial.shadows.was_read_early) {
        isolate("shadows.hits that are read before trace() has filled them",
                "For each light: write the rays, call trace(), and only then add the light.");
    }
    const Attempt attempt = [&] {
        return first_mismatch(scene, surfaces, LightTrial(scene, surfaces));
    };
    shrink(surfaces, attempt, *mismatch);
    shrink(scene.lights, attempt, *mismatch);
    fail_on(*mismatch);
}

}  // namespace rb::raycast
