#include "common/tasks/folders.h"

#include <cstdlib>

namespace rb {

namespace {

fs::path prefix() {
    return fs::read_symlink("/proc/self/exe").parent_path().parent_path();
}

}  // namespace

bool is_installed() {
    return fs::is_directory(prefix() / "share/renderbook");
}

fs::path source_folder() {
    return is_installed() ? prefix() / "share/renderbook" : RENDERBOOK_SOURCE_FOLDER;
}

fs::path build_folder() {
    return is_installed() ? prefix() : RENDERBOOK_BUILD_FOLDER;
}

fs::path work_folder() {
    const char* chosen = std::getenv("RENDERBOOK_WORK");
    if (chosen == nullptr || *chosen == '\0') return source_folder() / "work";
    return fs::absolute(chosen).lexically_normal();
}

}  // namespace rb
