#include <fmt/format.h>

#include "tests/06_photon/tasks/props.h"
#include "tests/06_photon/tasks/walks.h"
#include "tests/support/statistics.h"

namespace rb::photon {
namespace {

using namespace grader;

constexpr Rgb beam_power(2, 4, 8);
constexpr Rgb wall_color(0.5F, 0.25F, 0.4F);

// Every ray inside it hits it.
const char* const ball_room = R"({"materials": {"wall": {"color": [0.5, 0.25, 0.4]}},
    "objects": [{"type": "sphere", "center": [-1, 2, -3], "radius": 5, "material": "wall"}]})";

// Tilted, so that no point on it is exact.
const char* const lone_floor = R"({"objects": [
    {"type": "quad", "corner": [-50, -7, 50], "edge_u": [100, 9, 0], "edge_v": [0, 4, -100]}]})";

// A level sheet of this material, inside a black ball.
std::string under_a_sheet(const std::string& material) {
    return fmt::format(R"({{"materials": {{"sheet": {}, "black": {{"color": 0}}}}, "objects": [
        {{"type": "quad", "corner": [-50, 1, 50], "edge_u": [100, 0, 0], "edge_v": [0, 0, -100], "material": "sheet"}},
        {{"type": "sphere", "radius": 20, "material": "black"}}]}})",
                       material);
}

// From (0, 2, 0), nearly straight down.
Beams downwards(int count) {
    Dice dice(1);
    Beams beams(count);
    for (Beam& beam : beams) {
        beam = {2.0F * up, normalize(dice.point(0.05F) - up), beam_power, 3};
    }
    return beams;
}

Photons traced(const std::string& scene, const Beams& beams, int max_depth,
               PhotonRules rules = some_rules) {
    rules.max_depth = max_depth;
    Trial trial;
    const Photons photons =
        run_tracer(trial, World(scene), rules, beams, static_cast<int>(beams.size()) * max_depth)
            .photons();
    if (std::ranges::all_of(photons,
                            [](const Photon& photon) { return is_finite(photon.position); })) {
        return photons;
    }
    fail_with({{true,
                "Your photons are not in the slots that the count gives out. atomicAdd returns the "
                "old value, which is your slot."}},
              fmt::format("store.count[0] is {}, but not all of that many photons were written.",
                          photons.size()));
}

Photons traced(const std::string& scene, int count, int max_depth = 16) {
    return traced(scene, downwards(count), max_depth);
}

double count_with(const Photons& photons, int rays) {
    return static_cast<double>(std::ranges::count(photons, rays, &Photon::rays));
}

TEST_CASE("a beam leaves one photon on a lone floor, with the power that arrived", "[6.2]") {
    constexpr int count = 200;
    const Photons photons = traced(lone_floor, count);
    if (std::ssize(photons) != count) {
        const auto second = std::ranges::find(photons, 2, &Photon::rays);
        const bool is_stray = std::ranges::count(photons, vec3(0), &Photon::position) > 0;
        const bool is_again = !is_stray && second != photons.end();
        fail_with(
            {{is_stray, "You store a photon for a ray that has hit nothing."},
             {is_again && second->from().y > 0.99F,
              "Your beams keep their direction, and hit the same place again. The new one is "
              "`leaving`."},
             {is_again,
              "Your beams hit the surface that they are leaving. Start them at position + lift."},
             {fits_probability(std::ssize(photons), count, 0.7),
              "You store only the photons that survive the roulette. Every photon has arrived, so "
              "store it before the roulette."},
             {fits_probability(std::ssize(photons), count, 0.3),
              "You store only the photons that the roulette ends. Every photon has arrived, so "
              "store it before the roulette."}},
            message_of({"how many photons 200 beams leave on a lone floor of colour 0.7", "200",
                        std::to_string(photons.size())}));
    }
    const Photon& photon = photons.back();
    if (photon.rays != 1) {
        fail_with(
            {{photon.rays == 0,
              "You count rays from 0. A photon that comes straight from its light has taken 1."}},
            message_of({"`rays` of a photon that came straight from its light", "1",
                        std::to_string(photon.rays)}));
    }
    if (is_close(photon.power, beam_power)) return;
    fail_with({{is_close(photon.power, 0.7F * beam_power),
                "Your photon is already multiplied by the surface's colour. The gather does that "
                "too, so it would count twice."}},
              message_of({"the power of a beam's first photon", text_of(beam_power),
                          text_of(photon.power)}));
}

