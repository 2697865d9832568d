// The step before tinyobjloader, for OBJ and MTL files alike. The parser skips what it does not
// understand and reads a bad number as 0, so it gets only tidy, checked lines.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "common/system/files.h"

namespace rb {

// The file with one statement on each line and one space between words. Comments are dropped,
// continued lines joined, and decimal commas made points. Statements keep their line numbers.
std::string tidy_statements(const fs::path& path);

// The word may have a decimal comma. Throws InputError unless it is a finite number.
float number_in_obj(std::string word);

// Calls visit(keyword, rest, line_number) for each line of tidy text.
template <class Visit>
void for_each_statement(std::string_view text, Visit visit) {
    for (int line_number = 1; !text.empty(); ++line_number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        const std::string_view keyword(line.begin(), std::ranges::find(line, ' '));
        visit(keyword, line.substr(std::min(keyword.size() + 1, line.size())), line_number);
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
}

}  // namespace rb
