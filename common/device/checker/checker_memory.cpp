// The checker's side of memory: what there is, and who may use it.
#include <fmt/format.h>

#include "common/device/checker/checker.h"
#include "common/device/emulated/synchronization.h"
#include "common/system/text.h"

namespace rb::checker {
namespace {

using emulated::MemoryKind;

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

}  // namespace

void Checker::unmap_thread_variables() {
    for (const void* start : std::exchange(thread_variables_, {})) {
        memory_.remove(start);
    }
    shared_.clear();
}

// Each host thread has its own.
void Checker::map_thread_variables() {
    unmap_thread_variables();
    const auto add = [&](Region region) {
        thread_variables_.push_back(region.memory.start);
        if (region.space == Space::shared) shared_.push_back(region.memory.start);
        memory_.add(std::move(region));
    };
    for (const Variable& variable : info_.thread_variables()) {
        add(region_of(variable.name, module_.memory_of(variable)));
    }
    add({{emulated::dynamic_shared_memory(), 0}, Space::shared});
    for (const void* built_in : std::array<void*, 4>{&threadIdx, &blockIdx, &blockDim, &gridDim}) {
        add({{built_in, sizeof(uint3)}, Space::parameters});
    }
}

void Checker::allocated(const emulated::Allocation& allocation) {
    const auto [memory, kind] = allocation;
    if (module_.holds(memory.start)) return;  // its variables are in the map already
    const bool is_device_only = kind == MemoryKind::device || kind == MemoryKind::heap;
    memory_.add({.memory = memory,
                 .space = Space::global,
                 .name = kind == MemoryKind::heap ? "a block from malloc or new" : "a buffer",
                 .host_access = is_device_only ? HostMay::never : HostMay::after_waiting});
}

void Checker::freed(const void* memory) {
    if (module_.holds(memory)) return;
    // A kernel may free what it has raced on.
    if (emulated::block_observer != nullptr) {
        races_.thread_stops();
        report(races_.take_race());
    }
    races_.forget(memory_.starting_at(memory));
    memory_.remove(memory);
}

void Checker::host_waits() {
    memory_.for_each([](Region& region) {
        if (region.host_access == HostMay::after_waiting) region.written.clear();
    });
}

void Checker::download_begins(Bytes pinned) {
    Region* region = memory_.holding(number_of(pinned.start));
    for (std::size_t offset = 0; region != nullptr && offset < pinned.size; offset += word_bytes) {
        region->written[region->word_at(number_of(pinned.start) + offset)] = true;
    }
}

bool Checker::is_called_by_thrust(const void* code) {
    return !host_accesses_.check(module_.site_of(code));
}

bool Checker::accessed_by_host(Access access, const void* address, const void* code) {
    Region* region = memory_.holding(number_of(address));
    if (region == nullptr || region->space != Space::global ||
        region->host_access == HostMay::always) {
        return false;
    }
    const bool is_early = region->host_access == HostMay::after_waiting;
    if (is_early && access == Access::atomic) {
        region->host_access = HostMay::always;  // it means to share
    }
    if (is_early &&
        (access == Access::atomic || !region->written.get(region->word_at(number_of(address))))) {
        return false;
    }

    const Site site = module_.site_of(code);
    if (reported_sites_.contains(site)) return false;
    const std::optional<HostAccess> use = host_accesses_.check(site);
    if (!use) {
        has_seen_thrust_ = true;
        emulated::wait_for_device();                       // as Thrust's algorithms do
        return !is_early && emulated::runs_whole_program;  // tests load one module after another
    }
    if (emulated::runs_whole_program) reported_sites_.insert(site);
    const std::string element = region->name_of(number_of(address));
    found(is_early ? findings_.early_access(*use, access, element)
                   : findings_.device_pointer(*use, access, element));
    return false;
}

void Checker::object_constructed(const void* virtual_table) {
    const std::scoped_lock lock(tables_mutex_);
    is_table_on_device_[virtual_table] |= emulated::in_kernel();
    has_host_tables_ = has_host_tables_ || !emulated::in_kernel();
}

// An object's first word points to its class's virtual functions, on the side that constructed it.
void Checker::check_virtual_table(Bytes memory, Site site) {
    const void* word = *static_cast<const void* const*>(memory.start);
    if (!module_.holds(word)) return;
    std::unique_lock lock(tables_mutex_);
    const auto table = is_table_on_device_.find(word);
    if (table == is_table_on_device_.end() || table->second) return;
    lock.unlock();
    stop(findings_.host_object(actor_at(site)));
}

void Checker::accessed(Access access, Bytes memory, const void* code) {
    const unsigned thread = emulated::thread_in_block();
    const std::uintptr_t address = number_of(memory.start);
    const bool is_local =
        address >= number_of(__builtin_frame_address(0)) && address < threads_[thread].stack_top;
    if (is_local) return;

    Region* region = memory_.holding(address);
    if (region == nullptr || address + memory.size > region->end()) {
        return accessed_outside(access, memory.start, module_.site_of(code));
    }
    // The host runs a __shared__ variable's constructor between reading its guard and setting
    // it. A GPU runs none, so those writes do not count.
    const Space space = region->space;
    if (space == Space::guard) {
        is_constructing_ = access == Access::read && *static_cast<const char*>(memory.start) == 0;
    }
    if (space == Space::parameters || space == Space::guard || is_constructing_) return;

    ++accesses_;
    const Site site = threads_[thread].last_site = module_.site_of(code);
    if (host_variables_.is_passed(memory.start)) {
        stop(findings_.host_variable(actor_at(site), access));
    }
    if (memory.size == sizeof(void*) && access == Access::read && has_host_tables_) {
        check_virtual_table(memory, site);
    }
    if (access == Access::atomic) ordering_.used_atomic(thread);
    if (space == Space::shared && access != Access::write) has_read_shared_ = true;
    if (access != Access::read && region->element_bytes > 0) region->last_writer = shape_;
    region->count_visits(memory, {launches_, ordering_.now(thread).thread}, site);
    const bool was_written = races_.record(*region, memory, access, thread, site);
    if (!was_written && access != Access::write) read_unwritten(*region, address, access, site);
}

void Checker::read_unwritten(Region& region, std::uintptr_t address, Access access, Site site) {
    if (region.space == Space::shared && !unwritten_read_ && !is_resumed_) {
        unwritten_read_ = {actor_at(site), region.name, access};
    } else if (region.is_output) {
        output_is_unwritten(actor_at(site), region, address);
    }
}

void Checker::accessed_outside(Access access, const void* pointer, Site site) {
    for (const auto& [argument, points_to, kind] : arguments_) {
        if (access == Access::read && argument.offset_of(pointer) < argument.size) return;
    }
    const std::uintptr_t address = number_of(pointer);
    const Region* region = memory_.holding(address);
    if (region == nullptr && !emulated::was_freed(pointer)) region = memory_.near(address);
    if (region == nullptr) stop(findings_.host_pointer(actor_at(site), access, address));
    const auto offset = static_cast<std::int64_t>(address - region->start());
    stop(findings_.out_of_bounds(
        actor_at(site),
        fmt::format("{} byte {} of {}, which has {}", verb_for(access), offset, region->name,
                    count_of(region->memory.size, "byte")),
        offset, region->space));
}

void Checker::buffer_overrun(const void* buffer, std::int64_t index, int size, const void* code) {
    const Region* region = memory_.starting_at(buffer);
    const std::string name = region != nullptr && region->element_bytes > 0 ? region->name : "span";
    stop(findings_.out_of_bounds(
        actor_at(module_.site_of(code)),
        fmt::format("used {}[{}], but {} has {}", name, index, name, count_of(size, "element")),
        index, Space::global));
}

void Checker::array_overrun(const std::string& type, std::int64_t index, const void* code) {
    stop(findings_.out_of_bounds(actor_at(module_.site_of(code)),
                                 fmt::format("used element {} of an array of type {}", index, type),
                                 index, Space::local));
}

// A kernel's variables are known by their use, as it may get them from the functions that it calls.
std::size_t Checker::shared_bytes_in_use() {
    std::size_t bytes = 0;
    for (const void* start : shared_) {
        const Region& region = *memory_.starting_at(start);
        if (start == shared_.back() || !region.written.empty()) bytes += region.memory.size;
    }
    return bytes;
}

}  // namespace rb::checker
