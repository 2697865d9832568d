#include "tests/01_raycast/tasks/light_mistakes.h"

#include "common/scene/lighting.h"
#include "tests/grader/diagnosis.h"
#include "tests/grader/lights.h"

namespace rb::raycast {
namespace {

using namespace grader;

enum class Mistake {
    no_lift,
    own_lift,
    past_the_light,
    up_to_the_light,
    away_from_light,
    no_emission,
    no_ambient,
    bare_ambient,
    overwrites,
    shadows_ignored,
    shadows_inverted,
    one_pi,
    no_sphere,
    no_cosine,
    negative_cosine,
    one_distance,
    no_fade,
    fade_not_squared,
    fade_not_clamped,
};

const std::vector<Suspect> suspects{
    {Mistake::no_lift,
     "Your shadow rays start on the surface, and some hit it (shadow acne). Start at position + "
     "lift."},
    {Mistake::own_lift,
     "Your shadow rays start at an offset of your own from the surface. Add the vector `lift` as "
     "it is."},
    {Mistake::past_the_light,
     "Your shadow rays run on past the light, and hit what lies beyond it."},
    {Mistake::up_to_the_light,
     "Your shadow rays reach the light, and the wall that it hangs on. Use short_of_light."},
    {Mistake::away_from_light, "Your shadow rays point away from the light."},
    {Mistake::no_emission,
     "Your colours lack the emission, which is also the background of a miss."},
    {Mistake::no_ambient, "Your colours lack the ambient light."},
    {Mistake::bare_ambient,
     "Your ambient light is added as it is. Multiply it by the surface's color."},
    {Mistake::overwrites, "Each light replaces the colour so far. It should add to it."},
    {Mistake::shadows_ignored, "Blocked lights are added too. Look at shadows.hits[i].found()."},
    {Mistake::shadows_inverted,
     "Only blocked lights are added. A shadow ray that finds a hit means shadow."},
    {Mistake::one_pi,
     "Your lights are pi times too bright. The formula has pi twice: color / pi, and 4 pi d^2."},
    {Mistake::no_sphere,
     "Your lights are 4 pi times too bright. Their power spreads over a sphere of 4 pi d^2."},
    {Mistake::no_cosine, "Your light does not fall off with the angle. The cosine is missing."},
    {Mistake::negative_cosine,
     "A light behind the surface takes light away. The cosine counts only above 0."},
    {Mistake::one_distance,
     "Your light falls off as 1 / d. Square d, and take the cosine from a vector of length 1."},
    {Mistake::no_fade, "Your lights do not fade out towards their range."},
    {Mistake::fade_not_squared,
     "Your lights fade too late. The whole of 1 - (d / range)^4 is squared."},
    {Mistake::fade_not_clamped,
     "Your lights come back beyond their range. Take max(0, ...) before you square."}};

// Whether a shadow ray that matters is wrong in just the ways that `mistakes` says. It is judged by
// itself, since rounding decides whether one that starts on the surface is blocked.
bool explains_ray(const Ray& ray, const Surface& surface, const PointLight& light,
                  Mistakes mistakes) {
    const bool has_moved = ray.origin != surface.position;
    const float lifts =
        dot(ray.origin - surface.position, surface.lift) / dot(surface.lift, surface.lift);
    const float reach = ray.max_distance / distance(ray.origin, light.position);
    const bool is_away = dot(ray.direction, light.position - ray.origin) < 0;
    constexpr float rounding = (1 - short_of_light) / 10;
    const bool is_far_out =
        largest_magnitude(surface.position) > 100;  // a small step rounds to none
    const bool has_its_step = mistakes.has(Mistake::no_lift)    ? !has_moved
                              : mistakes.has(Mistake::own_lift) ? has_moved || is_far_out
                                                                : lifts > 0.5F && lifts < 4;
    return has_its_step && (reach > 1 + rounding) == mistakes.has(Mistake::past_the_light) &&
           is_near(reach, 1, rounding) == mistakes.has(Mistake::up_to_the_light) &&
           is_away == mistakes.has(Mistake::away_from_light);
}

Rgb model_light(const Surface& surface, const PointLight& light, Mistakes mistakes) {
    const vec3 to_light =
        mistakes.step("the vector to the light", light.position - surface.position);
    const float d = mistakes.step("the distance to the light", length(to_light));
    float cosine = mistakes.step("the cosine", dot(surface.normal, to_light) / d);
    if (!mistakes.has(Mistake::negative_cosine)) cosine = std::max(cosine, 0.0F);
    if (mistakes.has(Mistake::no_cosine)) cosine = cosine > 0 ? 1 : 0;
    float fade =
        mistakes.has(Mistake::no_fade) ? 1 : fade_before_squaring(d, light.range, mistakes);
    if (!mistakes.has(Mistake::fade_not_clamped)) {
        fade = mistakes.greatest("the fade's limit at 0", fade, 0.0F);
    }
    if (!mistakes.has(Mistake::fade_not_squared)) fade *= fade;
    const float area = (mistakes.has(Mistake::no_sphere) ? 1 : mistakes.step("the 4 pi", 4 * pi)) *
                       (mistakes.has(Mistake::one_distance) ? d : mistakes.step("d^2", d * d));
    return mistakes.step("the surface's colour in a light's term", surface.color) /
           (mistakes.has(Mistake::one_pi) ? 1 : mistakes.step("the pi in color / pi", pi)) *
           mistakes.step("the light's power", light.power) * (cosine * fade / area);
}

Rgb model_unlit(const Surface& surface, Rgb ambient, Mistakes mistakes) {
    if (mistakes.has(Mistake::no_ambient)) ambient = Rgb(0);
    if (!mistakes.has(Mistake::bare_ambient)) ambient *= surface.color;
    return mistakes.has(Mistake::no_emission)
               ? ambient
               : ambient + mistakes.step("the emission", surface.emission);
}

bool explains_surface(const Scene& scene, const Surface& surface, std::size_t i,
                      const std::vector<ShadowPass>& passes, Rgb actual, Mistakes mistakes,
                      bool skips_if_facing_away) {
    Rgb color = model_unlit(surface, scene.ambient, mistakes);
    for (std::size_t k = 0; k < passes.size() && surface.is_hit; ++k) {
        if (!mistakes.visits("the loop over the lights", static_cast<int>(k),
                             static_cast<int>(passes.size()))) {
            continue;
        }
        const PointLight& light = scene.lights[k];
        const bool matters =
            reflected_light(surface, light) != Rgb(0) && passes[k].rays[i].max_distance > 0;
        if (matters && !explains_ray(passes[k].rays[i], surface, light, mistakes)) return false;

        const bool is_blocked =
            passes[k].hits[i].found() != mistakes.has(Mistake::shadows_inverted);
        if (is_blocked && !mistakes.has(Mistake::shadows_ignored)) continue;
        const bool faces_light = dot(surface.normal, light.position - surface.position) > 0;
        if (mistakes.has(Mistake::overwrites) && (faces_light || !skips_if_facing_away)) {
            color = Rgb(0);
        }
        color += model_light(surface, light, mistakes);
    }
    return is_same_color(actual, color);
}

}  // namespace

void add_light_evidence(const Scene& scene, const std::vector<Surface>& surfaces,
                        const std::vector<ShadowPass>& passes, const std::vector<Rgb>& colors) {
    add_evidence(suspects, [=](Mistakes mistakes) {
        // The model knows only tasks that trace once for each light, in order.
        if (!surfaces.empty() && passes.size() != scene.lights.size()) return false;
        for (std::size_t i = 0; i < surfaces.size(); ++i) {
            const auto fits = [&](bool skips) {
                return explains_surface(scene, surfaces[i], i, passes, colors[i], mistakes, skips);
            };
            if (!fits(true) && !fits(false)) return false;
        }
        return true;
    });
}

}  // namespace rb::raycast