TEST_CASE("beams do not hit the same floor again, even if it is a million times as large",
          "[6.2]") {
    const Photons photons = traced(
        R"({"objects": [{"type": "quad", "corner": [-5e7, -7e6, 5e7], "edge_u": [1e8, 9e6, 0], "edge_v": [0, 4e6, -1e8]}]})",
        200);
    if (count_with(photons, 2) == 0) return;
    fail(
        "{:g} of 200 beams hit the floor that they were leaving.\n"
        "No fixed offset works in every scene. Use `lift`, which scales with the scene.",
        count_with(photons, 2));
}

void require_new_walks_each_pass() {
    constexpr int count = 40;
    const auto walks_with = [](const PhotonRules& rules) {
        return Walks(traced(ball_room, numbered_beams(count), 3, rules), count);
    };
    const Walks walks = walks_with(some_rules);
    for (const PhotonRules& rules : other_pass_and_seed()) {
        if (walks_with(rules).first_bounces() != walks.first_bounces()) continue;
        fail_with({{true,
                    "Your random numbers do not come from rules.photon_key, so more passes would "
                    "add nothing."}},
                  "Another pass or seed gives the same bounces.");
    }
}

TEST_CASE("half of the beams go on from a wall that reflects half", "[6.2]") {
    const Photons photons = traced(ball_room, numbered_beams(sample_count / 2), 4);
    const Walks walks(photons, sample_count / 2);
    walks.require_own_beams();
    const double first = count_with(photons, 1);
    const double second = count_with(photons, 2);
    const double third = count_with(photons, 3);
    if (first == sample_count / 2.0 && fits_probability(second, first, 0.5) &&
        fits_probability(third, first, 0.25)) {
        walks.require_independent_bounces();
        require_new_walks_each_pass();
        return;
    }
    fail_with(
        {{second == first && third == first,
          "Your beams never end, and only get dimmer. End them by Russian roulette, so that no "
          "memory is spent on very weak photons."},
         {first > 0 && second == 0,
          "All your beams end at their first hit, so no light bounces. Does the loop go on, and "
          "does the roulette's key take the beam's index?"},
         {second == third && second > 0,
          "A beam that survives once always survives: it draws the same number at each bounce. Put "
          "`rays` into the key."},
         distorted_probability(second, first, 0.5)},
        message_of(
            {fmt::format("the photons of 1, 2 and 3 rays, from {} beams in a room of the colour {}",
                         with_commas(sample_count / 2), text_of(wall_color)),
             "3,000, about 1,500 and about 750",
             fmt::format("{:g}, {:g} and {:g}", first, second, third)}));
}

TEST_CASE("the survivors carry the power of the others, and take on the wall's colour", "[6.2]") {
    isolate("the power after a bounce", "It is multiplied by weight / chance.");
    for (const Photon& photon : traced(ball_room, 100)) {
        const auto after = [&](Rgb factor) {
            return beam_power * pow(factor, Rgb(photon.rays - 1.0F));
        };
        const Rgb expected = after(wall_color / 0.5F);
        if (photon.rays < 2 || is_close(photon.power, expected)) continue;
        add_wrong_value("the power after a bounce", photon.power, expected,
                        {{{"the chance", std::pow(0.5, photon.rays - 1)},
                          {"the weight", pow(wall_color, Rgb(photon.rays - 1.0F))}}});
        fail_with(
            {{is_close(photon.power, after(wall_color)),
              "The colour counts twice, as the chance and as the weight, so bounced light is too "
              "weak. Divide by the chance."},
             {is_close(photon.power, beam_power),
              "Your photons keep their colour, so there is no colour bleeding. Multiply by weight "
              "/ chance."}},
            message_of({fmt::format("the power after {} off {}, of a beam that started with {}",
                                    count_of(photon.rays - 1, "bounce"), text_of(wall_color),
                                    text_of(beam_power)),
                        text_of(expected), text_of(photon.power)}));
    }
}

TEST_CASE("a bright wall ends few beams", "[6.2]") {
    const Photons bright = traced(R"({"materials": {"wall": {"color": [0.9, 1.6, 0.2]}},
        "objects": [{"type": "sphere", "radius": 5, "material": "wall"}]})",
                                  100, 3);
    if (count_with(bright, 2) != 100) {
        fail_with(
            {{count_with(bright, 2) == 0,
              "Your roulette is reversed: `chance` is the probability that a beam survives."}},
            message_of({"how many of 100 beams go on from a wall whose weight is above 1", "100",
                        fmt::format("{:g}", count_with(bright, 2))}));
    }
    const Rgb power = std::ranges::find(bright, 2, &Photon::rays)->power;
    const Rgb expected = beam_power * Rgb(0.9F, 1.6F, 0.2F);
    if (is_close(power, expected)) return;
    fail_with({{is_close(power, expected / 1.6F),
                "You divide by a chance above 1, which loses light. Clamp it to 1."}},
              message_of({"the power after a weight of (0.9, 1.6, 0.2)", text_of(expected),
                          text_of(power)}));
}

