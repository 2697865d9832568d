// Arithmetic in half precision. Each function calculates with doubles, and rounds the result to a
// half. A double has so many more digits that rounding twice gives the same as rounding once.
#pragma once

#include "common/device/emulated/arithmetic/half.h"

namespace rb::emulated {

// NaN gives 0.
__host__ __device__ inline double saturate(double x) {
    return x > 0 ? fmin(x, 1.0) : 0;
}

// Of two numbers, a NaN is never the one chosen, and -0 counts as less than 0.
__host__ __device__ inline double smaller(double x, double y) {
    return isnan(y) || x < y || (x == y && signbit(x)) ? x : y;
}

__host__ __device__ inline double larger(double x, double y) {
    return -smaller(-x, -y);
}

}  // namespace rb::emulated

// Each macro defines a function of halves, from an expression in the doubles x, y and z, and its
// counterpart for __half2, which works on each of the two components.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are qualifiers and operators
#define RENDERBOOK_UNARY(where, name, name2, result) \
    where inline __half name(__half a) {             \
        const double x = __half2float(a);            \
        return result;                               \
    }                                                \
    where inline __half2 name2(__half2 a) {          \
        return {name(a.x), name(a.y)};               \
    }

#define RENDERBOOK_BINARY(name, name2, result)                       \
    __host__ __device__ inline __half name(__half a, __half b) {     \
        const double x = __half2float(a), y = __half2float(b);       \
        return result;                                               \
    }                                                                \
    __host__ __device__ inline __half2 name2(__half2 a, __half2 b) { \
        return {name(a.x, b.x), name(a.y, b.y)};                     \
    }

#define RENDERBOOK_TERNARY(name, name2, result)                                     \
    __device__ inline __half name(__half a, __half b, __half c) {                   \
        const double x = __half2float(a), y = __half2float(b), z = __half2float(c); \
        return result;                                                              \
    }                                                                               \
    __device__ inline __half2 name2(__half2 a, __half2 b, __half2 c) {              \
        return {name(a.x, b.x, c.x), name(a.y, b.y, c.y)};                          \
    }

// For example, __hlt2 gives 1 or 0 in each component, and __hblt2 is true if both are less.
#define RENDERBOOK_COMPARISON(name, result)                                 \
    __host__ __device__ inline bool __h##name(__half a, __half b) {         \
        const float x = a, y = b;                                           \
        return result;                                                      \
    }                                                                       \
    __host__ __device__ inline __half2 __h##name##2(__half2 a, __half2 b) { \
        return {__h##name(a.x, b.x), __h##name(a.y, b.y)};                  \
    }                                                                       \
    __host__ __device__ inline bool __hb##name##2(__half2 a, __half2 b) {   \
        return __h##name(a.x, b.x) && __h##name(a.y, b.y);                  \
    }

#define RENDERBOOK_ARITHMETIC_OPERATOR(symbol, name, name2)                          \
    __host__ __device__ inline __half operator symbol(__half a, __half b) {          \
        return name(a, b);                                                           \
    }                                                                                \
    __host__ __device__ inline __half2 operator symbol(__half2 a, __half2 b) {       \
        return name2(a, b);                                                          \
    }                                                                                \
    __host__ __device__ inline __half& operator symbol##=(__half & a, __half b) {    \
        return a = name(a, b);                                                       \
    }                                                                                \
    __host__ __device__ inline __half2& operator symbol##=(__half2 & a, __half2 b) { \
        return a = name2(a, b);                                                      \
    }

#define RENDERBOOK_COMPARISON_OPERATOR(symbol, name)                        \
    __host__ __device__ inline bool operator symbol(__half a, __half b) {   \
        return __h##name(a, b);                                             \
    }                                                                       \
    __host__ __device__ inline bool operator symbol(__half2 a, __half2 b) { \
        return __hb##name##2(a, b);                                         \
    }

#define RENDERBOOK_SIGN_AND_STEP_OPERATORS(T, negate, one) \
    __host__ __device__ inline T operator+(T a) {          \
        return a;                                          \
    }                                                      \
    __host__ __device__ inline T operator-(T a) {          \
        return negate(a);                                  \
    }                                                      \
    __host__ __device__ inline T& operator++(T& a) {       \
        return a += one;                                   \
    }                                                      \
    __host__ __device__ inline T& operator--(T& a) {       \
        return a -= one;                                   \
    }                                                      \
    __host__ __device__ inline T operator++(T& a, int) {   \
        const T old = a;                                   \
        ++a;                                               \
        return old;                                        \
    }                                                      \
    __host__ __device__ inline T operator--(T& a, int) {   \
        const T old = a;                                   \
        --a;                                               \
        return old;                                        \
    }
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
RENDERBOOK_UNARY(__host__ __device__, __hneg, __hneg2, -x)
RENDERBOOK_UNARY(__host__ __device__, __habs, __habs2, fabs(x))
RENDERBOOK_UNARY(__device__, hceil,  h2ceil,  ceil(x))
RENDERBOOK_UNARY(__device__, hfloor, h2floor, floor(x))
RENDERBOOK_UNARY(__device__, hrint,  h2rint,  rint(x))
RENDERBOOK_UNARY(__device__, htrunc, h2trunc, trunc(x))
RENDERBOOK_UNARY(__device__, hrcp,   h2rcp,   1 / x)
RENDERBOOK_UNARY(__device__, hsqrt,  h2sqrt,  sqrt(x))
RENDERBOOK_UNARY(__device__, hrsqrt, h2rsqrt, 1 / sqrt(x))
RENDERBOOK_UNARY(__device__, hexp,   h2exp,   exp(x))
RENDERBOOK_UNARY(__device__, hexp2,  h2exp2,  exp2(x))
RENDERBOOK_UNARY(__device__, hexp10, h2exp10, pow(10.0, x))
RENDERBOOK_UNARY(__device__, hlog,   h2log,   log(x))
RENDERBOOK_UNARY(__device__, hlog2,  h2log2,  log2(x))
RENDERBOOK_UNARY(__device__, hlog10, h2log10, log10(x))
RENDERBOOK_UNARY(__device__, hsin,   h2sin,   sin(x))
RENDERBOOK_UNARY(__device__, hcos,   h2cos,   cos(x))
RENDERBOOK_UNARY(__device__, htanh,  h2tanh,  tanh(x))

