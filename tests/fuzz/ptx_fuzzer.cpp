// Reads any text as PTX, and simulates its kernels. That may fail, but only with a reason.
#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "common/device/simulator/cannot_simulate.h"
#include "common/device/simulator/launch.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
    using namespace rb;
    constexpr std::size_t max_bytes = 1 << 16;
    const std::vector<std::uint8_t> values(max_bytes,
                                           size % 2);  // with zeros, most kernels end at once
    simulator::Program program(std::string(data, data + size));
    const auto is_large = [](const auto& entry) { return entry.second.bytes > max_bytes; };
    if (std::ranges::any_of(program.text().variables, is_large)) return 0;
    program.link_to(std::make_shared<simulator::Symbols>(), 0);
    for (const auto& [name, function] : program.text().functions) {
        std::vector<emulated::Argument> arguments;
        arguments.reserve(function.parameters.size());
        for (const simulator::ptx::Variable& parameter : function.parameters) {
            arguments.push_back({{values.data(), std::min(parameter.bytes, max_bytes)},
                                 nullptr,
                                 parameter.is_array ? emulated::Argument::object
                                                    : emulated::Argument::unsigned_bits});
        }
        const emulated::LaunchShape shape{"", 0, 2, 40, 64, nullptr};
        simulate(simulator::h200, {program, name, shape, arguments, 0},
                 {.max_steps = 1000, .min_blocks = 1, .max_steps_in_block = 5000});
    }
    return 0;
} catch (const rb::simulator::CannotSimulate&) {
    return 0;
} catch (const rb::simulator::StoppedAt&) {
    return 0;
}
