// What nvcc gives every .cu file of a program before its first line.
#pragma once

#include <new>

// NOLINTBEGIN(modernize-deprecated-headers): programs expect these names outside std
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
// NOLINTEND(modernize-deprecated-headers)

#include <cuda_runtime.h>

#define __CUDACC__ 1
#define __CUDACC_VER_MAJOR__ (CUDART_VERSION / 1000)
#define __CUDACC_VER_MINOR__ 0
