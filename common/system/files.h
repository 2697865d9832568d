// Reading users' files, and writing ours atomically: completely or not at all.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace rb {

namespace fs = std::filesystem;

// Its entry N is a link to what this process has open as descriptor N. /dev/stdout leads there.
constexpr const char* own_descriptors = "/proc/self/fd";

// Throws an InputError such as "cannot read a.obj: No such file or directory".
[[noreturn]] void fail_to(const char* action, const fs::path& path, int error_number);

// All that is left in the stream. It is empty if the stream did not open.
std::string read_all(const std::istream& stream);

// The file counts as an input of the command from then on; see note_input.
std::string read_bytes(const fs::path& path);

// The same, without the byte-order mark that some editors put first.
std::string read_text(const fs::path& path);

// No output may replace an input. This is for one that the command has yet to read, leaves to
// another program, or only finds named. `what` is for the message.
void note_input(const fs::path& path, const std::string& what = "the input");

// Each input so far, and what it is.
std::map<fs::path, std::string> noted_inputs();

// The absolute path of the file that writing to `path` changes. Links are followed, also to a file
// that does not exist yet.
fs::path destination_of(const fs::path& path);

// Whether it is written in place and never replaced, as a pipe, a device and /dev/stdout are.
bool is_stream(const fs::path& path);

// Writes to a descriptor, which stays open. Returns 0, or the number of the error.
int write_all(int file, std::string_view bytes);

// Throws the error that write_file would, so that a long job can fail before it starts.
void require_writable(const fs::path& path);

// Replaces the file in one step: an interrupted write leaves the old one.
void write_file(const fs::path& path, std::string_view bytes);

// Writes all of the files, in order, or changes none. It makes the folders that they lack.
using FileContents = std::pair<fs::path, std::string>;
void write_files(const std::vector<FileContents>& files);

// Writes the file only if nothing has that name yet, and returns whether it did.
bool write_new_file(const fs::path& path, std::string_view bytes);

// Whether two paths lead to one file, by links of any kind. It need not exist yet.
bool same_file(const fs::path& first, const fs::path& second);

// A path for a message: relative if it lies under the current folder.
std::string shown(const fs::path& path);

// The files under `root` that match a pattern, as relative paths in order. A * matches slashes too.
// Names that start with a dot match only where that is spelt out.
std::vector<fs::path> files_matching(const fs::path& root,
                                     const std::vector<std::string>& patterns);

// Such as ".png" for "a.PNG".
std::string lower_case_extension(const fs::path& path);

// Whether it is C++ or CUDA, by its name.
bool is_source(const fs::path& path);
const std::set<std::string>& source_extensions();  // such as ".cuh"

// While this lives, any other lock on the same file waits. So does the program flock.
class FileLock {
public:
    explicit FileLock(const fs::path& path);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

private:
    int file_;
};

// What TMPDIR names, or /tmp.
fs::path temporary_files();

// A fresh folder that is removed with all that it holds.
class TemporaryFolder {
public:
    explicit TemporaryFolder(const fs::path& parent = temporary_files());
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const fs::path& path() const { return path_; }
    fs::path operator/(const fs::path& name) const { return path_ / name; }

private:
    fs::path path_;
};

}  // namespace rb
