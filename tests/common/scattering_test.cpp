// What the path engine draws at random has the density that it claims.
#include "common/engines/path/bsdf.h"
#include "common/engines/path/pick_light.h"
#include "common/scene/readers/load_scene.h"
#include "tests/support/catch.h"
#include "tests/support/dice.h"
#include "tests/support/sandbox.h"
#include "tests/support/statistics.h"

namespace rb {
namespace {

constexpr int draws = 20'000;
constexpr int bins_on_a_side = 10;  // of the hemisphere, by height and by turn: all of one area

const Basis tilted(normalize(vec3(1, -2, 2)));

Interaction surface_of(MaterialType type, float roughness, Rgb color = Rgb(1)) {
    Interaction surface{};
    surface.normal = tilted.z;
    surface.type = type;
    surface.is_front = true;
    surface.metallic_level = Interaction::full_metallic_level / 2;
    surface.ior = 1.5F;
    surface.color = color;
    surface.roughness = roughness;
    return surface;
}

vec3 arriving_at(float degrees) {
    return tilted.to_world({std::sin(glm::radians(degrees)), 0, -std::cos(glm::radians(degrees))});
}

std::vector<Scatter> scatters(const Interaction& surface, vec3 arriving) {
    Dice dice(1);
    std::vector<Scatter> all(draws);
    std::ranges::generate(
        all, [&] { return scatter(surface, arriving, Fresnel::exact, dice.point(0.5F) + 0.5F); });
    return all;
}

int bin_of(vec2 height_and_turn) {
    const glm::ivec2 bin =
        min(glm::ivec2(height_and_turn * float{bins_on_a_side}), bins_on_a_side - 1);
    return bin.y * bins_on_a_side + bin.x;
}

// The last bin is for what is lost below the surface, or has no pdf.
std::vector<double> counts_of(const std::vector<Scatter>& all) {
    std::vector<double> counts(bins_on_a_side * bins_on_a_side + 1);
    for (const Scatter& one : all) {
        const vec3 local = tilted.to_local(one.leaving);
        ++(one.density > 0 ? counts[bin_of({local.z, fraction_of_turn(local)})] : counts.back());
    }
    return counts;
}

std::vector<double> expected_counts(const Interaction& surface, vec3 arriving) {
    constexpr int steps = 16 * bins_on_a_side;
    std::vector<double> counts(bins_on_a_side * bins_on_a_side);
    for (int i = 0; i < steps * steps; ++i) {
        const vec2 at = (vec2(glm::ivec2(i % steps, i / steps)) + 0.5F) / float{steps};
        const vec3 leaving = tilted.to_world(point_on_cap(0, {1 - at.x, at.y + 0.5F}));
        counts[bin_of(at)] +=
            reflection_of(surface, arriving, leaving).density * (2 * pi * draws / (steps * steps));
    }
    counts.push_back(std::max(draws - std::accumulate(counts.begin(), counts.end(), 0.0), 0.0));
    return counts;
}

TEST_CASE("bounces pass a chi-square test against their own density, and fail another's",
          "[scattering]") {
    const auto type = GENERATE(MaterialType::diffuse, MaterialType::metal, MaterialType::glossy,
                               MaterialType::pbr, MaterialType::frosted, MaterialType::pane);
    const float roughness = GENERATE(0.2F, 0.7F);
    const float degrees = GENERATE(0.0F, 45.0F, 80.0F);
    const Interaction surface = surface_of(type, roughness, Rgb(0.4F));
    const vec3 arriving = arriving_at(degrees);
    const std::vector<double> counts = counts_of(scatters(surface, arriving));
    CAPTURE(type, roughness, degrees);
    CHECK(fits_chi_square(counts, expected_counts(surface, arriving)));
    CHECK_FALSE(fits_chi_square(
        counts, expected_counts(surface_of(MaterialType::metal, 0.8F * roughness), arriving)));
}

TEST_CASE("no white material gives more light than it gets, and a smooth one loses little",
          "[scattering]") {
    const auto type = GENERATE(MaterialType::glossy, MaterialType::glass);
    const float roughness = GENERATE(as<float>{}, min_roughness, 0.3F, 1.0F);
    const float degrees = GENERATE(0.0F, 60.0F, 89.9F);
    const double albedo = mean_of(scatters(surface_of(type, roughness), arriving_at(degrees)),
                                  [](const Scatter& one) { return one.weight.r; });
    CAPTURE(type, roughness, degrees);
    CHECK(albedo <= 1);
    // At a grazing angle the facets shadow each other, however smooth they are.
    CHECK(albedo > (roughness == min_roughness && degrees <= 60 ? 0.8 : 0.0));
}

TEST_CASE("white metal and pbr reflect all light to within 1%, from any side", "[scattering]") {
    constexpr int steps = 100;
    const int metallic_level = GENERATE(-1, 0, 20, Interaction::full_metallic_level);
    const float roughness = GENERATE(0.01F, 0.1F, 0.3F, 0.6F, 1.0F);
    Interaction surface =
        surface_of(metallic_level < 0 ? MaterialType::metal : MaterialType::pbr, roughness);
    surface.metallic_level = std::max(metallic_level, 0);
    for (const float degrees : {0.0F, 50.0F, 80.0F}) {
        // A lattice has far less error than random numbers.
        double albedo = 0;
        for (int i = 0; i < steps * steps; ++i) {
            const vec3 random(glm::fract(1.0 * i * glm::dvec2(0.7548776662, 0.5698402910) + 0.5),
                              (i + 0.5) / (steps * steps));
            albedo += scatter(surface, arriving_at(degrees), Fresnel::exact, random).weight.r /
                      (steps * steps);
        }
        CAPTURE(metallic_level, roughness, degrees);
        CHECK(std::abs(albedo - 1) < 0.01);
    }
}

TEST_CASE("frosted glass lets as much light through from either side", "[scattering]") {
    // Of light from all directions. Inside, it is ior^2 times as dense.
    const auto transmitted = [](bool is_front) {
        Interaction surface = surface_of(MaterialType::frosted, 0.5F);
        surface.is_front = is_front;
        Dice dice(3);
        double through = 0;
        for (int i = 0; i < draws; ++i) {
            const vec3 arriving = -cosine_direction(surface.normal, dice.point(0.5F) + 0.5F);
            through +=
                scatter(surface, arriving, Fresnel::exact, dice.point(0.5F) + 0.5F).goes_through
                    ? 1
                    : 0;
        }
        return through;
    };
    CHECK(fits_probability(transmitted(false), draws, transmitted(true) / draws / (1.5 * 1.5)));
}

TEST_CASE("light that goes back the way it came is reflected alike", "[scattering]") {
    const Interaction surface =
        surface_of(GENERATE(MaterialType::metal, MaterialType::glossy, MaterialType::pbr,
                            MaterialType::frosted, MaterialType::pane),
                   0.3F);
    Dice dice(2);
    for (int i = 0; i < 100; ++i) {
        const auto draw = [&] {
            return tilted.to_world(point_on_cap(0.05F, dice.point(0.5F) + 0.5F));
        };
        const auto bsdf = [&](vec3 from, vec3 to) {
            return reflection_of(surface, -from, to).value.r / dot(to, tilted.z);
        };
        const vec3 one = draw();
        const vec3 other = draw();
        REQUIRE(std::abs(bsdf(one, other) / bsdf(other, one) - 1) < 1e-4F);
    }
}

TEST_CASE("glass reflects 4% head-on, the same from both sides, and all beyond 41.8 degrees",
          "[scattering]") {
    for (const auto reflectance : {exact_reflectance, schlick_reflectance}) {
        CHECK(std::abs(reflectance(1, 1 / 1.5F) - 0.04F) < 1e-6F);
        CHECK(std::abs(reflectance(0.3F, 1 / 1.5F) -
                       reflectance(refracted_cosine(0.3F, 1 / 1.5F), 1.5F)) < 1e-5F);
        CHECK(reflectance(std::cos(glm::radians(41.7F)), 1.5F) < 0.8F);
        CHECK(reflectance(std::cos(glm::radians(41.9F)), 1.5F) == 1);
    }
}

TEST_CASE("lights are picked by their power, and evenly over what can be seen of them",
          "[scattering]") {
    // In units of pi watts, the square sends 4, the ball 4 pi, and the point 10 / pi.
    const Scene scene =
        load_scene(Sandbox{}.write("lights.json", R"({"materials": {"lamp": {"emission": 1}},
        "objects": [{"type": "quad", "material": "lamp", "corner": [0, 0, 9], "edge_u": [2, 0, 0], "edge_v": [0, 2, 0]},
                    {"type": "sphere", "material": "lamp"}],
        "lights": [{"position": [0, 0, -9], "power": 10}]})"),
                   {}, Transport::bounced);
    const double all = 4 + 4 * pi + 10 / pi;
    std::vector<vec2> on_square;
    std::vector<vec2> on_ball;
    for (unsigned pixel = 0; pixel < draws; ++pixel) {
        const LightPoint light = pick_light(scene, {0, 0, 4}, {.pixel = pixel}, 0);
        if (light.is_point) continue;
        const vec3 point = light.position;
        const bool is_square = point.z > 8;
        // From a distance of 4, the ball shows what lies above z = 1/4.
        if (is_square) on_square.emplace_back(point / 2.0F);
        if (!is_square) on_ball.emplace_back((point.z - 0.25F) / 0.75F, fraction_of_turn(point));
        REQUIRE(std::abs(light.density * all - (is_square ? 1 : 2 / 0.75)) < 1e-4);
    }
    CHECK(fits_probability(on_square.size(), draws, 4 / all));
    CHECK(fits_probability(on_ball.size(), draws, 4 * pi / all));
    CHECK(is_even(on_square));
    CHECK(is_even(on_ball));
}

}  // namespace
}  // namespace rb
