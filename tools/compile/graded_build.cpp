#include "tools/compile/graded_build.h"

#include <atomic>
#include <mutex>

#include <fmt/format.h>

#include "common/device/identity.h"
#include "common/system/machine_error.h"
#include "common/system/parallel.h"
#include "common/tasks/compile_errors.h"
#include "common/tasks/module_cache.h"
#include "tools/compile/confined_compiler.h"
#include "tools/compile/cuda_rules.h"
#include "tools/compile/warnings.h"

namespace rb {
namespace {

// What nvcc or Clang makes of a task. Only with a GPU is the product a module.
struct CudaVerdict {
    std::string error_message;
    std::string module;
};

CudaVerdict cuda_verdict(const Task& task, const TaskFiles& files, Author author) {
    const auto by_nvcc = [&](const Recipe& recipe) -> CudaVerdict {
        const Compiled nvcc = compile_confined(task, files, recipe, author);
        if (!nvcc.succeeded) return {refusal_by_compiler(task, files, nvcc.messages).problem, ""};
        return {"", device_is_emulated ? "" : nvcc.product};
    };
    if (!device_is_emulated) return by_nvcc({Device::cuda, "grade"});

    const auto by_clang = [&] {
        const Compiled clang = compile_confined(task, files, {Device::emulated, "clang"}, author);
        return cuda_error_in_task(files, clang);
    };
    if (nvcc_path().empty()) return {by_clang(), ""};
    if (!has_clang()) return by_nvcc({Device::emulated, "nvcc"});

    // Clang reads the host's code in a tenth of the time that nvcc takes.
    try {
        CudaVerdict of_device_code = by_nvcc({Device::emulated, "nvcc_device"});
        if (!of_device_code.error_message.empty()) return of_device_code;
    } catch (const BrokenCompiler& error) {
        static std::once_flag once;
        std::call_once(
            once, warn,
            fmt::format("nvcc cannot compile for Renderbook, so Clang takes its place; {}",
                        error.what()));
        return {by_clang(), ""};
    }
    const std::string error_message = by_clang();
    const bool is_in_host_code = contains(error_message, " from __host__ function") ||
                                 contains(error_message, " in __host__ function");
    return {is_in_host_code ? error_message : "", ""};
}

// An empty module stands for one that is not made.
bool find_in(const ModuleCache& cache, GradedBuild& build) {
    const auto emulated = cache.contents_of("emulated.so");
    const auto gpu = cache.contents_of("gpu.so");
    const auto remarks = cache.contents_of("remarks");
    if (!emulated || !gpu || !remarks) return false;
    if (!emulated->empty()) build.emulated_module = cache.path_of("emulated.so");
    if (!gpu->empty()) build.gpu_module = cache.path_of("gpu.so");
    (emulated->empty() ? build.not_emulated : build.warnings) = *remarks;
    return true;
}

}  // namespace

GradedBuild build_for_grading(const Task& task, const Answer& answer, Author author,
                              const fs::path& cache_root) {
    const TaskFiles& files = answer.files;
    GradedBuild build{files, answer.refusal, author};
    if (build.refusal) return build;
    const ModuleCache cache(cache_root, fmt::format("grade{}{}", nvcc_path(), files.front().label),
                            task, files);
    if (find_in(cache, build)) return build;

    Compiled host{};
    CudaVerdict cuda;
    std::atomic<bool> host_has_failed = false;
    for_each_index(2, [&](std::size_t step) {
        if (step == 0) {
            host = compile_confined(task, files, {Device::emulated, "grade"}, author);
            host_has_failed = device_is_emulated && !host.succeeded;
        } else if (!host_has_failed) {
            cuda = cuda_verdict(task, files, author);
        }
    });
    const Refusal by_host =
        host.succeeded ? Refusal{} : refusal_by_compiler(task, files, host.messages);
    if (by_host && cuda.module.empty()) {
        build.refusal = by_host;
        // g++ may have stopped earlier, at CUDA that it does not know.
        if (!device_is_emulated) build.refusal.problem = cuda.error_message;
        return build;
    }
    if (!cuda.error_message.empty()) {
        build.refusal = {not_cuda, cuda.error_message};
        return build;
    }
    cache.keep("emulated.so", host.product);
    cache.keep("gpu.so", cuda.module);
    cache.keep("remarks", by_host ? by_host.problem : warnings_about(files, host.messages));
    if (!find_in(cache, build)) throw MachineError("cannot keep a module in {}", shown(cache_root));
    return build;
}

std::string cuda_compiler_name() {
    if (!device_is_emulated || !nvcc_path().empty()) return "nvcc";
    if (has_clang()) return "Clang";
    if (fs::exists(clang_headers())) {
        throw MachineError(
            "there is no nvcc, and Clang cannot read this system's headers; see {}. Name another "
            "Clang in CMake's RENDERBOOK_CLANG",
            shown(clang_headers().replace_extension(".log")));
    }
    throw MachineError(
        "grading needs nvcc, or else clang++ 14 or later, to tell whether a task is valid CUDA. "
        "'./renderbook grade' installs Clang; without the launcher, install it and run CMake "
        "again");
}

}  // namespace rb
