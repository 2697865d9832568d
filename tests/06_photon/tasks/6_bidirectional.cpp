// The tests of its store are with those of task 2.
#include <utility>

#include <fmt/format.h>

#include "common/engines/photon/follow_photon.h"
#include "common/engines/photon/look_along.h"
#include "tests/06_photon/tasks/6_mistakes.h"
#include "tests/06_photon/tasks/gathering.h"

namespace rb::photon {
namespace {

using namespace grader;

using enum OddsMistake;

// A photon's direction is packed, and a task may use it before or after that.
constexpr float tolerance = 5e-3F;

float modelled_odds(float odds, const Interaction& surface, vec3 from, vec3 to, Mistakes mistakes) {
    if (mistakes.has(pdfs_swapped)) std::swap(from, to);
    const float forth =
        mistakes.step("D(from, to), which the odds are divided by,", density_of(surface, from, to));
    const float back =
        mistakes.step("D(to, from), which multiplies the old odds,", density_of(surface, to, from));
    const float one = mistakes.has(no_one) ? 0 : 1;
    const float old = mistakes.step("the old odds", odds) * back;
    return mistakes.is("the sum 1 + odds * D", "lacks its brackets") ? one + old / forth
                                                                     : (one + old) / forth;
}

// A round room has no edges, where rounding could change which surface is hit.
std::shared_ptr<World> room_of(const std::string& material) {
    return std::make_shared<World>(fmt::format(
        R"({{"materials": {{"wall": {}}}, "objects": [{{"type": "sphere", "radius": 5, )"
        R"("material": "wall"}}]}})",
        material));
}

const char* const metal = R"({"type": "metal", "roughness": 0.7})";

// Grey walls leave a photon's hue as it was, so its green over its red tells which beam it is from.
struct OddsCase {
    static constexpr int beam_count = 300;  // more than a block
    static constexpr int most_rays = 3;
    static constexpr float no_such_photon = -1;

    std::shared_ptr<World> world;
    const char* subject;
    float radiance;

    static PhotonRules rules() {
        return {some_rules.seed, some_rules.pass, most_rays + 1, Average::plain, 0.4F};
    }

    Beams beams = numbered();

    Beams numbered() const {
        Dice dice(2);
        Beams all(beam_count);
        for (int i = 0; i < beam_count; ++i) {
            all[i] = {{0, 4, 0}, dice.direction(), Rgb(1, 1.0F + i, 1), radiance};
        }
        return all;
    }

    static std::vector<float> odds_in(const Photons& photons) {
        std::vector odds(beam_count * most_rays, no_such_photon);
        for (const Photon& photon : photons) {
            const long beam =
                photon.power.r > 0 ? std::lround(photon.power.g / photon.power.r) - 1 : -1;
            const long place = beam * most_rays + photon.rays - 1;
            if (place >= 0 && place < std::ssize(odds)) odds[place] = photon.odds;
        }
        return odds;
    }

    std::vector<float> expected() const {
        return odds_in(traced_by_reference(reference::trace_with_odds, *world, rules(), beams));
    }

    std::vector<float> run(Trial& trial) const {
        return odds_in(run_tracer(trial, *world, rules(), beams, beam_count * most_rays).photons());
    }

    float model(int i, Mistakes mistakes) const {
        const float density = rules().lamp_density(radiance);
        float odds = mistakes.has(start_not_inverted)
                         ? density
                         : mistakes.step("a beam's first odds", 1 / density);
        if (mistakes.has(starts_at_zero)) odds = 0;
        float result = no_such_photon;
        Cost cost{};
        Meter meter(cost);
        follow_photon(world->on_host(), rules(), i / most_rays, beams[i / most_rays], meter,
                      [&](const Photon& photon, const Interaction& surface, vec3 leaving) {
                          const float before = std::exchange(
                              odds,
                              modelled_odds(odds, surface,
                                            mistakes.step("the photon's from()", photon.from()),
                                            mistakes.step("`leaving`", leaving), mistakes));
                          if (mistakes.is("a beam's odds", "are never updated")) odds = before;
                          if (photon.rays == i % most_rays + 1) {
                              result = mistakes.has(stores_new_odds) ? odds : before;
                          }
                      });
        return result;
    }

    static bool agree(int /*i*/, float actual, float expected) {
        return is_close(actual, expected, tolerance);
    }

    static Quantities fields(int /*i*/, float odds) {
        if (odds == no_such_photon) return {};
        return {{"a photon's `odds`", odds}};
    }

