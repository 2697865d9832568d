// Reordering a wave: stream compaction, and sorting.
#include <algorithm>
#include <utility>
#include <vector>

#include "common/engines/path/look_up.h"
#include "common/system/parallel.h"
#include "reference_cpu/03_pathtrace/reference.h"

namespace rb::pathtrace::reference {

void exclusive_scan(DeviceSpan<int> values, DeviceSpan<int> /*scratch*/) {
    int sum = 0;
    for (int& value : values) {
        sum += std::exchange(value, sum);
    }
}

// Where a GPU thread takes one path, a core takes a run of them. Count each run's live paths, scan the
// counts, and copy.
void compact(DeviceSpan<const Path> paths, DeviceSpan<int> places, DeviceSpan<int> scratch,
             DeviceSpan<Path> survivors) {
    constexpr int run_length = 16;
    const int runs = divide_up(paths.size(), run_length);
    const auto end_of = [&](int run) { return std::min((run + 1) * run_length, paths.size()); };

    const DeviceSpan<int> counts = scratch.part(0, runs + 1);
    counts[runs] = 0;
    for_each_on_cpu(runs, [&](int run) {
        int alive = 0;
        for (int i = run * run_length; i < end_of(run); ++i) {
            if (paths[i].is_alive()) ++alive;
        }
        counts[run] = alive;
    });
    reference::exclusive_scan(counts, {});
    for_each_on_cpu(runs, [&](int run) {
        int place = counts[run];
        for (int i = run * run_length; i < end_of(run); ++i) {
            places[i] = place;
            if (paths[i].is_alive()) survivors[place++] = paths[i];
        }
    });
    places[paths.size()] = counts[runs];
}

// A counting sort, because there are few keys: count the paths with each key, and scan the counts.
void sort_by_material(DeviceScene scene, Queue unsorted, DeviceSpan<int> keys,
                      DeviceSpan<int> /*order*/, Queue sorted) {
    const int ended = scene.materials.size() + 1;
    for_each_on_cpu(keys.size(), [&](int i) {
        keys[i] = unsorted.paths[i].is_alive() ? material_of(scene, unsorted.hits[i]) - no_material
                                               : ended;
    });
    std::vector<int> next_place(ended + 1);
    for (const int key : keys) {
        ++next_place[key];
    }
    reference::exclusive_scan(host_span(next_place), {});
    for (int i = 0; i < keys.size(); ++i) {
        const int place = next_place[keys[i]]++;
        sorted.paths[place] = unsorted.paths[i];
        sorted.hits[place] = unsorted.hits[i];
    }
}

}  // namespace rb::pathtrace::reference
