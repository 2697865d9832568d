// What a process gives up before it compiles or runs a task. None of it needs more rights than root has
// in an unprivileged container, and none can be taken back.
#pragma once

#include <sys/resource.h>

#include "tools/sandbox/landlock.h"

namespace rb {

// Like closefrom, which the C library on many clusters lacks.
void close_descriptors_from(int first);

// Keeps only those variables of the environment by which compilers and drivers find their parts.
void clear_environment();

// Root becomes `nobody`, who then owns the `folder`, if one is given. Landlock restricts the files
// that the process can open. The process ends when its parent does.
void drop_privileges(const Reach& reach, const fs::path& folder = {});

// Each of these loads a seccomp filter, and returns whether the kernel took it.
//
// For a compiler: no socket, no process that leaves its group, and no way into another process.
bool filter_for_compiler();

// For a task on a GPU, whose driver opens files and starts threads: the same, and no process at all.
bool filter_for_gpu_task();

// For an emulated task: memory, the time, and the descriptors that it has. One more file can be opened, to
// read, and dlopen does that before any of the task's code runs.
bool filter_for_emulated_task();

void set_limit(int resource, rlim_t most);

// The process gets SIGXCPU after this many more seconds, and SIGKILL one second later.
void limit_cpu_time(int seconds);

}  // namespace rb
