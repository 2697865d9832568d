#include "tests/05_forwardplus/tasks/shading_model.h"

#include <fmt/format.h>

#include "tests/grader/lights.h"

namespace rb::forwardplus {

using namespace grader;

namespace {

bool draws(Shader shader) {
    return shader == Shader::forward || shader == Shader::forward_plus;
}

float fade_of(float distance, float range, Mistakes mistakes) {
    if (mistakes.has(Mistake::range_not_squared) && distance * distance >= range) return 0;
    if (distance >= range && !mistakes.has(Mistake::fade_rises_again)) return 0;
    if (mistakes.has(Mistake::no_fade)) return 1;
    const float root = mistakes.has(Mistake::fade_by_square)
                           ? 1 - std::pow(distance / range, 2.0F)
                           : fade_before_squaring(distance, range, mistakes);
    return mistakes.has(Mistake::fade_not_squared) ? root : root * root;
}

float ramp_of(float cosine, Mistakes mistakes) {
    if (mistakes.has(Mistake::no_ramp)) return cosine;
    float steps = std::ceil(toon_steps * cosine);
    if (mistakes.has(Mistake::ramp_down)) steps = std::floor(toon_steps * cosine);
    if (mistakes.has(Mistake::ramp_nearest)) steps = std::round(toon_steps * cosine);
    return mistakes.step("the number of the cosine's step", steps) /
           mistakes.step("the toon_steps that you divide by", float{toon_steps}) *
           (mistakes.has(Mistake::cosine_twice) ? cosine : 1);
}

Rgb light_of(const PointLight& light, const Reflector& surface, bool is_toon, Mistakes mistakes) {
    const vec3 offset =
        mistakes.step("the vector to the light", light.position - surface.point.position);
    const vec3 to_light = mistakes.has(Mistake::long_to_light) ? offset : normalize(offset);
    float cosine = mistakes.step("the cosine", dot(surface.point.normal, to_light));
    if (cosine <= 0 && !mistakes.has(Mistake::cosine_not_clamped)) return Rgb(0);
    if (is_toon) cosine = ramp_of(cosine, mistakes);
    if (mistakes.has(Mistake::no_cosine)) cosine = 1;

    const Rgb reflectance =
        is_toon && !mistakes.has(Mistake::highlights)
            ? surface.point.color / mistakes.step("the pi in color / pi", pi)
            : surface.reflectance(mistakes.step("the direction that reflectance() gets", to_light));
    const float divisor =
        (mistakes.has(Mistake::no_four_pi) ? 1 : mistakes.step("the 4 pi", 4 * pi)) *
        (mistakes.has(Mistake::pi_twice) ? pi : 1);
    return mistakes.step("the reflectance", reflectance) *
           mistakes.step("the light's power", light.power) * cosine *
           fade_of(length(offset), light.range, mistakes) /
           (divisor * mistakes.step("the d^2 that the light is divided by", dot(offset, offset)));
}

std::vector<PointLight> lights_for(Shader shader, const Set& set, int pixel,
                                   const SurfacePoint& point, Mistakes mistakes) {
    const std::vector<PointLight>& all = set.scene.lights;
    if (shader == Shader::forward || mistakes.has(Mistake::all_lights)) return all;
    const float depth = mistakes.has(Mistake::distance_for_depth)
                            ? distance(point.position, set.scene.camera.eye)
                            : point.depth;
    const int cluster = cluster_of(set.grid, pixel, depth);
    std::vector<PointLight> lights;
    for (int entry = set.lists.starts[cluster]; entry < set.lists.starts[cluster + 1]; ++entry) {
        const int index = mistakes.has(Mistake::entry_for_light) ? entry - set.lists.starts[cluster]
                                                                 : set.lists.entries[entry];
        lights.push_back(all[index]);
    }
    return lights;
}

std::vector<SurfacePoint> points_of(Shader shader, const Set& set, int pixel, Mistakes mistakes) {
    if (draws(shader)) return set.fragments[pixel];
    if (set.fragments[pixel].empty() && !mistakes.has(Mistake::background_lit)) return {};
    SurfacePoint point =
        shader == Shader::packed ? unpacked(set, pixel, mistakes) : set.channels.at(pixel);
    if (mistakes.has(Mistake::normal_for_color)) std::swap(point.normal, point.color);
    point.position = mistakes.step("the position that is shaded", point.position);
    point.normal = mistakes.step("the normal that is shaded", point.normal);
    point.color = mistakes.step("the colour that is shaded", point.color);
    return {point};
}

// Rounding may put such a cosine on either step.
bool is_between_steps(const Set& set, int pixel) {
    const SurfacePoint point = set.channels.at(pixel);
    return std::ranges::any_of(set.scene.lights, [&](const PointLight& light) {
        const float steps =
            toon_steps * dot(point.normal, normalize(light.position - point.position));
        return point.depth > 0 && is_near(steps, std::round(steps), 3e-6F);
    });
}

std::string text_of(const Lit& lit) {
    return fmt::format("{}, and {} tried", grader::text_of(lit.color),
                       count_of(lit.lights_tried, "light"));
}

}  // namespace

std::vector<Lit> Lighted::run(Trial& trial) const {
    const Shaded result = run_shader(trial, shader, *set);
    const std::vector<int> tried = result.lights_tried.contents();
    std::vector<Lit> pixels;
    for (const Rgb color : result.colors.contents()) {
        pixels.push_back({color, tried[pixels.size()]});
    }
    return pixels;
}

std::vector<Lit> Lighted::expected() const {
    std::vector colors(set->size.pixel_count(), set->scene.background);
    std::vector<int> tried(colors.size());
    std::vector<int> overdraw(colors.size());
    const Drawing drawing = set->drawing(overdraw);
    const Lighting lighting = set->lighting();
    const LightLists lists = set->light_lists();
    const Framebuffer target{host_span(colors), host_span(tried)};
    const GBuffer gbuffer = set->channels.gbuffer(set->size);
    switch (shader) {
        case Shader::forward:
            reference::shade_forward(drawing, lighting, target);
            break;
        case Shader::forward_plus:
            reference::shade_forward_plus(drawing, lighting, lists, target);
            break;
        case Shader::deferred:
            reference::shade_deferred(gbuffer, lighting, lists, target);
            break;
        case Shader::packed:
            reference::shade_packed(set->channels.packed(set->view(), set->bits), lighting, lists,
                                    target);
            break;
        case Shader::toon:
            reference::shade_toon(gbuffer, lighting, lists, target);
            break;
    }
    std::vector<Lit> pixels(colors.size());
    std::ranges::transform(colors, tried, pixels.begin(),
                           [](Rgb color, int count) { return Lit{color, count}; });
    return pixels;
}

Lit Lighted::model(int pixel, Mistakes mistakes) const {
    Lit lit{set->scene.background, 0};
    for (const SurfacePoint& point : points_of(shader, *set, pixel, mistakes)) {
        const Reflector surface(point, set->lighting());
        const std::vector<PointLight> lights = lights_for(shader, *set, pixel, point, mistakes);
        if (!mistakes.has(Mistake::layers_added)) lit.color = Rgb(0);
        if (!mistakes.has(Mistake::no_unlit)) lit.color += mistakes.step("`unlit`", surface.unlit);
        const int count = static_cast<int>(lights.size());
        for (int i = 0; i < count; ++i) {
            if (!mistakes.visits("the loop over the lights", i, count)) continue;
            mistakes.add("a light's term", lit.color,
                         light_of(lights[i], surface, shader == Shader::toon, mistakes));
        }
        if (mistakes.has(Mistake::tried_replaced)) lit.lights_tried = 0;
        if (!mistakes.has(Mistake::tried_not_counted)) {
            lit.lights_tried += mistakes.step("the number that is added to lights_tried", count);
        }
    }
    return lit;
}

// A position is rounded to 2e-6 this far from the origin, and a light that is close magnifies that.
bool Lighted::agree(int pixel, Lit actual, Lit expected) const {
    if (shader == Shader::toon && is_between_steps(*set, pixel)) return true;
    const float tolerance = 3e-4F * std::max(1.0F, largest_magnitude(expected.color));
    return actual.lights_tried == expected.lights_tried &&
           is_alike(actual.color, expected.color, tolerance);
}

Mismatch Lighted::describe(int pixel, Lit actual, Lit expected) const {
    using grader::text_of;
    std::string input = pixel_text("target", pixel, set->size);
    const std::vector<SurfacePoint> points = points_of(shader, *set, pixel, Mistakes(0));
    if (points.empty()) {
        input += "\nshows the background";
    } else {
        const SurfacePoint& point = points.back();
        const std::vector<PointLight> lights = lights_for(shader, *set, pixel, point, Mistakes(0));
        input += fmt::format(
            "\n{}position {}, normal {}, color {}\nunlit {}; {}",
            points.size() > 1 ? fmt::format("the last of {} fragments: ", points.size()) : "",
            text_of(point.position), text_of(point.normal), text_of(point.color),
            text_of(Reflector(point, set->lighting()).unlit),
            count_of(std::ssize(lights), "light"));
        if (shader != Shader::forward) {
            input += fmt::format(" in cluster {}", cluster_of(set->grid, pixel, point.depth));
        }
        for (const PointLight& light :
             std::span(lights).first(lights.size() <= 3 ? lights.size() : 0)) {
            input += fmt::format("\na light at {}, power {}, range {:g}", text_of(light.position),
                                 text_of(light.power), light.range);
        }
    }
    return {input, forwardplus::text_of(expected), forwardplus::text_of(actual)};
}

Quantities Lighted::fields(int /*pixel*/, Lit lit) {
    return {{"`lights_tried`", lit.lights_tried}, color_quantity("the colour", lit.color)};
}

Ingredients Lighted::ingredients(int pixel) const {
    const std::vector<SurfacePoint> points = points_of(shader, *set, pixel, Mistakes(0));
    if (points.empty()) return {};
    const SurfacePoint& point = points.back();
    const Reflector surface(point, set->lighting());
    return ingredients_of(
        {point.position, point.normal, point.color, surface.finish.emission, set->scene.ambient},
        lights_for(shader, *set, pixel, point, Mistakes(0)), [&](const PointLight& light) {
            return light_of(light, surface, shader == Shader::toon, Mistakes(0));
        });
}

void Lighted::vary(Variations& vary) const {
    vary.of_each("each light's range", set->scene.lights, &PointLight::range);
    vary.of_each("the G-buffer's normal", set->channels.normals);
    vary.of_each("the G-buffer's position", set->channels.positions);
    vary.as_if("each point's finish is 0. Is it left out?", set->channels.finishes,
               std::vector<int>(set->size.pixel_count()));
    if (shader == Shader::packed) vary_packing(vary, *set);
}

// A task that keeps its lights in shared memory reads them too rarely for this test to judge.
void require_every_layer_shaded(Shader shader) {
    const auto reads_with = [&](int layers) {
        Scene scene = empty_scene(std::vector(4, light_for(the_point, {0, 0, -1})));
        for (int layer = layers; layer > 0; --layer) {
            add_wall(scene, 1.0F + layer, matte);
        }
        Trial trial;
        const Shaded result = run_shader(trial, shader, *set_of(scene, {32, 16}));
        result.colors->require_thread_per_element();
        return result.lights->accesses();
    };
    const std::int64_t for_one = reads_with(1);
    const std::int64_t for_eight = reads_with(8);
    if (for_one >= 4 * 32 * 16 && for_eight < 4 * for_one) {
        fail(
            "Hidden fragments are not lit, which is deferred shading.\n"
            "  One wall takes {} reads of the lights, and eight walls, drawn from back to front, "
            "take {}.\n"
            "Light each fragment inside the shader that you give to draw().",
            with_commas(for_one), with_commas(for_eight));
    }
}

void require_thread_per_pixel(Shader shader) {
    Trial trial;
    run_shader(trial, shader, *set_of(layered_walls({}), {48, 32}))
        .colors->require_thread_per_element();
}

PointLight light_for(vec3 target, vec3 position, float range) {
    return {position, Rgb(4 * pi * dot(position - target, position - target)), range};
}

SharedSet one_point(const std::vector<PointLight>& lights, TestMaterial material) {
    Scene scene = empty_scene(lights);
    add_wall(scene, -the_point.z, material);
    return set_of(scene, {1, 1}, ivec3(1));
}

SharedSet yard_with_odd_lists() {
    SharedSet set = set_of(yard(), {33, 21});
    for (PointLight& light : set->scene.lights) {
        light.range = infinity;
    }
    Lists& lists = set->lists;
    lists.entries.clear();
    for (int cluster = 0; cluster < set->grid.cluster_count(); ++cluster) {
        for (int i = 0; i < cluster % 4; ++i) {
            lists.entries.push_back((5 * cluster + 8 * i) %
                                    static_cast<int>(set->scene.lights.size()));
        }
        lists.starts[cluster + 1] = static_cast<int>(lists.entries.size());
    }
    return set;
}

}  // namespace rb::forwardplus
