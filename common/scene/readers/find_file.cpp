#include "common/scene/readers/find_file.h"

#include <algorithm>
#include <chrono>
#include <map>
#include <optional>
#include <span>

#include "common/system/text.h"

namespace rb {
namespace {

using Names = std::map<std::string, std::string>;  // from lower case to the true name

// A model may name thousands of images, so a folder is listed again only if it may have changed.
const Names& names_in(const fs::path& folder) {
    struct Listing {
        Names names;
        std::optional<fs::file_time_type> valid_for;  // the folder's time of last change
    };
    thread_local std::map<fs::path, Listing> listings;

    std::error_code error;
    Listing& listing = listings[fs::canonical(folder, error)];
    const fs::file_time_type changed = fs::last_write_time(folder, error);
    if (error) listing = {};
    if (error || listing.valid_for == changed) return listing.names;

    // A second change within one tick of the file system's clock would leave the time as it is.
    constexpr std::chrono::milliseconds tick(20);
    const auto now = fs::file_time_type::clock::now();
    listing = {};
    if (changed < now - tick || changed > now + tick) listing.valid_for = changed;
    for (const fs::path& entry : fs::directory_iterator(folder, error)) {
        listing.names.emplace(lower_case(entry.filename()), entry.filename());
    }
    return listing.names;
}

fs::path in_any_case(const fs::path& folder, const std::string& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;
    const Names& names = names_in(folder / ".");
    const auto entry = names.find(lower_case(name));
    return folder / (entry == names.end() ? name : entry->second);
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
