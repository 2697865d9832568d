// Replaces NVIDIA's header of this name, which is a part of cuda_runtime.h.
#pragma once

#include <cuda_runtime.h>
