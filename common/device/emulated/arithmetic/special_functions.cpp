// These calculate with long double, whose extra digits absorb the rounding errors of plain formulas.
#include "common/device/emulated/arithmetic/special_functions.h"

#include <cmath>
#include <limits>
#include <numbers>

namespace rb::emulated {
namespace {

using Real = long double;

constexpr Real pi = std::numbers::pi_v<Real>;
constexpr Real sqrt2 = std::numbers::sqrt2_v<Real>;
constexpr Real inverse_sqrt_pi = std::numbers::inv_sqrtpi_v<Real>;
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

Real slope_of_erf(Real x) {
    return 2 * inverse_sqrt_pi * std::exp(-x * x);
}

// Newton's method, where step_at(x) is f(x) / f'(x). Each step doubles the number of correct
// digits, so a step that changes only the tenth digit is the last one needed.
template <class Step>
Real find_root(Real x, Step step_at) {
    for (;;) {
        const Real step = step_at(x);
        x -= step;
        if (std::abs(step) <= 1e-10L * std::abs(x)) return x;
    }
}

// For y from -1/2 to 1/2.
Real inverse_erf_in_centre(Real y) {
    return find_root(y, [y](Real x) { return (std::erf(x) - y) / slope_of_erf(x); });
}

// For y from 0 to 1/2. The tail of erfc is very flat, so this solves log(erfc(x) / y) = 0 instead.
// The first guess comes from erfc(x) < exp(-x^2).
Real inverse_erfc_in_tail(Real y) {
    if (!(y > 0)) return y == 0 ? infinity : not_a_number;
    return find_root(std::sqrt(-std::log(y)), [y](Real x) {
        const Real tail = std::erfc(x);
        return -std::log(tail / y) * tail / slope_of_erf(x);
    });
}

Real precise_inverse_erfc(Real y) {
    if (y > 1.5) return -inverse_erfc_in_tail(2 - y);
    return y > 0.5 ? inverse_erf_in_centre(1 - y) : inverse_erfc_in_tail(y);
}

}  // namespace

// Both reduce x by whole periods before they multiply by pi, because that reduction is exact.
double sin_pi(double x) {
    const Real reduced = std::remainder(x, 2.0);
    if (reduced == std::trunc(reduced)) return std::copysign(0.0, x);
    const Real mirrored = std::copysign(1.0L, reduced) - reduced;
    return std::sin(pi * (std::abs(reduced) > 0.5 ? mirrored : reduced));
}

double cos_pi(double x) {
    return std::sin(pi * (0.5L - std::abs(std::remainder(x, 2.0))));
}

double inverse_erf(double y) {
    if (y == 0) return y;
    if (std::abs(y) < 0.5) return inverse_erf_in_centre(y);
    return std::copysign(inverse_erfc_in_tail(1 - std::abs(y)), y);
}

double inverse_erfc(double y) {
    return precise_inverse_erfc(y);
}

double scaled_erfc(double x) {
    const Real wide = x;
    if (x < 20) return std::exp(wide * wide) * std::erfc(wide);
    // Laplace's continued fraction. For such a large x, ten terms give every digit.
    Real denominator = wide;
    for (int term = 10; term > 0; --term) {
        denominator = wide + 0.5L * term / denominator;
    }
    return inverse_sqrt_pi / denominator;
}

double normal_cdf(double x) {
    return std::erfc(-x / sqrt2) / 2;
}

double inverse_normal_cdf(double probability) {
    return 0 - sqrt2 * precise_inverse_erfc(2 * probability);  // 0 at the median, not -0
}

}  // namespace rb::emulated
