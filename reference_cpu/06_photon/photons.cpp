// The first half of a pass: photons go from the lights to where they land.
#include <algorithm>
#include <atomic>

#include "common/engines/photon/follow_photon.h"
#include "reference_cpu/06_photon/reference.h"

namespace rb::photon::reference {
namespace {

// A parallelogram emits like its triangle, but with twice the flux, and from its whole area.
Emission emission_of(Source source, vec2 u_position, vec2 u_direction) {
    if (source.kind == Source::Kind::point) {
        return {source.position, point_on_cap(-1, u_direction), source.emission};
    }
    if (source.kind != Source::Kind::parallelogram) {
        return emit_from_other(source, u_position, u_direction);
    }

    source.kind = Source::Kind::triangle;
    const Emission half = emit_from_other(source, u_position, u_direction);
    return {source.position + u_position.x * source.edge_u + u_position.y * source.edge_v,
            half.direction, 2.0F * half.watts};
}

// If the cores updated one counter for every photon, they would mostly wait for each other. So each
// core appends a batch at a time.
void trace(const DeviceScene& scene, const PhotonRules& rules, bool keeps_odds,
           DeviceSpan<const Beam> beams, PhotonStore store, DeviceSpan<Cost> costs) {
    constexpr int batch_size = 256;
    const std::size_t room = store.photons.size();
    std::atomic<std::size_t> count = 0;
    std::vector<Photon> batch;
#pragma omp parallel for schedule(dynamic) firstprivate(batch)
    for (int first = 0; first < beams.size(); first += batch_size) {
        batch.clear();
        for (int i = first; i < std::min(first + batch_size, beams.size()); ++i) {
            Meter meter(costs[i]);
            float odds = 1 / rules.lamp_density(beams[i].radiance);
            const auto land = [&](const Photon& photon, const Interaction& surface, vec3 leaving) {
                batch.push_back(photon);
                if (!keeps_odds) return;
                batch.back().odds = odds;
                odds = odds_after(odds, surface, photon.from(), leaving);
            };
            follow_photon(scene, rules, i, beams[i], meter, land);
        }
        const std::size_t slot = std::min(count.fetch_add(batch.size()), room);
        std::copy_n(batch.begin(), std::min(batch.size(), room - slot),
                    store.photons.data() + slot);
    }
    store.count[0] = count;
}

}  // namespace

void emit_photons(DeviceSpan<const Source> sources, PhotonRules rules, DeviceSpan<Beam> beams) {
    const int count = beams.size();
#pragma omp parallel for
    for (int i = 0; i < count; ++i) {
        const RandomKey key = rules.photon_key(i, 0);
        const Source source = pick_by_chance(sources, random_float(key, 4));
        const auto [origin, direction, watts] =
            emission_of(source, random_pair(key, 0), random_pair(key, 2));
        beams[i] = {origin, direction, watts / (source.chance * count), source.radiance};
    }
}

void trace_photons(DeviceScene scene, PhotonRules rules, DeviceSpan<const Beam> beams,
                   PhotonStore store, DeviceSpan<Cost> costs) {
    trace(scene, rules, /*keeps_odds=*/false, beams, store, costs);
}

void trace_with_odds(DeviceScene scene, PhotonRules rules, DeviceSpan<const Beam> beams,
                     PhotonStore store, DeviceSpan<Cost> costs) {
    trace(scene, rules, /*keeps_odds=*/true, beams, store, costs);
}

}  // namespace rb::photon::reference
