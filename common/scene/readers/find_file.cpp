#include "common/scene/readers/find_file.h"

#include <algorithm>
#include <span>

#include "common/system/text.h"

namespace rb {
namespace {

fs::path in_any_case(const fs::path& folder, const std::string& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;
    for (const fs::path& entry : fs::directory_iterator(folder / ".", error)) {
        if (lower_case(entry.filename().string()) == lower_case(name)) {
            return folder / entry.filename();
        }
    }
    return folder / name;
}

}  // namespace

bool is_file(const fs::path& path) {
    std::error_code error;
    return fs::is_regular_file(path, error);
}

fs::path find_file(const fs::path& folder, std::string name) {
    constexpr std::size_t max_steps = 8;
    std::ranges::replace(name, '\\', '/');
    std::erase(name, '"');
    if (is_file(folder / name)) return folder / name;

    const std::vector<std::string> steps = split(name, '/');
    for (std::size_t kept = std::min(steps.size(), max_steps); kept > 0; --kept) {
        fs::path path = folder;
        for (const std::string& step : std::span(steps).last(kept)) {
            path = in_any_case(path, step);
        }
        if (is_file(path)) return path;
    }
    return folder / name;
}

}  // namespace rb
