// Kernels that each keep one part of a GPU busy. The rates in common/device/simulator/card.h are
// fitted to their times, which nsight.json has as Nsight Compute measured them.

namespace {

constexpr unsigned scramble = 2654435761U;  // 2^32 over the golden ratio

__device__ unsigned thread_index() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}

__device__ unsigned hashed_index() {
    unsigned bits = thread_index() * scramble;
    bits ^= bits >> 15;
    return bits * 0x846CA68BU;
}

// The compiler cannot know that no thread writes.
__device__ void do_nothing(int* out) {
    if (threadIdx.x == 9999) out[0] = 1;
}

__global__ void empty(int* out) {
    do_nothing(out);
}

__global__ void blocks_of_32(int* out) {
    do_nothing(out);
}

__global__ void blocks_of_256(int* out) {
    do_nothing(out);
}

__global__ void blocks_of_1024(int* out) {
    do_nothing(out);
}

__global__ void one_load(const int* in, int* out) {
    out[threadIdx.x] = in[threadIdx.x];
}

__global__ void multiply_add(float* out, int rounds) {
    float a = threadIdx.x;
    float b = 1;
    for (int i = 0; i < rounds; ++i) {
        a = a * 0.5F + b;
        b = b * 0.25F + a;
    }
    out[thread_index()] = a + b;
}

__global__ void shift_bits(unsigned* out, int rounds) {
    unsigned bits = threadIdx.x;
    for (int i = 0; i < rounds; ++i) {
        bits ^= bits << 13;
        bits ^= bits >> 17;
        bits ^= bits << 5;
    }
    out[thread_index()] = bits;
}

__global__ void copy_vectors(const float4* in, float4* out) {
    const int i = thread_index();
    out[i] = in[i];
}

__global__ void copy_words(const float* in, float* out) {
    const int i = thread_index();
    out[i] = in[i];
}

__global__ void scatter(int* out) {
    out[thread_index() * scramble >> 11] = thread_index();
}

__global__ void gather(const int* in, int* out) {
    out[thread_index()] = in[thread_index() * scramble >> 11];
}

__global__ void gather_from_l1(const int* in, int* out, int rounds) {
    unsigned bits = thread_index();
    int sum = 0;
    for (int i = 0; i < rounds; ++i) {
        bits = bits * scramble + 1;
        sum += in[bits >> 18];
    }
    out[thread_index()] = sum;
}

__global__ void atomics_on_a_word(int* out) {
    atomicMax(out, static_cast<int>(threadIdx.x));
}

__global__ void atomics_on_a_float(float* out) {
    atomicAdd(out, 1.0F);
}

__global__ void atomics_on_a_line(int* out) {
    atomicAdd(out + threadIdx.x % 32, 1);
}

__global__ void atomics_on_16_words(int* out) {
    atomicAdd(out + (hashed_index() >> 28), 1);
}

__global__ void atomics_on_1024_words(int* out) {
    atomicAdd(out + (hashed_index() >> 22), 1);
}

__global__ void atomics_everywhere(int* out) {
    atomicAdd(out + (thread_index() * scramble >> 12), 1);
}

__global__ void bank_conflicts(int* out, int rounds) {
    __shared__ int words[1024];
    for (int i = threadIdx.x; i < 1024; i += 256) {
        words[i] = i;
    }
    __syncthreads();
    int sum = 0;
    for (int i = 0; i < rounds; ++i) {
        sum += words[(threadIdx.x * 8 + i) % 1024];
    }
    out[thread_index()] = sum;
}

// Each thread stores one vector, and loads that of the thread which `mask` leads to.
template <class Vector>
__device__ void exchange(Vector* out, int mask) {
    __shared__ Vector vectors[256];
    vectors[threadIdx.x] = out[thread_index()];
    __syncthreads();
    out[thread_index()] = vectors[threadIdx.x & mask];
}

__global__ void wide_broadcast(float4* out, int mask) {
    exchange(out, mask);
}

__global__ void wide_in_pairs(float2* out, int mask) {
    exchange(out, mask);
}

__global__ void wide_in_fours(float4* out, int mask) {
    exchange(out, mask);
}

// A quarter of the lanes divide 0, which takes the long way.
__global__ void divisions_of_zero(float* out, float divisor) {
    float value = threadIdx.x % 4;
    for (int i = 0; i < 8; ++i) {
        value /= divisor;
    }
    out[thread_index()] = value;
}

__global__ void chase_pointers(const int* in, int* out, int steps) {
    int at = 0;
    for (int i = 0; i < steps; ++i) {
        at += in[at] + 4099;
    }
    out[0] = at;
}

// Goes round a ring of lines many times, so that its time is that of the cache which holds the ring.
__device__ void chase_in_ring(const int* in, int* out, int lines, int steps) {
    int at = 0;
    for (int i = 0; i < steps; ++i) {
        at = (at + in[at] + 32) & (32 * lines - 1);
    }
    out[0] = at;
}

__global__ void chase_in_l1(const int* in, int* out, int steps) {
    chase_in_ring(in, out, 16, steps);
}

__global__ void chase_in_l2(const int* in, int* out, int steps) {
    chase_in_ring(in, out, 16384, steps);
}

template <class T>
T* as(int* memory) {
    return reinterpret_cast<T*>(memory);
}

}  // namespace

int main() {
    constexpr int bytes = 1 << 27;
    int* in = nullptr;
    int* out = nullptr;
    cudaMalloc(&in, bytes);
    cudaMalloc(&out, bytes);
    cudaMemset(in, 0, bytes);
    cudaMemset(out, 0, bytes);

    empty<<<1, 32>>>(out);
    one_load<<<1, 32>>>(in, out);
    blocks_of_32<<<65536, 32>>>(out);
    blocks_of_256<<<65536, 256>>>(out);
    blocks_of_1024<<<16384, 1024>>>(out);
    multiply_add<<<4096, 256>>>(as<float>(out), 512);
    shift_bits<<<4096, 256>>>(as<unsigned>(out), 128);
    copy_vectors<<<32768, 256>>>(as<float4>(in), as<float4>(out));
    copy_words<<<32768, 256>>>(as<float>(in), as<float>(out));
    scatter<<<16384, 256>>>(out);
    gather<<<16384, 256>>>(in, out);
    gather_from_l1<<<4096, 256>>>(in, out, 32);
    atomics_on_a_word<<<4096, 256>>>(out);
    atomics_on_a_float<<<1024, 256>>>(as<float>(out));
    atomics_on_a_line<<<4096, 256>>>(out);
    atomics_on_16_words<<<4096, 256>>>(out);
    atomics_on_1024_words<<<4096, 256>>>(out);
    atomics_everywhere<<<8192, 256>>>(out);
    bank_conflicts<<<4096, 256>>>(out, 64);
    wide_broadcast<<<4096, 256>>>(as<float4>(out), 0);
    wide_in_pairs<<<4096, 256>>>(as<float2>(out), ~2);
    wide_in_fours<<<4096, 256>>>(as<float4>(out), 3);
    divisions_of_zero<<<4096, 256>>>(as<float>(out), 3);
    chase_pointers<<<1, 1>>>(in, out, 500);
    chase_in_l1<<<1, 1>>>(in, out, 10'000);
    chase_in_l2<<<1, 1>>>(in, out, 100'000);
    return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
