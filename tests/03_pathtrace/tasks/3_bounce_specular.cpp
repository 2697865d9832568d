#include <array>
#include <cmath>

#include <fmt/format.h>

#include "common/engines/path/bsdf.h"
#include "tests/03_pathtrace/tasks/calls.h"
#include "tests/support/statistics.h"

namespace rb::pathtrace {
namespace {

using namespace grader;

const Basis tilted(normalize(vec3(-2, 1, 2)));

enum class From { air, glass };

// Rays that all hit one surface at one angle of incidence.
struct Incidence {
    Incidence(MaterialType type, From from, float its_degrees, float ior = 1.5F)
        : surface(surface_facing(tilted.z, type)),
          path(path_along(tilted.to_world(
              {std::sin(glm::radians(its_degrees)), 0, -std::cos(glm::radians(its_degrees))}))),
          degrees(its_degrees) {
        surface.is_front = from == From::air;
        surface.ior = ior;
    }

    Interaction surface;
    Path path;
    float degrees;

    float cosine() const { return -dot(path.direction, surface.normal); }
    float ratio() const { return surface.is_front ? 1 / surface.ior : surface.ior; }
    bool can_refract() const {
        return surface.type == MaterialType::glass && refracted_cosine(cosine(), ratio()) > 0;
    }
    vec3 reflected() const { return reflect(path.direction, surface.normal); }
    vec3 refracted(float by_ratio) const {
        return refract(path.direction, surface.normal, by_ratio);
    }
    bool has_reflected(const Path& after) const {
        return is_near(after.direction, reflected(), 1e-3F);
    }

    std::string text() const {
        return fmt::format(
            "a ray at {:g} degrees to the normal of {}", degrees,
            surface.type == MaterialType::mirror
                ? "a mirror"
                : fmt::format("glass of index {:g}{}", surface.ior,
                              surface.is_front ? ", from outside" : ", from inside"));
    }

