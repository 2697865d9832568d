// Watches a module's kernels on the emulated device: every access to memory, and every barrier.
#include <utility>

#include <fmt/format.h>

#include "common/device/checker/barriers.h"
#include "common/device/checker/kernel_checks.h"
#include "common/device/emulated/block.h"
#include "common/device/emulated/synchronization.h"
#include "common/system/text.h"

namespace rb::checker {

// `debug` sets a breakpoint here.
[[gnu::noinline]] void mistake_found() {
    asm volatile("");
}

namespace {

using emulated::thread_in_block;

// A GPU gives a recursion 1 KB of stack. The host's stack frames differ in size, so this limit has
// a margin.
constexpr std::uintptr_t max_recursion_bytes = 2048;
constexpr int deepest_without_recursion = 8;

std::uintptr_t number_of(const void* address) {
    return reinterpret_cast<std::uintptr_t>(address);
}

Region region_of(const std::string& name, Bytes memory) {
    if (name.starts_with("guard variable")) return {memory, Space::guard};
    if (name == "__tls_guard" || name.ends_with("[abi:dynamic]")) {
        return {memory, Space::parameters};
    }
    return {memory, Space::shared, name.substr(name.rfind(':') + 1)};
}

class Checker final : public KernelChecks, private emulated::Observer {
public:
    Checker(void* library, DebugInfo& info) : module_(library), info_(info) {
        for (const Bytes segment : module_.segments()) {
            memory_.add({.memory = segment,
                         .space = Space::global,
                         .name = "a __device__ variable",
                         .is_static = true});
        }
        for (const ThreadVariable& variable : info.thread_variables()) {
            Region region = region_of(variable.name, module_.memory_of(variable));
            if (region.space == Space::shared) shared_.push_back(region.memory.start);
            memory_.add(std::move(region));
        }
        shared_.push_back(emulated::dynamic_shared_memory());
        for (const void* built_in :
             std::array<void*, 4>{&threadIdx, &blockIdx, &blockDim, &gridDim}) {
            memory_.add({{built_in, sizeof(uint3)}, Space::parameters});
        }
        emulated::observer = this;
    }

    ~Checker() override { emulated::observer = nullptr; }

    AccessLog* watch(const NamedBuffer& buffer) override {
        memory_.add({{buffer.elements, buffer.size * buffer.element_bytes},
                     Space::global,
                     buffer.name,
                     buffer.element_bytes,
                     buffer.is_output});
        has_launched_ = false;
        return nullptr;
    }

    std::string take_finding() override { return std::exchange(finding_, ""); }
    std::string take_suspicion() override { return std::exchange(suspicion_, ""); }

    std::optional<std::vector<ElementUse>> uses_of(const void* elements) override {
        const Region* region = memory_.starting_at(elements);
        if (region == nullptr) {
            throw std::runtime_error("The task freed a buffer that it does not own.");
        }
        return region->uses();
    }

    std::optional<std::int64_t> warp_calls() override { return warp_calls_; }

    std::optional<LaunchFacts> last_launch(const void* elements) override {
        const std::optional<LaunchShape>& writer = memory_.starting_at(elements)->last_writer;
        if (!writer && !has_launched_) return LaunchFacts{"  No kernel was launched.", 0, 0};
        const LaunchShape shape = writer.value_or(shape_);
        const auto& [file, line, grid, block, shared_bytes, stream] = shape;
        return LaunchFacts{Findings(info_, shape).launch(), std::int64_t{grid.x} * block.x,
                           std::int64_t{grid.y} * block.y * grid.z * block.z};
    }

private:
    struct Thread {
        std::uintptr_t stack_top = 0;
        std::uintptr_t recursion_top = 0;
        int call_depth = 0;
        Site last_site = 0;  // of its last use of global or shared memory since a barrier
    };

    void allocated(Bytes memory) override { memory_.add({memory, Space::global, "a buffer"}); }

    void freed(const void* memory) override { memory_.remove(memory); }

    void launch_begins(const LaunchShape& shape, const emulated::Kernel& kernel) override {
        shape_ = shape;
        has_launched_ = true;
        ++launches_;
        parameters_ = kernel.parameters;
        threads_.resize(emulated::volume(shape.block));
        ordering_.launch_begins(threads_.size());
        memory_.add(
            {{shared_.back(), shape.shared_bytes}, Space::shared, "the dynamic shared memory"});
    }

