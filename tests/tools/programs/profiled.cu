// Kernels whose counters can be worked out by hand, for profile_test.cpp. A comment names each line that
// must get advice.
#include <cstdio>

namespace {

constexpr int side = 1024;
constexpr int count = side * side;
constexpr int tile = 32;

__constant__ int rounds;

__device__ int index_in_grid() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}

__global__ void copy_vectors(const float4* from, float4* to) {
    to[index_in_grid()] = from[index_in_grid()];
}

__global__ void write_columns(const float* from, float* to) {
    const int i = index_in_grid();
    to[i % side * side + i / side] = from[i];  // write_columns
}

__global__ void read_one_field(const float* from, float* to) {
    to[index_in_grid()] = from[8 * index_in_grid()];  // read_one_field
}

template <int row>
__device__ void transpose(const float* from, float* to) {
    __shared__ float staged[tile][row];
    for (int y = threadIdx.y; y < tile; y += 8) {
        staged[y][threadIdx.x] =
            from[(blockIdx.y * tile + y) * side + blockIdx.x * tile + threadIdx.x];
    }
    __syncthreads();
    for (int y = threadIdx.y; y < tile; y += 8) {
        const float value = staged[threadIdx.x][y];  // plain_transpose
        to[(blockIdx.x * tile + y) * side + blockIdx.y * tile + threadIdx.x] = value;
    }
}

__global__ void plain_transpose(const float* from, float* to) {
    transpose<tile>(from, to);
}

__global__ void padded_transpose(const float* from, float* to) {
    transpose<tile + 1>(from, to);
}

__global__ void sum_by_atomics(const float* from, float* sum) {
    atomicAdd(sum, from[index_in_grid()]);  // sum_by_atomics
}

__global__ void add_block_totals(float* sum) {
    if (threadIdx.x == 0) atomicAdd(sum, 1.0F);  // add_block_totals
}

__global__ void add_in_place(const float* from, float* to) {
    for (int i = 0; i < rounds; ++i) {
        to[index_in_grid()] += from[i];  // add_in_place
    }
}

struct Loose {
    float x, y, z, w;
};

// Only the aligned type can be loaded with one instruction.
template <class Vector>
__device__ void add_three_fields(const Vector* from, float* to) {
    const Vector vector = from[index_in_grid()];
    to[index_in_grid()] = vector.x + vector.y + vector.z;
}

__global__ void read_aligned(const float4* from, float* to) {
    add_three_fields(from, to);
}

__global__ void read_loose(const Loose* from, float* to) {
    add_three_fields(from, to);
}

__global__ void one_lane_works(float* to) {
    float value = 0;
    if (threadIdx.x % warpSize == 0) {
        for (int i = 0; i < rounds; ++i) {
            value = sqrtf(value + 2);  // one_lane_works
        }
    }
    to[index_in_grid()] = value;
}

// Nothing follows the loop, and its lanes must still meet in each round.
__global__ void ends_with_loop(float* to) {
    for (int i = 0; i < rounds; ++i) {
        if (index_in_grid() == i % warpSize) to[i] = sqrtf(sqrtf(sqrtf(to[i] + 1)));
        to[(i + 4) * warpSize + threadIdx.x] = i;
    }
}

// A template's arguments are converted only in the call.
template <class T>
__global__ void fill(T* to, long size, float value) {
    if (index_in_grid() < size) to[index_in_grid()] = value;
}

__global__ void lone_threads(float* to) {
    to[blockIdx.x] = 1;
}

__global__ void serial_sum(const float* from, float* sum) {
    float total = 0;
    for (int i = 0; i < count / 16; ++i) {
        total += from[i];
    }
    *sum = total;
}

__global__ void increment(int* counter) {
    ++*counter;
}

}  // namespace

int main() {
    float* from = nullptr;
    float* to = nullptr;
    int* counter = nullptr;
    cudaMalloc(&from, 8 * count * sizeof(float));
    cudaMalloc(&to, count * sizeof(float));
    cudaMalloc(&counter, sizeof(int));
    cudaMemset(from, 0, 8 * count * sizeof(float));
    cudaMemset(counter, 0, sizeof(int));
    const int chosen_rounds = 100;
    cudaMemcpyToSymbol(rounds, &chosen_rounds, sizeof(int));

    constexpr int block = 256;
    const dim3 tiles(side / tile, side / tile);
    copy_vectors<<<count / 4 / block, block>>>(reinterpret_cast<float4*>(from),
                                               reinterpret_cast<float4*>(to));
    write_columns<<<count / block, block>>>(from, to);
    read_one_field<<<count / block, block>>>(from, to);
    plain_transpose<<<tiles, dim3(tile, 8)>>>(from, to);
    padded_transpose<<<tiles, dim3(tile, 8)>>>(from, to);
    sum_by_atomics<<<count / block, block>>>(from, to);
    add_in_place<<<count / block, block>>>(from, to);
    add_block_totals<<<count / 16, block>>>(to);
    read_aligned<<<1, 32>>>(reinterpret_cast<float4*>(from), to);
    read_loose<<<1, 32>>>(reinterpret_cast<Loose*>(from), to);
    one_lane_works<<<count / block, block>>>(to);
    ends_with_loop<<<1, 32>>>(to);  // ends_with_loop
    fill<<<count / block, block>>>(to, count / 2, 7);
    lone_threads<<<count / 16, 1>>>(to);  // lone_threads
    serial_sum<<<1, 1>>>(from, to);       // serial_sum
    for (int i = 0; i < 50; ++i) {
        increment<<<1, 1>>>(counter);  // increment
    }

    int launches = 0;
    float filled = 0;
    cudaMemcpy(&launches, counter, sizeof(int), cudaMemcpyDeviceToHost);
    cudaMemcpy(&filled, to + count / 2 - 1, sizeof(float), cudaMemcpyDeviceToHost);
    std::printf("counted %d, filled with %g\n", launches, filled);
}