    Mismatch describe(int i, float actual, float expected) const {
        const auto text = [](float odds) {
            return odds == no_such_photon ? "no such photon" : fmt::format("{:g}", odds);
        };
        return {
            fmt::format("the odds of beam {}'s photon after {}, on {}, with a lamp_density of {:g}",
                        i / most_rays, count_of(i % most_rays + 1, "ray"), subject,
                        rules().lamp_density(radiance)),
            text(expected), text(actual)};
    }
};

struct MisGatherCase : GatherInputs {
    Gathered model(int i, Mistakes mistakes) const {
        const VisiblePoint& point = pixels.points[i];
        if (!point.is_found()) return {pixels.light[i], pixels.found[i]};
        const auto mis_weight = [&](const Photon& photon) {
            float back = density_of(point.surface, point.from, photon.from());
            float forth = density_of(point.surface, photon.from(), point.from);
            if (mistakes.has(weight_swapped)) std::swap(back, forth);
            if (mistakes.has(no_share)) return 1.0F;
            const float of_photon = mistakes.step("the photon's odds", photon.odds);
            const float of_point = mistakes.step("the point's odds", point.odds);
            const float earlier =
                mistakes.has(no_photon_odds)
                    ? 0
                    : of_photon * mistakes.step("the pdf that goes with the photon's odds", back);
            const float later =
                mistakes.has(no_point_odds)
                    ? 0
                    : of_point * mistakes.step("the pdf that goes with the point's odds", forth);
            return mistakes.step(
                "a photon's MIS weight",
                1 / (mistakes.step("the 1 in an MIS weight's sum", 1.0F) + earlier + later));
        };
        Cost cost{};
        Meter meter(cost);
        const Gathered sum =
            gather_light(grid().neighbours(), rules, i, point, pixels.discs[i], meter, mis_weight);
        return {sum.light + (mistakes.has(overwrites) ? Rgb(0) : pixels.light[i]),
                mistakes.step("the number of photons that is added to `found`", sum.found) +
                    mistakes.step("the old `found`", pixels.found[i])};
    }
};

struct Extended {
    VisiblePoint point;
    Rgb light;
};

// Points on a floor, under an emissive ceiling.
struct ExtendCase {
    std::shared_ptr<World> world;
    HostPixels pixels;

    ExtendCase(MaterialType type, int count, int first)
        : world(std::make_shared<World>(
              R"({"background": [3, 2, 1], "materials": {"wall": {"emission": [1, 2, 6]}}, "objects": [
              {"type": "quad", "corner": [-9000, 1, -9000], "edge_u": [18000, 0, 0], "edge_v": [0, 0, 18000], "material": "wall"}]})")),
          pixels(std::vector(count, point_at(vec3(0)))) {
        pixels.first = first;
        for (int i = 0; VisiblePoint & point : pixels.points) {
            point.surface.is_hit = ++i % 5 != 0;
            point.surface.type = type;
            point.surface.roughness = 0.7F;
            point.from = normalize(vec3(2, 0.5F, 1));
            point.rays = 1 + i % 2;
            point.odds = i % 2 == 0 ? 0 : pi;
        }
        std::ranges::fill(pixels.light, Rgb(0.25F));
    }

    static std::vector<Extended> ends_of(const HostPixels& after) {
        std::vector<Extended> ends(after.size());
        std::ranges::transform(
            after.points, after.light, ends.begin(),
            [](const VisiblePoint& point, Rgb light) { return Extended{point, light}; });
        return ends;
    }

    std::vector<Extended> expected() const {
        HostPixels after = pixels;
        reference::extend_paths(world->on_host(), some_rules, after.view());
        return ends_of(after);
    }

    std::vector<Extended> run(Trial& trial) const {
        return ends_of(run_extend_paths(trial, *world, some_rules, pixels).contents());
    }

    Extended model(int i, Mistakes mistakes) const {
        const VisiblePoint& point = pixels.points[i];
        Extended end{point, pixels.light[i]};
        if (!point.is_found()) return end;

        const Path path =
            path_from(point, some_rules, mistakes.has(no_first) ? i : pixels.first + i);
        const float odds = modelled_odds(
            point.odds, point.surface, mistakes.step("the point's `from`", point.from),
            mistakes.step("the new direction", path.direction), mistakes);
        const auto add_emission = [&](Rgb throughput, Rgb emission) {
            const float others =
                (mistakes.has(emission_with_old_odds) ? point.odds : odds) *
                mistakes.step("the lamp_density", some_rules.lamp_density(brightness(emission)));
            if (!mistakes.has(no_emission)) {
                const float weight =
                    mistakes.has(emission_without_weight)
                        ? 1
                        : mistakes.step(
                              "a light's MIS weight",
                              1 / (mistakes.step("the 1 in a light's MIS weight", 1.0F) + others));
                mistakes.add("a light's term", end.light,
                             weight *
                                 mistakes.step("the throughput in a light's term", throughput) *
                                 emission);
            }
        };
        Cost cost{};
        Meter meter(cost);
        end.point = look_along(world->on_host(), some_rules, path,
                               mistakes.step("the `rays` that look_along gets", point.rays), meter,
                               add_emission);
        end.point.odds = mistakes.has(odds_dropped) ? 0 : odds;
        if (mistakes.is("the next point", "gets the odds from before the bounce")) {
            end.point.odds = point.odds;
        }
        return end;
    }

