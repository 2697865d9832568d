// What the programs in this folder have in common.
#pragma once

#include <vector>

__device__ inline int thread_index() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}

__device__ inline int2 thread_place() {
    return make_int2(thread_index(), blockIdx.y * blockDim.y + threadIdx.y);
}

// An array on the device, whose element i is make(i).
template <class T, class Make>
T* filled_by(int count, Make make) {
    std::vector<T> values(count);
    for (int i = 0; i < count; ++i) {
        values[i] = make(i);
    }
    T* copy = nullptr;
    cudaMalloc(&copy, count * sizeof(T));
    cudaMemcpy(copy, values.data(), count * sizeof(T), cudaMemcpyHostToDevice);
    return copy;
}
