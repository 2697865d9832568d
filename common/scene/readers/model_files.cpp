#include "common/scene/readers/model_files.h"

#include "common/scene/readers/find_file.h"
#include "common/system/errors.h"

namespace rb {
namespace {

// The endless files in /proc call themselves regular, but have a size of 0.
bool is_empty_or_special(const fs::path& path) {
    std::error_code error;
    return fs::exists(path, error) && (!is_file(path) || fs::file_size(path, error) == 0);
}

}  // namespace

std::string read_regular_file(const fs::path& path) {
    if (is_empty_or_special(path)) {
        throw InputError("{}: it is {}", shown(path),
                         is_file(path) ? "empty" : "not a regular file");
    }
    return read_bytes(path);
}

std::optional<fs::path> find_image(const fs::path& model, const std::string& name) {
    fs::path path = find_file(model.parent_path(), name);
    if (is_file(path)) note_input(path);
    if (!is_empty_or_special(path)) return path;
    warn_once(shown(path) + ": it is empty, or not a regular file; using the plain colour");
    return std::nullopt;
}

}  // namespace rb