    static bool agree(int /*i*/, const Extended& actual, const Extended& expected) {
        const VisiblePoint& right = expected.point;
        if (!is_close(actual.light, expected.light, tolerance) ||
            actual.point.is_found() != right.is_found()) {
            return false;
        }
        return !right.is_found() ||
               (is_close(actual.point.from, right.from) && actual.point.rays == right.rays &&
                is_close(actual.point.throughput, right.throughput) &&
                is_close(actual.point.odds, right.odds, tolerance));
    }

    static Quantities fields(int /*i*/, const Extended& end) {
        return fields_of(end.point, end.light);
    }
    Extended before(int i) const { return {pixels.points[i], pixels.light[i]}; }

    Ingredients ingredients(int i) const {
        return {.factors = {{"the path's throughput",
                             path_from(pixels.points[i], some_rules, pixels.first + i).throughput}},
                .terms = {{"the light so far", pixels.light[i]}}};
    }

    Mismatch describe(int i, const Extended& actual, const Extended& expected) const {
        const auto text = [](const Extended& end) {
            return fmt::format("light {}{}", text_of(end.light),
                               !end.point.is_found()
                                   ? ", and no point"
                                   : fmt::format(", a point from {} with {} and odds {:g}",
                                                 text_of(end.point.from),
                                                 count_of(end.point.rays, "ray"), end.point.odds));
        };
        return {fmt::format("element {} of a band that starts at pixel {}: light 0.25 so far, and "
                            "a point with odds {:g} under an emissive ceiling",
                            i, pixels.first, pixels.points[i].odds),
                text(expected), text(actual)};
    }
};

TEST_CASE("a photon's odds grow by pi at each diffuse wall", "[6.6]") {
    isolate("trace_with_odds",
            "Give follow_photon the beam's index in the whole grid. The odds start as 1 / "
            "lamp_density, are stored, and only then are updated.");
    const std::shared_ptr<World> room = room_of(R"({"color": 0.9})");
    check_elements(OddsCase{room, "diffuse walls", 5}, odds_suspects);
    check_elements(OddsCase{room, "diffuse walls", infinity}, odds_suspects);
}

TEST_CASE("on metal, the odds depend on both pdfs", "[6.6]") {
    isolate("odds on metal", "Pass photon.from() as `from`, and `leaving` as `to`.");
    check_elements(OddsCase{room_of(metal), "rough metal", 5}, odds_suspects);
}

MisGatherCase with_odds(MaterialType type, int point_count, const char* subject) {
    MisGatherCase inputs{in_a_slab(point_count, 100, {-2, 0, 1}, 0.15F, 0.3F)};
    inputs.subject = subject;
    for (VisiblePoint& point : inputs.pixels.points) {
        point.odds = pi;
        point.surface.type = type;
        point.surface.roughness = 0.7F;
        point.from = normalize(vec3(2, 0.5F, 1));
    }
    for (Photon& photon : inputs.photons) {
        photon.odds = 2 * pi;
    }
    return inputs;
}

TEST_CASE("if four equal strategies can make a path, each has a weight of a quarter", "[6.6]") {
    isolate("gather_shares",
            "A photon's MIS weight is 1 over the sum of three terms: 1, one for its own odds, and "
            "one for the point's.");
    check_elements(with_odds(MaterialType::diffuse, 10,
                             "diffuse; the point's odds are pi, and each photon's 2 pi"),
                   odds_suspects);
}

TEST_CASE("on metal, the MIS weights depend on both pdfs", "[6.6]") {
    check_elements(with_odds(MaterialType::metal, 130,
                             "metal; the point's odds are pi, and each photon's 2 pi"),
                   odds_suspects);
    check_elements(with_odds(MaterialType::metal, 0, "no pixels"), odds_suspects);
}

TEST_CASE("a camera path goes on from a diffuse floor to a light", "[6.6]") {
    isolate("extend_paths",
            "The new odds come from point.from and the new direction, and a light adds MIS weight "
            "* throughput * emission.");
    check_elements(ExtendCase(MaterialType::diffuse, 10, 0), odds_suspects);
}

TEST_CASE("a camera path goes on from metal, in a later band, or in an empty one", "[6.6]") {
    check_elements(ExtendCase(MaterialType::metal, 130, 670), odds_suspects);
    check_elements(ExtendCase(MaterialType::metal, 0, 670), odds_suspects);
}

TEST_CASE("each pixel gathers and goes on in a thread of its own", "[6.6][essential]") {
    const MisGatherCase shares = with_odds(MaterialType::diffuse, 130, "");
    const ExtendCase paths(MaterialType::diffuse, 130, 0);
    Trial trial;
    require_thread_for_each(
        *run_gatherer(trial, shares.grid(), some_rules, shares.pixels).pixels.points.bytes,
        "pixel");
    require_thread_for_each(
        *run_extend_paths(trial, *paths.world, some_rules, paths.pixels).points.bytes, "pixel");
}

}  // namespace
}  // namespace rb::photon
