#include "common/system/files.h"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <list>
#include <mutex>
#include <set>
#include <sstream>

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/system/draft.h"
#include "common/system/errors.h"

namespace rb {
namespace {

// Inputs are kept by path, as the inode of a temporary file is soon reused.
struct Inputs {
    std::mutex mutex;
    std::map<fs::path, std::string> files;
} inputs;

// The 1 of /proc/self/fd/1.
std::optional<int> descriptor_named_by(const fs::path& path) {
    std::error_code missing;
    if (!fs::equivalent(path.parent_path(), own_descriptors, missing)) return std::nullopt;
    return parse_number<int>(path.filename().string());
}

// If standard output is a file, opening it again would write over what the command prints.
void write_to_stream(const fs::path& path, std::string_view bytes) {
    std::fflush(stdout);
    const std::optional<int> own = descriptor_named_by(destination_of(path));
    const int file = own ? dup(*own) : open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    if (file < 0) fail_to("write", path, errno);
    const int error = write_all(file, bytes);
    close(file);
    if (error != 0) fail_to("write", path, error);
}

// Folders that were made for new files. Those that end up empty are removed again.
class NewFolders {
public:
    NewFolders() = default;
    NewFolders(const NewFolders&) = delete;
    NewFolders& operator=(const NewFolders&) = delete;
    ~NewFolders() {
        for (; !made_.empty(); made_.pop_back()) {
            rmdir(made_.back().c_str());
        }
    }

    void make(const fs::path& folder) {
        if (fs::exists(folder)) return;
        make(folder.parent_path());
        if (mkdir(folder.c_str(), ACCESSPERMS) == 0) {
            made_.push_back(folder);
        } else if (errno != EEXIST) {
            fail_to("make the folder", folder, errno);
        }
    }

private:
    std::vector<fs::path> made_;
};

// While this lives, the signal has no effect.
class IgnoredSignal {
public:
    explicit IgnoredSignal(int signal) : signal_(signal) {
        struct sigaction action{};
        action.sa_handler = SIG_IGN;
        sigaction(signal_, &action, &outer_);
    }
    IgnoredSignal(const IgnoredSignal&) = delete;
    IgnoredSignal& operator=(const IgnoredSignal&) = delete;
    ~IgnoredSignal() { sigaction(signal_, &outer_, nullptr); }

private:
    int signal_;
    struct sigaction outer_{};
};

// Each draft stays open, and a handout has hundreds.
void allow_most_open_files() {
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

void publish_all(std::list<Draft>& drafts) {
    if (drafts.empty()) return;
    // It is too late to stop: the command is a few renames from its end.
    const IgnoredSignal hang_up(SIGHUP);
    const IgnoredSignal interrupt(SIGINT);
    const IgnoredSignal terminate(SIGTERM);
    auto draft = drafts.begin();
    try {
        for (; std::next(draft) != drafts.end(); ++draft) {
            draft->publish_undoably();
        }
        draft->publish();
    } catch (...) {
        std::for_each(drafts.begin(), draft, std::mem_fn(&Draft::undo));
        throw;
    }
    drafts.clear();
}

}  // namespace

void fail_to(const char* action, const fs::path& path, int error_number) {
    throw InputError("cannot {} {}: {}", action, shown(path), std::strerror(error_number));
}

std::string read_all(const std::istream& stream) {
    std::ostringstream bytes;
    bytes << stream.rdbuf();
    return bytes.str();
}

std::string read_bytes(const fs::path& path) {
    if (fs::is_directory(path)) fail_to("read", path, EISDIR);
    const std::ifstream file(path, std::ios::binary);
    if (!file) fail_to("read", path, errno);
    note_input(path);
    return read_all(file);
}

std::string read_text(const fs::path& path) {
    std::string text = read_bytes(path);
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throw InputError("{}: the file is in UTF-16; save it as UTF-8", shown(path));
    }
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    return text;
}

void note_input(const fs::path& path, const std::string& what) {
    const std::scoped_lock lock(inputs.mutex);
    inputs.files.try_emplace(path, what);
}

std::map<fs::path, std::string> noted_inputs() {
    const std::scoped_lock lock(inputs.mutex);
    return inputs.files;
}

fs::path destination_of(const fs::path& path) {
    constexpr int max_links = 40;  // as in Linux
    fs::path step = fs::current_path() / path;
    for (int links = 0; links <= max_links; ++links) {
        step = fs::weakly_canonical(step.parent_path()) / step.filename();
        if (descriptor_named_by(step) || !fs::is_symlink(step)) return step;
        step = step.parent_path() / fs::read_symlink(step);
    }
    fail_to("write", path, ELOOP);
}

bool is_stream(const fs::path& path) {
    return descriptor_named_by(destination_of(path)) || fs::is_other(path);
}

int write_all(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(file, bytes.data(), bytes.size());
        if (count >= 0) bytes.remove_prefix(count);
        if (count < 0 && errno != EINTR) return errno;
    }
    return close(dup(file)) == 0 ? 0 : errno;  // where a network's file system reports a full disk
}

