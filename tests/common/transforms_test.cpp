// A scene that is turned, scaled and moved along with its camera looks as it did.

#include <fmt/format.h>

#include "common/engines/ray/host_trace.h"
#include "common/scene/pinhole.h"
#include "common/system/text.h"
#include "tests/support/catch.h"
#include "tests/support/scenes.h"

namespace rb {
namespace {

constexpr ImageSize size{40, 30};

std::string json_of(glm::dvec3 v) {
    return fmt::format("[{:.12g}, {:.12g}, {:.12g}]", v.x, v.y, v.z);
}

// Lit, with shadows. The knot is placed by the scene file's keys, and all else by our own matrix.
std::vector<Rgb> picture_of(const Placement& placement) {
    const double scale = placement.scale.x;
    const glm::dmat3 linear = rotation(placement.rotate_degrees) * scale;
    const auto point = [&](glm::dvec3 p) { return json_of(linear * p + placement.translate); };
    const auto step = [&](glm::dvec3 v) { return json_of(linear * v); };
    const Scene scene =
        read_scene({.text = fmt::format(
                        R"({{"ambient": 0.1, "camera": {{"eye": {}, "target": {}, "up": {}}}, )"
                        R"("lights": [{{"type": "point", "position": {}, "power": {:.12g}}}], )"
                        R"("objects": [{{"type": "knot", "triangles": 600, "scale": {:.12g}, )"
                        R"("rotate": {}, "translate": {}}}, {{"type": "sphere", "center": {}, )"
                        R"("radius": {:.12g}}}, {{"type": "quad", "corner": {}, "edge_u": {}, )"
                        R"("edge_v": {}}}]}})",
                        point({1, 2, 5}), point({0, 0, 0}), step({0, 1, 0}), point({-2, 4, 3}),
                        900 * scale * scale, scale, json_of(placement.rotate_degrees),
                        json_of(placement.translate), point({1.3, -0.8, 1}), 0.4 * scale,
                        point({-9, -1.2, 9}), step({18, 0, 0}), step({0, 0, -18})),
                    .origin = "a test's scene"});

    const Bvh bvh = build_bvh(scene);
    const Pinhole camera(scene.camera, size.aspect());
    std::vector<Rgb> pixels(size.pixel_count());
    for (int i = 0; i < size.pixel_count(); ++i) {
        const Ray ray = camera.ray_through(film_point(size, i % size.width, i / size.width));
        const Hit hit = trace_on_host(host_view(bvh), ray);
        pixels[i] = shade_on_host(host_view(scene, bvh), surface_at(scene, ray, hit));
    }
    return pixels;
}

int differing(const std::vector<Rgb>& first, const std::vector<Rgb>& second) {
    int count = 0;
    for (std::size_t i = 0; i < first.size(); ++i) {
        if (!(distance(first[i], second[i]) < 0.005F)) ++count;
    }
    return count;
}

TEST_CASE("turning, scaling and moving everything leaves the picture", "[transforms]") {
    const std::vector<Rgb> expected = picture_of({});
    REQUIRE(differing(expected, std::vector(expected.size(), expected.front())) > 600);
    for (int seed = 0; seed < 20; ++seed) {
        Dice dice(seed);
        const double scale = std::pow(10.0, dice.between(-3, 3));
        const Placement placement{.scale = glm::dvec3(scale),
                                  .rotate_degrees = dice.point(180),
                                  .translate = glm::dvec3(dice.point(20)) * scale};
        CAPTURE(seed);
        CHECK(differing(expected, picture_of(placement)) <= 2);  // rounding may move an edge
    }
}

}  // namespace
}  // namespace rb
