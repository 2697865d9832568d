#include "common/system/converter.h"

#include <unistd.h>

#include "common/device/memory_budget.h"
#include "common/system/errors.h"
#include "common/system/process.h"
#include "common/system/text.h"
#include "common/tasks/folders.h"

namespace rb {
namespace {

fs::path path_of(const Converter& converter) {
    return build_folder() / "lib" / "renderbook" / converter.program;
}

// Many times what a sound file of this size takes.
Allowance allowance_for(double bytes) {
    const double seconds = 60 + bytes / 1e5;
    return {.seconds_asleep = seconds,
            .seconds_in_all = seconds,
            .resident_bytes = available_host_bytes()};
}

}  // namespace

void require_converter(const Converter& converter, const fs::path& file) {
    if (fs::exists(path_of(converter))) return;
    throw InputError("{}: this build cannot handle its format; install {}, and run CMake again",
                     shown(file), converter.package);
}

std::string convert(const Converter& converter, const std::vector<std::string>& arguments,
                    const fs::path& file, std::string_view input) {
    require_converter(converter, file);
    std::vector<std::string> command{path_of(converter)};
    command.insert(command.end(), arguments.begin(), arguments.end());
    const MemoryFile in(input);
    const MemoryFile out;
    const MemoryFile errors;
    const pid_t child = start_process(command, {{STDIN_FILENO, in.descriptor()},
                                                {STDOUT_FILENO, out.descriptor()},
                                                {STDERR_FILENO, errors.descriptor()}});
    const std::uintmax_t bytes = fs::is_regular_file(file) ? fs::file_size(file) : 0;
    const ProcessResult result =
        wait_for(child, allowance_for(static_cast<double>(bytes + input.size())));

    if (result.exit_code == 0) return out.contents();
    std::string cause = split(trim(errors.contents()), '\n').front();
    if (result.signal != 0) cause = "it is malformed, and made its reader crash";
    if (result.overrun != Overrun::none) cause = "it is malformed, and its reader did not finish";
    if (result.overrun == Overrun::memory) cause = "it needs more memory than this machine has";
    throw InputError("{}: {}", shown(file), cause);
}

}  // namespace rb
