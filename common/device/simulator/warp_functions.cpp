#include "common/device/simulator/warp_functions.h"

namespace rb::simulator {
namespace {

enum ShuffleMode : std::uint8_t { by_index, up, down, butterfly };

// shfl.sync result, value, distance, segment, mask. The fourth operand has the bits of a lane's number
// that its segment keeps, and the last lane that it may read.
void shuffle(const Instruction& instruction, Register* registers, Mask lanes) {
    const auto source = [&](int i) -> const Register& { return registers[instruction.sources[i]]; };
    const Register values = source(0);
    for_each_lane(lanes, [&](int lane) {
        const int distance = source(1)[lane] & 31;
        const int kept_bits = source(2)[lane] >> 8 & 31;
        const int first = lane & kept_bits;
        const int limit = first | (source(2)[lane] & 31 & ~kept_bits);
        const int mode = source(4)[lane];
        const int other = mode == up          ? lane - distance
                          : mode == down      ? lane + distance
                          : mode == butterfly ? lane ^ distance
                                              : first | (distance & ~kept_bits);
        const bool is_within = mode == up ? other >= limit : other <= limit;
        registers[instruction.results[0]][lane] = values[is_within ? other : lane];
    });
}

// vote.sync.ballot result, predicate, mask
void ballot(const Instruction& instruction, Register* registers, Mask lanes) {
    const Mask votes = lanes_where(registers[instruction.sources[0]]) & lanes;
    for_each_lane(lanes, [&](int lane) {
        registers[instruction.results[0]][lane] = votes & registers[instruction.sources[1]][lane];
    });
}

void active_mask(const Instruction& instruction, Register* registers, Mask lanes) {
    for_each_lane(lanes, [&](int lane) { registers[instruction.results[0]][lane] = lanes; });
}

}  // namespace

Arithmetic warp_function_of(const ptx::Statement& statement) {
    if (statement.has("activemask")) return {active_mask, {1}, 0};
    if (statement.has("ballot")) return {ballot, {1, Pipe::half_rate}, 2};
    if (!statement.has("shfl")) return {};
    const ShuffleMode mode = statement.has("up")     ? up
                             : statement.has("down") ? down
                             : statement.has("bfly") ? butterfly
                                                     : by_index;
    return {shuffle, {1, Pipe::half_rate}, 5, mode};
}

bool is_warp_function(std::string_view opcode) {
    const std::string_view name = opcode.substr(0, opcode.find('.'));
    return name == "shfl" || name == "vote" || name == "activemask";
}

}  // namespace rb::simulator
