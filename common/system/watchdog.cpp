#include "common/system/watchdog.h"

#include <fstream>

#include <fmt/format.h>
#include <unistd.h>

#include "common/system/files.h"
#include "common/system/text.h"

namespace rb {
namespace {

// The file reads "PID (NAME) STATE ...". R runs or could, and D waits for a disk.
bool is_asleep(pid_t child) {
    const std::string line = read_all(std::ifstream(fmt::format("/proc/{}/stat", child)));
    const std::size_t name_end = line.rfind(") ");
    return name_end != std::string::npos && line[name_end + 2] != 'R' && line[name_end + 2] != 'D';
}

double resident_bytes(pid_t child) {
    double mapped_pages = 0;
    double pages = 0;
    std::ifstream(fmt::format("/proc/{}/statm", child)) >> mapped_pages >> pages;
    return pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

}  // namespace

Overrun Watchdog::look() {
    constexpr double seconds = std::chrono::duration<double>(poll_interval).count();
    if (resident_bytes(child_) > allowance_.resident_bytes) return Overrun::memory;
    if (is_asleep(child_)) seconds_asleep_ += seconds;
    seconds_in_all_ += seconds;
    if (seconds_asleep_ > allowance_.seconds_asleep) return Overrun::sleep;
    return seconds_in_all_ > allowance_.seconds_in_all ? Overrun::time_in_all : Overrun::none;
}

}  // namespace rb
