#include "tools/sandbox/privileges.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <memory>
#include <system_error>

#include <fcntl.h>
#include <grp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "common/system/text.h"

namespace rb {
namespace {

constexpr uid_t nobody = 65534;
constexpr std::uint32_t refuse = SCMP_ACT_ERRNO(EPERM);

void checked(long result, const char* call) {
    if (result < 0) throw std::system_error(errno, std::generic_category(), call);
}

// In a user namespace there may be no other user to become. Root has no rights beyond it there.
void become_nobody(const fs::path& folder) {
    if (setgroups(0, nullptr) != 0 || setgid(nobody) != 0) return;
    if (!folder.empty()) {
        for (const fs::path& file : fs::recursive_directory_iterator(folder)) {
            checked(lchown(file.c_str(), nobody, nobody), "chown");
        }
        checked(chown(folder.c_str(), nobody, nobody), "chown");
    }
    checked(setuid(nobody), "setuid");
}

class Filter {
public:
    explicit Filter(std::uint32_t otherwise) : context_(seccomp_init(otherwise), seccomp_release) {}

    // `calls` are names, separated by spaces. Not every processor has each of them.
    void add(std::uint32_t action, std::string_view calls,
             const std::vector<scmp_arg_cmp>& conditions = {}) {
        for (const std::string& call : split(calls, ' ')) {
            const int number = seccomp_syscall_resolve_name(call.c_str());
            if (number < 0) continue;
            checked(seccomp_rule_add_array(context_.get(), action, number, conditions.size(),
                                           conditions.data()),
                    "seccomp");
        }
    }

    bool load() { return seccomp_load(context_.get()) == 0; }

private:
    std::unique_ptr<void, decltype(&seccomp_release)> context_;
};

scmp_arg_cmp argument_is(unsigned argument, std::uint64_t value) {
    return {argument, SCMP_CMP_MASKED_EQ, UINT32_MAX, value};
}

scmp_arg_cmp bits_are(unsigned argument, std::uint64_t mask, std::uint64_t value) {
    return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

Filter base_filter() {
    Filter filter(SCMP_ACT_ALLOW);
    filter.add(refuse, "socket connect bind io_uring_setup setsid setpgid unshare setns");
    filter.add(refuse, "ptrace process_vm_readv process_vm_writev pidfd_open pidfd_getfd");
    filter.add(refuse, "truncate chmod fchmodat fchmodat2 chown lchown fchownat utimensat");
    filter.add(refuse, "shmget msgget semget mq_open add_key");
    return filter;
}

}  // namespace

void close_descriptors_from(int first) {
    const std::vector<fs::path> all(fs::directory_iterator("/proc/self/fd"), {});
    for (const fs::path& link : all) {
        const int descriptor = leading_number(link.filename().string());
        if (descriptor >= first) close(descriptor);
    }
}

void clear_environment() {
    constexpr std::array kept{"PATH=",  "LD_LIBRARY_PATH=",    "LIBRARY_PATH=", "CUDA",
                              "CPATH=", "CPLUS_INCLUDE_PATH=", "NVCC_",         "NVIDIA_"};
    std::vector<char*> variables;
    for (char** variable = environ; *variable != nullptr; ++variable) {
        variables.push_back(*variable);
    }
    clearenv();
    for (char* variable : variables) {
        const std::string_view text = variable;
        if (std::ranges::any_of(kept, [&](const char* start) { return text.starts_with(start); })) {
            putenv(variable);
        } else {
            std::fill_n(variable, text.size(), '\0');  // it would stay on the stack
        }
    }
}

void drop_privileges(const Reach& reach, const fs::path& folder) {
    const pid_t parent = getppid();
    checked(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "prctl");
    restrict_file_access(reach);
    if (geteuid() == 0) become_nobody(folder);
    checked(prctl(PR_SET_PDEATHSIG, SIGKILL), "prctl");  // a change of user clears this
    if (getppid() != parent) _exit(1);
    set_limit(RLIMIT_CORE, 0);
}

bool filter_for_compiler() {
    return base_filter().load();
}

bool filter_for_gpu_task() {
    Filter filter = base_filter();
    filter.add(refuse, "fork vfork execve execveat memfd_create fchmod fchown ftruncate");
    filter.add(refuse, "tkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_send_signal");
    filter.add(refuse, "kill tgkill", {{0, SCMP_CMP_NE, static_cast<scmp_datum_t>(getpid()), 0}});
    filter.add(refuse, "prlimit64", {{0, SCMP_CMP_NE, 0, 0}});
    filter.add(refuse, "prctl", {argument_is(0, PR_SET_PDEATHSIG)});
    filter.add(refuse, "ioctl", {argument_is(1, TIOCSTI)});
    filter.add(refuse, "open", {bits_are(1, O_TRUNC | O_ACCMODE, O_TRUNC | O_RDONLY)});
    filter.add(refuse, "openat", {bits_are(2, O_TRUNC | O_ACCMODE, O_TRUNC | O_RDONLY)});
    filter.add(refuse, "clone", {bits_are(0, CLONE_THREAD, 0)});
    filter.add(SCMP_ACT_ERRNO(ENOSYS), "clone3 openat2");  // whose flags a filter cannot read
    return filter.load();
}

bool filter_for_emulated_task() {
    Filter filter(refuse);
    filter.add(SCMP_ACT_ALLOW, "brk munmap mremap mprotect madvise futex getrandom");
    filter.add(SCMP_ACT_ALLOW, "mmap",
               {bits_are(3, MAP_SHARED, 0)});  // which could hide from the watchdog
    filter.add(SCMP_ACT_ALLOW, "read pread64 write writev fstat exit exit_group");
    filter.add(SCMP_ACT_ALLOW, "clock_gettime clock_nanosleep nanosleep pause ppoll sched_yield");
    filter.add(SCMP_ACT_ALLOW, "rt_sigaction rt_sigprocmask rt_sigreturn restart_syscall");
    filter.add(SCMP_ACT_ALLOW, "sigaltstack getpid gettid getuid geteuid");
    filter.add(SCMP_ACT_ALLOW, "newfstatat", {argument_is(3, AT_EMPTY_PATH)});
    filter.add(SCMP_ACT_ALLOW, "tgkill", {argument_is(0, getpid()), argument_is(2, SIGABRT)});

    // There is room for one more descriptor, and closing one only seems to work.
    const int next_descriptor = dup(STDOUT_FILENO);
    close(next_descriptor);
    set_limit(RLIMIT_NOFILE, next_descriptor + 1);
    filter.add(SCMP_ACT_ALLOW, "openat", {argument_is(2, O_RDONLY | O_CLOEXEC)});
    filter.add(SCMP_ACT_ERRNO(0), "close");
    return filter.load();
}

// A limit that is lower already stays.
void set_limit(int resource, rlim_t most) {
    const rlimit limit{most, most};
    setrlimit(resource, &limit);
}

void limit_cpu_time(int seconds) {
    rusage used{};
    getrusage(RUSAGE_SELF, &used);
    const rlim_t most = used.ru_utime.tv_sec + used.ru_stime.tv_sec + seconds;
    const rlimit limit{most, most + 1};
    setrlimit(RLIMIT_CPU, &limit);
}

}  // namespace rb
