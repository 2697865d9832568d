// What clangd reads before a CUDA file: the same as Clang does for the grader.
//
// clangd precompiles all of it, and its versions up to 19 at least then confuse a host function with a
// device function of the same signature. They refuse printf on the host, and crash on `delete`. A
// condition that always holds makes the signatures differ.
#pragma once

#include "common/device/front_end/prelude.h"

#define RENDERBOOK_DISTINCT __attribute__((enable_if(true, "")))

#pragma push_macro("__device__")
#undef __device__
#define __device__ __attribute__((device)) RENDERBOOK_DISTINCT
#include "common/device/front_end/device_library.h"
#pragma pop_macro("__device__")

// Later versions see the library's operators as well as these.
#pragma clang diagnostic ignored "-Wambiguous-delete"
RENDERBOOK_DISTINCT void* operator new(size_t);
RENDERBOOK_DISTINCT void* operator new[](size_t);
RENDERBOOK_DISTINCT void operator delete(void*) noexcept;
RENDERBOOK_DISTINCT void operator delete[](void*) noexcept;

#undef RENDERBOOK_DISTINCT
