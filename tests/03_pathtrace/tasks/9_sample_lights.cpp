#include <fmt/format.h>

#include "common/engines/path/steps.h"
#include "tests/03_pathtrace/tasks/9_mistakes.h"
#include "tests/03_pathtrace/tasks/calls.h"
#include "tests/support/dice.h"

namespace rb::pathtrace {
namespace {

using namespace grader;

struct Outcome {
    Path shadow;
    Rgb emission;
};

float model_weight(float mine, float other, Mistakes mistakes) {
    if (mistakes.has(LightMistake::balance)) return mine / (mine + other);
    return mistakes.step("each weight", 1 / (1 + mistakes.step("the weight's (other / mine)^2",
                                                               other * other / (mine * mine))));
}

Rgb model_emission(const Path& path, const Interaction& surface, Mistakes mistakes) {
    const bool is_unweighted = path.density == 0 && !mistakes.has(LightMistake::after_mirror);
    if (is_unweighted || surface.light_density == 0 || mistakes.has(LightMistake::hit_unweighted)) {
        return surface.emission;
    }
    if (mistakes.has(LightMistake::hit_dropped)) return Rgb(0);
    const vec3 segment = surface.position - path.origin;
    const vec3 normal =
        mistakes.has(LightMistake::shading_normal) ? surface.normal : surface.face_normal();
    const float to_solid_angle =
        mistakes.has(LightMistake::hit_per_area)
            ? 1
            : mistakes.step("the squared distance to a light that was hit", dot(segment, segment)) /
                  mistakes.step("the cosine at a light that was hit", -dot(normal, path.direction));
    return surface.emission *
           mistakes.step(
               "the weight of a light that was hit",
               model_weight(
                   mistakes.step("`path.density`", path.density),
                   mistakes.step("`surface.light_density`", surface.light_density) * to_solid_angle,
                   mistakes));
}

Path model_shadow(const Scene& scene, const Path& path, const Interaction& surface, unsigned thread,
                  Mistakes mistakes) {
    const vec3 lifted = surface.position + surface.lift;
    const LightPoint light =
        pick_light(scene, lifted,
                   some_wave.key_for(mistakes.has(LightMistake::thread_key) ? thread : path.pixel),
                   dimension::light);
    const vec3 origin = mistakes.has(LightMistake::no_lift) ? surface.position : lifted;
    const float distance = length(light.position - origin);
    const vec3 direction = (light.position - origin) / distance;
    float cosine = light.is_point
                       ? 1
                       : mistakes.step("the cosine at the light", -dot(light.normal, direction));
    if (mistakes.has(LightMistake::from_behind)) cosine = std::abs(cosine);
    if (cosine <= 0) return no_path();

    const float pdf =
        mistakes.step("`light.density`", light.density) *
        (mistakes.has(LightMistake::no_distance)
             ? 1
             : mistakes.step("the squared distance to the light", distance * distance)) /
        (mistakes.has(LightMistake::no_light_cosine) ? 1 : cosine);
    const Reflection reflection = reflection_of(
        surface, mistakes.step("the path's direction that reflection_of gets", path.direction),
        mistakes.step("the direction to the light that reflection_of gets", direction));
    const bool is_weighted = light.is_point ? mistakes.has(LightMistake::point_weighted)
                                            : !mistakes.has(LightMistake::shadow_unweighted);
    const float weight = is_weighted
                             ? mistakes.step("the shadow ray's weight",
                                             model_weight(pdf, reflection.density, mistakes))
                             : 1;
    Rgb gain = mistakes.step("`reflection.value`", reflection.value) *
               mistakes.step("`light.emission`", light.emission) * weight /
               mistakes.step("the pdf that the shadow ray is divided by", pdf);
    if (mistakes.has(LightMistake::two_cosines)) gain *= dot(surface.normal, direction);
    if (!mistakes.has(LightMistake::no_throughput)) gain *= path.throughput;
    return {
        origin,    path.pixel,
        direction, mistakes.has(LightMistake::full_reach) ? distance : distance * short_of_light,
        gain,      0};
}

bool is_same_light(Rgb actual, Rgb expected) {
    return is_near(actual, expected,
                   1e-5F + 2e-3F * largest_magnitude(expected));  // grazing cosines have few digits
}

struct Case {
    static inline const std::vector<Suspect>& suspects = light_suspects;

    std::string words;
    Scene scene;
    Paths paths;
    Surfaces surfaces;

    std::vector<Outcome> outcomes(const Paths& shadows, const Surfaces& weighted) const {
        std::vector<Outcome> all(paths.size());
        for (std::size_t i = 0; i < all.size(); ++i) {
            all[i] = {shadows[i], paths[i].is_alive() ? weighted[i].emission : Rgb(0)};
        }
        return all;
    }

