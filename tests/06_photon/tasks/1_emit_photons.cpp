#include <fmt/format.h>

#include "tests/06_photon/tasks/props.h"
#include "tests/support/statistics.h"

namespace rb::photon {
namespace {

using namespace grader;
using Kind = Source::Kind;

// Its edges are not at right angles. Its area is 6, and its front (0.6, 0, 0.8).
const Source lamp{.kind = Kind::parallelogram,
                  .position = {-3, 1, -2},
                  .edge_u = {1.6F, 1, -1.2F},
                  .edge_v = {0, 3, 0},
                  .emission = {4, 2, 1},
                  .radiance = 7.0F / 3};
constexpr float lamp_area = 6;
constexpr vec3 lamp_front(0.6F, 0, 0.8F);
const Source bulb{.kind = Kind::point, .position = {5, -1, 2}, .emission = {30, 60, 90}};

Beams emitted(const std::vector<Source>& sources, int count = sample_count,
              PhotonRules rules = some_rules) {
    Trial trial;
    return run_emit_photons(trial, sources, rules, count).download();
}

template <class Place>
std::vector<vec2> places_of(const Beams& beams, Place place) {
    std::vector<vec2> places(beams.size());
    std::ranges::transform(beams, places.begin(), place);
    return places;
}

// Its s and t, and its distance from the lamp's plane.
vec3 on_lamp(const Beam& beam) {
    return inverse(mat3(lamp.edge_u, lamp.edge_v, lamp_front)) * (beam.origin - lamp.position);
}

void require_unit_directions(const Beams& beams) {
    for (const Beam& beam : beams) {
        if (is_near(length(beam.direction), 1, 1e-3F)) continue;
        fail_with({{true,
                    "Your directions are not of length 1. If you use edge_u x edge_v as the "
                    "normal, normalize it: its length is the area."}},
                  message_of({"the length of a beam's direction", "1",
                              fmt::format("{:g}", length(beam.direction))}));
    }
}

void require_all_over_lamp(const Beams& beams) {
    const std::vector<vec2> places = places_of(beams, on_lamp);
    const auto all = [&](auto holds) { return std::ranges::all_of(places, holds); };
    const bool is_in_plane = std::ranges::all_of(
        beams, [](const Beam& beam) { return is_near(on_lamp(beam).z, 0, 1e-3F); });
    if (is_in_plane && is_even(places)) return;
    fail_as_not_uniform(
        {places, "the fraction of edge_u", "the fraction of edge_v"},
        {{all([&](vec2 place) { return distance(place, places[0]) < 1e-3F; }),
          "All your photons start at one point of the lamp, so its shadows are hard. Add a random "
          "fraction of each edge."},
         {all([](vec2 place) { return is_near(place.x, place.y, 1e-3F); }),
          "Your photons start on the lamp's diagonal. Each edge needs a random number of its own."},
         {all([](vec2 place) { return largest_magnitude(vec3(place, 0)) < 0.501F; }),
          "You take `position` for the lamp's centre. It is a corner."},
         {all([](vec2 place) { return place.x + place.y < 1.001F && place.x > -1e-3F; }),
          "Your photons start on half of the lamp, a triangle. Both fractions run from 0 to 1."}},
        fmt::format("The beams do not start uniformly over the whole lamp.\n"
                    "  The first starts at position + {:g} * edge_u + {:g} * edge_v{}",
                    places[0].x, places[0].y, is_in_plane ? "." : ", and some are off its plane."));
}

// With the pdf cos / pi, the square of the cosine is uniform.
vec2 heading_of(const Beam& beam) {
    const vec3 local = Basis(lamp_front).to_local(beam.direction);
    return {local.z * std::abs(local.z), fraction_of_turn(local)};
}

// The four ways to pair a coordinate of the position with one of the direction.
vec2 place_and_heading(const Beam& beam, int pair) {
    return {on_lamp(beam)[pair / 2], heading_of(beam)[pair % 2]};
}

TEST_CASE("beams start all over a lamp", "[6.1]") {
    require_all_over_lamp(emitted({lamp}));
}

TEST_CASE("a lamp's beams have cosine-weighted directions, wherever they start", "[6.1]") {
    const Beams beams = emitted({lamp});
    require_unit_directions(beams);
    if (!is_even(places_of(beams, heading_of))) {
        const double mean =
            mean_of(beams, [](const Beam& beam) { return dot(beam.direction, lamp_front); });
        fail_as_not_uniform(
            {places_of(beams, heading_of), "the squared cosine to the lamp's front",
             "the angle around it, in turns,"},
            {{std::abs(mean - 0.5) < 0.03,
              "Your directions are uniform over the hemisphere. A lamp looks equally bright from "
              "all sides, so it sends less light at an angle, in proportion to the cosine."},
             {std::abs(mean + 2.0 / 3) < 0.03,
              "Your photons leave from the back of the lamp. Its front is edge_u x edge_v."},
             {mean > 0.999,
              "All your photons leave along the normal, which makes a bright spot in front of the "
              "lamp."}},
            "The directions do not have the pdf cos / pi.\n" +
                message_of({"the mean cosine to the lamp's front", "0.667", fixed(mean, 3)}));
    }
    for (int pair = 0; pair < 4; ++pair) {
        const auto both = [&](const Beam& beam) { return place_and_heading(beam, pair); };
        if (is_even(places_of(beams, both)) || !is_even(places_of(beams, on_lamp))) continue;
        fail_with({{true,
                    "The position and the direction share a random number. random_pair takes two "
                    "dimensions, so the next starts two later."}},
                  "A beam's direction is correlated with its origin.");
    }
}

TEST_CASE("beams leave a point light uniformly", "[6.1]") {
    const Beams beams = emitted({bulb});
    require_unit_directions(beams);
    if (beams.back().origin != bulb.position) {
        fail_on({"where a point light's beam starts", text_of(bulb.position),
                 text_of(beams.back().origin)});
    }
    const auto on_sphere = [](const Beam& beam) {
        return vec2(0.5F + 0.5F * beam.direction.z, fraction_of_turn(beam.direction));
    };
    if (is_even(places_of(beams, on_sphere))) return;
    const auto mean = [&](auto value) {
        return mean_of(beams, [&](const Beam& beam) { return value(beam.direction); });
    };
    const vec3 drift(mean([](vec3 d) { return d.x; }), mean([](vec3 d) { return d.y; }),
                     mean([](vec3 d) { return d.z; }));
    const vec3 squares(mean([](vec3 d) { return d.x * d.x; }),
                       mean([](vec3 d) { return d.y * d.y; }),
                       mean([](vec3 d) { return d.z * d.z; }));
    fail_as_not_uniform(
        {places_of(beams, on_sphere), "(1 + z) / 2 of a direction",
         "its angle around z, in turns,"},
        {{length(drift) > 0.4F, "Your point light shines to one side only. It has no front."},
         {largest_magnitude(squares) > 0.45F,
          "Your directions cluster at two poles. Sample the height uniformly, and not the polar "
          "angle."}},
        fmt::format("A point light's directions are not uniform over the sphere.\n"
                    "  Their mean is {}, and that of their squares {}.\n"
                    "  Those should be 0 and 1/3.",
                    text_of(drift), text_of(squares)));
}

void require_power(const Beam& beam, Rgb watts, const Source& source, int count) {
    const Rgb expected = watts / (source.chance * count);
    if (is_close(beam.power, expected)) return;
    add_wrong_value("a beam's power", beam.power, expected,
                    {{{"the source's chance", source.chance}, {"the number of beams", count}}});
    const auto is_times = [&](float factor) { return is_close(beam.power, factor * expected); };
    const bool is_lamp = source.kind == Kind::parallelogram;
    fail_with(
        {{count > 1 && is_times(count),
          "Each of your beams carries the whole flux, so the picture's brightness depends on "
          "--photons. Divide by their number."},
         {is_times(source.chance),
          "A source that is rarely picked is too dim. Its flux is divided among only chance * "
          "beams.size() beams."},
         {is_lamp && is_times(1 / pi),
          "A lamp's flux lacks the factor pi, which is the integral of the cosine over the "
          "hemisphere."},
         {is_lamp && is_times(1 / lamp_area),
          "A lamp's flux must be multiplied by its area. `emission` is a radiance."},
         {is_lamp && is_times(length(lamp.edge_u) * length(lamp.edge_v) / lamp_area),
          "Your area is that of a rectangle. Take the length of the cross product."},
         {!is_lamp && (is_times(1 / (4 * pi)) || is_times(4 * pi)),
          "A point light's `emission` is its whole flux. It needs no factor of 4 pi."}},
        message_of(
            {fmt::format("the power of one of {}, from {} with the emission {} and the chance {:g}",
                         count_of(count, "beam"), is_lamp ? "a lamp of area 6" : "a source",
                         text_of(source.emission), source.chance),
             text_of(expected), text_of(beam.power)}));
}

TEST_CASE("the beams' powers add up to their source's flux, for any number of beams", "[6.1]") {
    for (const int count : {4, 1, 1025}) {
        require_power(emitted({bulb}, count).back(), bulb.emission, bulb, count);
        require_power(emitted({lamp}, count).back(), pi * lamp_area * lamp.emission, lamp, count);
    }
    emitted({lamp}, 0);
}

TEST_CASE("each of two sources emits its own flux, whatever its probability", "[6.1]") {
    isolate("two sources",
            "Pick one with a random number of its own, divide its flux by chance * beams.size(), "
            "and copy its radiance.");
    std::vector sources{lamp, bulb};
    sources[0].chance = sources[0].chances_so_far = 0.3F;
    sources[1].chance = 0.7F;
    Beams from_lamp;
    for (const Beam& beam : emitted(sources)) {
        const Source& source = sources[beam.origin == bulb.position ? 1 : 0];
        if (source.kind != Kind::point) from_lamp.push_back(beam);
        require_power(beam,
                      source.kind == Kind::point ? bulb.emission : pi * lamp_area * lamp.emission,
                      source, sample_count);
        if (beam.radiance != source.radiance) {
            fail_on({"a beam's radiance", fmt::format("{:g}", source.radiance),
                     fmt::format("{:g}", beam.radiance)});
        }
    }
    if (!fits_probability(std::ssize(from_lamp), sample_count, 0.3)) {
        fail_with(
            {distorted_probability(std::ssize(from_lamp), sample_count, 0.3)},
            message_of({fmt::format("how many of {} beams are from a source with the chance 0.3",
                                    with_commas(sample_count)),
                        fmt::format("about {:g}", 0.3 * sample_count),
                        std::to_string(from_lamp.size())}));
    }
    const auto is_plain = [](const Beams& beams) {
        return is_even(places_of(beams, on_lamp)) && is_even(places_of(beams, heading_of));
    };
    if (is_plain(from_lamp) || !is_plain(emitted({lamp}))) return;
    fail_with(
        {{true,
          "The number that picks the source is used again for the ray. Give it a dimension of its "
          "own."}},
        "A lamp is right alone, but among other sources its beams have the wrong distribution.");
}

// A triangle's points come from a square that is folded in half, so the directions are folded too.
void require_place_and_direction_apart(const Beams& beams) {
    for (int pair = 0; pair < 4; ++pair) {
        const auto folded = [&](const Beam& beam) {
            const vec2 both = place_and_heading(beam, pair);
            return vec2(both.x, std::abs(both.y - 0.5F));
        };
        if (!is_correlated(places_of(beams, folded))) continue;
        fail_with({{true,
                    "The position and the direction share a random number. emit_from_other needs "
                    "two different pairs."}},
                  "On a triangle, a beam's direction is correlated with its origin.");
    }
}

TEST_CASE("other kinds of source are left to emit_from_other", "[6.1]") {
    for (const Kind kind : {Kind::triangle, Kind::sphere, Kind::sky, Kind::spot}) {
        Source source = lamp;
        source.kind = kind;
        source.radius = 0.5F;
        const Beams beams = emitted({source}, 50);
        require_power(beams.back(), emit_from_other(source, vec2(0), vec2(0)).watts, source, 50);
        if (beams.front().direction == beams.back().direction) {
            fail("The beams of a source of another kind are all the same.");
        }
    }
    Source triangle = lamp;
    triangle.kind = Kind::triangle;
    require_place_and_direction_apart(emitted({triangle}, 1025));
}

TEST_CASE("each pass and each seed has beams of its own", "[6.1]") {
    for (const PhotonRules& rules : other_pass_and_seed()) {
        if (emitted({lamp}, 9, rules).back().origin != emitted({lamp}, 9).back().origin) continue;
        fail_with({{true,
                    "Your random numbers do not come from rules.photon_key, so more passes would "
                    "add nothing."}},
                  "Another pass or seed gives the same beams.");
    }
}

TEST_CASE("each beam has a thread", "[6.1][essential]") {
    Trial trial;
    run_emit_photons(trial, {lamp}, some_rules, 1025)->require_thread_per_element();
}

}  // namespace
}  // namespace rb::photon
