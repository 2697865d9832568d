// Textbook kernels, each in a few variants. The first word of a kernel's name is its family.
#include <cstdlib>
#include <random>

#include "kernel_helpers.cuh"

namespace {

constexpr int side = 2048;
constexpr int count = side * side;
constexpr int block = 256;
constexpr int tile = 32;
constexpr unsigned all_lanes = ~0U;

__device__ float warp_sum(float value) {
    for (int step = 16; step > 0; step /= 2) {
        value += __shfl_down_sync(all_lanes, value, step);
    }
    return value;
}

__global__ void transpose_directly(const float* in, float* out) {
    const auto [x, y] = thread_place();
    out[x * side + y] = in[y * side + x];
}

template <int row>
__device__ void transpose_through_tile(const float* in, float* out) {
    __shared__ float staged[tile][row];
    const auto [x, y] = thread_place();
    staged[threadIdx.y][threadIdx.x] = in[y * side + x];
    __syncthreads();
    out[(blockIdx.x * tile + threadIdx.y) * side + blockIdx.y * tile + threadIdx.x] =
        staged[threadIdx.x][threadIdx.y];
}

__global__ void transpose_tiled(const float* in, float* out) {
    transpose_through_tile<tile>(in, out);
}

__global__ void transpose_padded(const float* in, float* out) {
    transpose_through_tile<tile + 1>(in, out);
}

__global__ void sum_interleaved(const float* in, float* out) {
    __shared__ float sums[block];
    sums[threadIdx.x] = in[thread_index()];
    for (unsigned step = 1; step < blockDim.x; step *= 2) {
        __syncthreads();
        if (threadIdx.x % (2 * step) == 0) sums[threadIdx.x] += sums[threadIdx.x + step];
    }
    if (threadIdx.x == 0) out[blockIdx.x] = sums[0];
}

__global__ void sum_sequential(const float* in, float* out) {
    __shared__ float sums[block];
    sums[threadIdx.x] = in[thread_index()];
    for (unsigned step = blockDim.x / 2; step > 0; step /= 2) {
        __syncthreads();
        if (threadIdx.x < step) sums[threadIdx.x] += sums[threadIdx.x + step];
    }
    if (threadIdx.x == 0) out[blockIdx.x] = sums[0];
}

__global__ void sum_shuffled(const float* in, float* out) {
    float sum = 0;
    for (int i = thread_index(); i < count; i += gridDim.x * blockDim.x) {
        sum += in[i];
    }
    sum = warp_sum(sum);
    if (threadIdx.x % 32 == 0) out[thread_index() / 32] = sum;
}

__global__ void histogram_global(const int* keys, int* bins) {
    atomicAdd(&bins[keys[thread_index()] % block], 1);
}

__global__ void histogram_shared(const int* keys, int* bins) {
    __shared__ int own[block];
    own[threadIdx.x] = 0;
    __syncthreads();
    for (int i = thread_index(); i < count; i += gridDim.x * blockDim.x) {
        atomicAdd(&own[keys[i] % block], 1);
    }
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

constexpr int order = 512;  // of the matrices

__device__ void multiply_at(int row, int column, const float* a, const float* b, float* out) {
    float sum = 0;
    for (int k = 0; k < order; ++k) {
        sum += a[row * order + k] * b[k * order + column];
    }
    out[row * order + column] = sum;
}

__global__ void product_by_columns(const float* a, const float* b, float* out) {
    multiply_at(thread_place().x, thread_place().y, a, b, out);
}

__global__ void product_by_rows(const float* a, const float* b, float* out) {
    multiply_at(thread_place().y, thread_place().x, a, b, out);
}

__global__ void product_tiled(const float* a, const float* b, float* out) {
    __shared__ float of_a[tile][tile];
    __shared__ float of_b[tile][tile];
    const auto [column, row] = thread_place();
    float sum = 0;
    for (int first = 0; first < order; first += tile) {
        of_a[threadIdx.y][threadIdx.x] = a[row * order + first + threadIdx.x];
        of_b[threadIdx.y][threadIdx.x] = b[(first + threadIdx.y) * order + column];
        __syncthreads();
        for (int k = 0; k < tile; ++k) {
            sum += of_a[threadIdx.y][k] * of_b[k][threadIdx.x];
        }
        __syncthreads();
    }
    out[row * order + column] = sum;
}

struct Particle {
    float x, y, z, mass;
    float speed_x, speed_y, speed_z, age;
};

constexpr int particles = count / 8;

__global__ void fall_in_structs(Particle* all, float seconds) {
    Particle& particle = all[thread_index()];
    particle.y += seconds * particle.speed_y;
}

__global__ void fall_in_arrays(float* heights, const float* speeds, float seconds) {
    heights[thread_index()] += seconds * speeds[thread_index()];
}

__device__ void blur_at(int x, int y, const float* in, float* out) {
    float sum = 0;
    for (int down = -2; down <= 2; ++down) {
        for (int right = -2; right <= 2; ++right) {
            sum += in[min(max(y + down, 0), side - 1) * side + min(max(x + right, 0), side - 1)];
        }
    }
    out[y * side + x] = sum / 25;
}

__global__ void blur_by_rows(const float* in, float* out) {
    blur_at(thread_place().x, thread_place().y, in, out);
}

__global__ void blur_by_columns(const float* in, float* out) {
    blur_at(thread_place().y, thread_place().x, in, out);
}

__device__ int escape_time(int pixel) {
    const int row = pixel / side;
    const float2 c = make_float2(pixel % side * 3.0F / side - 2, row * 3.0F / side - 1.5F);
    float2 z = c;
    int steps = 0;
    for (; steps < 256 && z.x * z.x + z.y * z.y < 4; ++steps) {
        z = make_float2(z.x * z.x - z.y * z.y + c.x, 2 * z.x * z.y + c.y);
    }
    return steps;
}

__global__ void fractal_in_order(int* out) {
    out[thread_index()] = escape_time(thread_index());
}

__global__ void fractal_shuffled(const int* pixels, int* out) {
    out[thread_index()] = escape_time(pixels[thread_index()]);
}

constexpr int per_row = 64;  // of the sparse matrix

__global__ void sparse_by_threads(const int* columns, const float* in, float* out) {
    float sum = 0;
    for (int k = 0; k < per_row; ++k) {
        const int entry = thread_index() * per_row + k;
        sum += in[entry] * in[columns[entry] % side];
    }
    out[thread_index()] = sum;
}

__global__ void sparse_by_warps(const int* columns, const float* in, float* out) {
    const int row = thread_index() / 32;
    float sum = 0;
    for (int k = threadIdx.x % 32; k < per_row; k += 32) {
        sum += in[row * per_row + k] * in[columns[row * per_row + k] % side];
    }
    sum = warp_sum(sum);
    if (threadIdx.x % 32 == 0) out[row] = sum;
}

__device__ int place_of(float key, const float* sorted) {
    int low = 0;
    for (int high = count; low < high;) {
        const int middle = (low + high) / 2;
        sorted[middle] < key ? low = middle + 1 : high = middle;
    }
    return low;
}

__global__ void search_in_order(const float* sorted, int* out) {
    out[thread_index()] = place_of(thread_index(), sorted);
}

__global__ void search_at_random(const float* sorted, const int* keys, int* out) {
    out[thread_index()] = place_of(keys[thread_index()], sorted);
}

}  // namespace

int main() {
    // Both devices need the same input.
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
    const auto* in = filled_by<float>(count, [](int i) { return i; });
    const auto* keys = filled_by<int>(count, [&](int) { return random() % count; });
    auto* out = filled_by<float>(count, [](int) { return 0; });
    auto* numbers = filled_by<int>(count, [](int) { return 0; });

    const dim3 square(tile, tile);
    const dim3 tiles(side / tile, side / tile);
    const dim3 few_tiles(order / tile, order / tile);
    constexpr int blocks = count / block;
    constexpr int few_blocks = 1024;
    transpose_directly<<<tiles, square>>>(in, out);
    transpose_tiled<<<tiles, square>>>(in, out);
    transpose_padded<<<tiles, square>>>(in, out);
    sum_interleaved<<<blocks, block>>>(in, out);
    sum_sequential<<<blocks, block>>>(in, out);
    sum_shuffled<<<few_blocks, block>>>(in, out);
    histogram_global<<<blocks, block>>>(keys, numbers);
    histogram_shared<<<few_blocks, block>>>(keys, numbers);
    product_by_columns<<<few_tiles, square>>>(in, in + count / 2, out);
    product_by_rows<<<few_tiles, square>>>(in, in + count / 2, out);
    product_tiled<<<few_tiles, square>>>(in, in + count / 2, out);
    fall_in_structs<<<particles / block, block>>>(reinterpret_cast<Particle*>(out), 0.01F);
    fall_in_arrays<<<particles / block, block>>>(out, in, 0.01F);
    blur_by_rows<<<tiles, square>>>(in, out);
    blur_by_columns<<<tiles, square>>>(in, out);
    fractal_in_order<<<blocks, block>>>(numbers);
    fractal_shuffled<<<blocks, block>>>(keys, numbers);
    sparse_by_threads<<<blocks / per_row, block>>>(keys, in, out);
    sparse_by_warps<<<blocks / per_row * 32, block>>>(keys, in, out);
    search_in_order<<<blocks / 4, block>>>(in, numbers);
    search_at_random<<<blocks / 4, block>>>(in, keys, numbers);
    return cudaDeviceSynchronize() == cudaSuccess ? EXIT_SUCCESS : EXIT_FAILURE;
}
