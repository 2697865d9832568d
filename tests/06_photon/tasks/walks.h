// The paths that beams have taken inside a sphere, read back from their photons.
#pragma once

#include "tests/06_photon/tasks/props.h"

namespace rb::photon {

// All start along the same ray. Beam i has a red power of i + 1, which it keeps if red is the wall's strongest colour.
Beams numbered_beams(int count);

class Walks {
public:
    Walks(const Photons& photons, int beam_count);

    // For each beam, the direction in which it left its first hit, or 0 if it ended there.
    std::vector<vec3> first_bounces() const;

    // These fail the test.
    void require_own_beams() const;
    void require_independent_bounces() const;

private:
    static constexpr int most_rays = 3;

    // The squared cosine and the angle with which it left the end of that ray, if it did.
    std::optional<vec2> heading(int beam, int ray) const;

    std::vector<std::array<std::optional<Photon>, most_rays>> photons_;  // by beam and ray
};

}  // namespace rb::photon
