// The checker as `exec` uses it. It prints each finding at once, and lets the program go on as it
// would on a GPU: a race changes nothing, and a bad access stops its kernel with an error code.
#pragma once

#include <map>
#include <set>

#include "common/device/checker/checker.h"
#include "common/device/checker/device_variables.h"

namespace rb::checker {

// Checking makes a kernel some tens of times slower. So once a kernel has made this many accesses
// from one launch's line, only the first and the last block of such a launch are checked.
constexpr std::int64_t accesses_checked_in_full = 50'000'000;

class ProgramChecks final : private Checker {
public:
    ProgramChecks(void* library, DebugInfo& info, bool checks_every_block);

    // For a signal that host code has caused.
    void host_crashed(const std::string& signal);

    bool has_findings() const { return !printed_.empty(); }

    // Says what was not checked, if anything.
    void print_omissions() const;

private:
    using Launcher = std::pair<SourceLine, const emulated::KernelLimits*>;

    void found(const std::string& finding) override;
    void allocated(const emulated::Allocation& allocation) override;
    void host_filled(const void* memory) override;
    bool accessed_by_host(Access access, const void* address, const void* code) override;
    void kernel_admitted(const emulated::KernelLimits& kernel) override;
    bool wants_next_block() override;
    void launch_ends() override;
    void launch_failed(const emulated::Failure& failure) override;
    void cast_overflows(const void* code) override;
    void absent_lane_read(int lane, const void* code) override;
    void shared_is_unwritten(const std::string& finding) override { warn(finding); }
    void barrier_shares_nothing(Actor /*waiting*/) override {}
    void output_is_unwritten(Actor reader, Region& region, std::uintptr_t address) override;

    // For a read of garbage, which is harmless if the thread then drops the value.
    void warn(const std::string& finding);

    Launcher launcher() const { return {{shape_.file, shape_.line}, kernel_}; }

    bool checks_every_block_;
    std::vector<DeviceVariable> device_variables_ = device_variables_of(module_, info_);
    const emulated::KernelLimits* kernel_ = nullptr;
    std::map<Launcher, std::int64_t> accesses_so_far_;
    std::set<SourceLine> partly_checked_;
    std::set<std::string> printed_;
    std::set<std::string> warned_;
    std::set<Site> warned_sites_;
};

}  // namespace rb::checker
