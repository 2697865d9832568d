#include "common/system/files.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <set>

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/system/errors.h"

namespace rb {
namespace {

[[noreturn]] void fail(const char* action, const fs::path& path, int error_number) {
    throw InputError("cannot ", action, ' ', shown(path), ": ", std::strerror(error_number));
}

// Returns 0, or the number of the error.
int write_in_place(const fs::path& path, const char* mode, std::string_view bytes) {
    std::FILE* file = std::fopen(path.c_str(), mode);
    if (file == nullptr) return errno;
    const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    return std::fclose(file) == 0 && written ? 0 : errno;
}

}  // namespace

std::string read_bytes(const fs::path& path) {
    if (fs::is_directory(path)) fail("read", path, EISDIR);
    const std::ifstream file(path, std::ios::binary);
    if (!file) fail("read", path, errno);
    return concat(file.rdbuf());
}

std::string read_text(const fs::path& path) {
    std::string text = read_bytes(path);
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throw InputError(shown(path), ": the file is in UTF-16; save it as UTF-8");
    }
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    return text;
}

void require_writable(const fs::path& path) {
    if (fs::is_directory(path)) fail("write", path, EISDIR);
    const fs::path target = fs::exists(path) ? path : fs::absolute(path).parent_path() / ".";
    if (access(target.c_str(), W_OK) != 0) fail("write", path, errno);
}

void write_file(const fs::path& path, std::string_view bytes) {
    if (fs::is_other(path)) {  // such as /dev/stdout, which must not be replaced
        if (const int error = write_in_place(path, "ab", bytes)) fail("write", path, error);
        return;
    }
    const fs::path target = fs::weakly_canonical(path);
    const fs::path draft = concat(target.string(), ".part", getpid());
    if (const int error = write_in_place(draft, "wb", bytes)) {
        fs::remove(draft);
        fail("write", path, error);
    }
    fs::rename(draft, target);
}

bool write_new_file(const fs::path& path, std::string_view bytes) {
    if (fs::exists(fs::symlink_status(path))) return false;
    write_file(path, bytes);
    return true;
}

bool same_file(const fs::path& first, const fs::path& second) {
    if (fs::is_other(first) || fs::is_other(second)) return false;
    const fs::path here = fs::current_path();
    return fs::weakly_canonical(here / first) == fs::weakly_canonical(here / second);
}

std::string shown(const fs::path& path) {
    const fs::path relative = path.lexically_relative(fs::current_path());
    const bool is_below = !relative.empty() && *relative.begin() != "..";
    return is_below ? relative.string() : path.string();
}

std::vector<fs::path> files_matching(const fs::path& root,
                                     const std::vector<std::string>& patterns) {
    std::set<fs::path> names;
    for (const std::string& pattern : patterns) {
        const std::size_t star = pattern.find('*');
        if (star == std::string::npos && fs::is_regular_file(root / pattern)) {
            names.emplace(pattern);
        }
        const fs::path top = fs::path(pattern.substr(0, star)).parent_path();
        if (star == std::string::npos || !fs::is_directory(root / top)) continue;
        for (const fs::path& file : fs::recursive_directory_iterator(root / top)) {
            const fs::path name = top / file.lexically_relative(root / top);
            const bool is_hidden = name.string().find("/.") != std::string::npos;
            if (!is_hidden && fnmatch(pattern.c_str(), name.c_str(), 0) == 0 &&
                fs::is_regular_file(file)) {
                names.insert(name);
            }
        }
    }
    return {names.begin(), names.end()};
}

bool is_source(const fs::path& path) {
    return std::set<fs::path>{".h", ".cuh", ".cpp", ".cu"}.contains(path.extension());
}

FileLock::FileLock(const fs::path& path)
    : file_(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, DEFFILEMODE)) {
    if (file_ < 0 || flock(file_, LOCK_EX) != 0) fail("lock", path, errno);
}

FileLock::~FileLock() {
    close(file_);
}

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
    std::string name = (parent / "renderbook-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) fail("make a folder in", parent, errno);
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

}  // namespace rb
