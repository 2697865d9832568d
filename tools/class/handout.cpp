#include "tools/class/handout.h"

#include <algorithm>
#include <iostream>

#include <fmt/format.h>

#include "common/system/draft.h"
#include "common/system/errors.h"
#include "common/tasks/catalog.h"
#include "tools/class/handout_files.h"

namespace rb {
namespace {

// What the last run wrote: a line for each file, with its checksum and its name.
constexpr const char* list_name = ".handout";

// The same for the runs that have begun since. It appears before their files do, and is removed at
// the end of a run, so what a killed run wrote is never taken for somebody's edit.
constexpr const char* journal_name = ".handout.journal";

using Checksums = std::set<std::pair<fs::path, std::string>>;

// FNV-1a. Unlike std::hash it is the same on every system, and Git's line ends do not change it.
std::string checksum_of(const std::string& bytes) {
    std::uint64_t sum = 0xCBF29CE484222325;
    for (const unsigned char byte : bytes) {
        if (byte != '\r') sum = (sum ^ byte) * 0x100000001B3;
    }
    return fmt::format("{:x}", sum);
}

Checksums read_list(const fs::path& file) {
    if (fs::is_symlink(file)) throw InputError("{} is a link; move it away", shown(file));
    Checksums sums;
    if (!fs::exists(file)) return sums;
    for (const std::string& line : split(read_text(file), '\n')) {
        const std::size_t gap = line.find(' ');
        if (gap == std::string::npos) continue;
        const fs::path name = fs::path(trim(line.substr(gap + 1))).lexically_normal();
        if (name.empty() || name.is_absolute() || *name.begin() == ".." ||
            *name.begin() == "work") {
            continue;
        }
        sums.emplace(name, line.substr(0, gap));
    }
    return sums;
}

std::string list_of(const Checksums& sums) {
    std::string text;
    for (const auto& [name, sum] : sums) {
        text += fmt::format("{} {}\n", sum, name.string());
    }
    return text;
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
            throw InputError("--labs {}: expected labs as in 1-3, or 1,4", in_quotes(text));
        }
        for (int lab = number_at(ends.front()); lab <= number_at(ends.back()); ++lab) {
            labs.insert(select_tasks(std::to_string(lab)).front().lab_folder);
        }
    }
    return labs;
}

std::set<std::string> labs_to_write(const std::optional<std::string>& asked,
                                    const Checksums& before) {
    std::set<std::string> labs = asked ? labs_in(*asked) : std::set<std::string>{};
    for (const Task& task : all_tasks()) {
        const fs::path contract = fs::path("labs") / task.lab_folder / "contract.h";
        if (!asked || std::ranges::count(before, contract, &Checksums::value_type::first) > 0) {
            labs.insert(task.lab_folder);
        }
    }
    return labs;
}

// Version 0.1.0 wrote NAME as NAME.part1234 first, and left that behind if it was killed.
bool is_old_draft(const fs::path& file) {
    constexpr std::string_view mark = ".part";
    const std::string extension = file.extension();
    return extension.starts_with(mark) && parse_number<int>(extension.substr(mark.size()));
}

// The folder that a handout goes into, and what earlier runs have written there.
class Handout {
public:
    explicit Handout(const fs::path& folder)
        : folder_(folder),
          listed_(read_list(folder / list_name)),
          written_(read_list(folder / journal_name)) {
        written_.insert(listed_.begin(), listed_.end());
    }

    const Checksums& listed() const { return listed_; }

    void update(const Files& files) const {
        Checksums now;
        for (const auto& [name, bytes] : files) {
            now.emplace(name, checksum_of(bytes));
        }
        Checksums ever = written_;
        ever.insert(now.begin(), now.end());

        std::vector<FileContents> changes{{folder_ / journal_name, list_of(ever)}};
        for (const auto& [name, bytes] : files) {
            if (should_write(name, bytes)) changes.emplace_back(folder_ / name, bytes);
        }
        changes.emplace_back(folder_ / list_name, list_of(now));
        write_files(changes);

        for (const auto& [name, sum] : written_) {
            if (!files.contains(name) && is_as_written(name)) fs::remove(folder_ / name);
        }
        remove_leftovers();
        fs::remove(folder_ / journal_name);
    }

private:
    // We write no links, so a link was made by the user, wherever it leads.
    bool is_as_written(const fs::path& name) const {
        return fs::is_regular_file(fs::symlink_status(folder_ / name)) &&
               written_.contains({name, checksum_of(read_bytes(folder_ / name))});
    }

    bool should_write(const fs::path& name, const std::string& bytes) const {
        const fs::path file = folder_ / name;
        if (!fs::exists(fs::symlink_status(file))) return true;
        if (fs::exists(file) && read_bytes(file) == bytes) return false;
        if (is_as_written(name)) return true;
        if (listed_.empty()) {
            throw InputError(
                "{} is not a handout, and its {} would be lost; move that away, or name another "
                "folder",
                shown(folder_), name.string());
        }
        warn(fmt::format("kept {}, which was edited; delete it to get the book's", shown(file)));
        return false;
    }

    // Removes drafts and empty folders. A killed run may have been for other labs than this one.
    void remove_leftovers() const {
        const Files book = handout_for(labs_to_write(std::nullopt, {}));
        std::set<fs::path, std::greater<>> innermost_first{""};
        for (const auto& [name, bytes] : book) {
            for (fs::path above = name.parent_path(); !above.empty(); above = above.parent_path()) {
                innermost_first.insert(above);
            }
        }
        for (const fs::path& name : innermost_first) {
            const fs::path folder = folder_ / name;
            if (!fs::is_directory(fs::symlink_status(folder))) continue;
            remove_abandoned_drafts(folder);
            for (const fs::path& file : fs::directory_iterator(folder)) {
                if (is_old_draft(file) && book.contains(name / file.stem())) fs::remove(file);
            }
            if (fs::is_empty(folder)) fs::remove(folder);
        }
    }

    fs::path folder_;
    Checksums listed_;   // by the last run that ended
    Checksums written_;  // by that, or by one that was killed
};

}  // namespace

void write_handout(const fs::path& folder, const std::optional<std::string>& labs) {
    if (folder.empty() || (fs::exists(folder) && !fs::is_directory(folder))) {
        throw InputError("{} is not a folder", in_quotes(folder.string()));
    }
    const Handout handout(folder);
    const std::set<std::string> lab_folders = labs_to_write(labs, handout.listed());
    handout.update(handout_for(lab_folders));
    std::cout << "Wrote " << shown(folder) << ", with "
              << join({lab_folders.begin(), lab_folders.end()}, ", ") << " and no solved task.\n";
}

}  // namespace rb
