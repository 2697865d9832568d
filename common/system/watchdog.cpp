#include "common/system/watchdog.h"

#include <chrono>
#include <csignal>
#include <fstream>
#include <thread>

#include <sys/wait.h>
#include <unistd.h>

#include "common/system/text.h"

namespace rb {
namespace {

bool has_ended(pid_t child) {
    siginfo_t info{};
    return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

// The file reads "PID (NAME) STATE ...". R runs or could, and D waits for a disk.
bool is_asleep(pid_t child) {
    const std::string line = concat(std::ifstream(concat("/proc/", child, "/stat")).rdbuf());
    const std::size_t name_end = line.rfind(") ");
    return name_end != std::string::npos && line[name_end + 2] != 'R' && line[name_end + 2] != 'D';
}

double resident_bytes(pid_t child) {
    double mapped_pages = 0;
    double pages = 0;
    std::ifstream(concat("/proc/", child, "/statm")) >> mapped_pages >> pages;
    return pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

Overrun first_overrun(pid_t child, const Allowance& allowance) {
    constexpr double between_looks = 0.005;
    double asleep = 0;
    for (int looks = 0; !has_ended(child); ++looks) {
        if (resident_bytes(child) > allowance.resident_bytes) return Overrun::memory;
        if (is_asleep(child)) asleep += between_looks;
        if (asleep > allowance.seconds_asleep || looks * between_looks > allowance.seconds_in_all) {
            return Overrun::time;
        }
        std::this_thread::sleep_for(std::chrono::duration<double>(between_looks));
    }
    return Overrun::none;
}

}  // namespace

Overrun watch_over(pid_t child, const Allowance& allowance) {
    const Overrun overrun = first_overrun(child, allowance);
    kill(-child, SIGKILL);
    kill(child, SIGKILL);
    return overrun;
}

}  // namespace rb
