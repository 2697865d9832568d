// Replaces NVIDIA's header of this name. That declares the driver API, which the emulated device
// lacks. Most programs include it only out of habit.
#pragma once

#include <cuda_runtime.h>

#define CUDA_VERSION CUDART_VERSION
