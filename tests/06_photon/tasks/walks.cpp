#include "tests/06_photon/tasks/walks.h"

#include <fmt/format.h>

#include "tests/grader/place_patterns.h"
#include "tests/support/statistics.h"

namespace rb::photon {

using namespace grader;

Beams numbered_beams(int count) {
    Beams beams(count);
    for (int i = 0; i < count; ++i) {
        beams[i] = {2.0F * up, normalize(vec3(0.3F, -1, 0.2F)), Rgb(1.0F + i, 1, 1), 3};
    }
    return beams;
}

Walks::Walks(const Photons& photons, int beam_count) : photons_(beam_count) {
    for (const Photon& photon : photons) {
        const float number = std::round(photon.power.r);
        if (number >= 1 && number <= beam_count && photon.rays >= 1 && photon.rays <= most_rays) {
            photons_[static_cast<int>(number) - 1].at(photon.rays - 1) = photon;
        }
    }
}

std::vector<vec3> Walks::first_bounces() const {
    std::vector<vec3> directions;
    directions.reserve(photons_.size());
    for (const auto& walk : photons_) {
        const std::optional<Photon>& second = walk[1];
        directions.push_back(second ? -second->from() : vec3(0));
    }
    return directions;
}

std::optional<vec2> Walks::heading(int beam, int ray) const {
    const std::optional<Photon>& start = photons_[beam].at(ray - 1);
    const std::optional<Photon>& end = photons_[beam].at(ray);
    if (!start || !end) return std::nullopt;
    const vec3 local = Basis(start->normal).to_local(-end->from());
    return vec2(local.z * std::abs(local.z), fraction_of_turn(local));
}

void Walks::require_own_beams() const {
    const int count = static_cast<int>(photons_.size());
    std::vector<int> seen;
    for (int beam = 0; beam < count; ++beam) {
        if (photons_[beam].front()) seen.push_back(beam);
    }
    Sign sign = stop_at_one_block(seen, count, "beams");
    if (sign.shows) {
        sign.words = fmt::format(
            "Only the first {} beams leave photons. Is the grid large enough, and is `beams` read "
            "at the thread's index in the whole grid?",
            seen.size());
        fail_with({sign}, fmt::format("Of {} beams in a closed room, each must leave a photon.",
                                      with_commas(count)));
    }
    require_no_repeats(first_bounces());
}

void Walks::require_independent_bounces() const {
    std::vector<vec2> headings;
    std::vector<vec2> cosines;  // of one bounce and the next
    for (int beam = 0; beam < std::ssize(photons_); ++beam) {
        const std::optional<vec2> first = heading(beam, 1);
        const std::optional<vec2> second = heading(beam, 2);
        if (first) headings.push_back(*first);
        if (first && second) cosines.emplace_back(first->x, second->x);
    }
    // If the power is wrong, the beams cannot be told apart. Another test names that.
    if (3 * headings.size() < photons_.size()) return;

    const auto is_like_the_first = [&](vec2 heading) {
        return distance(heading, headings[0]) < 1e-3F;
    };
    if (!is_even(headings)) {
        fail_with(
            {{std::ranges::all_of(headings, is_like_the_first),
              "All your beams bounce the same way. The key takes the beam's index."},
             {true,
              "The beams that survive the roulette leave in only some of the directions. Does it "
              "share a random number with the bounce? Draw it from dimension::roulette."}},
            "The beams that go on from a diffuse wall do not have the pdf cos / pi.");
    }
    if (is_correlated(cosines)) {
        fail_with({{true,
                    "A beam draws the same direction at each bounce. Put `rays` into the key that "
                    "scatter_photon gets."}},
                  "The angle of a beam's first bounce predicts that of its second.");
    }
}

}  // namespace rb::photon
