// The functions that are one or two instructions on a GPU, and more on the emulated device.
#pragma once

#include <cuda_runtime.h>

#include "common/device/simulator/headers/preferred.h"

#define RENDERBOOK_INSTRUCTION(Result, kind, name, instruction)  \
    RENDERBOOK_PREFERRED Result name(float x) {                  \
        Result result;                                           \
        asm(instruction " %0, %1;" : "=" kind(result) : "f"(x)); \
        return result;                                           \
    }

RENDERBOOK_INSTRUCTION(float, "f", rsqrtf, "rsqrt.approx.f32")
RENDERBOOK_INSTRUCTION(float, "f", __sinf, "sin.approx.f32")
RENDERBOOK_INSTRUCTION(float, "f", __cosf, "cos.approx.f32")
RENDERBOOK_INSTRUCTION(float, "f", __log2f, "lg2.approx.f32")
RENDERBOOK_INSTRUCTION(float, "f", __saturatef, "cvt.sat.f32.f32")
RENDERBOOK_INSTRUCTION(int, "r", __float2int_rn, "cvt.rni.s32.f32")
RENDERBOOK_INSTRUCTION(int, "r", __float2int_rz, "cvt.rzi.s32.f32")
RENDERBOOK_INSTRUCTION(int, "r", __float2int_ru, "cvt.rpi.s32.f32")
RENDERBOOK_INSTRUCTION(int, "r", __float2int_rd, "cvt.rmi.s32.f32")

#undef RENDERBOOK_INSTRUCTION

// clang-format off
template <> __host__ __device__ inline auto min(float a, float b) { return __builtin_fminf(a, b); }
template <> __host__ __device__ inline auto max(float a, float b) { return __builtin_fmaxf(a, b); }

RENDERBOOK_PREFERRED float __expf(float x)              { return __nvvm_ex2_approx_f(x * float{M_LOG2E}); }
RENDERBOOK_PREFERRED float __logf(float x)              { return __log2f(x) * float{M_LN2}; }
RENDERBOOK_PREFERRED float __powf(float x, float y)     { return __nvvm_ex2_approx_f(y * __log2f(x)); }
RENDERBOOK_PREFERRED float __fdividef(float x, float y) { return __nvvm_div_approx_f(x, y); }

// These are never fused into a multiply-add.
RENDERBOOK_PREFERRED float __fmul_rn(float x, float y) { return __nvvm_mul_rn_f(x, y); }
RENDERBOOK_PREFERRED float __fadd_rn(float x, float y) { return __nvvm_add_rn_f(x, y); }
RENDERBOOK_PREFERRED float __fsub_rn(float x, float y) { return __nvvm_add_rn_f(x, -y); }
// clang-format on