    Paths run(const Paths& paths, Fresnel fresnel = Fresnel::exact, Wave wave = some_wave) const {
        Trial trial;
        return run_bounce_specular(trial, wave, fresnel, surfaces_for(paths, surface), paths)
            .contents();
    }
};

// The reflected direction and the refracted one.
std::array<vec3, 2> model_directions(const Incidence& incidence, Mistakes mistakes) {
    const vec3 arriving = incidence.path.direction;
    const vec3 normal = incidence.surface.normal;
    const float cosine = mistakes.step("the cosine, -dot(direction, normal),", incidence.cosine());
    const vec3 reflected =
        arriving + mistakes.step("the reflection's 2 * cosine * normal", 2 * cosine * normal);
    if (incidence.surface.type != MaterialType::glass) {
        return {normalize(reflected), normalize(reflected)};
    }

    const float ratio = mistakes.step("the ratio", incidence.ratio());
    const float sine_squared = mistakes.step(
        "1 - cosine^2", 1 - mistakes.step("cosine^2 in Snell's law", cosine * cosine));
    const float cos_refracted = mistakes.step(
        "the refracted ray's cosine",
        std::sqrt(1 - mistakes.step("ratio^2 in Snell's law", ratio * ratio) * sine_squared));
    const float along_normal =
        mistakes.step("the refraction's ratio * cosine", ratio * cosine) -
        mistakes.step("the cosine that the refraction takes off", cos_refracted);
    const vec3 refracted =
        mistakes.step("the ratio that scales the direction", ratio) * arriving +
        mistakes.step("the refraction's part along the normal", along_normal) * normal;
    return {normalize(reflected), normalize(refracted)};
}

float model_reflectance(const Incidence& incidence, Fresnel fresnel, Mistakes mistakes) {
    const float ratio = incidence.ratio();
    if (fresnel == Fresnel::exact) {
        if (mistakes.is("exact_reflectance", "gets its two arguments swapped")) {
            return exact_reflectance(ratio, incidence.cosine());
        }
        return exact_reflectance(
            mistakes.step("the cosine that exact_reflectance gets", incidence.cosine()),
            mistakes.step("the ratio that exact_reflectance gets", ratio));
    }
    const float cosine =
        ratio > 1 ? refracted_cosine(incidence.cosine(), ratio) : incidence.cosine();
    const float root = (1 - ratio) / (1 + ratio);
    const float head_on = mistakes.step("Schlick's head-on reflectance R", root * root);
    const float power = mistakes.is("Schlick's exponent", "is 2, and not 5")
                            ? 2
                            : mistakes.step("Schlick's exponent", 5.0F);
    return head_on + mistakes.step("Schlick's 1 - R", 1 - head_on) *
                         std::pow(mistakes.step("Schlick's 1 - cosine", 1 - cosine), power);
}

void check_direction(const Incidence& incidence, const Path& path) {
    const auto goes = [&](vec3 direction) { return is_near(path.direction, direction, 1e-3F); };
    const vec3 refracted = incidence.refracted(incidence.ratio());
    if (incidence.has_reflected(path) || (incidence.can_refract() && goes(refracted))) return;

    const bool is_glass = incidence.surface.type == MaterialType::glass;
    const bool is_inverted = is_glass && goes(incidence.refracted(1 / incidence.ratio()));
    const auto text = [](vec3 direction) {
        return text_of(glm::round(tilted.to_local(direction) * 1e4F) / 1e4F);
    };
    fail_with({{is_inverted && incidence.surface.is_front,
                "Your ratio is inverted. From the front it is 1 / ior."},
               {is_inverted,
                "You refract on the way out as on the way in. The normal always faces the ray, so "
                "only is_front can tell."},
               {is_glass && !incidence.can_refract() &&
                    !(dot(path.direction, incidence.surface.normal) > 0.01F),
                "You refract where Snell's law has no solution. That is total internal reflection: "
                "all the light is reflected."},
               {goes(reflect(incidence.path.direction, incidence.surface.face_normal())),
                "You reflect about face_normal(), which shows a mesh's facets. Use `normal`."},
               {goes(-incidence.reflected()),
                "Your reflection goes backwards. The path's direction points at the surface."},
               {goes(incidence.path.direction),
                "Your path keeps its direction. Is your copy of it written back?"}},
              message_of({incidence.text() + "\nwith the normal as +z, it arrives along " +
                              text(incidence.path.direction),
                          text(incidence.reflected()) +
                              (incidence.can_refract() ? ", or " + text(refracted) : ""),
                          text(path.direction)}));
}

void check_path(const Incidence& incidence, const Path& path) {
    check_direction(incidence, path);
    const Interaction& surface = incidence.surface;
    const bool is_reflected = incidence.has_reflected(path);
    const std::string what = incidence.text() + (is_reflected ? ", reflected" : ", refracted");
    const vec3 origin = surface.position + (is_reflected ? surface.lift : -surface.lift);
    if (!is_near(path.origin, origin, tolerance)) {
        fail_with(
            {{path.origin == surface.position,
              "Your new ray starts on the surface, and hits it again. It needs the lift."},
             {is_near(path.origin, 2.0F * surface.position - origin, tolerance),
              "Your new ray starts on the wrong side. A refracted one starts at position - lift."}},
            message_of({"the origin of " + what, text_of(origin), text_of(path.origin)}));
    }
    const float radiance_scale = is_reflected ? 1 : incidence.ratio() * incidence.ratio();
    const Rgb throughput = incidence.path.throughput * surface.color * radiance_scale;
    const float reflectance = exact_reflectance(incidence.cosine(), incidence.ratio());
    const auto has = [&](Rgb value) { return is_near(path.throughput, value, tolerance); };
    if (!has(throughput)) {
        add_wrong_value("the throughput", path.throughput, throughput,
                        {{{"the ratio", incidence.ratio()},
                          {"ratio * ratio", radiance_scale},
                          {"the surface's colour", surface.color},
                          {"the cosine", incidence.cosine()}}});
        fail_with({{has(throughput / surface.color), "Your throughput lacks the surface's colour."},
                   {has(throughput / radiance_scale),
                    "Your refracted throughput lacks the factor ratio * ratio."},
                   {has(throughput * (is_reflected ? reflectance : 1 - reflectance)),
                    "You use the reflectance twice: as the probability, and as a weight. The "
                    "probability is enough."}},
                  message_of({"the throughput of " + what, text_of(throughput),
                              text_of(path.throughput)}));
    }
    if (path.density == 0 && path.reach == infinity) return;
    fail_with({{path.density != 0,
                "You leave `density` unchanged. A 0 tells task 9 that no shadow ray could have "
                "found this direction."}},
              message_of({"the density and the reach of " + what, "0 and inf",
                          fmt::format("{:g} and {:g}", path.density, path.reach)}));
}

void check_paths(const Incidence& incidence) {
    const Paths paths = incidence.run(copies_of(incidence.path, 200));
    add_evidence([=](Mistakes mistakes) {
        const auto directions = model_directions(incidence, mistakes);
        return std::ranges::all_of(paths, [&](const Path& path) {
            return is_near(path.direction, directions[0], 1e-3F) ||
                   is_near(path.direction, directions[1], 1e-3F);
        });
    });
    for (const Path& path : paths) {
        check_path(incidence, path);
    }
    if (!incidence.can_refract() || !std::ranges::all_of(paths, [&](const Path& path) {
            return incidence.has_reflected(path);
        })) {
        return;
    }
    fail_with({{refracted_cosine(incidence.cosine(), 1 / incidence.ratio()) == 0,
                "Your ratio is inverted. From the front it is 1 / ior."}},
              fmt::format("None of 200 is refracted:\n  {}", incidence.text()));
}

void check_probability(const Incidence& incidence, Fresnel fresnel) {
    const Paths paths = incidence.run(copies_of(incidence.path, many_paths), fresnel);
    const auto count = static_cast<double>(std::ranges::count_if(
        paths, [&](const Path& path) { return incidence.has_reflected(path); }));
    const float exact = exact_reflectance(incidence.cosine(), incidence.ratio());
    const float schlick = schlick_reflectance(incidence.cosine(), incidence.ratio());
    const float probability = fresnel == Fresnel::exact ? exact : schlick;
    const auto fits = [&](float other) { return fits_probability(count, many_paths, other); };
    const auto goes_right = [&](const Path& path) {
        return incidence.has_reflected(path) ||
               is_near(path.direction, incidence.refracted(incidence.ratio()), 1e-3F);
    };
    if (std::ranges::all_of(paths,
                            goes_right)) {  // or else the count says nothing about the probability
        add_evidence([=](Mistakes mistakes) {
            return fits_probability(
                count, many_paths,
                std::clamp(model_reflectance(incidence, fresnel, mistakes), 0.0F, 1.0F));
        });
    }
    if (fits(probability)) return;
    const bool is_schlick_inside = fresnel == Fresnel::schlick && !incidence.surface.is_front;
    fail_with(
        {{count == 0,
          "Your glass never reflects. It should, with a probability equal to its reflectance."},
         {fits(1 - probability),
          "You refract with the probability of reflecting, and the other way round."},
         {is_schlick_inside && fits(schlick_reflectance(incidence.cosine(), 1 / incidence.ratio())),
          "Inside the glass, Schlick's approximation takes the refracted ray's cosine: the one on "
          "the side with the lower index of refraction."},
         {fits(fresnel == Fresnel::exact ? schlick : exact),
          "You ignore `fresnel`, and always use the same formula."},
         distorted_probability(count, many_paths, probability)},
        message_of({fmt::format("how many of {} are reflected, with Fresnel::{}:\n{}",
                                with_commas(many_paths),
                                fresnel == Fresnel::exact ? "exact" : "schlick", incidence.text()),
                    fmt::format("about {}", std::lround(probability * many_paths)),
                    fmt::format("{:g}", count)}));
}

TEST_CASE("a mirror, from either side", "[3.3]") {
    isolate("a plain mirror",
            "The reflection is direction + 2 * cosine * normal, where the cosine is "
            "-dot(direction, normal).");
    check_paths({MaterialType::mirror, From::air, 30});
    check_paths({MaterialType::mirror, From::glass, 70});
}

TEST_CASE("on a smooth mesh, the normal counts and not the face", "[3.3]") {
    for (const MaterialType type : {MaterialType::mirror, MaterialType::glass}) {
        if (type == MaterialType::glass) {
            isolate("glass",
                    "Check Snell's law: the refracted ray's squared cosine is 1 - ratio^2 * (1 - "
                    "cosine^2), and its direction is ratio * direction + (ratio * cosine - its own "
                    "cosine) * normal.");
        }
        Incidence incidence(type, From::air, 30);
        incidence.surface = with_tilted_face(incidence.surface);
        check_paths(incidence);
    }
}

TEST_CASE("into glass, at an angle and head-on", "[3.3]") {
    check_paths({MaterialType::glass, From::air, 20});
    check_paths({MaterialType::glass, From::air, 45});
    check_paths({MaterialType::glass, From::air, 0});
}

TEST_CASE("out of glass, at 30 degrees", "[3.3]") {
    isolate("a ray that leaves glass", "There the ratio is ior, and not 1 / ior.");
    check_paths({MaterialType::glass, From::glass, 30});
}

TEST_CASE("at 60 degrees, no light gets out of glass", "[3.3]") {
    isolate("total internal reflection",
            "Where the refracted ray's squared cosine is negative, the ray must reflect.");
    const Incidence incidence(MaterialType::glass, From::glass, 60);
    for (const Fresnel fresnel : {Fresnel::exact, Fresnel::schlick}) {
        for (const Path& path : incidence.run(copies_of(incidence.path, 200), fresnel)) {
            check_path(incidence, path);
        }
    }
}

TEST_CASE("an index of 1 bends nothing, and one under 1 bends the other way", "[3.3]") {
    check_paths({MaterialType::glass, From::air, 50, 1});
    check_paths({MaterialType::glass, From::air, 30, 0.75F});
    check_paths({MaterialType::glass, From::air, 60, 0.75F});
}

TEST_CASE("glass reflects as often as the Fresnel equations say", "[3.3]") {
    isolate("the probability of a reflection",
            "Pass exact_reflectance the arriving ray's cosine and then the ratio, and reflect if "
            "the random number is below its result.");
    check_probability({MaterialType::glass, From::air, 78, 1.1F}, Fresnel::exact);
    check_probability({MaterialType::glass, From::glass, 40}, Fresnel::exact);
}

TEST_CASE("glass reflects as often as Schlick's approximation says", "[3.3]") {
    isolate("Schlick's approximation, head-on",
            "There the reflectance is ((1 - ratio) / (1 + ratio))^2.");
    check_probability({MaterialType::glass, From::air, 0, 2.4F}, Fresnel::schlick);
    isolate("Schlick's approximation at an angle",
            "To the head-on reflectance R it adds (1 - R) * (1 - cosine)^5.");
    check_probability({MaterialType::glass, From::air, 78, 1.1F}, Fresnel::schlick);
    check_probability({MaterialType::glass, From::glass, 41}, Fresnel::schlick);
}

TEST_CASE("each choice at glass has a random number of its own", "[3.3]") {
    const Incidence incidence(MaterialType::glass, From::air, 82);
    const auto choices = [&](Wave wave, int first_pixel) {
        Paths paths = copies_of(incidence.path, many_paths);
        std::ranges::for_each(paths, [&](Path& path) { path.pixel += first_pixel; });
        std::vector<vec3> directions;
        std::ranges::transform(incidence.run(paths, Fresnel::exact, wave),
                               std::back_inserter(directions), &Path::direction);
        return directions;
    };
    require_own_numbers(choices, dimension::scatter, 4);
}

TEST_CASE("paths on other materials, and paths that have ended, are left alone", "[3.3]") {
    for (const MaterialType type :
         {MaterialType::diffuse, MaterialType::metal, MaterialType::glossy}) {
        const Incidence incidence(type, From::air, 30);
        require_unchanged(incidence.run({incidence.path}).front(), incidence.path,
                          "It hit neither a mirror nor glass.");
    }
    Incidence garbage(MaterialType::mirror, From::air, 30);
    garbage.surface.color = Rgb(NAN);
    if (!garbage.run({ended(garbage.path)}).front().is_alive()) return;
    fail_with(
        {{true,
          "You work on paths that have ended. Their surfaces are garbage, and 0 * NaN is NaN."}},
        "A path that had ended is alive again.");
}

TEST_CASE("no paths at mirrors, and then more than 1024 blocks of them", "[3.3]") {
    const Incidence incidence(MaterialType::mirror, From::air, 30);
    incidence.run({});
    const Path last = incidence.run(last_of_many(incidence.path)).back();
    require_same_as_alone(last, incidence.run({incidence.path}).front());
    check_path(incidence, last);
}

TEST_CASE("each path is reflected by a thread of its own", "[3.3][essential]") {
    const Incidence incidence(MaterialType::mirror, From::air, 30);
    Trial trial;
    run_bounce_specular(trial, some_wave, Fresnel::exact, Surfaces(many_paths, incidence.surface),
                        copies_of(incidence.path, many_paths))
        ->require_thread_per_element();
}

}  // namespace
}  // namespace rb::pathtrace
