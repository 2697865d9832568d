// Lets a kernel state the values that it expects, and reports each one as a check of Catch2's.
#pragma once

#include <type_traits>
#include <vector>

#include "common/device/buffer.h"
#include "common/device/check.h"
#include "tests/support/catch.h"

namespace rb {

struct Expectation {
    int line;
    bool holds;
    double actual;
    double expected;
};

class Expect {
public:
    explicit Expect(DeviceSpan<Expectation> records) : records_(records) {}

    // Here NaN equals NaN, and 0 does not equal -0.
    template <class T>
    __device__ void equal(T actual, std::type_identity_t<T> expected, int line = __builtin_LINE()) {
        const auto a = static_cast<double>(actual);
        const auto b = static_cast<double>(expected);
        const bool holds = isnan(b) ? isnan(a) : actual == expected && signbit(a) == signbit(b);
        records_[count_++] = {line, holds, a, b};
    }

    __device__ void near(double actual, double expected, double relative_error,
                         int line = __builtin_LINE()) {
        const bool holds = fabs(actual - expected) <= relative_error * fabs(expected);
        records_[count_++] = {line, holds, actual, expected};
    }

private:
    DeviceSpan<Expectation> records_;
    int count_ = 0;
};

// Hides a constant from the compiler, so that the device calculates with it.
template <class T>
__device__ T at_run_time(T value) {
    const volatile T hidden = value;
    return hidden;
}

// `launch` takes an Expect, and passes it to a kernel of one thread.
template <class Launch>
void check_expectations(Launch launch) {
    DeviceBuffer<Expectation> records(std::vector<Expectation>(100));
    launch(Expect(records));
    finish_kernels();
    const std::vector<Expectation> results = records.download();
    REQUIRE(results.front().line != 0);
    for (const Expectation& result : results) {
        if (result.line == 0) break;
        CAPTURE(result.line, result.actual, result.expected);
        CHECK(result.holds);
    }
}

}  // namespace rb
