#include <fmt/format.h>

#include "common/engines/path/steps.h"
#include "tests/06_photon/tasks/4_mistakes.h"
#include "tests/support/statistics.h"

namespace rb::photon {
namespace {

using namespace grader;
using enum GatherMistake;

// Each surface fills the view, so that no ray passes near an edge.
std::string sheet(const std::string& material, int z) {
    return fmt::format(R"({{"type": "quad", "corner": [-900, -900, {}], "edge_u": [1800, 0, 0], )"
                       R"("edge_v": [0, 1800, 0], "material": "{}"}})",
                       z, material);
}

std::string scene_with(const std::vector<std::string>& objects) {
    return fmt::format(
        R"({{"background": [0.5, 0.25, 2], "materials": {{"wall": {{"emission": [1, 2, 3]}},
        "mirror": {{"type": "mirror", "color": [0.9, 0.5, 0.25], "emission": 0.125}},
        "glass": {{"type": "glass", "ior": 3}}}}, "objects": [{}]}})",
        join(objects, ","));
}

PathCamera camera_of(ImageSize size, bool has_jitter = false) {
    return {
        ThinLens({.eye = {1, -2, 3}, .target = {1.5F, -1.8F, 0}, .fov_degrees = 20}, size.aspect()),
        size, has_jitter};
}

struct Seen {
    VisiblePoint point;
    Rgb light;
};

struct PointsCase {
    std::shared_ptr<World> world;
    const char* subject;
    PathCamera camera = camera_of({4, 3});
    int first = 0;
    int max_depth = 16;

    int count() const { return camera.size.pixel_count() - first; }

    PhotonRules rules() const {
        PhotonRules rules = some_rules;
        rules.max_depth = max_depth;
        return rules;
    }

    HostPixels blank() const {
        HostPixels pixels(std::vector(count(), no_point()));
        pixels.first = first;
        return pixels;
    }

    static std::vector<Seen> seen_in(const HostPixels& pixels) {
        std::vector<Seen> seen(pixels.size());
        std::ranges::transform(
            pixels.points, pixels.light, seen.begin(),
            [](const VisiblePoint& point, Rgb light) { return Seen{point, light}; });
        return seen;
    }

    std::vector<Seen> expected() const {
        HostPixels pixels = blank();
        reference::find_points(world->on_host(), rules(), camera, pixels.view());
        return seen_in(pixels);
    }

    std::vector<Seen> run(Trial& trial) const {
        const WatchedPixels pixels = run_find_points(trial, *world, rules(), camera, blank());
        pixels.points->require_all_written();
        return seen_in(pixels.contents());
    }

    Seen model(int i, Mistakes mistakes) const {
        Path path =
            camera_path(camera, rules().camera_key(mistakes.has(no_first) ? i : first + i, 0));
        Cost cost{};
        Meter meter(cost);
        Rgb light(0);
        for (int rays = 1;; ++rays) {
            const Interaction surface = next_surface(world->on_host(), path.ray(), meter);
            const int counted = mistakes.step("the count of rays", rays);
            if (surface.is_hit || !mistakes.has(no_background)) {
                mistakes.add(
                    "a surface's emission", light,
                    (mistakes.has(emission_without_throughput) ? Rgb(1) : path.throughput) *
                        surface.emission);
            }
            if (!surface.is_hit || counted == mistakes.step("the limit on the rays", max_depth) +
                                                  int{mistakes.has(one_ray_too_many)}) {
                return {no_point(), light};
            }
            if (!surface.is_specular() || mistakes.has(stops_at_mirrors)) {
                return {{surface, mistakes.has(from_not_turned) ? path.direction : -path.direction,
                         mistakes.step("the point's `rays`", counted),
                         mistakes.has(point_without_throughput) ? Rgb(1) : path.throughput, 0},
                        light};
            }
            bounce_path(path, surface, Fresnel::exact, {});
        }
    }

    static bool agree(int /*i*/, const Seen& actual, const Seen& expected) {
        const VisiblePoint& point = actual.point;
        const VisiblePoint& right = expected.point;
        if (!is_close(actual.light, expected.light) || point.is_found() != right.is_found()) {
            return false;
        }
        return !right.is_found() ||
               (is_close(point.surface.position, right.surface.position) &&
                is_close(point.surface.color, right.surface.color) &&
                is_close(point.from, right.from) && point.rays == right.rays &&
                is_close(point.throughput, right.throughput) && point.odds == 0);
    }

    static Quantities fields(int /*i*/, const Seen& seen) {
        return fields_of(seen.point, seen.light);
    }