    void launch_ends() override {
        keep(races_.take_race_with_atomic());
        memory_.launch_ends();
        const std::optional<Actor> waiting = std::exchange(first_to_wait_, std::nullopt);
        const bool has_finished = std::exchange(running_, 0) == 0;
        if (!std::exchange(has_read_shared_, false) && waiting && has_finished &&
            suspicion_.empty()) {
            suspicion_ = findings_.nothing_shared(*waiting);
        }
    }

    void block_begins() override {
        ordering_.block_begins((blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x);
        barriers_.block_begins();
        for (const void* start : shared_) {
            Region& region = *memory_.starting_at(start);
            region.written.clear();
            region.history = {};
        }
    }

    // These findings wait until now, because each may be only a symptom of one that is found later.
    void block_ends() override {
        races_.thread_stops();
        keep(races_.take_race());
        if (const std::size_t bytes = shared_bytes_in_use(); bytes > emulated::max_shared_bytes) {
            keep(findings_.too_much_shared(bytes));
        }
        if (const auto read = std::exchange(unwritten_read_, std::nullopt)) {
            keep(findings_.unwritten_shared(read->first, read->second, barriers_.returned_early()));
        }
    }

    void thread_begins() override {
        if (!finding_.empty()) emulated::fault("the checker stopped the kernel");
        ++running_;
        threads_[thread_in_block()] = {.stack_top = number_of(__builtin_dwarf_cfa())};
    }

    void thread_pauses() override { races_.thread_stops(); }

    void thread_ends() override {
        --running_;
        races_.thread_stops();
        barriers_.returned(actor_at(threads_[thread_in_block()].last_site));
    }

    void barrier_reached(int line, const void* code) override {
        races_.thread_stops();
        threads_[thread_in_block()].last_site = 0;
        const Actor actor = actor_at(module_.site_of(code));
        if (!first_to_wait_) first_to_wait_ = actor;
        if (const auto other = barriers_.reached(actor, line)) {
            keep(findings_.different_barriers(*other, actor));
        }
    }

    void barrier_opens() override {
        ordering_.barrier_opens();
        if (const auto two = barriers_.opens()) {
            keep(findings_.bypassed_barrier(two->first, two->second));
        }
    }

    // Harmless if the thread then drops the value.
    void absent_lane_read(int lane, const void* code) override {
        if (suspicion_.empty()) {
            suspicion_ = findings_.absent_lane(actor_at(module_.site_of(code)), lane);
        }
    }

    void lanes_meet(unsigned warp, unsigned lanes, bool orders_memory) override {
        ++warp_calls_;
        if (orders_memory) ordering_.lanes_synchronize(warp, lanes);
    }

    bool is_called_by_thrust(const void* code) override {
        return !host_accesses_.check(module_.site_of(code));
    }

    void accessed_by_host(Access access, const void* address, const void* code) override {
        const Region* region = memory_.holding(number_of(address));
        if (region == nullptr || region->space != Space::global || region->is_static) return;
        if (!finding_.empty()) return;
        if (const auto use = host_accesses_.check(module_.site_of(code))) {
            keep(findings_.device_pointer(*use, access, region->name_of(number_of(address))));
        }
    }

    void fenced() override { ordering_.fenced(thread_in_block()); }

    void accessed(Access access, Bytes memory, const void* code) override {
        const unsigned thread = thread_in_block();
        const std::uintptr_t address = number_of(memory.start);
        const bool is_local = address >= number_of(__builtin_frame_address(0)) &&
                              address < threads_[thread].stack_top;
        if (is_local) return;

        Region* region = memory_.holding(address);
        if (region == nullptr || address + memory.size > region->end()) {
            return accessed_outside(access, address, module_.site_of(code));
        }
        // The host runs a __shared__ variable's constructor between reading its guard and setting
        // it. A GPU runs none, so those writes do not count.
        const Space space = region->space;
        if (space == Space::guard) {
            is_constructing_ =
                access == Access::read && *static_cast<const char*>(memory.start) == 0;
        }
        if (space == Space::parameters || space == Space::guard || is_constructing_) return;

        const Site site = threads_[thread].last_site = module_.site_of(code);
        if (access == Access::atomic) ordering_.used_atomic(thread);
        if (space == Space::shared && access != Access::write) has_read_shared_ = true;
        if (access != Access::read) region->last_writer = shape_;
        region->count_visits(memory, {launches_, ordering_.now(thread).thread}, site);
        const bool was_written = races_.record(*region, memory, access, thread, site);
        if (!was_written && access != Access::write) read_unwritten(*region, address, site);
    }

    void read_unwritten(const Region& region, std::uintptr_t address, Site site) {
        if (region.space == Space::shared && !unwritten_read_) {
            unwritten_read_ = {actor_at(site), region.name};
        } else if (region.is_output && suspicion_.empty()) {
            suspicion_ = findings_.unwritten_output(actor_at(site), region.name_of(address));
        }
    }

    void accessed_outside(Access access, std::uintptr_t address, Site site) {
        for (const Bytes parameter : parameters_) {
            if (access == Access::read && address - number_of(parameter.start) < parameter.size) {
                return;
            }
        }
        const Region* region = memory_.holding(address);
        if (region == nullptr) region = memory_.near(address);
        if (region == nullptr) stop(findings_.host_pointer(actor_at(site), access, address));
        const auto offset = static_cast<std::int64_t>(address - region->start());
        stop(findings_.out_of_bounds(
            actor_at(site),
            fmt::format("{} byte {} of {}, which has {}", verb_for(access), offset, region->name,
                        count_of(region->memory.size, "byte")),
            offset, region->space));
    }

    void buffer_overrun(const void* buffer, std::int64_t index, int size,
                        const void* code) override {
        const Region* region = memory_.starting_at(buffer);
        const std::string name =
            region != nullptr && region->element_bytes > 0 ? region->name : "span";
        stop(findings_.out_of_bounds(
            actor_at(module_.site_of(code)),
            fmt::format("used {}[{}], but {} has {}", name, index, name, count_of(size, "element")),
            index, Space::global));
    }

    void array_overrun(const std::string& type, std::int64_t index, const void* code) override {
        stop(findings_.out_of_bounds(
            actor_at(module_.site_of(code)),
            fmt::format("used element {} of an array of type {}", index, type), index,
            Space::local));
    }

    void call_begins(const void* code) override {
        Thread& thread = threads_[thread_in_block()];
        const std::uintptr_t frame = number_of(__builtin_frame_address(0));
        if (++thread.call_depth <= deepest_without_recursion) thread.recursion_top = frame;
        if (thread.recursion_top - frame > max_recursion_bytes) {
            stop(findings_.deep_recursion(actor_at(module_.site_of(code)), thread.call_depth));
        }
    }

    void call_ends() override { --threads_[thread_in_block()].call_depth; }

    // A kernel's variables are known by their use, as it may get them from the functions that it calls.
    std::size_t shared_bytes_in_use() {
        std::size_t bytes = 0;
        for (const void* start : shared_) {
            const Region& region = *memory_.starting_at(start);
            if (start == shared_.back() || !region.written.empty()) bytes += region.memory.size;
        }
        return bytes;
    }

    Actor actor_at(Site site) const { return {ordering_.now(thread_in_block()).thread, site}; }

    void keep(const std::string& finding) {
        if (!finding_.empty()) return;
        finding_ = finding;
        mistake_found();
    }

    void keep(const std::optional<Race>& race) {
        if (!race) return;
        keep(findings_.race(*race, barriers_.line_between(race->earlier.site, race->later.site)));
    }

    // For an access that must not happen. A race before it may well have caused it.
    [[noreturn]] void stop(const std::string& finding) {
        races_.thread_stops();
        keep(races_.take_race());
        keep(finding);
        emulated::fault("the checker stopped the kernel");
    }

    LoadedModule module_;
    DebugInfo& info_;
    MemoryMap memory_;
    std::vector<const void*> shared_;  // where each shared region starts; the dynamic one is last

    LaunchShape shape_{};
    std::int64_t warp_calls_ = 0;
    unsigned launches_ = 0;
    bool has_launched_ = false;
    std::span<const Bytes> parameters_;
    std::vector<Thread> threads_;
    int running_ = 0;
    bool is_constructing_ = false;
    bool has_read_shared_ = false;
    std::optional<Actor> first_to_wait_;

    Ordering ordering_;
    RaceFinder races_{ordering_};
    BarrierWatch barriers_{info_};
    HostAccessWatch host_accesses_{module_, info_};
    Findings findings_{info_, shape_};

    std::optional<std::pair<Actor, std::string>> unwritten_read_;
    std::string finding_;
    std::string suspicion_;
};

}  // namespace
}  // namespace rb::checker

std::unique_ptr<rb::KernelChecks> rb::check_kernels(void* library, DebugInfo& info) {
    return std::make_unique<checker::Checker>(library, info);
}
