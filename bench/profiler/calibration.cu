// Kernels that each keep one part of a GPU busy. The rates in common/device/simulator/card.h are fitted to
// their times, which calibration.json has as Nsight Compute measured them.
#include <cstdio>

#include <cuda_runtime.h>

__global__ void c_empty(int* o) {
    if (threadIdx.x == 9999) o[0] = 1;
}
__global__ void c_one_load(const int* a, int* o) {
    o[threadIdx.x] = a[threadIdx.x];
}
__global__ void c_blocks32(int* o) {
    if (threadIdx.x == 9999) o[0] = 1;
}
__global__ void c_blocks256(int* o) {
    if (threadIdx.x == 9999) o[0] = 1;
}
__global__ void c_blocks1024(int* o) {
    if (threadIdx.x == 9999) o[0] = 1;
}
__global__ void c_fma(float* o, int n) {
    float a = threadIdx.x, b = 1;
    for (int i = 0; i < n; ++i) {
        a = a * .5f + b;
        b = b * .25f + a;
    }
    o[blockIdx.x * blockDim.x + threadIdx.x] = a + b;
}
__global__ void c_int(unsigned* o, int n) {
    unsigned a = threadIdx.x;
    for (int i = 0; i < n; ++i) {
        a ^= a << 13;
        a ^= a >> 17;
        a ^= a << 5;
    }
    o[blockIdx.x * blockDim.x + threadIdx.x] = a;
}
__global__ void c_stream(const float4* a, float4* o) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    o[i] = a[i];
}
__global__ void c_stream_words(const float* a, float* o) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    o[i] = a[i];
}
__global__ void c_scatter(int* o) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    o[(i * 2654435761u) >> 11] = i;
}
__global__ void c_gather(const int* a, int* o) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    o[i] = a[(i * 2654435761u) >> 11];
}
__global__ void c_gather_l1(const int* a, int* o, int n) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x, h = i;
    int s = 0;
    for (int k = 0; k < n; ++k) {
        h = h * 2654435761u + 1;
        s += a[h >> 18];
    }
    o[i] = s;
}
__global__ void c_atomic_word(int* o) {
    atomicMax(o, (int)threadIdx.x);
}
__global__ void c_atomic_float(float* o) {
    atomicAdd(o, 1.f);
}
__global__ void c_atomic_line(int* o) {
    atomicAdd(o + threadIdx.x % 32, 1);
}
__global__ void c_atomic_16(int* o) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    i *= 2654435761u;
    i ^= i >> 15;
    atomicAdd(o + ((i * 0x846ca68bu) >> 28), 1);
}
__global__ void c_atomic_1024(int* o) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    i *= 2654435761u;
    i ^= i >> 15;
    atomicAdd(o + ((i * 0x846ca68bu) >> 22), 1);
}
__global__ void c_atomic_spread(int* o) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(o + ((i * 2654435761u) >> 12), 1);
}
__global__ void c_banks(int* o, int n) {
    __shared__ int s[1024];
    for (int i = threadIdx.x; i < 1024; i += 256)
        s[i] = i;
    __syncthreads();
    int a = 0;
    for (int k = 0; k < n; ++k)
        a += s[(threadIdx.x * 8 + k) % 1024];
    o[blockIdx.x * blockDim.x + threadIdx.x] = a;
}
__global__ void c_chase(const int* a, int* o, int n) {
    int p = 0;
    for (int k = 0; k < n; ++k)
        p += a[p] + 4099;
    o[0] = p;
}
int main() {
    int *a, *o;
    cudaMalloc((void**)&a, 1 << 27);
    cudaMalloc((void**)&o, 1 << 27);
    cudaMemset(a, 0, 1 << 27);
    cudaMemset(o, 0, 1 << 27);
    c_empty<<<1, 32>>>(o);
    c_one_load<<<1, 32>>>(a, o);
    c_blocks32<<<65536, 32>>>(o);
    c_blocks256<<<65536, 256>>>(o);
    c_blocks1024<<<16384, 1024>>>(o);
    c_fma<<<4096, 256>>>((float*)o, 512);
    c_int<<<4096, 256>>>((unsigned*)o, 128);
    c_stream<<<32768, 256>>>((float4*)a, (float4*)o);
    c_stream_words<<<32768, 256>>>((float*)a, (float*)o);
    c_scatter<<<16384, 256>>>(o);
    c_gather<<<16384, 256>>>(a, o);
    c_gather_l1<<<4096, 256>>>(a, o, 32);
    c_atomic_word<<<4096, 256>>>(o);
    c_atomic_float<<<1024, 256>>>((float*)o);
    c_atomic_line<<<4096, 256>>>(o);
    c_atomic_16<<<4096, 256>>>(o);
    c_atomic_1024<<<4096, 256>>>(o);
    c_atomic_spread<<<8192, 256>>>(o);
    c_banks<<<4096, 256>>>(o, 64);
    c_chase<<<1, 1>>>(a, o, 500);
    printf(cudaDeviceSynchronize() == cudaSuccess ? "ok\n" : "failed\n");
}
