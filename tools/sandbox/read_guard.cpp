// Preloaded into a task's compiler, so that #include and .incbin reach only the folders that are listed in
// RENDERBOOK_READABLE, one on each line. A file's mode may let everybody read it, and not every kernel has
// Landlock. The compiler is not an attacker, so it is enough to stand between it and the C library.
#undef _FORTIFY_SOURCE  // which would define open() inline

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

namespace {

bool is_readable(std::string_view path) {
    const char* variable = std::getenv("RENDERBOOK_READABLE");
    for (std::string_view list = variable == nullptr ? "" : variable; !list.empty();) {
        const std::string_view folder(list.begin(), std::ranges::find(list, '\n'));
        if (path.starts_with(folder) &&
            (path.size() == folder.size() || path[folder.size()] == '/')) {
            return true;
        }
        list.remove_prefix(folder.size() + 1);
    }
    return false;
}

// The kernel says which file is open, whatever links and dots its name had.
bool may_keep(int descriptor) {
    std::array<char, 32> link{};
    std::array<char, PATH_MAX> path{};
    std::snprintf(link.data(), link.size(), "/proc/self/fd/%d", descriptor);
    const ssize_t length = readlink(link.data(), path.data(), path.size());
    return length > 0 && is_readable({path.data(), static_cast<std::size_t>(length)});
}

template <class Function>
Function* original(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

int guarded_open(int folder, const char* path, int flags, mode_t mode) {
    const int descriptor = original<decltype(openat)>("openat")(folder, path, flags, mode);
    if (descriptor < 0 || may_keep(descriptor)) return descriptor;
    close(descriptor);
    errno = ENOENT;  // so that a search for a header goes on
    return -1;
}

std::FILE* guarded_fopen(const char* path, const char* mode) {
    std::FILE* file = original<std::FILE*(const char*, const char*)>("fopen")(path, mode);
    if (file == nullptr || may_keep(fileno(file))) return file;
    std::fclose(file);
    errno = ENOENT;
    return nullptr;
}

}  // namespace

// NOLINTBEGIN(modernize-avoid-variadic-functions, readability-inconsistent-declaration-parameter-name)
#define RENDERBOOK_GUARD_OPEN(name, folder, ...)                               \
    int name(__VA_ARGS__, int flags, ...) {                                    \
        std::va_list rest;                                                     \
        va_start(rest, flags);                                                 \
        const mode_t mode = (flags & O_CREAT) != 0 ? va_arg(rest, mode_t) : 0; \
        va_end(rest);                                                          \
        return guarded_open(folder, path, flags, mode);                        \
    }

extern "C" {

RENDERBOOK_GUARD_OPEN(open, AT_FDCWD, const char* path)
RENDERBOOK_GUARD_OPEN(open64, AT_FDCWD, const char* path)
RENDERBOOK_GUARD_OPEN(openat, folder, int folder, const char* path)
RENDERBOOK_GUARD_OPEN(openat64, folder, int folder, const char* path)

int __open_2(const char* path, int flags) {
    return guarded_open(AT_FDCWD, path, flags, 0);
}

int __open64_2(const char* path, int flags) {
    return guarded_open(AT_FDCWD, path, flags, 0);
}

std::FILE* fopen(const char* path, const char* mode) {
    return guarded_fopen(path, mode);
}

std::FILE* fopen64(const char* path, const char* mode) {
    return guarded_fopen(path, mode);
}

}  // extern "C"
// NOLINTEND(modernize-avoid-variadic-functions, readability-inconsistent-declaration-parameter-name)
