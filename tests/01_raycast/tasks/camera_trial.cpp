#include "tests/01_raycast/tasks/camera_trial.h"

#include <algorithm>

#include <fmt/format.h>

#include "common/scene/pinhole.h"
#include "tests/grader/cameras.h"
#include "tests/grader/mismatch.h"
#include "tests/grader/results.h"

namespace rb::raycast {
namespace {

using namespace grader;

constexpr float tolerance = 1e-4F;  // allows fast tangents and pi as 3.1416

enum class Mistake {
    upside_down,
    mirrored,
    backwards,
    no_aspect,
    aspect_inverted,
    fov_across,
    degrees,
    whole_fov,
    half_film,
    off_center,
    not_unit,
    long_forward,
    short_right,
    rough_up,
    target_as_direction,
    no_origin,
    no_reach,
};

const std::vector<Suspect> suspects{
    {Mistake::upside_down,
     "Your image is the reference upside down. Film y runs down, and up runs up."},
    {Mistake::mirrored,
     "Your image is the reference mirrored. Right is cross(forward, up), in that order."},
    {Mistake::backwards, "Your rays point away from the target. Forward is target - eye."},
    {Mistake::no_aspect,
     "Your film is square, whatever the aspect. It should be `aspect` times as wide."},
    {Mistake::aspect_inverted,
     "Your film's width is divided by the aspect. It should be multiplied."},
    {Mistake::fov_across, "Your fov spans the film's width. It should span its height."},
    {Mistake::degrees, "Your tangent is of the angle in degrees. tanf takes radians."},
    {Mistake::whole_fov,
     "Your tangent is of the whole fov. From the centre to the top edge is half of it."},
    {Mistake::half_film,
     "Your film is half its size. From the centre to an edge, x - 0.5 only reaches 0.5."},
    {Mistake::off_center,
     "Your film's corner lies where its centre should. Map 0 to 1 onto -1 to 1 first."},
    {Mistake::not_unit, "Your directions point the right way, but are not of length 1."},
    {Mistake::long_forward,
     "Your film stands at the target. It should stand one unit from the eye."},
    {Mistake::short_right,
     "Your right is not of length 1. The cross product of vectors that are not perpendicular must "
     "be normalised."},
    {Mistake::rough_up,
     "Your film's up is camera.up. The true up is perpendicular to both right and forward."},
    {Mistake::target_as_direction,
     "Your forward is the target's position. It should be target - eye."},
    {Mistake::no_origin, "Your rays start at (0, 0, 0). They should start at the eye."},
    {Mistake::no_reach, "Your rays' max_distance is not `infinity`."}};

// Half the film's width and height.
vec2 model_extent(const Camera& camera, float aspect, Mistakes mistakes) {
    const float angle =
        mistakes.has(Mistake::degrees) ? camera.fov_degrees : glm::radians(camera.fov_degrees);
    const float half = tangent_of(mistakes.has(Mistake::whole_fov) ? angle : angle / 2, mistakes);
    if (mistakes.has(Mistake::no_aspect)) return vec2(half);
    if (mistakes.has(Mistake::aspect_inverted)) return {half / aspect, half};
    return mistakes.has(Mistake::fov_across)
               ? vec2(half, half / aspect)
               : vec2(half, half) *
                     mistakes.step("the factor (aspect, 1) of the film's size", vec2(aspect, 1));
}

// There are two ways to get the same wrong up, which differ when camera.up is not of length 1.
Ray model(const Camera& camera, float aspect, vec2 film, Mistakes mistakes, bool normalizes_up) {
    const vec3 to_target =
        camera.target - (mistakes.has(Mistake::target_as_direction) ? vec3(0) : camera.eye);
    const vec3 forward = mistakes.unit("`forward`", to_target);
    vec3 right = mistakes.step("`right`", cross(forward, mistakes.step("`camera.up`", camera.up)));
    if (!mistakes.has(Mistake::short_right)) right = normalize(right);
    vec3 up = mistakes.has(Mistake::rough_up)
                  ? camera.up
                  : mistakes.step("the film's up", cross(right, forward));
    if (normalizes_up) up = normalize(up);

    vec2 place = mistakes.step("the point's position from -1 to 1",
                               mistakes.has(Mistake::off_center) ? film : 2.0F * film - 1.0F);
    place *= model_extent(camera, aspect, mistakes) * (mistakes.has(Mistake::half_film) ? 0.5F : 1);
    if (mistakes.has(Mistake::mirrored)) place.x = -place.x;
    if (!mistakes.has(Mistake::upside_down)) place.y = -place.y;

    vec3 center = mistakes.step("the vector to the film's centre",
                                mistakes.has(Mistake::long_forward) ? to_target : forward);
    if (mistakes.has(Mistake::backwards)) center = -center;
    const vec3 direction =
        center + place.x * mistakes.step("the axis that x runs along", right) +
        place.y * mistakes.step("the axis that y runs along", up) +
        (mistakes.is("the direction", "has the eye added to it, as a position would") ? camera.eye
                                                                                      : vec3(0));
    return {mistakes.has(Mistake::no_origin) ? vec3(0) : camera.eye,
            mistakes.has(Mistake::not_unit) ? direction : normalize(direction), infinity};
}

bool is_same_line(const Ray& actual, const Ray& expected, float leeway) {
    return is_near(actual.origin, expected.origin, leeway) &&
           is_near(actual.direction, expected.direction, leeway);
}

void add_ray_evidence(const Camera& camera, float aspect, const std::vector<vec2>& film,
                      const std::vector<Ray>& rays) {
    add_evidence(suspects, [=](Mistakes mistakes) {
        const auto fits = [&](bool normalizes_up) {
            return std::ranges::equal(rays, film, [&](const Ray& ray, vec2 point) {
                const Ray modelled = model(camera, aspect, point, mistakes, normalizes_up);
                return is_same_line(ray, modelled, 10 * tolerance) &&
                       (ray.max_distance != infinity) == mistakes.has(Mistake::no_reach);
            });
        };
        return fits(false) || fits(true);
    });
}

std::string describe(const Ray& ray) {
    return fmt::format("origin {}, direction {}, max_distance {:g}", text_of(ray.origin),
                       text_of(ray.direction), ray.max_distance);
}

std::vector<Ray> rays_of(const Camera& camera, float aspect, const std::vector<vec2>& film) {
    Trial trial;
    return run_camera_rays(trial, camera, aspect, film).download();
}

struct CameraCase {
    Camera camera;
    float aspect;
    std::vector<vec2> film;

