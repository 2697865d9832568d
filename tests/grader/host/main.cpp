// task_host confined|trusted|debugged MODULE SOURCE...: a task's own process. The grader starts it.
//
// `confined` and `trusted` both give up their privileges. Where the kernel cannot filter system calls,
// only the second goes on. `debugged` keeps all rights and has no limits, for gdb and compute-sanitizer.
#include <cstdio>

#include <omp.h>
#include <unistd.h>

#include "common/device/check.h"
#include "common/system/machine_error.h"
#include "common/system/process.h"
#include "tests/grader/host/server.h"
#include "tools/limits.h"
#include "tools/sandbox/privileges.h"

namespace rb::grader {
namespace {

#ifdef RENDERBOOK_EMULATED
bool give_up_privileges() {
    drop_privileges({});
    return filter_for_emulated_task();
}
#else
// The driver goes on opening its devices and libraries.
bool give_up_privileges() {
    Reach reach{{"/usr/lib", "/usr/lib64", "/lib", "/lib64", "/usr/local/nvidia",
                 "/etc/ld.so.cache", "/proc/driver", "/proc/self", "/sys/devices"},
                {"/dev/dxg"}};  // WSL's
    for (const fs::path& device : fs::directory_iterator("/dev")) {
        if (device.filename().string().starts_with("nvidia")) reach.writable.push_back(device);
    }
    drop_privileges(reach);
    return filter_for_gpu_task();
}
#endif

int host_main(const std::vector<std::string>& words) {
    if (words.size() < 3) throw InputError("'./renderbook grade' calls this");
    const std::string& mode = words[0];
    const fs::path module = words[1];
    if (mode != "debugged") {
        close_descriptors_from(reply_descriptor + 1);
        clear_environment();
    }
    std::setvbuf(stdout, nullptr, _IOLBF, 0);  // what a task prints must survive its crash
    omp_set_num_threads(1);
    DebugInfo info(module, {words.begin() + 2, words.end()});
    check(cudaFree(nullptr));  // this initialises the GPU
    if (mode == "debugged") serve(module, info);

    // The module may be in a folder that the new user cannot read.
    const MemoryFile copy(read_bytes(module));
    limit_cpu_time(cpu_seconds_per_task);
    set_limit(RLIMIT_FSIZE, max_output_bytes);
    if (!give_up_privileges() && mode != "trusted") {
        throw MachineError(
            "this kernel has no seccomp filters, so a submission cannot be confined");
    }
    serve(copy.path(), info);
}

}  // namespace
}  // namespace rb::grader

int main(int argc, char** argv) {
    return rb::report_errors([&] { return rb::grader::host_main({argv + 1, argv + argc}); });
}
