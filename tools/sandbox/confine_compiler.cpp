// confine_compiler KIT FOLDER SECONDS BYTES [READABLE...] -- SCRIPT ARGUMENT...
//
// Runs one of the kit's scripts in FOLDER, without privileges. Each process that it starts gets
// SECONDS of CPU time and BYTES of memory. They can read the kit and the READABLE folders, and
// write only in FOLDER.
//
// The folders above KIT and FOLDER may be closed to the new user, so it reaches both through
// /proc/self.
#include <algorithm>
#include <span>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "common/system/machine_error.h"
#include "common/system/process.h"
#include "tools/sandbox/privileges.h"

namespace rb {
namespace {

constexpr int kit_descriptor = 9;  // the kit's scripts use the same
constexpr rlim_t max_file_bytes = 64'000'000;

int confine_compiler(const std::vector<std::string>& words) {
    const auto script = std::ranges::find(words, "--");
    if (script - words.begin() < 4 || script + 1 >= words.end()) {
        throw InputError("'./renderbook grade' calls this; see its source for the arguments");
    }
    const fs::path kit = words[0];
    const fs::path folder = words[1];
    Reach reach{{words.begin() + 4, script}, {folder, "/dev/null"}};
    reach.readable.push_back(kit);

    close_descriptors_from(STDERR_FILENO + 1);
    dup2(open(kit.c_str(), O_RDONLY | O_DIRECTORY), kit_descriptor);
    const fs::path kit_inside = fmt::format("/proc/self/fd/{}", kit_descriptor);
    fs::current_path(folder);

    std::string real_paths;
    for (const auto* paths : {&reach.readable, &reach.writable}) {
        for (const fs::path& path : *paths) {
            std::error_code is_missing;
            const fs::path real = fs::canonical(path, is_missing);
            if (!is_missing) real_paths += real.string() + '\n';
        }
    }
    clear_environment();
    setenv("RENDERBOOK_READABLE", real_paths.c_str(), /*overwrite=*/1);
    setenv("LD_PRELOAD", (kit_inside / "libread_guard.so").c_str(), /*overwrite=*/1);
    setenv("TMPDIR", "/proc/self/cwd", /*overwrite=*/1);
    setenv("CCACHE_DISABLE", "1", /*overwrite=*/1);

    drop_privileges(reach, folder);
    // The loader would only warn, and go on without it.
    if (access(std::getenv("LD_PRELOAD"), R_OK) != 0) throw MachineError("the kit cannot be read");
    if (!filter_for_compiler()) throw MachineError("this kernel has no seccomp filters");
    limit_cpu_time(std::stoi(words[2]));
    set_limit(RLIMIT_DATA, std::stoull(words[3]));
    set_limit(RLIMIT_FSIZE, max_file_bytes);

    std::vector<std::string> command{"bash", kit_inside / script[1]};
    command.insert(command.end(), script + 2, words.end());
    become_process(command);
}

}  // namespace
}  // namespace rb

int main(int argc, char** argv) {
    return rb::report_errors([&] { return rb::confine_compiler({argv + 1, argv + argc}); });
}
