// A step of the register only shifts and XORs bits, so it is a product with a 160 x 160 matrix of
// bits. Squaring that matrix k times gives the matrix of 2^k steps, and any jump is a product of
// such matrices: one for each set bit of its length.
#include "common/device/emulated/random/xorwow.h"

#include <array>
#include <bit>
#include <vector>

namespace rb::emulated {
namespace {

constexpr int register_words = 5;
constexpr int register_bits = 32 * register_words;

// Column i is what becomes of a register in which only bit i is set.
using Matrix = std::array<Xorshift, register_bits>;

Xorshift multiply(const Matrix& matrix, const Xorshift& vector) {
    Xorshift sum{};
    for (int word = 0; word < register_words; ++word) {
        for (unsigned bits = vector.words[word]; bits != 0; bits &= bits - 1) {
            const Xorshift& column = matrix[32 * word + std::countr_zero(bits)];
            for (int i = 0; i < register_words; ++i) {
                sum.words[i] ^= column.words[i];
            }
        }
    }
    return sum;
}

// Element k makes 2^k steps.
std::vector<Matrix> make_powers() {
    std::vector<Matrix> powers(xorwow_subsequence_scale + 64);
    for (int bit = 0; bit < register_bits; ++bit) {
        Xorshift unit{};
        unit.words[bit / 32] = 1U << bit % 32;
        powers[0][bit] = next_xorshift(unit);
    }
    for (std::size_t k = 1; k < powers.size(); ++k) {
        for (int bit = 0; bit < register_bits; ++bit) {
            powers[k][bit] = multiply(powers[k - 1], powers[k - 1][bit]);
        }
    }
    return powers;
}

}  // namespace

Xorshift jump(Xorshift start, unsigned long long count, int scale) {
    static const std::vector<Matrix> powers = make_powers();
    for (; count != 0; count &= count - 1) {
        start = multiply(powers[scale + std::countr_zero(count)], start);
    }
    return start;
}

}  // namespace rb::emulated
