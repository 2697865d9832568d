// Watches a module's kernels on the emulated device: every access to memory, and every barrier.
// task_checks.cpp and program_checks.cpp decide what becomes of its findings.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "common/device/checker/barriers.h"
#include "common/device/checker/host_variables.h"

namespace rb::checker {

// `debug` sets a breakpoint here.
void mistake_found();

class Checker : protected emulated::Observer {
protected:
    // `library` is what dlopen returned.
    Checker(void* library, DebugInfo& info);
    ~Checker();

    virtual void found(const std::string& finding) = 0;

    // These are not mistakes in themselves.
    virtual void shared_is_unwritten(const std::string& finding) = 0;
    virtual void barrier_shares_nothing(Actor waiting) = 0;
    virtual void output_is_unwritten(Actor reader, Region& region, std::uintptr_t address) = 0;

    void allocated(const emulated::Allocation& allocation) override;
    void freed(const void* memory) override;
    void host_filled(const void* /*memory*/) override {}
    void host_waits() override;
    void download_begins(Bytes pinned) override;
    void call_refused(const emulated::Failure& failure) override;
    bool accessed_by_host(Access access, const void* address, const void* code) override;
    bool is_called_by_thrust(const void* code) override;
    void object_constructed(const void* virtual_table) override;

    void launch_begins(const LaunchShape& shape, const emulated::Kernel& kernel) override;
    void kernel_admitted(const emulated::KernelLimits& kernel) override;
    void launch_ends() override;
    void block_begins(bool is_resumed) override;
    void block_ends(bool is_paused) override;
    void grid_barrier_opens() override;

    void thread_begins(std::uintptr_t stack_top) override;
    void thread_pauses() override;
    void thread_ends() override;
    void barrier_reached(int line, const void* code) override;
    void barrier_opens() override;
    void lanes_meet(unsigned warp, unsigned lanes, bool orders_memory) override;
    void fenced() override;

    void accessed(Access access, Bytes memory, const void* code) override;
    void buffer_overrun(const void* buffer, std::int64_t index, int size,
                        const void* code) override;
    void array_overrun(const std::string& type, std::int64_t index, const void* code) override;
    void call_begins(const void* code) override;
    void call_ends() override;

    Actor actor_at(Site site) const;

    // The innermost of these calls that is in the learner's own code, or 0.
    Site own_site_in(const std::vector<const void*>& calls);

    LoadedModule module_;
    DebugInfo& info_;
    MemoryMap memory_;
    LaunchShape shape_{};
    Findings findings_{info_, shape_};
    std::int64_t accesses_ = 0;  // to global and shared memory
    std::int64_t warp_calls_ = 0;
    bool has_stopped_kernel_ = false;
    bool has_seen_thrust_ = false;

private:
    struct Thread {
        std::uintptr_t stack_top = 0;
        std::uintptr_t recursion_top = 0;
        int call_depth = 0;
        Site last_site = 0;  // of its last use of global or shared memory since a barrier
    };

    struct UnwrittenRead {
        Actor reader;
        std::string variable;
        Access access;
    };

    void map_thread_variables();
    void unmap_thread_variables();
    void check_virtual_table(Bytes memory, Site site);
    void read_unwritten(Region& region, std::uintptr_t address, Access access, Site site);
    void accessed_outside(Access access, const void* pointer, Site site);
    std::size_t shared_bytes_in_use();
    void report(const std::optional<Race>& race);

    // For an access that must not happen. A race before it may well have caused it.
    [[noreturn]] void stop(const std::string& finding);

    std::thread::id first_thread_ = std::this_thread::get_id();
    std::vector<const void*> thread_variables_;  // where each of their regions starts
    std::vector<const void*> shared_;  // the same for shared memory; the dynamic one is last
    HostVariables host_variables_{module_, info_};
    std::set<Site> reported_sites_;  // in host code

    std::mutex tables_mutex_;
    std::map<const void*, bool> is_table_on_device_;  // for each class with virtual functions
    std::atomic<bool> has_host_tables_ = false;

    unsigned launches_ = 0;
    std::span<const emulated::Argument> arguments_;
    std::size_t max_shared_bytes_ = 0;
    std::size_t max_recursion_bytes_ = 0;
    std::vector<Thread> threads_;
    std::map<unsigned, std::vector<Thread>> paused_;  // by block
    int running_ = 0;
    bool is_resumed_ = false;
    bool is_constructing_ = false;
    bool has_read_shared_ = false;
    std::optional<Actor> first_to_wait_;
    std::optional<UnwrittenRead> unwritten_read_;

    Ordering ordering_;
    RaceFinder races_{ordering_};
    BarrierWatch barriers_{info_};
    HostAccessWatch host_accesses_{module_, info_};
};

}  // namespace rb::checker
