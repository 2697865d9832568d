// Replaces NVIDIA's header of this name: the random numbers that a kernel generates for itself.
// The two generators give the same sequences as cuRAND's.
#pragma once

#include <cuda_runtime.h>

#include "common/device/emulated/random/distributions.h"
#include "common/device/emulated/random/philox.h"
#include "common/device/emulated/random/xorwow.h"
