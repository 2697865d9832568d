#include <utility>

#include <fmt/format.h>

#include "tests/03_pathtrace/tasks/calls.h"
#include "tests/support/statistics.h"

namespace rb::pathtrace {
namespace {

using namespace grader;

constexpr ImageSize awkward{67, 63};  // more pixels than many_paths, even after a shift
constexpr float pixel_tolerance = 0.01F;
const Wave first_wave{seeded(7), 3, 0};

PathCamera turned_camera(ImageSize size, bool has_jitter, float lens_radius) {
    const Camera camera{.eye = {-3, 2, 1},
                        .target = {1, -1, -2},
                        .up = {0.3F, 1, 0},
                        .fov_degrees = 70,
                        .lens_radius = lens_radius,
                        .focus_distance = 4};
    return {ThinLens(camera, size.aspect()), size, has_jitter};
}

Paths paths_of(const PathCamera& camera, int first_pixel = 0, int count = many_paths,
               Wave wave = first_wave) {
    Trial trial;
    return run_camera_paths(trial, camera, wave, first_pixel, count).download();
}

vec2 corner_of(const PathCamera& camera, int pixel) {
    return {pixel % camera.size.width, pixel / camera.size.width};
}

// In pixels from the image's top left: where the pinhole would see this point.
vec2 place_in_image(const PathCamera& camera, vec3 point) {
    const Pinhole& pinhole = camera.lens.pinhole;
    const vec3 on_film = (point - pinhole.eye) / dot(point - pinhole.eye, pinhole.forward);
    const auto along = [&](vec3 edge) { return dot(on_film, edge) / dot(edge, edge); };
    return vec2(1 + along(pinhole.to_right_edge), 1 - along(pinhole.to_top_edge)) / 2.0F *
           vec2(camera.size.width, camera.size.height);
}

vec3 point_in_focus(const PathCamera& camera, const Path& path) {
    const ThinLens& lens = camera.lens;
    const float ahead =
        lens.focus_distance - dot(path.origin - lens.pinhole.eye, lens.pinhole.forward);
    return path.origin + path.direction * (ahead / dot(path.direction, lens.pinhole.forward));
}

// From its pixel's corner.
vec2 place_in_pixel(const PathCamera& camera, const Path& path, int pixel) {
    return place_in_image(camera, point_in_focus(camera, path)) - corner_of(camera, pixel);
}

// In radii: right, up and forward.
vec3 place_on_lens(const PathCamera& camera, const Path& path) {
    const ThinLens& lens = camera.lens;
    const vec3 offset = (path.origin - lens.pinhole.eye) / lens.radius;
    return {dot(offset, lens.right), dot(offset, lens.up), dot(offset, lens.pinhole.forward)};
}

bool is_at(vec2 place, vec2 expected) {
    return is_near(vec3(place, 0), vec3(expected, 0), pixel_tolerance);
}

void check_fields(const PathCamera& camera, const Path& path, int i, int pixel) {
    const auto require = [&](bool holds, const char* field, const std::string& expected,
                             const std::string& actual, const char* words) {
        if (!holds) {
            fail_with(
                {{true, words}},
                message_of({fmt::format("paths[{}].{}, with first_pixel {}", i, field, pixel - i),
                            expected, actual}));
        }
    };
    require(std::cmp_equal(path.pixel, pixel), "pixel", std::to_string(pixel),
            std::to_string(path.pixel), "Your path's pixel is not first_pixel + i.");
    require(path.throughput == Rgb(1), "throughput", "(1, 1, 1)", text_of(path.throughput),
            "Your paths do not start with a throughput of 1.");
    require(path.reach == infinity, "reach", "inf", fmt::format("{:g}", path.reach),
            "Your paths' reach is not infinity.");
    require(path.density == 0, "density", "0", fmt::format("{:g}", path.density),
            "Your paths' `density` is not 0.");
    require(is_near(length(path.direction), 1, tolerance), "direction's length", "1",
            fmt::format("{:g}", length(path.direction)), "Your directions are not of length 1.");
    if (camera.lens.radius > 0) return;
    require(is_near(path.origin, camera.lens.pinhole.eye, tolerance), "origin",
            text_of(camera.lens.pinhole.eye), text_of(path.origin),
            "With a radius of 0, your paths do not start at the eye.");
}

void add_wrong_places(const PathCamera& camera, const Paths& paths, int first_pixel) {
    std::vector<vec2> actual;
    std::vector<vec2> expected;
    for (int pixel = first_pixel; const Path& path : paths) {
        actual.push_back(place_in_image(camera, path.origin + path.direction));
        expected.push_back(corner_of(camera, pixel++) + 0.5F);
    }
    add_wrong_list("the place in the image that a ray goes through", actual, expected,
                   pixel_tolerance);
}

// From a path's own origin, so that it may draw its point on the lens in any way.
vec3 model_direction(const PathCamera& camera, const Path& path, int pixel, Mistakes mistakes) {
    const ThinLens& lens = camera.lens;
    const auto [width, height] = camera.size;
    const glm::ivec2 corner(
        pixel % (mistakes.is("the pixel's x", "is pixel % height") ? height : width),
        pixel / (mistakes.is("the pixel's y", "is pixel / height") ? height : width));
    const vec2 place = vec2(mistakes.step("the pixel's (x, y)", corner)) +
                       mistakes.step("the place within the pixel", vec2(0.5F));
    const vec2 film =
        mistakes.step("the point on the film",
                      place / mistakes.step("the size that you divide by", vec2(width, height)));
    const vec3 central = lens.pinhole.ray_through(film).direction;
    const float reach = mistakes.step("`focus_distance`", lens.focus_distance) /
                        mistakes.step("the cosine between the ray and `forward`",
                                      dot(central, lens.pinhole.forward));
    const vec3 offset = mistakes.step("the offset on the lens that is taken off the direction",
                                      path.origin - lens.pinhole.eye);
    return normalize(
        mistakes.step("the vector from the eye to the point in focus", reach * central) - offset);
}

void add_direction_evidence(const PathCamera& camera, const Paths& paths, int first_pixel) {
    add_evidence(
        [=, some = Paths(paths.begin(), paths.begin() + std::min<std::size_t>(paths.size(), 300))](
            Mistakes mistakes) {
            int pixel = first_pixel;
            return std::ranges::all_of(some, [&](const Path& path) {
                return is_near(path.direction, model_direction(camera, path, pixel++, mistakes),
                               tolerance);
            });
        });
}

void check_centres(ImageSize size, int first_pixel, int count, int first_checked = 0) {
    const PathCamera camera = turned_camera(size, /*has_jitter=*/false, 0);
    const Paths paths = paths_of(camera, first_pixel, count);
    add_direction_evidence(camera, paths, first_pixel);
    for (int i = first_checked; i < count; ++i) {
        const int pixel = first_pixel + i;
        check_fields(camera, paths[i], i, pixel);
        const vec2 place = place_in_image(camera, paths[i].origin + paths[i].direction);
        const vec2 corner = corner_of(camera, pixel);
        if (is_at(place, corner + 0.5F)) continue;
        add_wrong_places(camera, paths, first_pixel);
        fail_with(
            {{is_at(place, corner),
              "Without jitter, your rays go through the pixels' corners. The centre is at + 0.5."},
             {is_at(place, corner_of(camera, i) + 0.5F),
              "You aim at pixel i, and leave out first_pixel."},
             {is_at(place, vec2(pixel % size.height, pixel / size.height) + 0.5F),
              "You split the pixel's number by the height. A row has `width` pixels."},
             {is_at(floor(place), corner), "Your rays are jittered although has_jitter is false."}},
            message_of(
                {fmt::format(
                     "paths[{}], for pixel {} of an image of {}x{}, with no jitter and no lens", i,
                     pixel, size.width, size.height),
                 "a ray through " + text_of(corner + 0.5F), "a ray through " + text_of(place)}));
    }
}

TEST_CASE("without jitter or a lens, rays go through the pixels' centres", "[3.1]") {
    check_centres({4, 2}, 0, 8);
}

TEST_CASE("a wave that starts at pixel 134", "[3.1]") {
    isolate("a first_pixel other than 0",
            "The pixel is first_pixel + i, for its x, its y and its key.");
    check_centres({67, 41}, 134, 1025);
}

TEST_CASE("jitter covers each pixel evenly", "[3.1]") {
    const PathCamera camera = turned_camera(awkward, /*has_jitter=*/true, 0);
    std::vector<vec2> places;
    for (const Path& path : paths_of(camera)) {
        places.push_back(place_in_pixel(camera, path, static_cast<int>(places.size())));
    }
    if (is_even(places)) return;
    const auto are_all = [&](auto holds) { return std::ranges::all_of(places, holds); };
    std::vector<vec2> from_centres = places;
    std::ranges::for_each(from_centres, [](vec2& place) { place -= 0.5F; });
    fail_as_not_uniform(
        {places, "the x within the pixel", "the y within the pixel"},
        {{are_all([](vec2 place) { return is_at(place, vec2(0.5F)); }),
          "You ignore has_jitter, so edges stay jagged."},
         {are_all([&](vec2 place) { return is_at(place, places[0]); }),
          "All your pixels have the same jitter. The key must include the pixel."},
         {are_all([](vec2 place) { return is_at(place, vec2(place.x)); }),
          "Your x and y share one random number, so all samples lie on a diagonal."},
         {is_even(from_centres),
          "Your jitter is added to the centre, which shifts the picture. Add it to the corner."}},
        fmt::format("The rays do not cover their pixels evenly, from (0, 0) to (1, 1).\n"
                    "  The first go through {}, {} and {} of theirs.",
                    text_of(places[0]), text_of(places[1]), text_of(places[2])));
}

TEST_CASE("the paths start evenly over the lens", "[3.1]") {
    const PathCamera camera = turned_camera(awkward, /*has_jitter=*/false, 0.3F);
    std::vector<vec3> places;
    std::vector<vec2> squared_radii_and_turns;
    for (const Path& path : paths_of(camera)) {
        const vec3 place = places.emplace_back(place_on_lens(camera, path));
        squared_radii_and_turns.emplace_back(dot(place, place), fraction_of_turn(place));
    }
    const bool is_flat =
        std::ranges::all_of(places, [](vec3 place) { return std::abs(place.z) < 1e-3F; });
    if (is_flat && is_even(squared_radii_and_turns)) return;
    const double mean = mean_of(places, [](vec3 place) { return dot(place, place); });
    const bool is_too_wide =
        std::ranges::any_of(places, [](vec3 place) { return length(place) > 1.01F; });
    fail_as_not_uniform(
        {squared_radii_and_turns, "the squared radius on the lens, over lens.radius squared,",
         "the angle on the lens, in turns,"},
        {{mean < 1e-6, "All your paths start at the eye, so nothing blurs."},
         {!is_flat,
          "Your lens does not face the way the camera looks. It lies along lens.right and "
          "lens.up."},
         {std::abs(mean - 1 / 3.0) < 0.03,
          "Your points cluster in the middle of the lens. If you draw a radius, it is the square "
          "root "
          "of a random number."},
         {is_too_wide && std::abs(mean - 2 / 3.0) < 0.04,
          "Your lens is a square, and its corners lie beyond the radius."},
         {std::abs(mean * 0.09 - 0.5) < 0.03,
          "Your lens has a radius of 1. Multiply by lens.radius."}},
        fmt::format(
            "The origins do not cover the lens evenly.\n"
            "  Their squared distance from its middle is {} of the squared radius on average, "
            "and should be 0.5.",
            fixed(mean, 2)));
}

TEST_CASE("a pixel's rays meet in the plane of focus", "[3.1]") {
    isolate("the plane of focus",
            "The direction runs from the point on the lens to the point in focus, which lies "
            "focus_distance along forward.");
    const PathCamera camera = turned_camera(awkward, /*has_jitter=*/false, 0.3F);
    const Paths paths = paths_of(camera, 0, 300);
    add_direction_evidence(camera, paths, 0);
    const Pinhole& pinhole = camera.lens.pinhole;
    for (int i = 0; i < std::ssize(paths); ++i) {
        const Path& path = paths[i];
        check_fields(camera, path, i, i);
        if (is_at(place_in_pixel(camera, path, i), vec2(0.5F))) continue;
        const vec3 central =
            pinhole.ray_through((corner_of(camera, i) + 0.5F) / vec2(awkward.width, awkward.height))
                .direction;
        const auto aims_at = [&](vec3 point) {
            return is_near(path.direction, normalize(point - path.origin), tolerance);
        };
        fail_with(
            {{aims_at(pinhole.eye + 4.0F * central),
              "You go focus_distance along the ray, which makes a sphere sharp. The plane of focus "
              "is further away towards the edges."},
             {aims_at(path.origin + central),
              "You move the origin and keep the direction, which puts the focus at infinity. Aim "
              "at the "
              "point in focus."}},
            message_of({fmt::format("paths[{}], with a lens of radius 0.3 that is focused at 4", i),
                        "crosses that plane at " +
                            text_of(pinhole.eye + central * (4 / dot(central, pinhole.forward))),
                        "crosses it at " + text_of(point_in_focus(camera, path))}));
    }
}

TEST_CASE("the jitter and the lens have random numbers of their own", "[3.1]") {
    // The jitter is read through a pinhole, where no mistake in the focus can affect it.
    const auto choices_through = [](float lens_radius) {
        return [=](Wave wave, int first_pixel) {
            const PathCamera camera = turned_camera(awkward, /*has_jitter=*/true, lens_radius);
            std::vector<vec3> choices;
            for (int pixel = first_pixel;
                 const Path& path : paths_of(camera, first_pixel, many_paths, wave)) {
                choices.emplace_back(lens_radius > 0 ? vec2(place_on_lens(camera, path))
                                                     : place_in_pixel(camera, path, pixel++),
                                     0);
            }
            return choices;
        };
    };
    require_own_numbers(choices_through(0), dimension::jitter, 2, /*has_bounces=*/false);
    require_own_numbers(choices_through(0.3F), dimension::lens, 2, /*has_bounces=*/false);
}

TEST_CASE("no camera paths, and then more than 1024 blocks of them", "[3.1]") {
    isolate("a large image",
            "Is the grid large enough for any size, and does each index fit its type?");
    check_centres({4, 2}, 0, 0);
    check_centres({640, 480}, 0, huge_count, huge_count - 10);
}

TEST_CASE("each camera path has a thread of its own", "[3.1][essential]") {
    Trial trial;
    run_camera_paths(trial, turned_camera(awkward, true, 0.3F), first_wave, 0, many_paths)
        ->require_thread_per_element();
}

}  // namespace
}  // namespace rb::pathtrace
