// Distance fields and patterns, from the scene file on.
#include <fmt/format.h>

#include "common/scene/field_distance.h"
#include "common/scene/readers/load_scene.h"
#include "common/system/text.h"
#include "tests/support/catch.h"
#include "tests/support/dice.h"
#include "tests/support/sandbox.h"

namespace rb {
namespace {

Scene scene_from(const std::string& text, Transport transport = Transport::bounced) {
    return load_scene(Sandbox{}.write("scene.json", text), {}, transport);
}

std::string with_shape(const std::string& shape) {
    return R"({"objects": [{"type": "sdf", "shape": )" + shape + "}]}";
}

float distance_at(const Scene& scene, vec3 point) {
    return field_distance(scene.fields.front(), scene.field_steps, point);
}

std::string random_shape(Dice& dice, int depth) {
    const Words kinds{R"("sphere")",     R"("box", "size": [1, 2, 1], "rounding": 0.2)",
                      R"("torus")",      R"("cylinder")",
                      R"("union")",      R"("intersection")",
                      R"("subtraction")"};
    const auto kind = static_cast<int>(depth == 0 ? dice.between(0, 4) : dice.between(3, 7));
    std::string text = fmt::format(
        R"({{"type": {}, "scale": {:g}, "rotate": [{:g}, 30, 0], "translate": [0, )"
        R"({:g}, 0])",
        kinds[kind], dice.between(0.5F, 1.5F), dice.between(0, 90), dice.between(-1, 1));
    if (dice.between(0, 1) < 0.3F) text += R"(, "noise": {"size": 0.4, "depth": 0.2})";
    if (kind < 4) return text + '}';
    text += fmt::format(R"(, "blend": {:g}, "shapes": [{})", dice.between(0, 0.8F),
                        random_shape(dice, depth - 1));
    return fmt::format("{}, {}]}}", text, random_shape(dice, depth - 1));
}

TEST_CASE("shapes have their distances, and are placed as meshes are", "[fields]") {
    const auto is = [](const std::string& shape, vec3 point, float expected) {
        return std::abs(distance_at(scene_from(with_shape(shape)), point) - expected) < 1e-5F;
    };
    CHECK(is(R"({"type": "sphere", "radius": 2, "scale": 0.5, "translate": [3, 0, 0]})", {0, 4, 0},
             4));
    CHECK(is(R"({"type": "box", "size": [2, 4, 6]})", {4, 6, 0}, 5));
    CHECK(is(R"({"type": "box", "size": [2, 4, 6], "rounding": 0.5})", {0, 0, 0}, -1));
    CHECK(is(R"({"type": "torus", "radius": 3, "tube": 1, "rotate": [90, 0, 0]})", {0, 0, 4}, 4));
    CHECK(is(R"({"type": "cylinder", "radius": 2, "height": 2})", {0, 5, 5}, 5));
    CHECK(is(
        R"({"type": "subtraction", "rotate": [0, 0, 90], "shapes": [{"type": "sphere", "radius": 9},
                 {"type": "sphere", "translate": [2, 0, 0]}]})",
        {0, 2, 0}, 1));
    CHECK(is(R"({"type": "union", "blend": 2, "shapes": [{"type": "sphere"}, {"type": "sphere"}]})",
             {3, 0, 0}, 1.5F));
}

TEST_CASE("any field stays within its bounds and its steepness", "[fields]") {
    Dice dice(3);
    for (int i = 0; i < 40; ++i) {
        const std::string shape = random_shape(dice, 2);
        const Scene scene = scene_from(with_shape(shape));
        const Field& field = scene.fields.front();
        INFO(shape);
        for (int n = 0; n < 300; ++n) {
            const vec3 point = field.bounds.center() + dice.point(0.6F) * field.bounds.size();
            const float distance = distance_at(scene, point);
            REQUIRE((distance > 0 || field.bounds.contains(point)));
            const float nearby = distance_at(scene, point + 0.01F * dice.direction());
            REQUIRE(std::abs(nearby - distance) <= 0.01F * field.steepness + 1e-5F);
        }
    }
}

TEST_CASE("noise stays within its height and its steepness, also across the axes", "[fields]") {
    Dice dice(4);
    float highest = 0;
    for (int i = 0; i < 20'000; ++i) {
        const vec3 point = dice.point(8);
        highest = std::max(highest, std::abs(noise(point)));
        REQUIRE(std::abs(noise(point + 0.05F * dice.direction()) - noise(point)) <
                0.05F * noise_max_slope);
    }
    CHECK((highest > 0.5F && highest < noise_amplitude));
}

TEST_CASE("a faulty field or material is one line that says where and what", "[fields]") {
    using Case = std::pair<std::string, std::string>;
    const auto [text, message] = GENERATE(
        Case{with_shape(R"({"type": "onion"})"), "did you mean 'union'?"},
        Case{with_shape(R"({"type": "union", "shapes": []})"),
             "shape.shapes: expected at least one"},
        Case{with_shape(R"({"type": "sphere", "scale": [1, 2, 1]})"),
             "shape.scale: expected a number"},
        Case{with_shape(R"({"type": "sphere", "center": [1, 2, 1]})"), "unknown key 'center'"},
        Case{with_shape(R"({"type": "box", "rounding": 0.6})"), "more than half"},
        Case{with_shape(R"({"type": "box", "size": [1, 0, 1]})"), "shape.size"},
        Case{with_shape(R"({"type": "box", "scale": 1e30})"), "beyond"},
        Case{with_shape(R"({"type": "sphere", "noise": {"size": 0.1, "depth": 1}})"), "too deep"},
        Case{R"({"materials": {"a": {"roughness": 0.5}}})", "only the types metal, glossy and pbr"},
        Case{R"({"materials": {"a": {"type": "metal", "roughness": 0.001}}})", "from 0.01 to 1"},
        Case{R"({"materials": {"a": {"texture": {"type": "image", "file": "scene.json"}}}})",
             "not a complete PNG"});
    const std::string error = input_error_of([&input = text] { scene_from(input); });
    CAPTURE(error);
    CHECK(contains(error, message));
    CHECK_FALSE(contains(error, "\n"));
}

TEST_CASE("a lab without bounces names what it cannot render, and keeps stand_in lights",
          "[fields]") {
    CHECK(contains(
        input_error_of([] { scene_from(with_shape(R"({"type": "sphere"})"), Transport::direct); }),
        "objects[0].type: this lab cannot render 'sdf'; path tracing and photon mapping can"));
    CHECK(load_scene("cornell", {}, Transport::direct).lights.size() == 2);
    CHECK(load_scene("cornell", {}, Transport::bounced).lights.empty());
}

}  // namespace
}  // namespace rb
