#include "common/device/simulator/wide_access.h"

#include <algorithm>
#include <bit>
#include <map>
#include <tuple>

#include "common/device/simulator/card.h"
#include "common/system/text.h"

namespace rb::simulator {
namespace {

constexpr int widest_bytes = 16;

// Accesses of one kind through one register, with no jump between them, in order.
using Group = std::vector<Instruction*>;

bool may_be_joined(const Instruction& access) {
    return (access.kind == Kind::load || access.kind == Kind::store) && !access.is_parameter &&
           !access.is_constant && access.type.bytes >= word_bytes &&
           !contains(access.text, "volatile");
}

// The compiler goes by the alignment of the type. The assembler knows where each shared array lies.
int known_alignment(const Group& group, const ptx::Module& text) {
    int alignment = group.front()->is_shared ? widest_bytes : 0;
    for (const Instruction* access : group) {
        const auto known = text.alignments.find(access->site);
        if (known == text.alignments.end()) continue;
        const auto [loads, stores] = known->second;
        alignment = std::max(alignment, access->kind == Kind::load ? loads : stores);
    }
    return std::bit_floor<unsigned>(std::min(alignment, widest_bytes));
}

void link(const Group& group, int alignment) {
    for (Instruction* access : group) {
        access->widest_bytes = alignment;
        for (const Instruction* other : group) {
            const std::int64_t distance = other->offset - access->offset;
            if (distance > -alignment && distance < alignment && distance != 0) {
                access->neighbours.push_back({distance, other->bytes(), other < access});
            }
        }
    }
}

// The base of a shared access must be aligned, or the assembler could not tell where the piece starts.
bool is_aligned(const Instruction& access, const Register& addresses, Mask lanes, int piece_bytes) {
    const std::uint64_t place =
        access.is_shared ? access.offset : addresses[std::countr_zero(lanes)];
    std::uint64_t differences = 0;
    for_each_lane(lanes, [&](int lane) { differences |= addresses[lane] ^ place; });
    return differences % piece_bytes == 0;
}

}  // namespace

void find_neighbours(Function& function, const ptx::Module& text) {
    std::vector<Instruction>& code = function.code;
    std::vector<bool> is_target(code.size());
    for (const Instruction& instruction : code) {
        if (instruction.kind == Kind::branch) is_target[instruction.target] = true;
    }
    std::map<std::tuple<int, Kind, int, int>, Group> groups;
    int stretch = 0;
    int stores = 0;  // so far, except those of a copy whose loads go on
    int site_of_load = 0;
    for (std::size_t at = 0; at < code.size(); ++at) {
        Instruction& access = code[at];
        if (is_target[at] || access.kind > Kind::store) ++stretch;
        if (!may_be_joined(access)) continue;
        if (access.kind == Kind::load) site_of_load = access.site;
        if (access.kind == Kind::store && access.site != site_of_load) ++stores;

        // A load cannot move past a store, which may change it.
        const bool is_held_back = access.kind == Kind::load && !access.is_shared;
        groups[{stretch, access.kind, access.sources[0], is_held_back ? stores : 0}].push_back(
            &access);
    }
    for (const auto& [key, group] : groups) {
        link(group, known_alignment(group, text));
    }
}

std::optional<WideAccess> wide_access_of(const Instruction& access, const Register& addresses,
                                         Mask lanes) {
    if (access.neighbours.empty()) return std::nullopt;
    const auto bits_for = [](int place, int bytes) { return ((1U << bytes) - 1) << place; };
    for (int piece_bytes = access.widest_bytes; piece_bytes > access.bytes(); piece_bytes /= 2) {
        const int place = addresses[std::countr_zero(lanes)] % piece_bytes;
        const unsigned own = bits_for(place, access.bytes());
        unsigned used = own;
        bool has_begun = false;
        for (const auto [distance, bytes, is_earlier] : access.neighbours) {
            if (place + distance < 0 || place + distance + bytes > piece_bytes) continue;
            used |= bits_for(place + distance, bytes);
            has_begun = has_begun || is_earlier;
        }
        // From global memory, nvcc also loads the fields that lie between the used ones.
        const bool may_have_gaps = access.kind == Kind::load && !access.is_shared;
        const bool is_enough = may_have_gaps ? used != own : used == bits_for(0, piece_bytes);
        if (is_enough && is_aligned(access, addresses, lanes, piece_bytes)) {
            return WideAccess{piece_bytes, has_begun};
        }
    }
    return std::nullopt;
}

}  // namespace rb::simulator
