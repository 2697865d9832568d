#include "tools/class/handout.h"

#include <iostream>

#include "common/system/errors.h"
#include "common/tasks/catalog.h"
#include "tools/class/handout_files.h"

namespace rb {
namespace {

// What the last run wrote: a line for each file, with its checksum and its name.
constexpr const char* list_name = ".handout";
using Checksums = std::map<fs::path, std::string>;

// FNV-1a. Unlike std::hash it is the same on every system, and Git's line ends do not change it.
std::string checksum_of(const std::string& bytes) {
    std::uint64_t sum = 0xCBF29CE484222325;
    for (const unsigned char byte : bytes) {
        if (byte != '\r') sum = (sum ^ byte) * 0x100000001B3;
    }
    return concat(std::hex, sum);
}

Checksums read_list(const fs::path& folder) {
    Checksums sums;
    if (!fs::exists(folder / list_name)) return sums;
    for (const std::string& line : split(read_text(folder / list_name), '\n')) {
        const std::size_t gap = line.find(' ');
        if (gap == std::string::npos) continue;
        const fs::path name = fs::path(trim(line.substr(gap + 1))).lexically_normal();
        if (name.empty() || name.is_absolute() || *name.begin() == ".." ||
            *name.begin() == "work") {
            continue;
        }
        sums[name] = line.substr(0, gap);
    }
    return sums;
}

void write_list(const fs::path& folder, const Checksums& sums) {
    std::string text;
    for (const auto& [name, sum] : sums) {
        text += concat(sum, ' ', name.string(), '\n');
    }
    put_file(folder / list_name, text);
}

std::set<std::string> labs_in(const std::string& text) {
    std::set<std::string> labs;
    for (const std::string& part : split(text, ',')) {
        const std::vector<std::string> ends = split(part, '-');
        const auto number_at = [](const std::string& end) {
            return select_tasks(std::string(trim(end))).front().lab;
        };
        if (ends.size() > 2 || part.find('.') != std::string::npos ||
            number_at(ends.front()) > number_at(ends.back())) {
            throw InputError("--labs ", in_quotes(text), ": expected labs as in 1-3, or 1,4");
        }
        for (int lab = number_at(ends.front()); lab <= number_at(ends.back()); ++lab) {
            labs.insert(select_tasks(concat(lab)).front().lab_folder);
        }
    }
    return labs;
}

std::set<std::string> labs_to_write(const std::optional<std::string>& asked,
                                    const Checksums& before) {
    std::set<std::string> labs = asked ? labs_in(*asked) : std::set<std::string>{};
    for (const Task& task : all_tasks()) {
        if (!asked || before.contains(fs::path("labs") / task.lab_folder / "contract.h")) {
            labs.insert(task.lab_folder);
        }
    }
    return labs;
}

void refuse_to_overwrite(const fs::path& folder, const Files& files) {
    for (const auto& [name, bytes] : files) {
        if (!fs::exists(folder / name) || read_bytes(folder / name) == bytes) continue;
        throw InputError(shown(folder), " is no handout, and its ", name.string(),
                         " would be lost; move that away, or name another folder");
    }
}

}  // namespace

void write_handout(const fs::path& folder, const std::optional<std::string>& labs) {
    if (folder.empty() || (fs::exists(folder) && !fs::is_directory(folder))) {
        throw InputError(in_quotes(folder.string()), " is no folder");
    }
    const Checksums before = read_list(folder);
    const std::set<std::string> lab_folders = labs_to_write(labs, before);
    const Files files = handout_for(lab_folders);
    if (before.empty()) refuse_to_overwrite(folder, files);
    const auto is_as_written = [&](const fs::path& name) {
        return before.contains(name) && before.at(name) == checksum_of(read_bytes(folder / name));
    };

    Checksums now;
    for (const auto& [name, bytes] : files) {
        now[name] = checksum_of(bytes);
        const bool is_there = fs::exists(folder / name);
        if (is_there && read_bytes(folder / name) == bytes) continue;
        if (!is_there || is_as_written(name)) {
            put_file(folder / name, bytes);
        } else {
            warn(concat("kept ", shown(folder / name),
                        ", which was edited; delete it to get the book's"));
        }
    }
    for (const auto& [name, sum] : before) {
        if (!now.contains(name) && fs::exists(folder / name) && is_as_written(name)) {
            fs::remove(folder / name);
        }
    }
    write_list(folder, now);
    std::cout << "Wrote " << shown(folder) << ", with "
              << join({lab_folders.begin(), lab_folders.end()}, ", ") << " and no solved task.\n";
}

}  // namespace rb
