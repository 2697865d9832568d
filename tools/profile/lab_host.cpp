// labNN_profiler confined|trusted TASK MODULE PTX SOURCE... -- ARGUMENT...: renders as `run` does
// with those arguments, and profiles one task on the way. The CPU reference does the other tasks.
//
// This file takes the place of common/app/lab.cpp. The process gives up its privileges as a graded task's
// does, and only if it is `trusted` does it go on where the kernel cannot filter system calls.
#include <algorithm>
#include <cstdio>

#include <omp.h>

#include "common/app/loaded_scene.h"
#include "common/profiler/recorder.h"
#include "common/system/errors.h"
#include "common/system/machine_error.h"
#include "tools/limits.h"
#include "tools/sandbox/privileges.h"

namespace rb {
namespace {

int profile_in(const Lab& lab, const Options& options, const std::vector<std::string>& words) {
    // With one thread, atomics come in one order, so the figures repeat.
    omp_set_num_threads(1);
    close_descriptors_from(profiler::profile_descriptor + 1);
    const MemoryFile module(read_bytes(words[2]));  // which the new user can read
    profiler::Recorder recorder(profiler::Effort::thorough, {words.begin() + 4, words.end()});
    recorder.add_ptx(read_bytes(words[3]));
    recorder.restrict_to(module.path());
    recorder.start();

    LoadedScene scene(lab, options, options.scene);
    scene.use_tasks(std::make_unique<TaskRunner>(select_tasks(words[1]).front(), module.path()));
    clear_environment();
    const std::unique_ptr<Renderer> renderer = scene.make_renderer(options.job, Backend::gpu);

    limit_cpu_time(cpu_seconds_per_profile);
    set_limit(RLIMIT_FSIZE, max_output_bytes);
    drop_privileges({});
    if (!filter_for_emulated_task() && words[0] != "trusted") {
        throw MachineError(
            "this kernel has no seccomp filters, so a submission cannot be confined");
    }
    StageTimer stages(StageTimer::Clock::device);
    for (int pass = 0; pass < renderer->passes().count; ++pass) {
        renderer->render(pass, stages);
        stages.finish_frame();
    }
    recorder.stop();
    return write_all(profiler::profile_descriptor, encode(recorder.profile())) == 0 ? exit_done
                                                                                    : exit_failed;
}

}  // namespace

int lab_main(const Lab& lab, int argc, char** argv) {
    return report_errors([&] {
        char** const end = argv + argc;
        char** const separator = std::find(argv, end, std::string_view("--"));
        if (separator == end || separator - argv < 6) {
            throw InputError("'./renderbook profile' calls this");
        }
        const std::optional<Options> options = parse_options(lab, end - separator, separator);
        return options ? profile_in(lab, *options, {argv + 1, separator}) : exit_bad_input;
    });
}

}  // namespace rb
