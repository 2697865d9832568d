// without_landlock COMMAND...: runs it as on a kernel that has none, such as many a container's.
#include <cerrno>

#include <seccomp.h>
#include <unistd.h>

int main(int /*argc*/, char** argv) {
    constexpr int landlock_create_ruleset = 444;
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), landlock_create_ruleset, 0);
    if (seccomp_load(filter) != 0) return 1;
    execvp(argv[1], argv + 1);
    return 1;
}
