#include "common/device/checker/program_checks.h"

#include <cstdio>
#include <utility>

#include <fmt/format.h>

#include "common/device/emulated/loaded_code.h"
#include "common/system/text.h"

namespace rb::checker {
namespace {

constexpr std::size_t max_findings = 5;  // later ones mostly follow from the first
constexpr std::size_t max_warnings = 3;

void print(const std::string& text) {
    std::fflush(stdout);
    fmt::print(stderr, "\n{}\n\n", trim(text));
}

// Its first line and its places, which are the same for each block that makes the mistake.
std::string identity_of(const std::string& finding) {
    std::string identity = finding.substr(0, finding.find('\n'));
    for (const std::string& line : split(finding, '\n')) {
        if (line.starts_with("  ") && !line.starts_with("   ")) {
            identity += line.substr(0, line.find(": "));
        }
    }
    return identity;
}

}  // namespace

ProgramChecks::ProgramChecks(void* library, DebugInfo& info, bool checks_every_block)
    : Checker(library, info), checks_every_block_(checks_every_block) {
    // The constructors of the program's variables have run already.
    for (const emulated::Allocation& allocation : emulated::all_allocations()) {
        Checker::allocated(allocation);
    }
    for (const DeviceVariable& variable : device_variables_) {
        emulated::watch_host_accesses(variable.memory);
    }
}

void ProgramChecks::found(const std::string& finding) {
    if (printed_.size() == max_findings || !printed_.insert(identity_of(finding)).second) return;
    print(finding);
    mistake_found();
}

void ProgramChecks::host_crashed(const std::string& signal) {
    printed_.clear();
    found(findings_.failure(
        {cudaSuccess, "The host's code crashed.", signal,
         "Check this line's pointers, indices and divisors. If it copies, is the host's "
         "buffer large enough?"},
        own_site_in(emulated::call_stack())));
}

void ProgramChecks::print_omissions() const {
    if (partly_checked_.empty()) return;
    const std::vector<SourceLine> lines(partly_checked_.begin(), partly_checked_.end());
    fmt::print(stderr,
               "Note: after {} accesses to memory, only the first and last blocks were checked in "
               "the\nlaunches at {}. Use --check-all to check every block.\n",
               with_commas(accesses_checked_in_full),
               join(names_of(lines, DebugInfo::place_of), ", "));
}

void ProgramChecks::allocated(const emulated::Allocation& allocation) {
    Checker::allocated(allocation);
    if (allocation.kind == emulated::MemoryKind::heap || module_.holds(allocation.memory.start)) {
        return;
    }
    Region& region = *memory_.starting_at(allocation.memory.start);
    region.is_output = allocation.kind == emulated::MemoryKind::device;
    const std::vector<SourceLine>& lines = info_.lines_to(own_site_in(emulated::call_stack()));
    if (!lines.empty()) region.name = "the buffer from " + DebugInfo::place_of(lines.back());
}

void ProgramChecks::host_filled(const void* memory) {
    if (Region* region = memory_.holding(reinterpret_cast<std::uintptr_t>(memory))) {
        region->is_output = false;
    }
}

// A program that keeps to the host's copy of a device variable works, so this is a warning.
bool ProgramChecks::accessed_by_host(Access access, const void* address, const void* code) {
    if (!module_.holds(address)) return Checker::accessed_by_host(access, address, code);
    const auto variable = std::ranges::find_if(device_variables_, [&](const DeviceVariable& one) {
        return one.memory.offset_of(address) < one.memory.size;
    });
    if (variable == device_variables_.end()) return false;
    if (!is_called_by_thrust(code)) {
        warn(
            findings_.device_variable(own_site_in(emulated::call_stack()), access, variable->name));
    }
    return true;
}

void ProgramChecks::kernel_admitted(const emulated::KernelLimits& kernel) {
    Checker::kernel_admitted(kernel);
    kernel_ = &kernel;
}

bool ProgramChecks::wants_next_block() {
    if (checks_every_block_ ||
        accesses_so_far_[launcher()] + accesses_ < accesses_checked_in_full) {
        return true;
    }
    partly_checked_.insert(launcher().first);
    memory_.for_each(
        [](Region& region) { region.is_output = false; });  // unseen blocks may write it
    return false;
}

void ProgramChecks::launch_ends() {
    Checker::launch_ends();
    accesses_so_far_[launcher()] += std::exchange(accesses_, 0);
}

void ProgramChecks::launch_failed(const emulated::Failure& failure) {
    if (std::exchange(has_stopped_kernel_, false)) return;
    const Site in_kernel = own_site_in(failure.calls);
    found(findings_.failure(failure,
                            in_kernel != 0 ? in_kernel : own_site_in(emulated::call_stack())));
}

void ProgramChecks::warn(const std::string& finding) {
    if (warned_.size() < max_warnings && warned_.insert(identity_of(finding)).second) {
        print("Warning: " + finding);
    }
}

void ProgramChecks::absent_lane_read(int lane, const void* code) {
    const Site site = module_.site_of(code);
    if (warned_sites_.insert(site).second) warn(findings_.absent_lane(actor_at(site), lane));
}

void ProgramChecks::cast_overflows(const void* code) {
    const Site site = module_.site_of(code);
    if (warned_sites_.insert(site).second) warn(findings_.overflowing_cast(actor_at(site)));
}

void ProgramChecks::output_is_unwritten(Actor reader, Region& region, std::uintptr_t /*address*/) {
    region.is_output = false;
    if (!has_seen_thrust_) warn(findings_.unwritten_buffer(reader, region.name));
}

}  // namespace rb::checker
