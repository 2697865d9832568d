#include "tools/editor.h"

#include <iostream>

#include <fmt/format.h>

#include "common/system/errors.h"
#include "common/system/text.h"
#include "common/tasks/folders.h"

namespace rb {
namespace {

// The file's text, under a comment that ends with the hash of that text.
std::string with_stamp(const fs::path& file) {
    const std::string text = read_bytes(file);
    return fmt::format("{} './renderbook start' updates this file, unless you edit it. {}\n{}",
                       file.extension() == ".json" ? "//" : "#", hash_of(text), text);
}

// We write no links, so a link is the learner's, wherever it leads.
bool is_as_stamped(const fs::path& file) {
    if (!fs::is_regular_file(fs::symlink_status(file))) return false;
    const std::string text = read_bytes(file);
    const std::size_t end_of_stamp = text.find('\n');
    return text.substr(0, end_of_stamp).ends_with(hash_of(text.substr(end_of_stamp + 1)));
}

void copy_unless_edited(const fs::path& from, const fs::path& to) {
    const std::string text = with_stamp(from);
    fs::create_directories(to.parent_path());
    if (write_new_file(to, text)) return;
    if (!is_as_stamped(to)) {
        std::cout << "Kept  " << shown(to) << ", which is yours. The book's is " << shown(from)
                  << '\n';
    } else if (read_bytes(to) != text) {
        write_file(to, text);
    }
}

// A lab can be done without these settings, so a failure is only a warning.
void copy_settings(const fs::path& from, const fs::path& to) {
    try {
        for (const fs::path& file : fs::recursive_directory_iterator(from)) {
            if (fs::is_directory(file)) continue;
            copy_unless_edited(file, to / file.lexically_relative(from));
        }
    } catch (const std::runtime_error& error) {
        warn(fmt::format("your editor is not set up for {}: {}", shown(to), error.what()));
    }
}

}  // namespace

void set_up_editors() {
    copy_settings(build_folder() / "editor/book", source_folder());
    copy_settings(build_folder() / "editor/work", work_folder());
}

}  // namespace rb