void require_writable(const fs::path& path) {
    const auto require_access = [&](const fs::path& part) {
        if (access(part.c_str(), W_OK) != 0) fail_to("write", path, errno);
    };
    const fs::path destination = destination_of(path);
    if (fs::is_directory(destination)) fail_to("write", path, EISDIR);
    if (const std::optional<int> own = descriptor_named_by(destination)) {
        const int flags = fcntl(*own, F_GETFL);
        if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY) fail_to("write", path, EBADF);
        return;
    }
    if (fs::exists(destination)) require_access(destination);
    if (!is_stream(path)) require_access(destination.parent_path() / ".");
}

void write_file(const fs::path& path, std::string_view bytes) {
    if (is_stream(path)) return write_to_stream(path, bytes);
    Draft(path, bytes).publish();
}

// What can be taken back comes first: the drafts, and only then the streams.
void write_files(const std::vector<FileContents>& files) {
    allow_most_open_files();
    const IgnoredSignal too_large(SIGXFSZ);  // so that `ulimit -f` fails like a full disk
    NewFolders folders;
    std::list<Draft> drafts;
    for (const auto& [path, bytes] : files) {
        if (is_stream(path)) continue;
        folders.make(destination_of(path).parent_path());
        drafts.emplace_back(path, bytes);
    }
    for (const auto& [path, bytes] : files) {
        if (is_stream(path)) write_to_stream(path, bytes);
    }
    publish_all(drafts);
}

bool write_new_file(const fs::path& path, std::string_view bytes) {
    if (fs::exists(fs::symlink_status(path))) return false;
    write_file(path, bytes);
    return true;
}

bool same_file(const fs::path& first, const fs::path& second) {
    if (is_stream(first) && is_stream(second)) return false;
    std::error_code missing;
    return destination_of(first) == destination_of(second) ||
           fs::equivalent(first, second, missing);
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

const std::set<std::string>& source_extensions() {
    static const std::set<std::string> extensions{".c",   ".cc",  ".cpp", ".cu",  ".cuh",
                                                  ".cxx", ".h",   ".hh",  ".hpp", ".hxx",
                                                  ".inc", ".inl", ".ipp", ".tpp"};
    return extensions;
}

std::string lower_case_extension(const fs::path& path) {
    return lower_case(path.extension());
}

bool is_source(const fs::path& path) {
    return source_extensions().contains(lower_case_extension(path));
}

FileLock::FileLock(const fs::path& path)
    : file_(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, DEFFILEMODE)) {
    if (file_ < 0 || flock(file_, LOCK_EX) != 0) fail_to("lock", path, errno);
}

FileLock::~FileLock() {
    close(file_);
}

fs::path temporary_files() {
    const char* chosen = std::getenv("TMPDIR");
    return chosen != nullptr && *chosen != '\0' ? fs::absolute(chosen) : "/tmp";
}

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
    std::string name = (parent / "renderbook-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) fail_to("make a folder in", parent, errno);
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

}  // namespace rb
