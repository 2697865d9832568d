#include "tools/confine.h"

#include <csignal>
#include <system_error>

#include <fcntl.h>
#include <grp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/device/identity.h"

namespace rb {
namespace {

constexpr uid_t nobody = 65534;

long checked(long result) {
    if (result < 0) {
        throw std::system_error(errno, std::generic_category(), "cannot confine a task");
    }
    return result;
}

// Landlock lets any user give up rights, from Linux 5.13 on. Older systems' headers lack its numbers.
namespace landlock {

enum Call : long { create_rules = 444, add_rule, restrict_self };

constexpr std::uint64_t writing = 1 << 1;
constexpr std::uint64_t making_and_removing = 0x1FF0;
constexpr std::uint64_t truncating = 1 << 14;                  // from its version 3 on
constexpr std::uint64_t all_of_tcp = 0b11;                     // 4
constexpr std::uint64_t signals_and_sockets_of_others = 0b11;  // 6

struct Denials {
    std::uint64_t files;
    std::uint64_t network;
    std::uint64_t scopes;
};

struct [[gnu::packed]] RightsBeneath {
    static constexpr int type = 1;
    std::uint64_t rights;
    int opened_path;
};

// Negative if the kernel has none.
long version() {
    return syscall(create_rules, nullptr, 0, /*flags=*/1);
}

void lock_in(const fs::path& folder) {
    const Denials denials{writing | making_and_removing | (version() >= 3 ? truncating : 0),
                          version() >= 4 ? all_of_tcp : 0,
                          version() >= 6 ? signals_and_sockets_of_others : 0};
    const long rules = checked(syscall(create_rules, &denials, sizeof denials, 0));
    const auto allow = [&](const fs::path& path, std::uint64_t rights) {
        const RightsBeneath rule{rights, open(path.c_str(), O_PATH | O_CLOEXEC)};
        checked(syscall(add_rule, rules, RightsBeneath::type, &rule, 0));
    };
    allow(folder, denials.files);
    allow(device_is_emulated ? "/dev/null" : "/dev", writing);
    if (!device_is_emulated) allow("/proc/self", denials.files);  // the driver names its threads
    checked(syscall(restrict_self, rules, 0));
}

}  // namespace landlock

void become_nobody(const fs::path& folder) {
    for (const fs::path& file : fs::directory_iterator(folder)) {
        checked(chown(file.c_str(), nobody, nobody));
    }
    checked(chown(folder.c_str(), nobody, nobody));
    checked(setgroups(0, nullptr));
    checked(setgid(nobody));
    checked(setuid(nobody));
    constexpr rlimit most_processes{1024, 1024};  // of all that run as nobody
    setrlimit(RLIMIT_NPROC, &most_processes);
}

}  // namespace

void confine_to(const fs::path& folder) {
    checked(setpgid(0, 0));
    checked(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0));
    if (landlock::version() > 0) landlock::lock_in(folder);
    if (geteuid() == 0) become_nobody(folder);
    checked(prctl(PR_SET_PDEATHSIG, SIGKILL));  // Ctrl-C no longer reaches it
    checked(chdir(folder.c_str()));
    setenv("TMPDIR", folder.c_str(), /*overwrite=*/1);
}

fs::path place_for_confinement() {
    fs::path usual = fs::canonical(fs::temp_directory_path());
    for (fs::path above = usual; geteuid() == 0 && above != "/"; above = above.parent_path()) {
        if ((fs::status(above).permissions() & fs::perms::others_exec) == fs::perms::none) {
            return "/tmp";
        }
    }
    return usual;
}

std::string confinement_in_words() {
    const bool is_locked_in = landlock::version() > 0;
    if (geteuid() == 0) return is_locked_in ? "as nobody, and can write no file" : "as nobody";
    return is_locked_in ? "as you, but can write no file"
                        : "WITH ALL YOUR RIGHTS, since this kernel has no Landlock";
}

}  // namespace rb
