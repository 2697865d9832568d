// What the rewriter puts into CUDA source. kernel.h and launch.h have the functions that these call.
#pragma once

#include "common/device/emulated/qualifiers.h"

// `kernel<<<grid, block>>>(x)` becomes `launch(RENDERBOOK_KERNEL(kernel), grid, block)(x)`.
#define RENDERBOOK_KERNEL(...)                                      \
    __FILE__, __LINE__,                                             \
        [&](auto rb_inspect) -> decltype(rb_inspect(__VA_ARGS__)) { \
            return rb_inspect(__VA_ARGS__);                         \
        },                                                          \
        [&](auto&... rb_arguments) { __VA_ARGS__(rb_arguments...); }

// This starts each kernel. Its arguments are those of __launch_bounds__. The local type stands for
// the kernel, and is another for each instance of a template.
#define RENDERBOOK_KERNEL_BEGINS(...)                                                      \
    struct RbKernel;                                                                       \
    if (!::rb::emulated::kernel_may_run(::rb::emulated::limits_of<RbKernel> __VA_OPT__(, ) \
                                            __VA_ARGS__))                                  \
        return;

// This follows each __shared__ declaration in a kernel, with a copy of it to measure.
#define RENDERBOOK_SHARED(Copy, ...) \
    struct Copy {                    \
        __VA_ARGS__;                 \
    };                               \
    static_cast<void>(&::rb::emulated::is_counted<RbKernel, Copy>);

// This ends a file that has __managed__ variables. The linker defines the bounds of their section.
#define RENDERBOOK_MANAGED_VARIABLES                                                       \
    extern "C" [[gnu::weak, gnu::visibility("hidden")]] char __start_renderbook_managed[], \
        __stop_renderbook_managed[];                                                       \
    static const bool rb_has_managed_variables = ::rb::emulated::adopt_managed_variables(  \
        __start_renderbook_managed, __stop_renderbook_managed);
