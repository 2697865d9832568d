// Checks the reference's two photon maps against brute force. The grader checks the tasks against the reference.
#include <set>

#include "reference_cpu/06_photon/reference.h"
#include "tests/06_photon/tasks/props.h"
#include "tests/support/catch.h"

namespace rb::photon {
namespace {

const Photons photons = numbered_photons(5000, {-0.5F, 0, 0.2F}, {2, 0.3F, 2});

// The numbers of the photons that a map offers within the radius, with any repeats.
std::multiset<int> offered(const Neighbours& map, vec3 position, float radius) {
    std::multiset<int> numbers;
    Cost cost{};
    Meter meter(cost);
    map.for_each_near(0, position, meter, [&](const Photon& photon) {
        if (distance(position, photon.position) < radius) numbers.insert(photon.rays);
    });
    return numbers;
}

std::multiset<int> by_brute_force(vec3 position, float radius, std::size_t most) {
    const auto away = [&](const Photon& photon) { return distance(position, photon.position); };
    Photons near = photons;
    std::erase_if(near, [&](const Photon& photon) { return away(photon) >= radius; });
    std::ranges::sort(near, {}, away);
    std::multiset<int> numbers;
    for (std::size_t i = 0; i < std::min(most, near.size()); ++i) {
        numbers.insert(near[i].rays);
    }
    return numbers;
}

TEST_CASE("a grid returns exactly the photons within the radius, however many cells collide",
          "[maps]") {
    const float radius = GENERATE(0.07F, 0.4F);
    const HostGrid grid(photons, 2 * radius, GENERATE(1, 7, 4096));
    for (const Photon& query : numbered_photons(60, vec3(0), {2, 0.3F, 2})) {
        CHECK(offered(grid.neighbours(), query.position, radius) ==
              by_brute_force(query.position, radius, photons.size()));
    }
}

TEST_CASE("a kd-tree returns exactly the nearest of them", "[maps]") {
    const float radius = GENERATE(0.07F, 0.4F);
    const int k = GENERATE(1, 20, most_nearest);
    const HostTree tree(photons);
    for (const Photon& query : numbered_photons(60, vec3(0), {2, 0.3F, 2})) {
        VisiblePoint point = point_at(query.position);
        Cost cost{};
        std::vector<int> nearest(k);
        reference::find_nearest(host_span(tree.nodes), k, radius,
                                {.first = 0,
                                 .points = {&point, 1},
                                 .discs = {},
                                 .light = {},
                                 .found = {},
                                 .costs = {&cost, 1}},
                                host_span(nearest));
        CHECK(offered({host_span(tree.photons), 0, {}, k, host_span(nearest)}, query.position,
                      infinity) == by_brute_force(query.position, radius, k));
    }
}

}  // namespace
}  // namespace rb::photon
