#include "common/device/emulated/arithmetic/rounding.h"

#include <cfenv>

namespace rb::emulated {
namespace {

// The compiler does not know that the mode affects arithmetic, and may move a calculation to before
// or after the change. It may not move the access to a volatile variable, so both the arguments and
// the result go through one.
template <class Calculation>
auto in_mode(Rounding mode, Calculation calculation) {
    constexpr int cpu_modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
    const int before = std::fegetround();
    std::fesetround(cpu_modes[static_cast<int>(mode)]);
    const volatile auto result = calculation();
    std::fesetround(before);
    return result;
}

}  // namespace

template <class T>
T calculate_in_mode(Rounding mode, Operation operation, T x, T y, T z) {
    const volatile T first = x;
    return in_mode(mode, [&] { return calculate<T>(operation, first, y, z); });
}

// A long double holds every double and every 64-bit integer exactly, so this rounds only once.
template <class To, class From>
To convert_in_mode(Rounding mode, From x) {
    const volatile long double exact = x;
    return in_mode(mode, [&] { return static_cast<To>(exact); });
}

template float calculate_in_mode(Rounding, Operation, float, float, float);
template double calculate_in_mode(Rounding, Operation, double, double, double);

template float convert_in_mode(Rounding, double);
template float convert_in_mode(Rounding, long long);
template float convert_in_mode(Rounding, unsigned long long);
template double convert_in_mode(Rounding, long long);
template double convert_in_mode(Rounding, unsigned long long);

}  // namespace rb::emulated
