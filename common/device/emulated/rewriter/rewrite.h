// Turns CUDA source into C++ for the emulated device. rewritten.h explains what it puts in.
#pragma once

#include <string>

namespace rb::emulated {

// Rewrites launches, kernels and `extern __shared__`. Every line keeps its number. The source may
// be as it was written, or preprocessed.
std::string rewrite_cuda(const std::string& text);

// nvcc compiles a file twice, and defines __CUDA_ARCH__ only for the device. Given a file that was
// preprocessed in both ways, this returns one in which each function has the body for where it runs.
std::string with_device_bodies(const std::string& for_host, const std::string& for_device);

}  // namespace rb::emulated
