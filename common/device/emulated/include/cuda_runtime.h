// Replaces NVIDIA's header of this name when the host compiler builds the kernels.
// docs/emulated-device.md lists what it covers, and where it differs from a GPU.
#pragma once

#include "common/device/emulated/atomics.h"
#include "common/device/emulated/intrinsics.h"
#include "common/device/emulated/launch.h"
#include "common/device/emulated/runtime.h"
#include "common/device/emulated/synchronization.h"

#define RENDERBOOK_EMULATED

// __shared__ variables lie on the host's heap, so the checker needs observer.h's allocation_margin
// around them too. The linker puts these two sections before and after all thread-local variables.
#ifdef __SANITIZE_THREAD__
asm(".pushsection .tdata, \"awT\"; .zero 4096; .popsection\n"
    ".pushsection .tcommon, \"awT\", %nobits; .zero 4096; .popsection");
#endif
