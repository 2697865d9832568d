// Reading users' files, and writing ours whole or not at all.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace rb {

namespace fs = std::filesystem;

std::string read_bytes(const fs::path& path);

// The same, without the byte-order mark that some editors put first.
std::string read_text(const fs::path& path);

// Throws the error that write_file would, so that a long job can fail before it starts.
void require_writable(const fs::path& path);

// Replaces the file in one step: an interrupted write leaves the old one.
void write_file(const fs::path& path, std::string_view bytes);

// Writes the file only if nothing has that name yet, and returns whether it did.
bool write_new_file(const fs::path& path, std::string_view bytes);

// Whether two paths lead to one file, which need not exist yet.
bool same_file(const fs::path& first, const fs::path& second);

// A path for a message: relative if it lies under the current folder.
std::string shown(const fs::path& path);

// The files under `root` that match a pattern, as relative paths in order. A * matches slashes too.
// Names that start with a dot match only where that is spelt out.
std::vector<fs::path> files_matching(const fs::path& root,
                                     const std::vector<std::string>& patterns);

// Whether it is C++ or CUDA, by its name.
bool is_source(const fs::path& path);

// While this lives, any other for the same file waits. So does the program flock.
class FileLock {
public:
    explicit FileLock(const fs::path& path);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

private:
    int file_;
};

// A fresh folder that is removed with all that it holds.
class TemporaryFolder {
public:
    explicit TemporaryFolder(const fs::path& parent = fs::temp_directory_path());
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const fs::path& path() const { return path_; }
    fs::path operator/(const fs::path& name) const { return path_ / name; }

private:
    fs::path path_;
};

}  // namespace rb
