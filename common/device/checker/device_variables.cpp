#include "common/device/checker/device_variables.h"

#include <algorithm>
#include <set>

#include "common/system/source_code.h"
#include "common/system/text.h"

namespace rb::checker {
namespace {

// From declarations such as `__device__ int name[4];`. A constant is the same on both sides.
void add_marked_names(std::set<std::string>& names, const std::string& source) {
    const std::set<std::string> excluded{"const", "constexpr", "__managed__"};
    const Tokens tokens(source);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].text != "__device__" && tokens[i].text != "__constant__") continue;
        const auto stops = [&](std::size_t at) {
            return at == tokens.size() || contains("[=;,(", tokens[at].text);
        };
        bool is_plain = !excluded.contains(tokens[i - 1].text);
        for (; !stops(i + 1); ++i) {
            is_plain = is_plain && !excluded.contains(tokens[i].text);
        }
        if (is_plain && tokens[i + 1].text != "(") names.insert(tokens[i].text);
    }
}

}  // namespace

std::vector<DeviceVariable> device_variables_of(const LoadedModule& module, const DebugInfo& info) {
    std::set<std::string> names;
    for (const auto& [file, lines] : info.sources()) {
        add_marked_names(names, join(lines, "\n"));
    }
    const std::vector<Variable> all = info.static_variables();
    std::vector<DeviceVariable> marked;
    for (const auto& [name, offset, bytes] : all) {
        if (names.contains(name) && std::ranges::count(all, name, &Variable::name) == 1) {
            marked.push_back({name, {module.address_of(offset), bytes}});
        }
    }
    return marked;
}

}  // namespace rb::checker
