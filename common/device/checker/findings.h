// The checker's findings, in words for a learner:
//
//     What kind of mistake this is.
//       file.cu:31: thread 5 of block 2 did something
//           the code on that line
//     What to do about it.
#pragma once

#include <optional>
#include <string>

#include "common/device/checker/host_accesses.h"
#include "common/device/checker/races.h"

namespace rb::checker {

// A thread, numbered through the whole grid, at a place in its code.
struct Actor {
    std::uint32_t thread;
    Site site;
};

class Findings {
public:
    Findings(DebugInfo& info, const LaunchShape& shape) : info_(info), shape_(shape) {}

    // `barrier_line` is the line of a barrier that lies between the two accesses but did not order
    // them.
    std::string race(const Race& race, std::optional<int> barrier_line) const;
    std::string different_barriers(Actor waiting, Actor other) const;
    std::string bypassed_barrier(Actor waiting, Actor other) const;
    std::string out_of_bounds(Actor actor, const std::string& action, std::int64_t index,
                              Space space) const;
    std::string device_pointer(HostAccess use, Access access, const std::string& element) const;
    std::string early_access(HostAccess use, Access access, const std::string& element) const;
    std::string device_variable(Site site, Access access, const std::string& name) const;
    std::string failure(const emulated::Failure& failure, Site site) const;
    std::string host_variable(Actor actor, Access access) const;
    std::string host_object(Actor actor) const;
    std::string unwritten_buffer(Actor reader, const std::string& name) const;
    std::string too_much_shared(std::size_t bytes) const;
    std::string host_pointer(Actor actor, Access access, std::uintptr_t address) const;
    std::string deep_recursion(Actor actor, int depth) const;
    std::string nothing_shared(Actor waiting) const;
    std::string overflowing_cast(Actor actor) const;
    std::string absent_lane(Actor reader, int lane) const;
    std::string unwritten_output(Actor reader, const std::string& element) const;

    // `absent` is a thread that returned before a barrier, at that barrier.
    std::string unwritten_shared(Actor reader, const std::string& name,
                                 std::optional<Actor> absent) const;

    std::string launch() const;

private:
    std::string quoted(const SourceLine& line, const std::string& remark) const;
    std::string at(Site site, const std::string& remark) const;
    std::string evidence(Actor actor, const std::string& action) const;

    DebugInfo& info_;
    const LaunchShape& shape_;
};

// "read", "wrote" or "used an atomic on".
std::string verb_for(Access access);

}  // namespace rb::checker