    std::vector<Outcome> run(Trial& trial) const {
        const LightSamples sampled = run_sample_lights(trial, scene, some_wave, paths, surfaces);
        return outcomes(sampled.shadows.download(), sampled.surfaces.contents());
    }

    std::vector<Outcome> expected() const {
        Paths shadows(paths.size());
        Surfaces weighted = surfaces;
        reference::sample_lights(host_view(scene), some_wave, host_span(paths), host_span(weighted),
                                 host_span(shadows));
        return outcomes(shadows, weighted);
    }

    Outcome model(int i, Mistakes mistakes) const {
        if (!paths[i].is_alive()) return {no_path(), Rgb(0)};
        return {surfaces[i].is_hit ? model_shadow(scene, paths[i], surfaces[i], i, mistakes)
                                   : no_path(),
                model_emission(paths[i], surfaces[i], mistakes)};
    }

    static bool agree(int /*i*/, const Outcome& actual, const Outcome& expected) {
        const Path& a = actual.shadow;
        const Path& b = expected.shadow;
        const bool has_same_ray = a.pixel == b.pixel && a.density == b.density &&
                                  is_near(a.origin, b.origin, tolerance) &&
                                  is_near(a.direction, b.direction, 1e-3F) &&
                                  is_near(a.reach, b.reach, 2e-5F * b.reach);
        return is_same_light(actual.emission, expected.emission) &&
               is_same_light(a.throughput, b.throughput) &&
               (has_same_ray || !a.is_alive() || !b.is_alive());
    }

    static Quantities fields(int /*i*/, const Outcome& outcome) {
        const Path& shadow = outcome.shadow;
        Quantities all{color_quantity("the weighted emission", outcome.emission)};
        if (shadow.is_alive()) {
            all.insert(all.end(), {{"the shadow ray's pixel", shadow.pixel},
                                   {"the shadow ray's origin", shadow.origin},
                                   {"the shadow ray's direction", shadow.direction},
                                   {"the shadow ray's reach", shadow.reach},
                                   {"the shadow ray's density", shadow.density}});
        }
        all.push_back(color_quantity("the shadow ray's throughput", shadow.throughput));
        return all;
    }

    Ingredients ingredients(int i) const {
        const Interaction& surface = surfaces[i];
        const vec3 origin = surface.position + surface.lift;
        const LightPoint light =
            pick_light(scene, origin, some_wave.key_for(paths[i].pixel), dimension::light);
        const float d = distance(light.position, origin);
        const float cosine = light.is_point ? 1 : dot(light.normal, origin - light.position) / d;
        return {{{"the path's throughput", paths[i].throughput},
                 {"the surface's colour", surface.color},
                 {"the light's emission", light.emission},
                 {"the distance to the light", d},
                 {"the cosine at the light", cosine},
                 {"the light's pdf per solid angle", light.density * d * d / cosine}}};
    }

