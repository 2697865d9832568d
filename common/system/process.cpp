#include "common/system/process.h"

#include <algorithm>
#include <cstring>
#include <system_error>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/system/files.h"
#include "common/system/text.h"

namespace rb {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& command) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command) {
        arguments.push_back(word.data());
    }
    arguments.push_back(nullptr);
    return arguments;
}

std::string quoted_for_shell(const std::string& word) {
    const auto is_plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || std::strchr("+,-./:=@_", letter) != nullptr;
    };
    if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
    return concat('\'', replaced(word, "'", R"('\'')"), '\'');
}

}  // namespace

ProcessResult run_process(std::vector<std::string> command,
                          const std::optional<Allowance>& allowance) {
    const std::vector<char*> arguments = pointers_to(command);

    // A file takes the output, not a pipe, so that a limit on file size also ends a flood of it.
    const TemporaryFolder folder;
    const fs::path output = folder / "output";
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT,
                                     S_IRUSR | S_IWUSR);
    posix_spawn_file_actions_adddup2(&streams, STDOUT_FILENO, STDERR_FILENO);

    pid_t child = 0;
    const int error =
        posix_spawnp(&child, arguments[0], &streams, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&streams);
    if (error != 0) {
        throw std::system_error(error, std::generic_category(), "cannot run " + command[0]);
    }

    const Overrun overrun = allowance ? watch_over(child, *allowance) : Overrun::none;
    int status = 0;
    waitpid(child, &status, 0);
    return {.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -1,
            .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
            .output = read_bytes(output),
            .overrun = overrun};
}

bool has_program(const std::string& name) {
    return run_process({"sh", "-c", R"(command -v -- "$0")", name}).exit_code == 0;
}

void become_process(std::vector<std::string> command) {
    const std::vector<char*> arguments = pointers_to(command);
    execvp(arguments[0], arguments.data());
    throw std::system_error(errno, std::generic_category(), "cannot run " + command[0]);
}

std::string as_typed(const std::vector<std::string>& command) {
    return join(names_of(command, quoted_for_shell), " ");
}

}  // namespace rb
