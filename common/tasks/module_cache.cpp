#include "common/tasks/module_cache.h"

#include <cstdlib>

#include <fmt/format.h>

#include "common/system/machine_error.h"
#include "common/tasks/compiler.h"
#include "common/tasks/folders.h"

namespace rb {
namespace {

// The build rewrites a file of the kit whenever it changes.
std::string version_of_kit() {
    std::size_t sum = 0;
    for (const fs::directory_entry& file : fs::recursive_directory_iterator(kit_folder())) {
        if (!file.is_regular_file()) continue;
        sum += std::hash<std::string>()(
            fmt::format("{}{}", string_literal(file.path()),
                        file.last_write_time().time_since_epoch().count()));
    }
    return std::to_string(sum);
}

// The checksum is appended to the contents. The loader ignores what comes after a module.
constexpr int checksum_length = 16;

std::string checksum_of(std::string_view bytes) {
    return fmt::format("{:>{}}", hash_of(bytes), checksum_length);
}

}  // namespace

ModuleCache::ModuleCache(const fs::path& root, const std::string& use, const Task& task,
                         const TaskFiles& files)
    : ModuleCache(root, string_literal(files.front().path) + use,
                  join(task.functions, " ") + version_of(files)) {}

ModuleCache::ModuleCache(const fs::path& root, const std::string& use, const std::string& version)
    : folder_(root / hash_of(use)), version_(hash_of(version_of_kit() + version)) {}

std::optional<std::string> ModuleCache::contents_of(const std::string& name) const {
    const std::string bytes = fs::exists(path_of(name)) ? read_bytes(path_of(name)) : "";
    if (bytes.size() < checksum_length) return std::nullopt;
    std::string contents = bytes.substr(0, bytes.size() - checksum_length);
    if (!bytes.ends_with(checksum_of(contents))) return std::nullopt;
    return contents;
}

void ModuleCache::keep(const std::string& name, const std::string& bytes) const try {
    fs::create_directories(folder_);
    for (const fs::path& older : fs::directory_iterator(folder_)) {
        if (older.filename().string().find(version_) == std::string::npos) fs::remove_all(older);
    }
    write_file(path_of(name), bytes + checksum_of(bytes));
} catch (const std::runtime_error& error) {
    throw MachineError(error.what());
}

fs::path modules_folder() {
    if (!is_installed()) return build_folder() / "modules";
    const auto folder_in = [](const char* variable) {
        return fs::path(std::getenv(variable) != nullptr ? std::getenv(variable) : "");
    };
    if (folder_in("XDG_CACHE_HOME").is_absolute()) {
        return folder_in("XDG_CACHE_HOME") / "renderbook";
    }
    if (folder_in("HOME").is_absolute()) return folder_in("HOME") / ".cache/renderbook";
    throw MachineError("compiled programs need a folder to be kept in; set HOME or XDG_CACHE_HOME");
}

}  // namespace rb
