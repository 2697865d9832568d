// The arithmetic that nvcc declares for every kernel.
#pragma once

#include <cstdio>
#include <cstring>
#include <type_traits>

#include "common/device/emulated/arithmetic/conversions.h"
#include "common/device/emulated/arithmetic/float_intrinsics.h"
#include "common/device/emulated/arithmetic/integer_intrinsics.h"
#include "common/device/emulated/arithmetic/math_functions.h"
#include "common/device/emulated/arithmetic/min_max.h"
#include "common/device/emulated/arithmetic/packed_integers.h"
#include "common/device/emulated/qualifiers.h"

// Loads and stores with a hint for a GPU's caches. The hint does not change the result.
// clang-format off
template <class T> __device__ T __ldg(const T* address)  { return *address; }
template <class T> __device__ T __ldca(const T* address) { return *address; }
template <class T> __device__ T __ldcg(const T* address) { return *address; }
template <class T> __device__ T __ldcs(const T* address) { return *address; }
template <class T> __device__ T __ldcv(const T* address) { return *address; }
template <class T> __device__ T __ldlu(const T* address) { return *address; }

template <class T> __device__ void __stcg(T* address, std::type_identity_t<T> value) { *address = value; }
template <class T> __device__ void __stcs(T* address, std::type_identity_t<T> value) { *address = value; }
template <class T> __device__ void __stwb(T* address, std::type_identity_t<T> value) { *address = value; }
template <class T> __device__ void __stwt(T* address, std::type_identity_t<T> value) { *address = value; }
// clang-format on
