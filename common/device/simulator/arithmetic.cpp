#include "common/device/simulator/arithmetic.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "common/device/emulated/arithmetic/conversions.h"
#include "common/device/emulated/arithmetic/integer_intrinsics.h"
#include "common/device/simulator/warp_functions.h"
#include "common/system/text.h"

namespace rb::simulator {
namespace {

using Bits = std::uint64_t;
using emulated::Rounding;
using Table = std::map<std::string, Arithmetic>;

// The instruction that applies `Formula` in each lane, to sources of these types.
template <class... Sources, class Formula>
Arithmetic in_lanes(Cost cost, Formula /*formula*/) {
    const Operation operation = [](const Instruction& instruction, Register* registers,
                                   Mask lanes) {
        [&]<std::size_t... i>(std::index_sequence<i...>) {
            Register& result = registers[instruction.results[0]];
            const std::array sources{registers[instruction.sources[i]].data()...};
            const auto compute = [&](int lane) {
                result[lane] = to_bits(Formula{}(from_bits<Sources>(sources[i][lane])...));
            };
            if (lanes != all_lanes) return for_each_lane(lanes, compute);
#pragma omp simd
            for (int lane = 0; lane < warp_size; ++lane) {
                compute(lane);
            }
        }(std::index_sequence_for<Sources...>());
    };
    return {operation, cost, sizeof...(Sources)};
}

// Calls visit(T{}) for the C++ type T that stands for `type`.
template <class Visit>
auto with_type(Type type, Visit visit) {
    const bool is_signed = type.kind == 's';
    if (type.kind == 'f') return type.bytes == 4 ? visit(0.0F) : visit(0.0);
    if (type.bytes == 1) return is_signed ? visit(std::int8_t{}) : visit(std::uint8_t{});
    if (type.bytes == 2) return is_signed ? visit(std::int16_t{}) : visit(std::uint16_t{});
    if (type.bytes == 4) return is_signed ? visit(std::int32_t{}) : visit(std::uint32_t{});
    return is_signed ? visit(std::int64_t{}) : visit(std::uint64_t{});
}

// The low bits of these results are the same for every type.
Table bitwise_instructions(Type type) {
    const float words = type.bytes == 8 ? 2 : 1;  // a GPU's registers have 32 bits
    const Cost simple{words, Pipe::half_rate};
    const Cost logic{0.7F * words, Pipe::half_rate};  // one instruction can do two of these
    const Cost move{0.1F};
    return {
        {"mov", in_lanes<Bits>(move, [](Bits a) { return a; })},
        {"cvta", in_lanes<Bits>({0}, [](Bits a) { return a; })},  // see address_space.h
        {"selp", in_lanes<Bits, Bits, Bits>(
                     simple, [](Bits a, Bits b, Bits p) { return (p & 1) != 0 ? a : b; })},
        {"and", in_lanes<Bits, Bits>(logic, std::bit_and())},
        {"or", in_lanes<Bits, Bits>(logic, std::bit_or())},
        {"xor", in_lanes<Bits, Bits>(logic, std::bit_xor())},
        {"not", in_lanes<Bits>(move, std::bit_not())},
        {"neg", in_lanes<Bits>(move, std::negate())},
        {"add", in_lanes<Bits, Bits>({1}, std::plus())},  // of 64 bits, usually part of an address
        {"sub", in_lanes<Bits, Bits>({words}, std::minus())},
        {"mul.lo", in_lanes<Bits, Bits>({words * words}, std::multiplies())},
        {"mad.lo", in_lanes<Bits, Bits, Bits>({words * words},
                                              [](Bits a, Bits b, Bits c) { return a * b + c; })},
        {"shl",
         in_lanes<Bits, unsigned>({1, Pipe::half_rate},
                                  [](Bits a, unsigned by) { return by < 64 ? a << by : 0; })},
    };
}

// A GPU has no instruction that divides integers, and does not trap if the divisor is 0.
template <class T>
Table integer_instructions() {
    using Wide = std::conditional_t<std::is_signed_v<T>, emulated::Int128, emulated::Uint128>;
    using Unsigned = std::make_unsigned_t<T>;
    using Word = std::uint32_t;
    constexpr unsigned width = 8 * sizeof(T);
    const float words = sizeof(T) == 8 ? 2 : 1;
    const Cost simple{words, Pipe::half_rate};
    const Cost special{words, Pipe::special_unit};
    const Cost division{20 * words, Pipe::special_unit};
    return {
        {"min", in_lanes<T, T>(simple, [](T a, T b) { return std::min(a, b); })},
        {"max", in_lanes<T, T>(simple, [](T a, T b) { return std::max(a, b); })},
        {"abs", in_lanes<T>(simple, [](T a) { return std::cmp_less(a, 0) ? -Bits(a) : Bits(a); })},
        {"shr",
         in_lanes<T, Word>(
             simple, [](T a, Word by) { return by < width ? a >> by : a >> (width - 1) >> 1; })},
        {"mul.wide", in_lanes<T, T>({0.3F}, [](T a, T b) { return Bits(a) * Bits(b); })},
        {"mad.wide",
         in_lanes<T, T, Bits>({1}, [](T a, T b, Bits c) { return Bits(a) * Bits(b) + c; })},
        {"mul.hi",
         in_lanes<T, T>({words * words}, [](T a, T b) { return Bits(Wide{a} * b >> width); })},
        {"div",
         in_lanes<T, T>(division, [](T a, T b) { return b == 0 ? ~Bits{0} : Bits(Wide{a} / b); })},
        {"rem",
         in_lanes<T, T>(division, [](T a, T b) { return b == 0 ? ~Bits{0} : Bits(Wide{a} % b); })},
        {"popc", in_lanes<Unsigned>(special, [](Unsigned a) { return std::popcount(a); })},
        {"clz", in_lanes<Unsigned>(special, [](Unsigned a) { return std::countl_zero(a); })},
        {"brev", in_lanes<Bits>(special, [](Bits a) { return __brevll(a) >> (64 - width); })},
        {"bfe", in_lanes<T, Word, Word>(simple,
                                        [](T a, Word first, Word length) {
                                            if (length == 0 || first >= width) return T{0};
                                            const Word unused =
                                                width - std::min(length, width - first);
                                            return T(T(Bits(a) >> first << unused) >> unused);
                                        })},
        {"bfi", in_lanes<Bits, Bits, Word, Word>(
                    simple,
                    [](Bits a, Bits b, Word first, Word length) {
                        const Bits field = (length < 64 ? (Bits{1} << length) - 1 : ~Bits{0})
                                           << first % 64;
                        return (b & ~field) | (a << first % 64 & field);
                    })},
        {"shf.l", in_lanes<Word, Word, Word>(
                      simple, [](Word a, Word b, Word by) { return __funnelshift_l(a, b, by); })},
        {"shf.r", in_lanes<Word, Word, Word>(
                      simple, [](Word a, Word b, Word by) { return __funnelshift_r(a, b, by); })},
        {"prmt", in_lanes<Word, Word, Word>(
                     simple, [](Word a, Word b, Word picks) { return __byte_perm(a, b, picks); })},
    };
}

// An exact quotient or root starts from the special unit's estimate, and improves it in several steps.
template <class T>
Table float_instructions() {
    constexpr bool is_double = sizeof(T) == 8;
    const Cost one_flop{1, is_double ? Pipe::half_rate : Pipe::float_unit, 1};
    const Cost sign{0.1F};  // part of the instruction that uses the result
    const Cost choice{is_double ? 4.0F : 1.0F, Pipe::half_rate};
    const Cost estimate{2, Pipe::special_unit, 1};
    const Cost exact{is_double ? 16.0F : 9.0F, Pipe::special_unit, 1};
    return {
        {"add", in_lanes<T, T>(one_flop, std::plus())},
        {"sub", in_lanes<T, T>(one_flop, std::minus())},
        {"mul", in_lanes<T, T>(one_flop, std::multiplies())},
        {"fma", in_lanes<T, T, T>({1, one_flop.pipe, 2},
                                  [](T a, T b, T c) {
                                      return is_double ? std::fma(a, b, c) : T(double{a} * b + c);
                                  })},
        {"neg", in_lanes<T>(sign, std::negate())},
        {"abs", in_lanes<T>(sign, [](T a) { return std::abs(a); })},
        {"copysign", in_lanes<T, T>(choice, [](T a, T b) { return std::copysign(b, a); })},
        {"min", in_lanes<T, T>(choice, [](T a, T b) { return a < b || std::isnan(b) ? a : b; })},
        {"max", in_lanes<T, T>(choice, [](T a, T b) { return a > b || std::isnan(b) ? a : b; })},
        {"div", in_lanes<T, T>(exact, std::divides())},
        {"rcp", in_lanes<T>(exact, [](T a) { return 1 / a; })},
        {"sqrt", in_lanes<T>(exact, [](T a) { return std::sqrt(a); })},
        {"div.approx", in_lanes<T, T>(estimate, std::divides())},
        {"rsqrt", in_lanes<T>(estimate, [](T a) { return 1 / std::sqrt(a); })},
        {"sin", in_lanes<T>(estimate, [](T a) { return std::sin(a); })},
        {"cos", in_lanes<T>(estimate, [](T a) { return std::cos(a); })},
        {"ex2", in_lanes<T>(estimate, [](T a) { return std::exp2(a); })},
        {"lg2", in_lanes<T>(estimate, [](T a) { return std::log2(a); })},
        {"testp.infinite", in_lanes<T>(choice, [](T a) { return std::isinf(a); })},
    };
}

// Two numbers are in one of four relations. A comparison is the set of those that make it true.
Arithmetic comparison(const std::string& name, Type type) {
    enum Relation : std::uint8_t { less = 1, equal = 2, greater = 4, unordered = 8 };
    static const std::map<std::string, int> comparisons{{"lt", less},
                                                        {"lo", less},
                                                        {"gt", greater},
                                                        {"hi", greater},
                                                        {"le", less | equal},
                                                        {"ls", less | equal},
                                                        {"ge", greater | equal},
                                                        {"hs", greater | equal},
                                                        {"eq", equal},
                                                        {"ne", less | greater},
                                                        {"nu", less | equal | greater},
                                                        {"na", unordered}};
    const auto found = comparisons.find(name.substr(0, 2));
    if (found == comparisons.end()) return {};
    Arithmetic arithmetic = with_type(type, []<class T>(T) {
        return in_lanes<T, T, unsigned>({1, Pipe::half_rate}, [](T a, T b, unsigned relations) {
            const unsigned relation =
                (a < b ? less : 0) | (a == b ? equal : 0) | (a > b ? greater : 0);
            return ((relation == 0 ? unsigned{unordered} : relation) & relations) != 0;
        });
    });
    arithmetic.mode = found->second | (name.size() == 3 && name.ends_with('u') ? unordered : 0);
    return arithmetic;
}

template <class To, class From>
Arithmetic conversion_between() {
    const Cost cost{1, Pipe::special_unit};
    if constexpr (std::is_integral_v<From>) {
        return in_lanes<From, int>(std::is_integral_v<To> ? Cost{0.2F} : cost,
                                   [](From a, int /*mode*/) { return static_cast<To>(a); });
    } else if constexpr (std::is_integral_v<To>) {
        return in_lanes<From, Rounding>(
            cost, [](From a, Rounding mode) { return emulated::to_integer<To>(mode, a); });
    } else if constexpr (std::is_same_v<To, From>) {
        return in_lanes<From, Rounding>(
            cost, [](From a, Rounding mode) { return emulated::to_whole_number(mode, a); });
    } else {
        return in_lanes<From, int>(cost, [](From a, int /*mode*/) { return static_cast<To>(a); });
    }
}

Arithmetic conversion(const ptx::Statement& statement, Type to, Type from) {
    if (statement.has("sat") && to == Type{'f', 4} && from == to) {
        return in_lanes<float>({0.1F}, [](float a) { return a > 0 ? std::min(a, 1.0F) : 0; });
    }
    Arithmetic arithmetic = with_type(to, [&]<class To>(To) {
        return with_type(from, []<class From>(From) { return conversion_between<To, From>(); });
    });
    arithmetic.mode = to_bits(statement.has("rzi")   ? Rounding::to_zero
                              : statement.has("rpi") ? Rounding::up
                              : statement.has("rmi") ? Rounding::down
                                                     : Rounding::nearest);
    return arithmetic;
}

// mov.b64 %rd1, {%r1, %r2} packs parts into one register, and mov.b64 {%r1, %r2}, %rd1 unpacks them.
Arithmetic packing(Type type, std::size_t source_count) {
    const Operation operation = [](const Instruction& instruction, Register* registers,
                                   Mask lanes) {
        const std::size_t parts_in = instruction.sources.size() - 1;
        const std::size_t parts_out = instruction.results.size();
        const Bits width = registers[instruction.sources.back()][0];
        for_each_lane(lanes, [&](int lane) {
            Bits whole = 0;
            for (std::size_t i = 0; i < parts_in; ++i) {
                const Bits part = registers[instruction.sources[i]][lane];
                whole |= (parts_in > 1 ? part % (Bits{1} << width / parts_in) : part)
                         << i * width / parts_in;
            }
            for (std::size_t i = 0; i < parts_out; ++i) {
                registers[instruction.results[i]][lane] = whole >> i * width / parts_out;
            }
        });
    };
    return {operation, {0.1F}, source_count + 1, 8 * type.bytes};
}

const Table& instructions_for(Type type) {
    static std::map<std::pair<char, int>, Table> tables;
    const auto [entry, is_new] = tables.try_emplace({type.kind, type.bytes});
    if (is_new) {
        entry->second = with_type(type, []<class T>(T) {
            if constexpr (std::is_floating_point_v<T>) {
                return float_instructions<T>();
            } else if constexpr (sizeof(T) > 1) {
                return integer_instructions<T>();
            } else {
                return Table{};
            }
        });
        entry->second.merge(bitwise_instructions(type));
    }
    return entry->second;
}

template <class T, class Formula>
Update atomically(Formula /*formula*/) {
    return [](Bits old, Bits first, Bits second) {
        return to_bits(Formula{}(from_bits<T>(old), from_bits<T>(first), from_bits<T>(second)));
    };
}

template <class T>
std::map<std::string, Update> updates() {
    using Sum = std::conditional_t<std::is_integral_v<T>, Bits, T>;
    return {{"add", atomically<Sum>([](Sum old, Sum value, Sum) { return old + value; })},
            {"min", atomically<T>([](T old, T value, T) { return std::min(old, value); })},
            {"max", atomically<T>([](T old, T value, T) { return std::max(old, value); })},
            {"and", atomically<Bits>([](Bits old, Bits value, Bits) { return old & value; })},
            {"or", atomically<Bits>([](Bits old, Bits value, Bits) { return old | value; })},
            {"xor", atomically<Bits>([](Bits old, Bits value, Bits) { return old ^ value; })},
            {"exch", atomically<Bits>([](Bits, Bits value, Bits) { return value; })},
            {"cas", atomically<T>(
                        [](T old, T expected, T value) { return old == expected ? value : old; })},
            {"inc", atomically<unsigned>([](unsigned old, unsigned most, unsigned) {
                 return old >= most ? 0 : old + 1;
             })},
            {"dec", atomically<unsigned>([](unsigned old, unsigned most, unsigned) {
                 return old == 0 || old > most ? most : old - 1;
             })}};
}

}  // namespace

std::vector<Type> types_in(const std::vector<std::string>& opcode) {
    std::vector<Type> types;
    for (const std::string& part : opcode) {
        if (part == "pred") types.push_back({'b', 1});
        if (part.empty() || !contains("bsuf", part.substr(0, 1))) continue;
        const int bits = parse_number<int>(part.substr(1)).value_or(0);
        if (bits == 32 || bits == 64 || (part[0] != 'f' && (bits == 8 || bits == 16))) {
            types.push_back({part[0], bits / 8});
        }
    }
    return types;
}

Arithmetic arithmetic_of(const ptx::Statement& statement) {
    const std::vector<Type> types = types_in(statement.opcode);
    if (types.empty() || statement.operands.empty()) return {};
    const std::string& name = statement.opcode[0];
    const std::string variant = statement.opcode.size() > 1 ? statement.opcode[1] : "";
    const std::size_t parts_in = statement.operands.back().terms.size();
    if (name == "setp") return comparison(variant, types[0]);
    if (name == "cvt") {
        return types.size() == 2 ? conversion(statement, types[0], types[1]) : Arithmetic{};
    }
    if (name == "mov" && parts_in + statement.operands[0].terms.size() > 2) {
        return packing(types[0], parts_in);
    }
    if (is_warp_function(name)) return warp_function_of(statement);
    if (statement.has("cc") || statement.has("sat")) return {};

    const Table& table = instructions_for(types[0]);
    auto found = table.find(name + '.' + variant);
    if (found == table.end()) found = table.find(name);
    return found == table.end() ? Arithmetic{} : found->second;
}

Update update_of(const ptx::Statement& atomic) {
    const std::vector<Type> types = types_in(atomic.opcode);
    if (types.empty()) return nullptr;
    for (const auto& [name, update] :
         with_type(types[0], []<class T>(T) { return updates<T>(); })) {
        if (atomic.has(name)) return update;
    }
    return nullptr;
}

}  // namespace rb::simulator
