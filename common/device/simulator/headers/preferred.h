#pragma once

// Starts a function that takes the place of the emulated device's, which has the same signature. Of
// two such functions, Clang calls the one that has an enable_if attribute.
#define RENDERBOOK_PREFERRED __attribute__((enable_if(true, ""), always_inline)) __device__ inline
