#include "common/viewer/window.h"

#include <cstdlib>

#include <dlfcn.h>

#include "common/system/errors.h"
#include "common/tasks/folders.h"

namespace rb {
namespace {

[[noreturn]] void refuse(const std::string& reason) {
    throw InputError("{}. Without a window, 'run' renders the same picture to a file", reason);
}

bool is_set(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && *value != '\0';
}

}  // namespace

std::unique_ptr<Window> open_window(const std::string& title, ImageSize size) {
    if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") && !is_set("SDL_VIDEODRIVER")) {
        refuse("there is no display");
    }
    const fs::path module = build_folder() / "lib" / "librb_window.so";
    if (!fs::exists(module)) refuse("this build has no window, as CMake found no SDL2");
    void* library = dlopen(module.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) refuse(dlerror());

    std::string problem;
    auto* open = reinterpret_cast<OpenWindow*>(dlsym(library, "renderbook_open_window"));
    std::unique_ptr<Window> window(open(title.c_str(), size, problem));
    if (window == nullptr) refuse(problem);
    return window;
}

}  // namespace rb
