#include "common/device/memory_budget.h"

#include <algorithm>
#include <fstream>

#include <sys/resource.h>
#include <unistd.h>

#include "common/device/check.h"
#include "common/system/errors.h"

namespace rb {
namespace {

void require(const std::string& what, double bytes, const char* where, double available) {
    if (bytes <= available) return;
    throw InputError("{} needs about {} of {}memory, but only {} are available", what,
                     in_gigabytes(bytes), where, in_gigabytes(available));
}

}  // namespace

double available_host_bytes() {
    constexpr double fraction_of_limit = 0.8;  // the program itself takes some
    rlimit address_space{};
    getrlimit(RLIMIT_AS, &address_space);
    auto limit = static_cast<double>(address_space.rlim_cur);
    for (const char* file :
         {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
        if (double container = 0; std::ifstream(file) >> container) {
            limit = std::min(limit, container);
        }
    }
    const auto page = static_cast<double>(sysconf(_SC_PAGESIZE));
    const double machine = page * static_cast<double>(sysconf(_SC_PHYS_PAGES));
    double mapped_pages = 0;
    double pages_in_use = 0;
    std::ifstream("/proc/self/statm") >> mapped_pages >> pages_in_use;
    return std::max(std::min(machine / 2, fraction_of_limit * limit) - page * pages_in_use, 0.0);
}

double available_device_bytes() {
#ifdef RENDERBOOK_EMULATED
    return available_host_bytes();
#else
    std::size_t free = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total));
    return static_cast<double>(free);
#endif
}

std::string in_gigabytes(double bytes) {
    return fixed(bytes / 1e9, 1) + " GB";
}

void require_host_memory(const std::string& what, double bytes) {
    require(what, bytes, "", available_host_bytes());
}

void require_device_memory(const std::string& what, double bytes) {
    require(what, bytes, "the device's ", available_device_bytes());
}

}  // namespace rb
