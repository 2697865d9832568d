// The program in this folder checks itself: it uses the CUDA that courses teach, and counts what
// does not come out as on a GPU.
#pragma once

#include <cuda_runtime.h>

#define EXPECT(...) expect((__VA_ARGS__), __FILE__, __LINE__)

void expect(bool holds, const char* file, int line);

// Also expects that there has been no error.
void wait_for_kernels();

// Zeros in managed memory.
int* new_ints(int count);

void check_runtime();
void check_kernels();
void check_groups();
