// CUDA's min and max. They are templates, so that a program may define overloads of its own.
#pragma once

#include <type_traits>

#include "common/device/emulated/arithmetic/standard_math.h"
#include "common/device/emulated/qualifiers.h"

namespace rb::emulated {

template <class T>
concept IntegerOrEnum = std::is_integral_v<T> || std::is_enum_v<T>;

// Two integers or two floating-point numbers. nvcc refuses max(0, 1.5f), so we do too.
template <class A, class B>
concept OfOneKind = (IntegerOrEnum<A> && IntegerOrEnum<B>) ||
                    (std::is_floating_point_v<A> && std::is_floating_point_v<B>);

}  // namespace rb::emulated

// The result has the type of a + b. As on a GPU, if one argument is NaN, the result is the other.
template <class A, class B>
    requires rb::emulated::OfOneKind<A, B>
__host__ __device__ auto min(A a, B b) {
    using Result = decltype(+a + +b);
    if (isnan(+b)) [[unlikely]] {
        return Result(a);
    }
    return Result(a) < Result(b) ? Result(a) : Result(b);
}

template <class A, class B>
    requires rb::emulated::OfOneKind<A, B>
__host__ __device__ auto max(A a, B b) {
    using Result = decltype(+a + +b);
    if (isnan(+b)) [[unlikely]] {
        return Result(a);
    }
    return Result(a) > Result(b) ? Result(a) : Result(b);
}

// clang-format off
__host__ __device__ inline unsigned umin(unsigned a, unsigned b)      { return a < b ? a : b; }
__host__ __device__ inline unsigned umax(unsigned a, unsigned b)      { return a > b ? a : b; }
__host__ __device__ inline long long llmin(long long a, long long b)  { return a < b ? a : b; }
__host__ __device__ inline long long llmax(long long a, long long b)  { return a > b ? a : b; }
__host__ __device__ inline unsigned long long ullmin(unsigned long long a, unsigned long long b) { return a < b ? a : b; }
__host__ __device__ inline unsigned long long ullmax(unsigned long long a, unsigned long long b) { return a > b ? a : b; }
// clang-format on