    Mismatch describe(int i, const Outcome& actual, const Outcome& expected) const {
        const std::string input =
            fmt::format("{}\npaths[{}] has the throughput {} and the density {:g}", words, i,
                        text_of(paths[i].throughput), paths[i].density);
        if (!is_same_light(actual.emission, expected.emission)) {
            return {fmt::format(
                        "{}\nand finds {} at a distance of {:g}, with a light_density of {:g}",
                        input, text_of(surfaces[i].emission),
                        distance(paths[i].origin, surfaces[i].position), surfaces[i].light_density),
                    "an emission of " + text_of(expected.emission),
                    "an emission of " + text_of(actual.emission)};
        }
        const auto text = [](const Path& shadow) {
            return shadow.is_alive()
                       ? fmt::format(
                             "a shadow ray that brings {} to pixel {}, with the density {:g},\n"
                             "            {}",
                             text_of(shadow.throughput), shadow.pixel, shadow.density,
                             ray_text(shadow))
                       : "no shadow ray";
        };
        return {input, text(expected.shadow), text(actual.shadow)};
    }
};

// It faces down, from y = 2.
const std::string lamp =
    R"({"type": "quad", "material": "lamp", "corner": [-2, 2, -1], "edge_u": [3, 0, 0], "edge_v": [0, 0, 3]})";

Scene lit_by(const std::string& objects, const std::string& lights = "") {
    return lit_scene_from(R"({"materials": {"lamp": {"emission": [3, 2, 1]}}, "objects": [)" +
                          objects + R"(], "lights": [)" + lights + "]}");
}

// Points of a floor at this height. Their pixels are not their places in the wave.
Case on_a_floor(std::string words, Scene scene, int count,
                MaterialType type = MaterialType::diffuse, float height = 0.5F) {
    Case inputs{std::move(words), std::move(scene), {}, {}};
    Dice dice(9);
    for (int i = 0; i < count; ++i) {
        Interaction& surface =
            inputs.surfaces.emplace_back(surface_facing({0, height < 2 ? 1 : -1, 0}, type));
        surface.position = dice.point(2) * vec3(1, 0, 1) + vec3(0, height, 0);
        inputs.paths.push_back(
            path_along(dice.point(0.9F) * vec3(1, 0.5F, 1) - surface.normal, 3 * i + 1));
    }
    return inputs;
}

// Paths that have run into a lamp. It is a mirror, and so sends no shadow ray.
Case into_the_lamp(float path_density, float light_density) {
    Case inputs = on_a_floor("a path hits a lamp", lit_by(lamp), 20, MaterialType::mirror);
    for (std::size_t i = 0; i < inputs.paths.size(); ++i) {
        Path& path = inputs.paths[i];
        Interaction& surface = inputs.surfaces[i];
        path.origin = surface.position - 1.5F * path.direction;
        path.density = path_density;
        surface.emission = {3, 2, 1};
        surface.light_density = light_density;
    }
    return inputs;
}

TEST_CASE("a point light over a floor", "[3.9]") {
    isolate("a single point light",
            "Its shadow ray brings throughput * value * emission / pdf, where the pdf has "
            "distance^2 in it.");
    check_elements(on_a_floor("a point light of 20 W at (0, 2, 0)",
                              lit_by("", R"({"position": [0, 2, 0], "power": 20})"), 20));
}

TEST_CASE("a lamp over a floor", "[3.9]") {
    isolate("a light that has an area",
            "Check that pick_light gets dimension::light and the pixel's key, the cosine at the "
            "light, and the order of the two pdfs in the weight.");
    check_elements(on_a_floor("a lamp of 3 by 3 at y = 2, which faces down", lit_by(lamp), 50));
}

TEST_CASE("the back of a lamp lights nothing", "[3.9]") {
    check_elements(on_a_floor("a ceiling at y = 3, above a lamp that faces down", lit_by(lamp), 20,
                              MaterialType::diffuse, 3));
}

TEST_CASE("a bounce that finds a lamp gets its MIS weight", "[3.9]") {
    isolate(
        "a bounce that hits a light",
        "Its weight has path.density as `mine`, and light_density * distance^2 / cos as `other`.");
    Case inputs = into_the_lamp(0.25F, 0.11F);
    check_elements(inputs);
    inputs.words = "a path hits a lamp whose geometric normal differs from its shading normal";
    std::ranges::transform(inputs.surfaces, inputs.surfaces.begin(), with_tilted_face);
    check_elements(inputs);
}

TEST_CASE("a lamp that only a bounce could have found keeps all its light", "[3.9]") {
    check_elements(into_the_lamp(0, 0.11F));
    check_elements(into_the_lamp(0.25F, 0));
}

TEST_CASE("lamps, an emissive sphere and point lights, on every material", "[3.9]") {
    const Scene scene = lit_by(
        lamp + R"(, {"type": "sphere", "material": "lamp", "center": [4, 1, 0], "radius": 0.7})",
        R"({"position": [-1, 1, 1], "power": 30, "range": 3}, {"position": [0, -1, 0], "power": 10})");
    for (const MaterialType type :
         {MaterialType::diffuse, MaterialType::metal, MaterialType::glossy, MaterialType::glass}) {
        check_elements(
            on_a_floor("a lamp, an emissive sphere and two point lights", scene, 257, type));
    }
}

TEST_CASE("a miss, and a path that has ended, have no shadow ray", "[3.9]") {
    isolate("a miss, or a path that has ended", "Both get no_path(), and keep their emission.");
    Case inputs = on_a_floor("a miss, and then a path that has ended", lit_by(lamp), 2);
    inputs.surfaces[0].is_hit = false;
    inputs.surfaces[0].emission = {1, 2, 3};
    inputs.surfaces[1].color = Rgb(NAN);
    inputs.paths[1].end();
    check_elements(inputs);
}

TEST_CASE("no paths to light, and then more than 1024 blocks of them", "[3.9]") {
    check_elements(on_a_floor("no paths", lit_by(lamp), 0));
    isolate_last_of_many();
    const Case one = on_a_floor("a lamp over a floor", lit_by(lamp), 1);
    check_elements(Case{one.words, one.scene, last_of_many(one.paths[0]),
                        Surfaces(huge_count, one.surfaces[0])});
}

TEST_CASE("each path samples a light, and plays roulette, in a thread of its own",
          "[3.9][essential]") {
    const Case inputs = on_a_floor("", lit_by(lamp), 1025);
    Trial trial;
    run_sample_lights(trial, inputs.scene, some_wave, inputs.paths, inputs.surfaces)
        .shadows->require_thread_per_element();
    run_roulette(trial, some_wave, inputs.paths)->require_thread_per_element();
}

}  // namespace
}  // namespace rb::pathtrace
