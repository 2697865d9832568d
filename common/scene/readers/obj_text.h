// The first step in reading OBJ and MTL files. tinyobjloader skips what it does not understand and
// reads a bad number as 0, so it gets only tidy, checked lines.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "common/system/files.h"

namespace rb {

// The file with one statement on each line and one space between words. Comments are dropped,
// continued lines joined, keywords put in lower case, and the decimal commas of vertices made points.
// Statements keep their line numbers.
std::string tidy_statements(const fs::path& path);

// The word's value, if it is a finite number. It may have a decimal comma.
std::optional<float> try_number_in_obj(std::string word);

// The same, or an InputError.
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
