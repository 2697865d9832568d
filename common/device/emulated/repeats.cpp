#include "common/device/emulated/repeats.h"

#include <chrono>
#include <map>
#include <string>

#include "common/device/emulated/grid.h"
#include "common/device/emulated/loaded_code.h"
#include "common/device/emulated/runtime/allocations.h"

namespace rb::emulated {
namespace {

// Looking at all memory takes about this long, and is worth it only for a launch that takes longer.
constexpr double seconds_per_byte = 1e-9;
constexpr double least_seconds = 1e-3;

struct History {
    double seconds = 0;
    int changes = 0;                      // how often it has changed memory when we looked
    std::optional<std::size_t> fixpoint;  // the hash of memory that it leaves as it is
};

constexpr int changes_before_giving_up = 3;

std::string_view view_of(Bytes memory) {
    return {static_cast<const char*>(memory.start), memory.size};
}

template <class T>
std::string_view bytes_of(const T& value) {
    return view_of({static_cast<const void*>(&value), sizeof(T)});
}

std::string identity_of(const LaunchShape& shape, const Kernel& kernel) {
    std::string identity = to_text(shape);
    identity += bytes_of(kernel.call);
    for (const auto& [memory, points_to, kind] : kernel.arguments) {
        identity.append(view_of(memory)).append(bytes_of(points_to));
    }
    return identity;
}

std::vector<Bytes> memory_in_reach(const Kernel& kernel) {
    std::vector<Bytes> all =
        segment_at(reinterpret_cast<const void*>(kernel.call)).value_or(Segment{}).variables;
    for (const Allocation& allocation : all_allocations()) {
        all.push_back(allocation.memory);
    }
    return all;
}

std::size_t hash_of(const std::vector<Bytes>& all) {
    std::string hashes;
    for (const Bytes& memory : all) {
        const std::size_t hash = std::hash<std::string_view>()(view_of(memory));
        hashes.append(bytes_of(memory)).append(bytes_of(hash));
    }
    return std::hash<std::string>()(hashes);
}

}  // namespace

std::atomic<std::int64_t> prints_by_kernels = 0;

void run_unless_repeated(const LaunchShape& shape, const Kernel& kernel,
                         const std::function<bool()>& run) {
    static auto& histories = *new std::map<std::string, History>;  // of the slow launches
    const std::string identity = identity_of(shape, kernel);
    const auto known = histories.find(identity);
    if (known == histories.end()) {
        const auto start = std::chrono::steady_clock::now();
        run();
        const double seconds =
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        if (seconds > least_seconds) histories[identity].seconds = seconds;
        return;
    }

    History& history = known->second;
    const std::vector<Bytes> memory = memory_in_reach(kernel);
    double seconds_to_look = 0;
    for (const Bytes part : memory) {
        seconds_to_look += seconds_per_byte * static_cast<double>(part.size);
    }
    if (history.changes >= changes_before_giving_up || seconds_to_look > history.seconds) {
        run();
        return;
    }
    const std::size_t before = hash_of(memory);
    if (history.fixpoint == before) return;
    const std::int64_t prints = prints_by_kernels;
    if (run() && prints_by_kernels == prints && hash_of(memory_in_reach(kernel)) == before) {
        history.fixpoint = before;
    } else {
        ++history.changes;
    }
}

}  // namespace rb::emulated