TEST_CASE("one ray is left for the camera", "[6.2]") {
    for (const int max_depth : {3, 2, 1}) {
        int most = 0;
        for (const Photon& photon : traced(ball_room, 100, max_depth)) {
            most = std::max(most, photon.rays);
        }
        if (most == max_depth - 1) continue;
        fail_with({{most == max_depth,
                    "You trace max_depth rays. No camera path could use the last one's photon."}},
                  message_of({fmt::format("the most rays of any photon, with a max_depth of {}",
                                          max_depth),
                              std::to_string(max_depth - 1), std::to_string(most)}));
    }
}

TEST_CASE("a mirror holds no photon, and passes them on", "[6.2]") {
    const Photons photons = traced(under_a_sheet(R"({"type": "mirror"})"), 100);
    const auto on_sheet =
        std::ranges::count_if(photons, [](const Photon& photon) { return photon.position.y < 2; });
    if (on_sheet == 0 && count_with(photons, 2) == 100) return;
    fail_with({{on_sheet > 0 && count_with(photons, 1) > 0,
                "You store photons on mirrors and glass, where no camera path gathers."},
               {photons.empty(),
                "Your beams end at mirrors and glass, so there are no caustics. They leave no "
                "photon, but go on."}},
              message_of({"100 beams at a mirror, under a black dome",
                          "100 photons of 2 rays, all on the dome",
                          fmt::format("{} photons, {:g} of 2 rays, and {} on the mirror",
                                      photons.size(), count_with(photons, 2), on_sheet)}));
}

TEST_CASE("most beams go into water, with all their power", "[6.2]") {
    Photons below = traced(under_a_sheet(R"({"type": "glass", "ior": 1.5})"), 1000);
    std::erase_if(below, [](const Photon& photon) { return photon.position.y > 0; });
    if (!fits_probability(count_with(below, 2), 1000, 0.96)) {
        fail_with({{count_with(below, 2) == 0,
                    "A beam that goes through hits the same surface again. It starts at position - "
                    "lift."}},
                  message_of({"how many of 1,000 beams reach the ground in 2 rays, through a "
                              "surface that reflects 4%",
                              "about 960", fmt::format("{:g}", count_with(below, 2))}));
    }
    const Rgb power = below.back().power;
    if (is_close(power, beam_power)) return;
    fail_with(
        {{is_close(power, beam_power / 2.25F),
          "You multiply by `squeeze`. Refraction changes radiance, but not a photon's power."}},
        message_of({"the power of a beam that has entered clear water", text_of(beam_power),
                    text_of(power)}));
}

TEST_CASE("a full store still counts every photon", "[6.2][6.6]") {
    const World world(ball_room);
    Trial ample_trial;
    const std::int64_t all =
        run_tracer(ample_trial, world, some_rules, downwards(1025), 16'000).count;
    for (const int room : {static_cast<int>(all), 100, 0}) {
        Trial trial;
        const Stored stored =
            run_tracer(trial, world, some_rules, downwards(1025), std::min(room, 16'000));
        if (stored.count != all || all < 1025) {
            fail_with(
                {{stored.count < all && stored.count >= room,
                  "You stop counting, or tracing, when the store is full. The pipeline then cannot "
                  "know that photons are missing, and the picture is too dark."}},
                message_of({fmt::format("the count after 1,025 beams, with room for {}", room),
                            fmt::format("{}, as with room for all", all),
                            std::to_string(stored.count)}));
        }
        stored.room->require_all_written();
    }
}

TEST_CASE("no beams, and one, with its cost", "[6.2][6.6]") {
    traced(ball_room, 0);
    Trial trial;
    const Cost cost =
        run_tracer(trial, World(ball_room), some_rules, downwards(1), 16).costs.contents().front();
    if (!(cost.rays >= 1)) fail("costs[0] has no rays. Make the Meter from costs[i].");
}

TEST_CASE("each beam is traced by a thread of its own", "[6.2][6.6][essential]") {
    Trial trial;
    require_thread_for_each(
        *run_tracer(trial, World(ball_room), some_rules, downwards(1025), 16'000).beams.bytes,
        "beam");
}

}  // namespace
}  // namespace rb::photon
