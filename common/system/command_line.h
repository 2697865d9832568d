// Command lines of the form PROGRAM COMMAND [ARGUMENT] [--FLAG [VALUE]]..., declared as data.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/system/errors.h"

namespace rb {

struct Flag {
    std::string name;
    std::string value_name;  // empty for a switch
    std::string help;

    // Called each time that the flag is given. It throws InputError to refuse the value.
    std::function<void(const std::string& value)> take;
};

struct Argument {
    std::string name;
    std::string help;
    bool is_required = false;
    bool is_repeated = false;
};

struct Command {
    std::string name;
    std::string help;
    Argument argument;
    std::vector<Flag> flags;
    std::optional<Flag>
        last_argument{};         // a second one, which must be given; its name has no dashes
    std::string after_dashes{};  // what may follow --, for a message
};

struct Invocation {
    std::string command;
    std::optional<std::string> argument;
    std::vector<std::string> all_arguments;  // if it may be repeated
};

// For a flag's value.
template <class Number>
Number parse_whole_number(std::string_view text, Number least) {
    const std::optional<Number> value = parse_number<Number>(text);
    if (!value || *value < least) throw InputError("expected a whole number from {} up", least);
    return *value;
}

// Returns nothing if help was asked for, and printed.
std::optional<Invocation> parse_command_line(const std::string& title,
                                             const std::vector<Command>& commands, int argc,
                                             char** argv);

}  // namespace rb
