#include "common/scene/readers/find_file.h"

#include <algorithm>
#include <span>

#include "common/system/text.h"

namespace rb {

fs::path FileFinder::in_any_case(const fs::path& folder, const std::string& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;

    // Many paths lead to one folder, and it is listed once for them all.
    const auto [listing, is_new] = listings_.try_emplace(fs::canonical(folder / ".", error));
    if (is_new) {
        for (const fs::path& entry : fs::directory_iterator(listing->first, error)) {
            listing->second.emplace(lower_case(entry.filename()), entry.filename());
        }
    }
    const auto entry = listing->second.find(lower_case(name));
    return folder / (entry == listing->second.end() ? name : entry->second);
}

bool is_file(const fs::path& path) {
    std::error_code error;
    return fs::is_regular_file(path, error);
}

fs::path FileFinder::find(const fs::path& folder, std::string name) {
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
