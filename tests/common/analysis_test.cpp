// What is worked out about a scene after loading: its panes and bodies, and whether it is detailed.
#include <fmt/format.h>

#include "common/tasks/folders.h"
#include "tests/support/catch.h"
#include "tests/support/sandbox.h"

namespace rb {
namespace {

const fs::path pictures = source_folder() / "tests/pictures";

Scene glass_scene(const std::string& objects, float ior = 1.5F) {
    return from_json(fmt::format(R"({{"environment": {{"built_in": "studio"}},
        "materials": {{"glass": {{"type": "glass", "ior": {}}}}}, "objects": [{}]}})",
                                 ior, objects),
                     Transport::bounced);
}

// A cube around the origin, with these faces of its six.
std::string cube(double half_side, bool is_inwards, int faces = 6) {
    std::string text;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::dvec3 point =
            (2.0 * glm::dvec3(corner >> 2, corner >> 1 & 1, corner & 1) - 1.0) *
            (is_inwards ? -half_side : half_side);
        text += fmt::format("v {} {} {}\n", point.x, point.y, point.z);
    }
    const Words all{"-8 -7 -5 -6", "-4 -2 -1 -3", "-8 -4 -3 -7",
                    "-6 -5 -1 -2", "-8 -6 -2 -4", "-7 -3 -1 -5"};
    for (int face = 0; face < faces; ++face) {
        text += "f " + all[face] + '\n';
    }
    return text;
}

Scene glass_model(const std::string& obj) {
    const Sandbox sandbox;
    return glass_scene(fmt::format(R"({{"type": "mesh", "material": "glass", "file": "{}"}})",
                                   sandbox.write("model.obj", obj).string()));
}

float enclosed_volume(const Scene& scene) {
    float volume = 0;
    for (const auto& [a, b, c] : scene.triangles) {
        volume += dot(a, cross(b, c)) / 6;
    }
    return volume;
}

TEST_CASE("a hollow solid keeps its cavity, whichever way the whole is wound", "[analysis]") {
    const bool is_inwards = GENERATE(false, true);
    const Scene scene = glass_model(cube(1, is_inwards) + cube(0.5, !is_inwards));
    CHECK(scene.bodies.size() == 1);
    CHECK(std::abs(enclosed_volume(scene) - 7) < 1e-4F);
}

TEST_CASE("a face that is wound against its neighbours is turned", "[analysis]") {
    CHECK(std::abs(enclosed_volume(glass_model(cube(1, false, 5) + "f -5 -1 -3 -7\n")) - 8) <
          1e-4F);
}

TEST_CASE("a box without a lid is a solid, and a bent sheet is a pane", "[analysis]") {
    CHECK(glass_model(cube(1, false, 5)).bodies.size() == 1);
    const Scene sheet = glass_model(cube(1, false, 3));
    CHECK(sheet.bodies.empty());
    CHECK(sheet.details[sheet.shading[0].material].is_thin);
}

TEST_CASE("a level sheet is water if it has water's index and lies above something", "[analysis]") {
    const std::string sheet =
        R"({"type": "quad", "material": "glass", "corner": [-1, 2, 1], "edge_u": [2, 0, 0], "edge_v": [0, 0, -2]})";
    const std::string over_ball = sheet + R"(, {"type": "sphere"})";
    CHECK(glass_scene(over_ball, 1.33F).bodies.size() == 1);
    CHECK(glass_scene(over_ball).bodies.empty());
    CHECK(glass_scene(sheet, 1.33F).bodies.empty());
    CHECK(glass_scene(R"({"type": "waves", "material": "glass"})").bodies.size() == 1);
}

TEST_CASE("separate solids of glass leave a scene plain, and nested ones do not", "[analysis]") {
    const auto is_detailed = [](double distance) {
        return from_json(fmt::format(R"({{"materials": {{"m": {{"type": "glass"}}}}, "objects": [
            {{"type": "sphere", "material": "m"}}, {{"type": "sphere", "material": "m", "center": [{0}, {0}, 0]}}]}})",
                                     distance),
                         Transport::bounced)
            .is_detailed();
    };
    CHECK_FALSE(is_detailed(1.5));
    CHECK(is_detailed(1.3));
}

TEST_CASE("an image is stored once, however often and by whatever name it is used", "[analysis]") {
    const auto texels_of = [](int uses) {
        Words materials;
        for (int i = 0; i < uses; ++i) {
            materials.push_back(fmt::format(
                R"("m{}": {{"texture": {{"type": "image", "file": "{}"}}}})", i,
                (pictures / (i % 2 == 0 ? "four.png" : "../pictures/four.png")).string()));
        }
        return from_json(fmt::format(R"({{"materials": {{{}}}}})", join(materials, ",")))
            .texels.size();
    };
    CHECK(texels_of(300) == texels_of(1));
}

}  // namespace
}  // namespace rb
