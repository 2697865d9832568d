// A fresh folder in which to run the built programs as a user would.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/scene/scene.h"
#include "common/system/files.h"
#include "common/system/process.h"
#include "common/system/text.h"

namespace rb {

using Words = std::vector<std::string>;

class Sandbox {
public:
    Sandbox();

    // The folder has a space in its name, and its own work/.
    fs::path operator/(const fs::path& name) const { return folder_ / name; }

    fs::path write(const fs::path& name, const std::string& text) const;
    std::string read(const fs::path& name) const { return read_bytes(folder_ / name); }

    // `program` is in the build's bin/. `settings` are as NAME=VALUE.
    ProcessResult run(const std::string& program, const Words& arguments,
                      const Words& settings = {}) const;

    // For what takes more than one process. The script finds the build's programs on its PATH.
    ProcessResult run_script(const std::string& script) const;

private:
    Words in_folder() const;

    TemporaryFolder parent_;
    fs::path folder_;
};

// For a string in a JSON value, too.
template <class Json>
    requires requires(const Json& json) { json.is_string(); }
bool contains(const Json& text, std::string_view part) {
    return contains(text.template get<std::string>(), part);
}

// Says why a case cannot run here. CTest then lists its test as skipped, unless another case fails.
inline bool has_skipped_a_test = false;
void skip_for_lack_of(const std::string& what);

// If one is missing, this calls skip_for_lack_of.
bool has_programs(const Words& names);

// The scene of a file with this text.
Scene from_json(const std::string& text, Transport transport = Transport::rasterized);

// What `action` throws as an InputError, or nothing.
std::string input_error_of(const std::function<void()>& action);

}  // namespace rb
