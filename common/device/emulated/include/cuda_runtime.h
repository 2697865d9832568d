// Replaces NVIDIA's header of this name when the host compiler builds the kernels.
// docs/emulated-device.md lists what it covers, and where it differs from a GPU.
#pragma once

#include "common/device/emulated/runtime/copies.h"
#include "common/device/emulated/runtime/device.h"
#include "common/device/emulated/runtime/memory.h"
#include "common/device/emulated/runtime/occupancy.h"
#include "common/device/emulated/vector_types.h"

// As with nvcc, a program's .cpp files get only the above, and may define their own min or rsqrtf.
#ifndef RENDERBOOK_HOST_FILE
#include "common/device/emulated/atomics.h"
#include "common/device/emulated/intrinsics.h"
#include "common/device/emulated/launch.h"
#include "common/device/emulated/warp.h"
#endif

#define RENDERBOOK_EMULATED

// Programs test these to learn which of NVIDIA's headers have been read.
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __VECTOR_TYPES_H__
#define CUDARTAPI

// Nearly every header of a toolkit leads to the one with this guard. So where a toolkit lies among the
// system's headers, one that we lack fails at once, and does not mix its declarations with ours.
#pragma GCC poison __HOST_DEFINES_H__

// __shared__ variables lie on the host's heap, so the checker needs an allocation_margin
// around them too. The linker puts these two sections before and after all thread-local variables.
#ifdef __SANITIZE_THREAD__
asm(".pushsection .tdata, \"awT\"; .zero 4096; .popsection\n"
    ".pushsection .tcommon, \"awT\", %nobits; .zero 4096; .popsection");
#endif
