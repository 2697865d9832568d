#include "tools/sandbox/landlock.h"

#include <cstdint>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

namespace rb {
namespace {

// Older systems' headers lack these numbers.
enum Call : long { create_rules = 444, add_rule, restrict_self };

constexpr std::uint64_t executing = 1 << 0;
constexpr std::uint64_t writing = 1 << 1;
constexpr std::uint64_t reading = 1 << 2;
constexpr std::uint64_t listing = 1 << 3;
constexpr std::uint64_t making_and_removing = 0x1FF0;
constexpr std::uint64_t truncating = 1 << 14;  // from its version 3 on

struct [[gnu::packed]] RightsBeneath {
    static constexpr int type = 1;
    std::uint64_t rights;
    int opened_path;
};

// Negative if the kernel has none.
long version() {
    return syscall(create_rules, nullptr, 0, /*flags=*/1);
}

long checked(long result) {
    if (result < 0) throw std::system_error(errno, std::generic_category(), "Landlock");
    return result;
}

void allow(long rules, const fs::path& path, std::uint64_t rights) {
    const int opened = open(path.c_str(), O_PATH | O_CLOEXEC);
    if (opened < 0) return;
    if (!fs::is_directory(path)) rights &= ~(listing | making_and_removing);
    const RightsBeneath rule{rights, opened};
    checked(syscall(add_rule, rules, RightsBeneath::type, &rule, 0));
    close(opened);
}

}  // namespace

bool has_landlock() {
    return version() > 0;
}

void restrict_file_access(const Reach& reach) {
    if (!has_landlock()) return;
    constexpr std::uint64_t to_read = executing | reading | listing;
    const std::uint64_t all =
        to_read | writing | making_and_removing | (version() >= 3 ? truncating : 0);
    const long rules = checked(syscall(create_rules, &all, sizeof all, 0));
    for (const fs::path& path : reach.readable) {
        allow(rules, path, to_read);
    }
    for (const fs::path& path : reach.writable) {
        allow(rules, path, all);
    }
    checked(syscall(restrict_self, rules, 0));
    close(static_cast<int>(rules));
}

}  // namespace rb