    Mismatch describe(int i, const Seen& actual, const Seen& expected) const {
        const auto text = [](const Seen& seen) {
            const auto& [surface, from, rays, throughput, odds] = seen.point;
            return fmt::format("light {}{}", text_of(seen.light),
                               !surface.is_hit
                                   ? ", and no point"
                                   : fmt::format(", at {}, from {}, {}, throughput {}, odds {:g}",
                                                 text_of(surface.position), text_of(from),
                                                 count_of(rays, "ray"), text_of(throughput), odds));
        };
        return {fmt::format("element {} of a band that starts at pixel {}, looking at {}, with a "
                            "max_depth of {}",
                            i, first, subject, max_depth),
                text(expected), text(actual)};
    }
};

PointsCase looking_at(const char* subject, const std::vector<std::string>& objects) {
    return {std::make_shared<World>(scene_with(objects)), subject};
}

TEST_CASE("a pixel sees an emissive wall, or the background", "[6.4]") {
    check_elements(looking_at("an emissive wall", {sheet("wall", 0)}), gather_suspects);
    check_elements(looking_at("nothing", {}), gather_suspects);
}

TEST_CASE("a pixel sees a wall in a mirror, if max_depth allows it", "[6.4]") {
    isolate("a mirror, and a limit on the rays",
            "The rays count from 1, the emission is added at each surface, and a path ends when "
            "`rays` is max_depth.");
    PointsCase inputs = looking_at(
        "a wall in a tinted mirror",
        {sheet("mirror", 0),
         R"({"type": "quad", "corner": [900, -900, 5], "edge_u": [-1800, 0, 0], "edge_v": [0, 1800, 0], "material": "wall"})"});
    for (const int max_depth : {16, 3, 2, 1}) {
        inputs.max_depth = max_depth;
        check_elements(inputs, gather_suspects);
    }
}

TEST_CASE("a band that starts in the middle of an image of 67x41, and an empty one", "[6.4]") {
    isolate("a band that does not start at pixel 0",
            "The key takes pixels.first + i, and the buffers take i.");
    PointsCase inputs = looking_at("an emissive wall", {sheet("wall", 0)});
    inputs.camera = camera_of({67, 41});
    for (const int first : {67 * 41 - 1025, 67 * 41}) {
        inputs.first = first;
        check_elements(inputs, gather_suspects);
    }
}

TEST_CASE("each surface of a pane has its own random numbers, and so does each pass", "[6.4]") {
    const World world(scene_with(
        {R"({"type": "box", "size": [900, 900, 1], "material": "glass"})", sheet("wall", -5)}));
    const HostPixels blank(std::vector(60 * 60, no_point()));
    const auto points_in = [&](unsigned pass) {
        Trial trial;
        PhotonRules rules = some_rules;
        rules.pass = pass;
        return run_find_points(trial, world, rules, camera_of({60, 60}, true), blank)
            .points.download();
    };
    const std::vector<VisiblePoint> points = points_in(0);
    std::vector<vec3> outcomes;
    outcomes.reserve(points.size());
    for (const VisiblePoint& point : points) {
        outcomes.emplace_back(point.is_found() ? point.rays : 0);
    }
    require_no_repeats(outcomes);
    const auto through =
        static_cast<double>(std::ranges::count_if(points, &VisiblePoint::is_found));
    if (!fits_probability(through, blank.size(), 0.6)) {
        fail_with({{fits_probability(through, blank.size(), 0.75),
                    "A path that gets through one surface gets through all: it draws the same "
                    "number at each. Put `rays` into the key."}},
                  message_of({"how many of 3,600 paths get through a pane whose two surfaces each "
                              "reflect a quarter",
                              "about 2,160", fmt::format("{:g}", through)}));
    }
    if (!std::ranges::equal(points, points_in(1), {}, &VisiblePoint::from, &VisiblePoint::from)) {
        return;
    }
    fail("Two passes have the same paths. Take the keys from rules.camera_key.");
}

TEST_CASE("a pixel's path is the same in whichever band it lies", "[6.4]") {
    const World world(scene_with(
        {R"({"type": "box", "size": [900, 900, 1], "material": "glass"})", sheet("wall", -5)}));
    const auto last_row = [&](int first) {
        HostPixels blank(std::vector(80 - first, no_point()));
        blank.first = first;
        Trial trial;
        const std::vector<VisiblePoint> points =
            run_find_points(trial, world, some_rules, camera_of({40, 2}), blank).points.download();
        return std::vector(points.end() - 40, points.end());
    };
    if (std::ranges::equal(last_row(0), last_row(40), {}, &VisiblePoint::is_found,
                           &VisiblePoint::is_found)) {
        return;
    }
    fail(
        "Other paths get through a pane when the band starts elsewhere.\nEvery key needs the "
        "pixel's number, pixels.first + i.");
}

TEST_CASE("each pixel's path has a thread", "[6.4][essential]") {
    const PointsCase inputs{std::make_shared<World>(scene_with({sheet("wall", 0)})), "",
                            camera_of({67, 41})};
    Trial trial;
    run_find_points(trial, *inputs.world, some_rules, inputs.camera, inputs.blank())
        .points->require_thread_per_element();
}

}  // namespace
}  // namespace rb::photon
