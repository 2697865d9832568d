// The two kinds of photon map: a hash grid and a kd-tree.
#include <algorithm>
#include <numeric>

#include "reference_cpu/06_photon/reference.h"

namespace rb::photon::reference {
namespace {

// Splits a run at its median, and then each half. The halves of a large run may go to different cores.
void build_subtree(Photon* photons, KdNode* tree, KdRun run) {
    constexpr int min_parallel_size = 4096;
    if (run.is_empty()) return;

    const int axis = widest_axis(run, [&](int i) { return photons[i].position; });
    std::ranges::nth_element(photons + run.first, photons + run.root(), photons + run.end, {},
                             [&](const Photon& photon) { return photon.position[axis]; });
    tree[run.root()] = {photons[run.root()].position, axis};
#pragma omp task if (run.end - run.first > min_parallel_size)
    build_subtree(photons, tree, run.below());
    build_subtree(photons, tree, run.above());
}

// A CPU thread has a large call stack, so this search is recursive.
struct Search {
    DeviceSpan<const KdNode> tree;
    vec3 position;
    std::vector<std::pair<float, int>>& best;  // a max-heap of squared distances and nodes
    int visited = 0;

    float radius_squared() const { return best.front().first; }

    void visit(KdRun run) {
        if (run.is_empty()) return;
        ++visited;
        const KdNode& node = tree[run.root()];
        const vec3 offset = position - node.position;
        if (dot(offset, offset) < radius_squared()) {
            std::ranges::pop_heap(best);
            best.back() = {dot(offset, offset), run.root()};
            std::ranges::push_heap(best);
        }
        const float side = offset[node.axis];
        visit(side < 0 ? run.below() : run.above());
        if (side * side < radius_squared()) visit(side < 0 ? run.above() : run.below());
    }
};

}  // namespace

// A counting sort.
void build_grid(DeviceSpan<const Photon> photons, float cell_size, DeviceSpan<int> keys,
                DeviceSpan<int> /*order*/, DeviceSpan<Photon> sorted, DeviceSpan<int> starts) {
    const int count = photons.size();
    const int bucket_count = starts.size() - 1;
#pragma omp parallel for
    for (int i = 0; i < count; ++i) {
        keys[i] = bucket_of(ivec3(floor(photons[i].position / cell_size)), bucket_count);
    }

    // A prefix sum of the buckets' sizes gives their ends.
    std::fill_n(starts.data(), starts.size(), 0);
    for (const int bucket : keys) {
        ++starts[bucket];
    }
    std::inclusive_scan(starts.data(), starts.data() + starts.size(), starts.data());

    // Each key is replaced by its photon's place. A bucket is filled from the back, so its end moves
    // to its start.
    for (int& key : keys) {
        key = --starts[key];
    }

#pragma omp parallel for
    for (int i = 0; i < count; ++i) {
        sorted[keys[i]] = photons[i];
    }
}

void build_tree(DeviceSpan<const Photon> photons, DeviceSpan<Photon> sorted,
                DeviceSpan<KdNode> tree) {
    std::copy_n(photons.data(), photons.size(), sorted.data());
#pragma omp parallel
#pragma omp single
    build_subtree(sorted.data(), tree.data(), {0, photons.size()});
}

void find_nearest(DeviceSpan<const KdNode> tree, int k, float radius, Pixels pixels,
                  DeviceSpan<int> nearest) {
    std::vector<std::pair<float, int>> best;
#pragma omp parallel for schedule(dynamic, 256) firstprivate(best)
    for (int i = 0; i < pixels.size(); ++i) {
        if (!pixels.points[i].is_found()) continue;
        best.assign(k, {radius * radius, no_photon});
        Search search{tree, pixels.points[i].surface.position, best};
        search.visit({0, tree.size()});
        for (int j = 0; j < k; ++j) {
            nearest[j * pixels.size() + i] = best[j].second;
        }
        Meter(pixels.costs[i]).count_photons(search.visited);
    }
}

}  // namespace rb::photon::reference
