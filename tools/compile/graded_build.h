// Compiles a task for grading: for the emulated device, whose checker runs first, and for the GPU
// if this build has one. The host compiler does not know CUDA's rules, so another compiler applies those.
#pragma once

#include "common/tasks/module.h"

namespace rb {

struct GradedBuild {
    TaskFiles files{};
    Refusal refusal{};  // why there is no module at all
    Author author = Author::user;
    fs::path emulated_module{};
    fs::path gpu_module{};
    std::string not_emulated{};  // g++'s error, if only nvcc compiles it
    std::string warnings{};
};

// What has been built already is found under `cache_root`. A machine failure is a MachineError.
GradedBuild build_for_grading(const Task& task, const Answer& answer, Author author,
                              const fs::path& cache_root);

// "nvcc" or "Clang". Throws a MachineError if there is neither.
std::string cuda_compiler_name();

}  // namespace rb
