// CUDA's vector types, intrinsics and mathematical functions. The same tests run on a GPU.
#include <climits>
#include <vector>

#include <cuComplex.h>
#include <math_constants.h>

#include "tests/support/expectations.cuh"

// Many CUDA programs add overloads like this one.
__device__ inline float2 max(float2 a, float2 b) {
    return make_float2(max(a.x, b.x), max(a.y, b.y));
}

namespace rb {
namespace {

// NVIDIA states errors of up to 6 units in the last place for floats, and 8 for doubles.
constexpr double float_error = 6 * 0x1p-23;
constexpr double double_error = 8 * 0x1p-52;

template <class Vector>
constexpr bool has_layout(std::size_t size, std::size_t alignment) {
    return sizeof(Vector) == size && alignof(Vector) == alignment;
}

static_assert(has_layout<char1>(1, 1) && has_layout<uchar2>(2, 2) && has_layout<uchar3>(3, 1));
static_assert(has_layout<uchar4>(4, 4) && has_layout<short2>(4, 4) && has_layout<ushort4>(8, 8));
static_assert(has_layout<float2>(8, 8) && has_layout<int3>(12, 4) && has_layout<uint4>(16, 16));
static_assert(has_layout<long2>(16, 16) && has_layout<double2>(16, 16));
static_assert(has_layout<ulonglong3>(24, 8));

__global__ void use_vectors(Expect expect) {
    const dim3 thread = threadIdx;
    const uint3 block = blockDim;
    expect.equal(thread.z, 0);
    expect.equal(block.y, 1);
    expect.equal<int>(make_char4(1, -2, 3, 4).y, -2);
    expect.equal(max(make_float2(1, 4), make_float2(3, 2)).y, 4);

    const cuComplex quotient =
        cuCdivf(make_cuComplex(-5e30F, 10e30F), make_cuComplex(3e30F, 4e30F));
    expect.near(cuCrealf(quotient), 1, float_error);
    expect.near(cuCimagf(quotient), 2, float_error);
    expect.equal(cuCmul(make_cuDoubleComplex(1, 2), cuConj(make_cuDoubleComplex(3, 4))).y, 2);
    expect.equal(cuCabs(make_cuDoubleComplex(3, -4)), 5);
}

TEST_CASE("vector types convert, and serve as complex numbers", "[arithmetic]") {
    check_expectations([](Expect expect) { use_vectors<<<1, 1>>>(expect); });
}

__global__ void compare(Expect expect) {
    enum { seven = 7 };
    const float nan = at_run_time(CUDART_NAN_F);
    expect.equal(min(nan, 2.0F), 2);
    expect.equal(max(2.0F, nan), 2);
    expect.equal(max(0.1, 0.0F), 0.1);
    expect.equal(min(-1, 1U), 1);
    expect.equal(min(seven, 9), 7);
    expect.equal(umax(1U << 31, 1), 1U << 31);
    expect.equal(llmin(-1, 1), -1);
    expect.equal(__saturatef(nan), 0);
    expect.equal(__saturatef(at_run_time(1.5F)), 1);
}

TEST_CASE("min and max ignore a NaN, and compare in the common type", "[arithmetic]") {
    check_expectations([](Expect expect) { compare<<<1, 1>>>(expect); });
}

__global__ void round_operations(Expect expect) {
    const float one = at_run_time(1.0F);
    expect.equal(__fadd_rn(one, 1e-30F), 1);
    expect.equal(__fadd_ru(one, 1e-30F), 1 + 0x1p-23F);
    expect.equal(__fsub_rz(one, 1e-30F), 1 - 0x1p-24F);
    expect.equal(__fsub_rd(one, 1), -0.0F);
    expect.equal(__fmul_rz(one * 1e30F, 1e30F), CUDART_MAX_NORMAL_F);
    expect.equal(__fmul_ru(one * 1e-30F, 1e-30F), CUDART_MIN_DENORM_F);
    expect.equal(__fdiv_rd(-one, 3), -0x1.555556p-2F);
    expect.equal(__frcp_rz(-3 * one), -0x1.555554p-2F);
    expect.equal(__fsqrt_ru(one + 0x1p-23F), 1 + 0x1p-23F);
    expect.equal(__fmaf_rd(one + 0x1p-23F, 1 - 0x1p-23F, 0), 1 - 0x1p-24F);
    expect.equal(one + 1e-30F, 1);  // the mode does not outlast its function

    expect.equal(__dadd_ru(one, 1e-300), 1 + 0x1p-52);
    expect.equal(__ddiv_ru(one, 3), 0x1.5555555555556p-2);
    expect.equal(__dsqrt_rd(one + 0x1p-51), 1);
    expect.equal(__fma_rz(one, 1, -1e-300), 1 - 0x1p-53);

    expect.equal(__fdividef(one, at_run_time(0x1p127F)), 0);
}

TEST_CASE("an operation rounds in the mode that its name states", "[arithmetic]") {
    check_expectations([](Expect expect) { round_operations<<<1, 1>>>(expect); });
}

__global__ void convert(Expect expect) {
    const float tie = at_run_time(-2.5F);
    expect.equal(__float2int_rn(tie), -2);
    expect.equal(__float2int_rd(tie), -3);
    expect.equal(__float2int_ru(tie), -2);
    expect.equal(__float2int_rz(-tie), 2);

    expect.equal(__float2uint_rd(tie), 0);
    expect.equal(__float2int_rz(at_run_time(0x1p31F)), INT_MAX);
    expect.equal(__float2ll_rn(at_run_time(-CUDART_INF_F)), LLONG_MIN);
    expect.equal(__double2ull_ru(at_run_time(1e30)), ULLONG_MAX);

    const float nan = at_run_time(CUDART_NAN_F);
    expect.equal(__float2int_rn(nan), 0);
    expect.equal(__float2ull_rz(nan), 1ULL << 63);
    expect.equal(__double2int_rz(at_run_time(CUDART_NAN)), INT_MIN);

    expect.equal(__int2float_rz(at_run_time(INT_MAX)), 0x1p31F - 128);
    expect.equal(__uint2float_ru(at_run_time((1U << 24) + 1)), 0x1p24F + 2);
    expect.equal(__ull2double_rd(at_run_time(ULLONG_MAX)), 0x1p64 - 2048);
    expect.equal(__double2float_rz(at_run_time(1e300)), CUDART_MAX_NORMAL_F);

    expect.equal(__float_as_uint(nan), 0x7FFFFFFF);
    expect.equal(__double_as_longlong(-0.0), LLONG_MIN);
    expect.equal(__hiloint2double(__double2hiint(-0.1), __double2loint(-0.1)), -0.1);
}

TEST_CASE("conversions round, saturate, and give NaN a value", "[arithmetic]") {
    check_expectations([](Expect expect) { convert<<<1, 1>>>(expect); });
}

__global__ void use_integers(Expect expect) {
    const int ones = at_run_time(-1);
    expect.equal(__clz(ones + 1), 32);
    expect.equal(__clzll(-ones), 63);
    expect.equal(__ffsll(LLONG_MIN), 64);
    expect.equal(__brevll(6), 3ULL << 61);
    expect.equal(__fns(0b1011010, 2, 2), 4);
    expect.equal(__fns(0b1011010, 5, -3), 1);
    expect.equal(__fns(0b1011010, 2, 0), UINT_MAX);

    expect.equal(__mul24(at_run_time(0x01FFFFFF), 3), -3);
    expect.equal(__umul24(ones, 2), 0x1FFFFFE);
    expect.equal(__mulhi(ones, 5), -1);
    expect.equal(__umulhi(ones, 5), 4);
    expect.equal(__umul64hi(ones, ones), ULLONG_MAX - 1);
    expect.equal(__hadd(INT_MAX, INT_MAX - 1), INT_MAX - 1);
    expect.equal(__rhadd(ones, -2), -1);
    expect.equal(__sad(INT_MIN, -ones, 1), 0x80000002);

    expect.equal(__byte_perm(0x33221100, 0x77665544, 0x0571), 0x00557711);
    expect.equal(__funnelshift_l(0xAB000000, 0xCD, 40), 0xCDAB);
    expect.equal(__funnelshift_rc(0xAB000000, 0xCD, 40), 0xCD);
    expect.equal(__dp4a(ones, 0x01020304, 100), 90);
    expect.equal(__dp4a(UINT_MAX, 0x01020304U, 100U), 2650);
    expect.equal(__dp2a_hi(make_short2(-300, 2), make_char4(9, 9, 2, 5), 0), -590);
}

TEST_CASE("integer intrinsics handle signs, zeros and overflow", "[arithmetic]") {
    check_expectations([](Expect expect) { use_integers<<<1, 1>>>(expect); });
}

__global__ void use_special_functions(Expect expect) {
    const double one = at_run_time(1.0);
    expect.equal(sinpi(1e15 * one), 0);
    expect.equal(cospi(3 * one), -1);
    expect.equal(sinpif(-2.5 * one), -1);
    expect.equal(cospi(CUDART_INF * one), CUDART_NAN);
    expect.near(sinpi(one / 6), 0.5, double_error);

    expect.equal(rsqrt(0 * one), CUDART_INF);
    expect.near(rcbrtf(-8 * one), -0.5, float_error);
    expect.near(norm3d(2e300 * one, 3e300, -6e300), 7e300, double_error);
    expect.near(rhypotf(3e-30 * one, 4e-30F), 2e29, float_error);

    expect.equal(erfinv(-one), -CUDART_INF);
    expect.equal(erfinv(2 * one), CUDART_NAN);
    expect.equal(erfcinv(2 * one), -CUDART_INF);
    expect.equal(erfcx(CUDART_INF * one), 0);
    expect.near(erfinv(0.5 * one), 0.47693627620446987, double_error);
    expect.near(erfinv(1e-200 * one), 0.88622692545275801e-200, double_error);
    expect.near(erfc(erfcinv(0.01 * one)), 0.01, 7 * double_error);  // erfc magnifies by 7 here
    expect.near(erfcx(100 * one), 0.0056416137829894329, double_error);
    expect.equal(normcdfinv(0.5 * one), 0);
    expect.near(normcdf(-10 * one), 7.6198530241605261e-24, double_error);
    expect.near(normcdfinv(0.975 * one), 1.9599639845400539, double_error);
}

TEST_CASE("CUDA's additions to <cmath> are accurate at the ends of their ranges", "[arithmetic]") {
    check_expectations([](Expect expect) { use_special_functions<<<1, 1>>>(expect); });
}

__global__ void count_in_every_scope(DeviceSpan<int> counts, DeviceSpan<unsigned short> locks) {
    atomicAdd_block(&counts[blockIdx.x], 1);
    __threadfence_system();
    atomicMax_system(&counts[2], threadIdx.x);
    const unsigned short free = 0;
    const unsigned short taken = 1;
    if (atomicCAS(&locks[1], free, taken) == free) __stcs(&counts[3], __ldcg(&counts[3]) + 1);
}

TEST_CASE("atomics have scopes, and atomicCAS works on 16 bits", "[arithmetic]") {
    DeviceBuffer<int> counts((std::vector<int>(4)));
    DeviceBuffer<unsigned short> locks((std::vector<unsigned short>(2)));
    count_in_every_scope<<<2, 64>>>(counts, locks);
    finish_kernels();
    CHECK(counts.download() == std::vector{64, 64, 63, 1});
    CHECK(locks.download() == std::vector<unsigned short>{0, 1});
}

}  // namespace
}  // namespace rb
