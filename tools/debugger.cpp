#include "tools/debugger.h"

#include <iostream>

#include <unistd.h>

namespace rb {

int open_debugger(Device device, const std::string& file, const std::vector<std::string>& steps,
                  const std::vector<std::string>& program) {
    const std::string debugger = device == Device::emulated ? "gdb" : "cuda-gdb";
    std::vector<std::string> command{debugger, "-q", "-ex", "set breakpoint pending on"};
    for (const std::string& step : steps) {
        command.insert(command.end(), {"-ex", step});
    }
    command.emplace_back("--args");
    command.insert(command.end(), program.begin(), program.end());

    std::cout << "    break " << file << ":LINE if blockIdx.x == 0 && threadIdx.x == 5\n"
              << "    continue, next, print NAME, backtrace, up, quit\n\n";
    if (!has_program(debugger)) {
        std::cout << debugger << " is not installed. Once it is, run this again, or:\n";
    } else if (isatty(STDIN_FILENO) != 0) {
        std::cout << std::flush;
        become_process(command);
    }
    std::cout << as_typed(command) << '\n';
    return exit_done;
}

}  // namespace rb
