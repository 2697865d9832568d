#include "tools/compile/confined_compiler.h"

#include <cstdlib>
#include <set>

#include "common/tasks/folders.h"

namespace rb {
namespace {

// The folders of an installation, such as /usr, that hold programs and libraries. /usr/src and /usr/share
// are not among them: a course may be kept there.
void add_installation(std::set<fs::path>& folders, const fs::path& prefix) {
    const std::set<std::string> parts{"bin",     "include", "lib",    "lib64",
                                      "libexec", "nvvm",    "targets"};
    std::error_code is_missing;
    for (const fs::path& folder : fs::directory_iterator(prefix, is_missing)) {
        const std::string name = folder.filename();
        if (parts.contains(name) || name.ends_with("-linux-gnu")) folders.insert(folder);
    }
}

std::set<fs::path> toolchain_folders() {
    std::set<fs::path> folders{"/etc/ld.so.cache", "/etc/nvcc.profile"};
    for (const char* prefix : {"/", "/usr", "/usr/local", "/usr/local/cuda"}) {
        add_installation(folders, prefix);
    }
    std::string listed = read_bytes(kit_folder() / "toolchain") + nvcc_path();
    for (const char* name : {"CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH"}) {
        if (const char* paths = std::getenv(name)) listed += '\n' + replaced(paths, ":", "\n");
    }
    for (const fs::path path : split(listed, '\n')) {
        std::error_code is_missing;
        if (!path.is_absolute() || !fs::exists(path, is_missing)) continue;
        folders.insert(path);
        if (fs::is_directory(path)) continue;
        add_installation(folders, path.parent_path().parent_path());
        add_installation(folders, fs::canonical(path).parent_path().parent_path());
    }
    return folders;
}

// Any answer needs about two seconds and 250 MB of the host compiler, and three times that of nvcc.
// The limit is on CPU time, so that a busy machine changes nothing.
ProcessResult run_script_confined(const fs::path& folder, const std::vector<std::string>& script) {
    static const std::set<fs::path> readable = toolchain_folders();
    const bool is_nvcc = script[0] == "compile_cuda" || script[1].starts_with("nvcc");
    std::vector<std::string> command{"timeout",
                                     "--signal=KILL",
                                     "900",
                                     build_folder() / "bin/confine_compiler",
                                     kit_folder(),
                                     fs::absolute(folder),
                                     is_nvcc ? "120" : "12",
                                     is_nvcc ? "4000000000" : "550000000"};
    command.insert(command.end(), readable.begin(), readable.end());
    command.emplace_back("--");
    command.insert(command.end(), script.begin(), script.end());
    return run_process(command);
}

}  // namespace

Compiled compile_confined(const Task& task, const TaskFiles& files, const Recipe& recipe,
                          Author author) {
    try {
        return compile(task, files, recipe, run_script_confined);
    } catch (const BrokenCompiler&) {
        if (author != Author::user) throw;
    }
    // Not every system can confine its compiler, for example if the compiler's parts are spread
    // over many folders.
    return compile(task, files, recipe);
}

const std::string& nvcc_path() {
    const char* chosen = std::getenv("CUDACXX");
    static const std::string path =
        path_of_program(chosen != nullptr && *chosen != '\0' ? chosen : "nvcc");
    return path;
}

}  // namespace rb
