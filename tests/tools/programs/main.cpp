#include <cstdio>

#include "tests/tools/programs/expect.h"

namespace {

int checks = 0;
int failures = 0;

}  // namespace

void expect(bool holds, const char* file, int line) {
    ++checks;
    if (holds) return;
    ++failures;
    std::printf("%s:%d: failed\n", file, line);
}

void wait_for_kernels() {
    EXPECT(cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess);
}

int* new_ints(int count) {
    int* values = nullptr;
    cudaMallocManaged(&values, count * sizeof(int));
    cudaMemset(values, 0, count * sizeof(int));
    wait_for_kernels();
    return values;
}

int main() {
    check_kernels();
    check_groups();
    check_runtime();
    std::printf("%d of %d checks failed\n", failures, checks);
    return failures;
}
