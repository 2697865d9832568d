// Running another program.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/system/watchdog.h"

namespace rb {

struct ProcessResult {
    int exit_code = -1;  // -1 if a signal ended it
    int signal = 0;
    std::string output;  // standard output and standard error together
    Overrun overrun = Overrun::none;
};

// Runs a program to its end, with no input and no shell in between.
ProcessResult run_process(std::vector<std::string> command,
                          const std::optional<Allowance>& allowance = {});

// Whether run_process would find it.
bool has_program(const std::string& name);

// Replaces this process, and keeps its terminal.
[[noreturn]] void become_process(std::vector<std::string> command);

// A command as one would type it into a shell.
std::string as_typed(const std::vector<std::string>& command);

}  // namespace rb
