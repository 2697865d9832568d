#include "common/system/command_line.h"

#include <CLI/CLI.hpp>

namespace rb {
namespace {

void add_flag(CLI::App& parser, const Flag& flag) {
    if (flag.value_name.empty()) {
        parser.add_flag_callback(
                  flag.name, [&flag] { flag.take(""); }, flag.help)
            ->trigger_on_parse();  // in the order typed, so that the last of two wins
        return;
    }
    const auto take = [&flag](const std::string& value) {
        try {
            if (value.empty() || value.starts_with("--")) {
                throw InputError("expected {}", flag.value_name);
            }
            flag.take(value);
        } catch (const InputError& error) {
            throw InputError("{} {}: {}", flag.name, in_quotes(value), error.what());
        }
    };
    parser.add_option(flag.name, flag.help)
        ->each(take)
        ->type_name(flag.value_name)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void refuse_leftovers(const std::vector<std::string>& leftovers, const Command& command) {
    if (leftovers.empty()) return;
    const std::string& word = leftovers.front();
    const std::string tip =
        command.after_dashes.empty() ? "" : fmt::format(" ({} go after --)", command.after_dashes);
    if (!word.starts_with('-')) {
        throw InputError("unexpected argument {}; {} takes one {}{}{}", in_quotes(word),
                         command.name, command.argument.name,
                         command.last_argument ? " and one " + command.last_argument->name : "",
                         tip);
    }
    const std::string name = word.substr(0, word.find('='));
    throw InputError("unknown flag {}; {}{}", in_quotes(name),
                     suggest(name, names_of(command.flags, &Flag::name)), tip);
}

}  // namespace

std::optional<Invocation> parse_command_line(const std::string& title,
                                             const std::vector<Command>& commands, int argc,
                                             char** argv) {
    Invocation invocation;
    CLI::App program(title);
    program.allow_extras()->require_subcommand(0, 1);
    for (const Command& command : commands) {
        CLI::App& parser = *program.add_subcommand(command.name, command.help);
        const auto take = [&](const std::string& value) { invocation.argument = value; };
        const auto& [name, help, is_required, is_repeated] = command.argument;
        CLI::Option* argument = is_repeated
                                    ? parser.add_option(name, invocation.all_arguments, help)
                                    : parser.add_option_function<std::string>(name, take, help);
        argument->type_name("")->required(is_required);
        if (const std::optional<Flag>& last = command.last_argument) {
            parser.add_option_function<std::string>(last->name, last->take, last->help)
                ->type_name("")
                ->required();
        }
        for (const Flag& flag : command.flags) {
            add_flag(parser, flag);
        }
    }
    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& help) {
        program.exit(help);
        return std::nullopt;
    } catch (const CLI::Error& error) {
        throw InputError(error.what());
    }

    for (const Command& command : commands) {
        if (!program.got_subcommand(command.name)) continue;
        refuse_leftovers(program.remaining(/*recurse=*/true), command);
        invocation.command = command.name;
        return invocation;
    }
    const std::vector<std::string> names = names_of(commands, &Command::name);
    if (argc < 2) throw InputError("expected a command: {}", join(names, ", "));
    throw InputError("unknown command {}; {}", in_quotes(argv[1]), suggest(argv[1], names));
}

}  // namespace rb
