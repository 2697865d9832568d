// cuRAND's generators for kernels. The expected numbers are those of NVIDIA's own library, and the
// same tests run on a GPU.
#include <curand_kernel.h>

#include "tests/support/expectations.cuh"

namespace rb {
namespace {

using Philox = curandStatePhilox4_32_10_t;

static_assert(sizeof(curandState) == 48 && alignof(curandState) == 8);
static_assert(sizeof(Philox) == 64 && alignof(Philox) == 16);

// On a GPU, a normal float comes from the fast sine and cosine, which are off by up to 2^-21.
constexpr double float_error = 5e-5;
constexpr double double_error = 2e-15;

template <class State>
__device__ unsigned first_number(unsigned long long seed, unsigned long long subsequence,
                                 unsigned long long offset) {
    State state;
    curand_init(seed, subsequence, offset, &state);
    return curand(&state);
}

__global__ void start_generators(Expect expect) {
    expect.equal(first_number<curandState>(1234, 0, 0), 624778773);
    expect.equal(first_number<curandState>(1234, 1, 0), 3522650202);
    expect.equal(first_number<curandState>(1234, 0, 1001), 1139478934);
    expect.equal(first_number<curandState>(~0ULL, ~0ULL, ~0ULL), 306211019);

    expect.equal(first_number<Philox>(1234, 0, 0), 546353992);
    expect.equal(first_number<Philox>(1234, 1, 0), 3507855656);
    expect.equal(first_number<Philox>(1234, 0, 1001), 3944755002);
    expect.equal(first_number<Philox>(~0ULL, ~0ULL, ~0ULL), 1092603645);
}

TEST_CASE("a seed, a subsequence and an offset select cuRAND's numbers", "[curand]") {
    check_expectations([](Expect expect) { start_generators<<<1, 1>>>(expect); });
}

template <class State>
__global__ void skip(Expect expect) {
    State state;
    curand_init(1234, 0, 0, &state);
    for (int i = 0; i < 7; ++i) {
        curand(&state);
    }
    skipahead(994, &state);
    expect.equal(curand(&state), first_number<State>(1234, 0, 1001));
    skipahead_sequence(5, &state);
    expect.equal(curand(&state), first_number<State>(1234, 5, 1002));
}

TEST_CASE("skipping numbers is the same as generating them", "[curand]") {
    check_expectations([](Expect expect) { skip<curandState><<<1, 1>>>(expect); });
    check_expectations([](Expect expect) { skip<Philox><<<1, 1>>>(expect); });
}

__global__ void sample_with_xorwow(Expect expect) {
    curandState state;
    curand_init(7, 8, 9, &state);
    expect.equal(curand_uniform(&state), 0x1.516576p-1F);
    expect.equal(curand_uniform_double(&state), 0x1.4F922203F701Ep-3);
    expect.near(curand_normal(&state), 0.0311092027, float_error);
    expect.near(curand_normal(&state), 0.716848314, float_error);
    expect.near(curand_normal_double(&state), 0.973997144973764, double_error);
    expect.near(curand_log_normal(&state, 1, 0.5F), 1.28739476, float_error);
    expect.equal(curand(&state), 1048969044);
}

__global__ void sample_with_philox(Expect expect) {
    Philox state;
    curand_init(7, 8, 9, &state);
    expect.equal(curand_uniform(&state), 0x1.79ABE2p-3F);
    expect.equal(curand_uniform_double(&state), 0x1.0C46358p-7);
    expect.near(curand_normal(&state), -0.179471269, float_error);
    expect.near(curand_normal(&state), -0.958099782, float_error);
    expect.near(curand_normal_double(&state), 0.28771722205495132, double_error);
    expect.near(curand_log_normal(&state, 1, 0.5F), 1.58915746, float_error);
    const uint4 four = curand4(&state);
    expect.equal(four.x, 3615546039);
    expect.equal(four.w, first_number<Philox>(7, 8, 22));
}

TEST_CASE("each distribution uses up as many numbers as in cuRAND", "[curand]") {
    check_expectations([](Expect expect) { sample_with_xorwow<<<1, 1>>>(expect); });
    check_expectations([](Expect expect) { sample_with_philox<<<1, 1>>>(expect); });
}

}  // namespace
}  // namespace rb
