// program_host MODE MODULE [PTX...] SOURCE... -- NAME ARGUMENT...: the process in which `exec` and `profile`
// run a program on the emulated device. The modes none, usual and all say how much the checker checks. The
// modes profile and profile-all record a profile instead.
#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <thread>

#include <dlfcn.h>
#include <unistd.h>

#include "common/device/checker/program_checks.h"
#include "common/device/emulated/fault.h"
#include "common/device/emulated/repeats.h"
#include "common/profiler/recorder.h"
#include "common/system/errors.h"

namespace rb {
namespace {

// The program's destructors run after main, so these are never destroyed.
checker::ProgramChecks* checks = nullptr;
profiler::Recorder* recorder = nullptr;

void fail_if_found() {
    if (checks == nullptr || !checks->has_findings()) return;
    std::fflush(nullptr);
    _exit(exit_failed);
}

void finish() {
    std::fflush(stdout);
    if (checks != nullptr) checks->print_omissions();
    if (checks != nullptr && emulated::prints_by_kernels > 0 && emulated::host_has_not_waited &&
        emulated::last_fault() == cudaSuccess) {
        std::fputs(
            "Warning: the program ends without waiting for its last kernel. On a GPU, what a "
            "kernel prints\nmay then be lost. Call cudaDeviceSynchronize().\n",
            stderr);
    }
    if (recorder != nullptr) write_all(profiler::profile_descriptor, encode(recorder->profile()));
    if (emulated::has_timed_events && recorder != nullptr) {
        std::fputs("Note: the times between the program's events are simulated.\n", stderr);
    } else if (emulated::has_timed_events) {
        std::fputs(
            "Note: the program's times are those of the emulated device, and say nothing about a "
            "GPU.\n",
            stderr);
    }
    fail_if_found();
}

// The handler never returns to the code that crashed, so it may use the library as that code could.
void on_crash(int signal) {
    if (emulated::in_kernel() && signal == SIGFPE) emulated::fault_for_division_by_zero();
    if (emulated::in_kernel() && signal != SIGABRT) {
        emulated::fault(
            "a pointer leads to no memory", cudaErrorIllegalAddress,
            "Check this line's pointers and indices. A thread's own arrays must fit in 512 KB.");
    }
    std::signal(signal, SIG_DFL);
    if (checks != nullptr && signal != SIGABRT) checks->host_crashed(strsignal(signal));
    fail_if_found();
    std::fflush(stdout);
    std::raise(signal);
}

void catch_crashes() {
    static std::array<char, 1 << 20> spare_stack;  // for when the program's own has overflowed
    const stack_t stack{spare_stack.data(), 0, spare_stack.size()};
    sigaltstack(&stack, nullptr);
    struct sigaction action{};
    action.sa_handler = on_crash;
    action.sa_flags = SA_ONSTACK | SA_NODEFER;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) {
        sigaction(signal, &action, nullptr);
    }
}

// A program that a GPU runs in a second can take minutes here.
void explain_a_long_run() {
    std::thread([] {
        std::this_thread::sleep_for(std::chrono::seconds(20));
        std::fputs(
            "Note: the program is still running. With --no-check it runs several times as fast.\n",
            stderr);
    }).detach();
}

void start_recorder(profiler::Effort effort, const std::vector<std::string>& files) {
    recorder = new profiler::Recorder(effort, files);
    for (const std::string& file : files) {
        if (file.ends_with(".ptx")) recorder->add_ptx(read_bytes(file));
    }
    recorder->start();
}

using Main = int (*)(int argc, char** argv, char** environment);

Main load(const std::vector<std::string>& words) {
    if (words.size() < 3) throw InputError("'./renderbook exec' calls this");
    const std::string& how_much = words[0];
    const fs::path module = words[1];
    emulated::runs_whole_program = true;
    std::atexit(finish);
    catch_crashes();
    void* library = dlopen(module.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) throw InputError("cannot load the program: {}", dlerror());
    if (how_much.starts_with("profile")) {
        start_recorder(
            how_much == "profile" ? profiler::Effort::thorough : profiler::Effort::everything,
            {words.begin() + 2, words.end()});
    } else if (how_much != "none") {
        auto* info = new DebugInfo(module, {words.begin() + 2, words.end()});
        checks = new checker::ProgramChecks(library, *info, how_much == "all");
    }
    if (how_much == "usual") explain_a_long_run();
    return reinterpret_cast<Main>(dlsym(library, "main"));
}

}  // namespace
}  // namespace rb

int main(int argc, char** argv) {
    char** const end = argv + argc;
    char** const separator = std::find(argv, end, std::string_view("--"));
    rb::Main program = nullptr;
    const int error = rb::report_errors([&] {
        program = rb::load({argv + 1, separator});
        return rb::exit_done;
    });
    // What the program throws is its own affair.
    return program == nullptr || separator == end
               ? error
               : program(static_cast<int>(end - separator - 1), separator + 1, environ);
}
