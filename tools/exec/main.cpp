// `exec`, `debug FILE` and `profile FILE`: compile a whole CUDA program, and run it. An installed copy has this as
// `renderbook`.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <span>

#include <unistd.h>

#include "common/device/identity.h"
#include "common/profiler/measure.h"
#include "common/system/command_line.h"
#include "common/system/process.h"
#include "common/system/source_code.h"
#include "common/tasks/compiler.h"
#include "tools/debugger.h"
#include "tools/exec/program.h"

namespace rb {
namespace {

struct Options {
    Program program;
    std::string checks = "usual";  // or none, or all
    bool simulates_all_blocks = false;
    profiler::ProfileOutputs profile;
};

fs::path source_named(const std::string& name) {
    const std::set<fs::path> endings{".cu", ".cpp", ".cc", ".cxx"};
    if (!endings.contains(fs::path(name).extension())) {
        throw InputError(
            "{} is not a .cu or .cpp file. Headers need not be named, and the program's own "
            "arguments go after --",
            in_quotes(name));
    }
    read_text(name);  // which says if the file is missing, or has a wrong encoding
    return fs::absolute(name);
}

std::vector<Command> commands(Options& options) {
    using Text = const std::string&;
    Program& program = options.program;
    const Argument files{"FILE", "The .cu and .cpp files. The program's own arguments go after --",
                         true, /*is_repeated=*/true};
    const auto add_folder = [&](Text folder) {
        if (!fs::is_directory(folder)) throw InputError("there is no such folder");
        program.include_folders.push_back(fs::absolute(folder));
    };
    const auto add_macro = [&](Text macro) {
        if (!is_name_character(macro[0]) || contains(macro, "\n")) {
            throw InputError("expected NAME or NAME=VALUE");
        }
        program.macros.push_back(macro);
    };
    std::vector<Flag> flags{{"-I", "DIR", "Look for headers in there too", add_folder},
                            {"-D", "NAME[=VALUE]", "Define a macro", add_macro},
                            {"-l", "LIBRARY", "Link a library, such as -l png",
                             [&](Text name) { program.libraries.push_back(name); }}};
    std::vector<Flag> profile_flags = options.profile.flags();
    profile_flags.insert(profile_flags.begin(), flags.begin(), flags.end());
    profile_flags.push_back({"--all-blocks", "", "Simulate every block, and not a sample",
                             [&](Text) { options.simulates_all_blocks = true; }});
    flags.push_back({"--no-check", "", "Emulated: run without the checker, which is much faster",
                     [&](Text) { options.checks = "none"; }});
    flags.push_back({"--check-all", "", "Emulated: check every block, even of a very long run",
                     [&](Text) { options.checks = "all"; }});
    return {{"exec", "Compile a whole CUDA program, and run it", files, flags},
            {"debug", "The same, under gdb", files, flags},
            {"profile", "Estimate each kernel's time on a GPU, and say what makes it slow", files,
             profile_flags}};
}

// The command that runs it. The program is told that its name is that of its first file, without
// the ending, so that it looks for its data there.
std::vector<std::string> command_for(const BuiltProgram& built, const Options& options,
                                     bool is_debugged) {
    const std::string name = shown(fs::path(options.program.sources.front()).replace_extension());
    if (!device_is_emulated) {
        if (is_debugged) return {built.file};
        return {"bash", "-c", R"(exec -a "$0" "$@")", name, built.file};
    }
    std::vector<std::string> command{kit_folder() / "program_host", options.checks, built.file};
    command.insert(command.end(), built.ptx.begin(), built.ptx.end());
    for (const TaskFile& file : built.own_files) {
        command.push_back(file.path);
    }
    command.insert(command.end(), {"--", name});
    return command;
}

int debug_program(const std::vector<std::string>& command) {
    // Emulated, the program is a module that program_host loads. The stop there is kept quiet.
    const std::vector<std::string> emulated_steps{
        "break rb::checker::mistake_found", "tcatch load [.]program$", "pipe run | cat >/dev/null",
        "tbreak main", "continue"};
    std::cout << "The debugger stops where main begins"
              << (device_is_emulated ? ", and where the checker finds a mistake" : "")
              << ". Then:\n";
    return open_debugger(device_is_emulated ? Device::emulated : Device::cuda, "FILE.cu",
                         device_is_emulated ? emulated_steps : std::vector<std::string>{"start"},
                         command);
}

// The same program and arguments, for `exec`.
std::vector<std::string> exec_command(const Program& program, std::span<char*> own_arguments) {
    std::vector<std::string> words{"renderbook", "exec"};
    for (const fs::path& source : program.sources) {
        words.push_back(shown(source));
    }
    for (const fs::path& folder : program.include_folders) {
        words.insert(words.end(), {"-I", shown(folder)});
    }
    for (const std::string& macro : program.macros) {
        words.insert(words.end(), {"-D", macro});
    }
    for (const std::string& library : program.libraries) {
        words.insert(words.end(), {"-l", library});
    }
    words.insert(words.end(), own_arguments.begin(), own_arguments.end());
    return words;
}

// The program keeps the terminal. If it fails, its exit code is ours.
int profile_program(const std::vector<std::string>& command, const BuiltProgram& built,
                    const std::vector<std::string>& on_gpu, Options& options) {
    const MemoryFile record;
    const ProcessResult result =
        wait_for(start_process(command, {{STDIN_FILENO, STDIN_FILENO},
                                         {STDOUT_FILENO, STDOUT_FILENO},
                                         {STDERR_FILENO, STDERR_FILENO},
                                         {profiler::profile_descriptor, record.descriptor()}}));
    if (record.contents().empty()) {
        throw std::runtime_error(
            "the program did not end in the usual way, so it has no profile. 'exec' may find its "
            "mistake");
    }
    std::cout << '\n';
    const std::string& name = built.own_files.front().label;
    profiler::Subject subject{
        name, {}, built.own_files, profiler::decode_profile(record.contents()), "exec"};
    profiler::measure(subject, on_gpu, "./" + as_typed(on_gpu));
    const int exit_code = options.profile.write(subject);
    if (result.exit_code > 0) {
        warn(fmt::format("the program ended with exit code {}", result.exit_code));
    }
    return result.exit_code > 0 ? result.exit_code : exit_code;
}

int exec_main(int argc, char** argv) {
    char** const end = argv + argc;
    char** const separator = std::find(argv, end, std::string_view("--"));
    Options options;
    const std::optional<Invocation> invocation = parse_command_line(
        "Renderbook", commands(options), static_cast<int>(separator - argv), argv);
    if (!invocation) return exit_done;
    for (const std::string& name : invocation->all_arguments) {
        const fs::path source = source_named(name);
        const auto is_same = [&](const fs::path& other) { return same_file(source, other); };
        if (std::ranges::none_of(options.program.sources, is_same)) {
            options.program.sources.push_back(source);
        }
    }

    const bool is_debugged = invocation->command == "debug";
    if (is_debugged && options.checks == "usual") options.checks = "all";
    const bool is_checked = device_is_emulated && options.checks != "none";
    const bool is_profiled = invocation->command == "profile";
    if (is_profiled) {
        if (!device_is_emulated || !has_clang()) {
            throw MachineError("the profiler needs the emulated build, and clang++ 14 or later");
        }
        options.checks = options.simulates_all_blocks ? "profile-all" : "profile";
    }
    try {
        const BuiltProgram built = build_program(options.program, is_debugged   ? "debug"
                                                                  : is_profiled ? "profile"
                                                                  : is_checked  ? "check"
                                                                                : "run");
        std::vector<std::string> command = command_for(built, options, is_debugged);
        if (separator != end) command.insert(command.end(), separator + 1, end);
        // Threads that spin between launches make an emulated run several times slower on a busy machine.
        if (device_is_emulated) setenv("OMP_WAIT_POLICY", "passive", /*replace=*/0);
        if (is_debugged) return debug_program(command);
        if (!is_profiled) become_process(command);
        options.profile.reserve(options.program.sources.front().stem());
        return profile_program(command, built, exec_command(options.program, {separator, end}),
                               options);
    } catch (const CompileError& error) {
        std::cerr << error.what() << '\n';
        return exit_failed;
    }
}

}  // namespace
}  // namespace rb

int main(int argc, char** argv) {
    return rb::report_errors([&] { return rb::exec_main(argc, argv); });
}