RENDERBOOK_BINARY(__hadd,     __hadd2,     x + y)
RENDERBOOK_BINARY(__hsub,     __hsub2,     x - y)
RENDERBOOK_BINARY(__hmul,     __hmul2,     (x * y))
RENDERBOOK_BINARY(__hdiv,     __h2div,     x / y)
RENDERBOOK_BINARY(__hadd_rn,  __hadd2_rn,  x + y)
RENDERBOOK_BINARY(__hsub_rn,  __hsub2_rn,  x - y)
RENDERBOOK_BINARY(__hmul_rn,  __hmul2_rn,  (x * y))
RENDERBOOK_BINARY(__hadd_sat, __hadd2_sat, rb::emulated::saturate(x + y))
RENDERBOOK_BINARY(__hsub_sat, __hsub2_sat, rb::emulated::saturate(x - y))
RENDERBOOK_BINARY(__hmul_sat, __hmul2_sat, rb::emulated::saturate(x * y))
RENDERBOOK_BINARY(__hmin,     __hmin2,     rb::emulated::smaller(x, y))
RENDERBOOK_BINARY(__hmax,     __hmax2,     rb::emulated::larger(x, y))
RENDERBOOK_BINARY(__hmin_nan, __hmin2_nan, isunordered(x, y) ? NAN : rb::emulated::smaller(x, y))
RENDERBOOK_BINARY(__hmax_nan, __hmax2_nan, isunordered(x, y) ? NAN : rb::emulated::larger(x, y))

RENDERBOOK_TERNARY(__hfma,     __hfma2,     (x * y) + z)
RENDERBOOK_TERNARY(__hfma_sat, __hfma2_sat, rb::emulated::saturate((x * y) + z))

// If an argument is NaN, the first six are false, and the six that end in u (unordered) are true.
RENDERBOOK_COMPARISON(eq,  x == y)
RENDERBOOK_COMPARISON(ne,  islessgreater(x, y))
RENDERBOOK_COMPARISON(lt,  x < y)
RENDERBOOK_COMPARISON(le,  x <= y)
RENDERBOOK_COMPARISON(gt,  x > y)
RENDERBOOK_COMPARISON(ge,  x >= y)
RENDERBOOK_COMPARISON(equ, !islessgreater(x, y))
RENDERBOOK_COMPARISON(neu, x != y)
RENDERBOOK_COMPARISON(ltu, !(x >= y))
RENDERBOOK_COMPARISON(leu, !(x > y))
RENDERBOOK_COMPARISON(gtu, !(x <= y))
RENDERBOOK_COMPARISON(geu, !(x < y))

RENDERBOOK_ARITHMETIC_OPERATOR(+, __hadd, __hadd2)
RENDERBOOK_ARITHMETIC_OPERATOR(-, __hsub, __hsub2)
RENDERBOOK_ARITHMETIC_OPERATOR(*, __hmul, __hmul2)
RENDERBOOK_ARITHMETIC_OPERATOR(/, __hdiv, __h2div)

RENDERBOOK_COMPARISON_OPERATOR(==, eq)
RENDERBOOK_COMPARISON_OPERATOR(!=, neu)
RENDERBOOK_COMPARISON_OPERATOR(<,  lt)
RENDERBOOK_COMPARISON_OPERATOR(<=, le)
RENDERBOOK_COMPARISON_OPERATOR(>,  gt)
RENDERBOOK_COMPARISON_OPERATOR(>=, ge)

RENDERBOOK_SIGN_AND_STEP_OPERATORS(__half,  __hneg,  __half(1))
RENDERBOOK_SIGN_AND_STEP_OPERATORS(__half2, __hneg2, __half2(1, 1))

__host__ __device__ inline bool    __hisnan(__half a)   { return isnan(__half2float(a)); }
__host__ __device__ inline __half2 __hisnan2(__half2 a) { return {__hisnan(a.x), __hisnan(a.y)}; }
// clang-format on

// Gives the sign of an infinity, and otherwise 0.
__host__ __device__ inline int __hisinf(__half a) {
    const float x = a;
    return isinf(x) ? (x > 0 ? 1 : -1) : 0;
}

#undef RENDERBOOK_UNARY
#undef RENDERBOOK_BINARY
#undef RENDERBOOK_TERNARY
#undef RENDERBOOK_COMPARISON
#undef RENDERBOOK_ARITHMETIC_OPERATOR
#undef RENDERBOOK_COMPARISON_OPERATOR
#undef RENDERBOOK_SIGN_AND_STEP_OPERATORS
