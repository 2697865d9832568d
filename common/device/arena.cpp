#include "common/device/arena.h"

namespace rb {

void mark_read_only(const void* managed, std::size_t bytes) {
    // The last parameter is unused with this advice. It is a number in CUDA 12, and a struct in 13.
    cudaMemAdvise(managed, bytes, cudaMemAdviseSetReadMostly, {});
    cudaGetLastError();  // where advice is not supported, as under WSL, the memory works without it
}

}  // namespace rb
