// Replaces NVIDIA's header of this name, which many programs include beside curand_kernel.h. The
// generators that the host calls, such as curandGenerateUniform, are not emulated.
#pragma once

#include <curand_kernel.h>
