// The files that a command's flags ask for. They replace nothing that the user needs, and appear
// together or not at all:
//
//     Outputs outputs;
//     outputs.reserve("--json", path);  // a bad path fails here, before the work
//     ...
//     outputs.add(path, text);
//     outputs.commit();                 // no file changes before this
#pragma once

#include <optional>

#include "common/system/files.h"

namespace rb {

// Where outputs go by default. It is made once there is something to put in it.
constexpr const char* default_output_folder = "out";

class Outputs {
public:
    // Throws InputError if the file cannot be written, is reserved already, or would replace an input,
    // source code, the course or a file of the book. A flag that was not given reserves nothing.
    void reserve(const std::string& flag, const std::optional<fs::path>& path);

    // Checks the reserved files again, for when more inputs have been read.
    void check() const;

    // `path` has been reserved.
    void add(const fs::path& path, std::string bytes);

    // Checks once more, and writes what was added.
    void commit() const;

private:
    std::vector<std::pair<std::string, fs::path>> reserved_;  // each with its flag
    std::vector<FileContents> contents_;
};

// As note_input, for what is handed in: a file, or the source and zip files under a folder.
void note_inputs_in(const std::optional<fs::path>& path);

}  // namespace rb