    std::vector<Ray> expected() const {
        std::vector<Ray> rays(film.size());
        reference::camera_rays(camera, aspect, host_span(film), host_span(rays));
        return rays;
    }

    static bool agree(int /*i*/, const Ray& actual, const Ray& expected) {
        return is_same_line(actual, expected, tolerance) && actual.max_distance == infinity;
    }

    Quantities fields(int /*i*/, const Ray& ray) const {
        const Pinhole pinhole(camera, aspect);
        const vec3 on_film = ray.direction / dot(ray.direction, pinhole.forward);
        const auto along = [&](vec3 edge) { return dot(on_film, edge) / dot(edge, edge); };
        return {{"the ray's origin", ray.origin},
                {"the ray's offset from the film's centre",
                 vec2(along(pinhole.to_right_edge), along(pinhole.to_top_edge))},
                {"the length of the ray's direction", length(ray.direction)},
                {"`max_distance`", ray.max_distance}};
    }

    Ingredients ingredients(int /*i*/) const {
        const float half_fov = glm::radians(camera.fov_degrees) / 2;
        return {
            .factors = {
                {"the aspect", aspect},
                {"tan(fov / 2)", std::tan(half_fov)},
                {"the distance from the eye to the target", distance(camera.eye, camera.target)},
                {"cos(fov / 2), which is the sine over the tangent", std::cos(half_fov)}}};
    }

    void vary(Variations& vary) {
        vary.of_each("each point of `film`", film);
        vary.of("`aspect`", aspect);
        vary.of("`camera.fov_degrees`", camera.fov_degrees);
        vary.as_if("`camera.up` is always (0, 1, 0).", camera.up, vec3(0, 1, 0));
        vary.as_if("`camera.target` is always the origin.", camera.target, vec3(0));
    }
};

std::optional<Mismatch> first_mismatch(const Camera& camera, float aspect,
                                       const std::vector<vec2>& film,
                                       const std::vector<Ray>& actual) {
    const std::vector<Ray> expected = CameraCase{camera, aspect, film}.expected();
    for (std::size_t i = 0; i < film.size(); ++i) {
        if (CameraCase::agree(0, actual[i], expected[i])) continue;
        return Mismatch{
            fmt::format("film[{}] of {}: {}\neye {}, target {}, up {}, fov {:g}, aspect {:g}", i,
                        film.size(), text_of(film[i]), text_of(camera.eye), text_of(camera.target),
                        text_of(camera.up), camera.fov_degrees, aspect),
            describe(expected[i]), describe(actual[i])};
    }
    return std::nullopt;
}

}  // namespace

Watched<Ray> run_camera_rays(Trial& trial, const Camera& camera, float aspect,
                             const std::vector<vec2>& film) {
    const auto rays = trial.output<Ray>("rays", film.size());
    task<decltype(camera_rays)>()(camera, aspect, trial.input("film", film), rays);
    trial.finish();
    return rays;
}

void check_camera_rays(const Camera& camera, float aspect, std::vector<vec2> film) {
    const std::vector<Ray> rays = rays_of(camera, aspect, film);
    add_ray_evidence(camera, aspect, film, rays);
    std::optional<Mismatch> mismatch = first_mismatch(camera, aspect, film, rays);
    add_results(CameraCase{camera, aspect, film}, rays, mismatch.has_value());
    if (!mismatch) return;
    shrink(
        film, [&] { return first_mismatch(camera, aspect, film, rays_of(camera, aspect, film)); },
        *mismatch);
    fail_on(*mismatch);
}

}  // namespace rb::raycast
