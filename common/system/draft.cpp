#include "common/system/draft.h"

#include <cerrno>
#include <cstdio>
#include <random>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/system/text.h"

namespace rb {
namespace {

constexpr std::string_view draft_prefix = ".renderbook-";
constexpr std::string_view draft_suffix = ".part";

fs::path unused_name_in(const fs::path& folder) {
    std::random_device random;
    return folder / fmt::format("{}{:x}{:x}{}", draft_prefix, random(), random(), draft_suffix);
}

bool exchange_names(const fs::path& first, const fs::path& second) {
    return renameat2(AT_FDCWD, first.c_str(), AT_FDCWD, second.c_str(), RENAME_EXCHANGE) == 0;
}

// A draft gets the permissions of the file that it replaces, so that a private file stays private.
void set_permissions(int file, const fs::path& destination, bool is_script) {
    struct stat status{};
    if (stat(destination.c_str(), &status) != 0) fstat(file, &status);
    fchmod(file, (status.st_mode & ACCESSPERMS) | (is_script ? S_IXUSR | S_IXGRP | S_IXOTH : 0));
}

}  // namespace

Draft::Draft(const fs::path& path, std::string_view bytes)
    : path_(path), destination_(destination_of(path)) {
    if (fs::is_directory(destination_)) fail_to("write", path_, EISDIR);
    remove_abandoned_drafts(destination_.parent_path());
    int error = create();
    if (error == 0) error = write_all(file_, bytes);
    if (error != 0) {
        discard();
        fail_to("write", path_, error);
    }
    set_permissions(file_, destination_, bytes.starts_with("#!"));
}

Draft::~Draft() {
    discard();
}

void Draft::publish() {
    give_name();
    is_new_file_ = !fs::exists(destination_);
    if (std::rename(name_.c_str(), destination_.c_str()) != 0) fail_to("write", path_, errno);
    name_.clear();
}

// A file system that cannot exchange two names gets a plain rename, which is final.
void Draft::publish_undoably() {
    give_name();
    if (!exchange_names(name_, destination_)) publish();
}

void Draft::undo() {
    if (is_new_file_) unlink(destination_.c_str());
    if (!name_.empty()) exchange_names(name_, destination_);
}

// Opens and locks the draft. Returns 0, or the number of the error.
int Draft::create() {
    const fs::path folder = destination_.parent_path();
    if (access(own_descriptors, X_OK) == 0) {  // which give_name() needs
        file_ = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, DEFFILEMODE);
    }
    if (file_ < 0) {
        name_ = unused_name_in(folder);
        file_ = open(name_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, DEFFILEMODE);
    }
    if (file_ < 0) return errno;
    flock(file_, LOCK_EX);

    // Until it was locked, another process could take it for abandoned.
    if (name_.empty() || access(name_.c_str(), F_OK) == 0) return 0;
    discard();
    return create();
}

void Draft::give_name() {
    if (!name_.empty()) return;
    const fs::path name = unused_name_in(destination_.parent_path());
    const std::string self = fmt::format("{}/{}", own_descriptors, file_);
    if (linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) != 0) {
        fail_to("write", path_, errno);
    }
    name_ = name;
}

void Draft::discard() {
    if (file_ >= 0) close(file_);
    if (!name_.empty()) unlink(name_.c_str());
    file_ = -1;
    name_.clear();
}

void remove_abandoned_drafts(const fs::path& folder) {
    std::error_code unreadable;
    for (const fs::path& entry : fs::directory_iterator(folder, unreadable)) {
        const std::string name = entry.filename();
        if (!name.starts_with(draft_prefix) || !name.ends_with(draft_suffix)) continue;
        const int file = open(entry.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
        if (file < 0) continue;
        if (flock(file, LOCK_SH | LOCK_NB) == 0) unlink(entry.c_str());
        close(file);
    }
}

}  // namespace rb
