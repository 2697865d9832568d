// Half precision. The same tests run on a GPU.
#include <climits>
#include <vector>

#include <cuda_fp16.h>
#include <math_constants.h>

#include "tests/support/expectations.cuh"

namespace rb {
namespace {

static_assert(sizeof(half) == 2 && sizeof(half2) == 4 && alignof(half2) == 4);

__global__ void round_to_halves(Expect expect) {
    const float one = at_run_time(1.0F);
    expect.equal(__half_as_ushort(one), 0x3C00);
    expect.equal<float>(__float2half(2049 * one), 2048);  // a tie goes to the even neighbour
    expect.equal<float>(__float2half(2051 * one), 2052);
    expect.equal<float>(__float2half_rd(-2049 * one), -2050);
    expect.equal<float>(__int2half_ru(at_run_time(2049)), 2050);
    expect.equal<float>(__double2half(2049.0 * one + 1e-9), 2050);  // not through a float

    expect.equal<float>(__float2half(65519 * one), 65504);
    expect.equal<float>(__float2half(65520 * one), CUDART_INF_F);
    expect.equal<float>(__float2half_rz(1e10F * one), 65504);
    expect.equal<float>(__float2half_ru(-1e10F * one), -65504);
    expect.equal<float>(__float2half(-0x1p-25F * one), -0.0F);
    expect.equal<float>(__float2half_ru(1e-30F * one), 0x1p-24F);
    expect.equal(__half_as_ushort(CUDART_NAN_F * one), 0x7FFF);

    expect.equal(static_cast<int>(half(-2.75F * one)), -2);
    expect.equal(__half2short_rn(60000 * one), SHRT_MAX);
    expect.equal(__half2int_rd(CUDART_NAN_F * one), 0);
}

TEST_CASE("conversions round to a half once, also at the ends of its range", "[half]") {
    check_expectations([](Expect expect) { round_to_halves<<<1, 1>>>(expect); });
}

__global__ void count_changed_halves(DeviceSpan<int> changed) {
    __half_raw raw;
    raw.x = blockIdx.x * blockDim.x + threadIdx.x;
    const half number = raw;
    if (__half_as_ushort(at_run_time(__half2float(number))) != raw.x && !__hisnan(number)) {
        atomicAdd(&changed[0], 1);
    }
}

TEST_CASE("every half survives the trip to a float and back", "[half]") {
    DeviceBuffer<int> changed((std::vector<int>(1)));
    count_changed_halves<<<256, 256>>>(changed);
    finish_kernels();
    CHECK(changed.download()[0] == 0);
}

__global__ void calculate_with_halves(Expect expect) {
    const half one = at_run_time(1.0F);
    const half above_one = at_run_time(1 + 0x1p-10F);
    const half nan = at_run_time(CUDART_NAN_F);
    half count = 2047;
    expect.equal<float>(++count, 2048);
    expect.equal<float>(count += one, 2048);
    expect.equal<float>(-one / half(3), -0x1.554p-2F);
    expect.equal<float>(__hfma(above_one, above_one, -1 - 0x1p-9F), 0x1p-20F);
    expect.equal<float>(__hadd_sat(one, nan), 0);
    expect.equal<float>(__hmax(one, nan), 1);
    expect.equal<float>(__hmin(one - one, -0.0F), -0.0F);
    expect.equal<float>(hsqrt(one * half(5)), 2.236328125F);
    expect.equal<float>(hexp(one + one), 7.390625F);
    expect.equal(__hisinf(hlog(one - one)), -1);
    expect.equal(one != nan, true);
    expect.equal(__hne(one, nan), false);
    expect.equal(__hltu(one, nan), true);

    const half2 pair = __floats2half2_rn(one, 3);
    const half2 swapped = __lowhigh2highlow(pair);
    expect.equal(__high2float(pair * pair - swapped), 8);
    expect.equal(__low2float(__hlt2(pair, swapped)), 1);
    expect.equal(pair < swapped, false);
}

TEST_CASE("arithmetic on halves rounds each result", "[half]") {
    check_expectations([](Expect expect) { calculate_with_halves<<<1, 1>>>(expect); });
}

__global__ void sum_lanes(DeviceSpan<float> out) {
    __shared__ half2 sums[2];
    if (threadIdx.x < 2) sums[threadIdx.x] = __float2half2_rn(0);
    __syncthreads();
    half2 sum = __floats2half2_rn(threadIdx.x % 32, 1);
    for (int distance = 16; distance > 0; distance /= 2) {
        sum += __shfl_down_sync(~0U, sum, distance);
    }
    if (threadIdx.x % 32 == 0) atomicAdd(&sums[0], sum);
    atomicAdd(&sums[1].y, __shfl_sync(~0U, sum.y, 0));
    __syncthreads();
    if (threadIdx.x < 2) {
        out[2 * threadIdx.x] = sums[threadIdx.x].x;
        out[2 * threadIdx.x + 1] = sums[threadIdx.x].y;
    }
}

TEST_CASE("halves can be shuffled and added atomically", "[half]") {
    DeviceBuffer<float> sums(4);
    sum_lanes<<<1, 64>>>(sums);
    finish_kernels();
    CHECK(sums.download() == std::vector<float>{992, 64, 0, 2048});
}

}  // namespace
}  // namespace rb
