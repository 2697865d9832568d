#include "common/scene/readers/obj_text.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "common/device/memory_budget.h"
#include "common/scene/readers/scene_size.h"
#include "common/system/errors.h"

namespace rb {
namespace {

using Words = std::vector<std::string>;

// Takes one line off the front of `text`, whichever of LF, CRLF and CR ends it.
std::string_view take_line(std::string_view& text) {
    const auto* const end =
        std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
    const std::string_view line(text.begin(), end);
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    return line;
}

// Adds a line's words, and returns whether a backslash continues it on the next.
bool add_words(std::string_view line, Words& words) {
    const auto is_blank = [](unsigned char letter) { return letter <= ' ' || letter == 0x7F; };
    // Files that were joined have byte-order marks in the middle, and no keyword is beyond ASCII.
    const auto* at = std::ranges::find_if_not(line, [&](unsigned char letter) {
        return is_blank(letter) || (words.empty() && letter >= 0x80);
    });
    while (at != line.end()) {
        const std::string_view word(at, std::find_if(at, line.end(), is_blank));
        // Names such as "Material #25" are common, so there a # starts no comment.
        const bool in_name = !words.empty() &&
                             (words[0] == "usemtl" || words[0] == "newmtl" || words[0] == "mtllib");
        const std::size_t comment = in_name ? std::string_view::npos : word.find('#');
        if (comment > 0) words.emplace_back(word.substr(0, comment));
        if (words.size() == 1) words[0] = lower_case(std::move(words[0]));
        if (comment != std::string_view::npos) return false;
        at = std::find_if_not(word.end(), line.end(), is_blank);
    }
    if (words.empty() || !words.back().ends_with('\\')) return false;
    words.back().pop_back();
    if (words.back().empty()) words.pop_back();
    return true;
}

std::string with_decimal_point(std::string number) {
    if (number.ends_with(',')) number.pop_back();  // as in "v 1.5, 2.5, 3.5"
    std::ranges::replace(number, ',', '.');
    return number;
}

std::optional<float> finite_number(std::string_view number) {
    const auto value = static_cast<float>(parse_number<double>(number).value_or(NAN));
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

// Gives the word a decimal point, and returns its value.
float tidy_number(std::string& word) {
    std::string number = with_decimal_point(word);
    const std::optional<float> value = finite_number(number);
    if (!value) throw InputError("{} is not a finite number", in_quotes(word));
    word = std::move(number);
    return *value;
}

void tidy_numbers(std::span<std::string> numbers) {
    std::ranges::for_each(numbers, tidy_number);
}

void check_face(std::span<const std::string> corners) {
    for (const std::string_view corner : corners) {
        const std::size_t slash = std::min(corner.find('/'), corner.size());
        if (!parse_number<int>(corner.substr(0, slash))) {
            throw InputError("{} is not the index of a vertex", in_quotes(corner));
        }
        for (const std::string& index : split(corner.substr(slash), '/')) {
            if (!index.empty() && !parse_number<int>(index)) {
                throw InputError("{} is not an index", in_quotes(index));
            }
        }
    }
}

// Exporters write "nan" or "-1.#IND" for the normal of a face without area. It becomes zero, and is
// computed later.
void tidy_normal(Words& words) try {
    words.resize(4);
    tidy_numbers(std::span(words).subspan(1));
} catch (const InputError&) {
    words = {"vn", "0", "0", "0"};
}

void tidy(Words& words) {
    const std::string_view keyword = words[0];
    if (keyword == "f") {
        check_face(std::span(words).subspan(1));
    } else if (keyword == "vn") {
        tidy_normal(words);
    } else if (words.size() == 1 && (keyword == "usemtl" || keyword == "newmtl")) {
        words.emplace_back("(no name)");
    } else if (keyword == "v") {
        if (words.size() < 4) throw InputError("'v' needs 3 numbers");
        tidy_numbers(std::span(words).subspan(1, 3));
    } else if (keyword == "vt") {
        // Exporters write "nan" for coordinates that nothing uses, so these are not checked.
        for (std::string& word : words) {
            std::ranges::replace(word, ',', '.');
        }
    }
}

// Parsing takes seconds, and what cannot fit is refused before that.
std::string read_if_it_fits(const fs::path& path) {
    constexpr double copies = 3;  // as read, as tidied, and in the parser's stream
    if (fs::is_regular_file(path)) {
        require_host_memory(shown(path), copies * static_cast<double>(fs::file_size(path)));
    }
    std::string file = read_text(path);
    std::int64_t faces = 0;
    for (auto at = file.find("\nf "); at != std::string::npos; at = file.find("\nf ", at + 1)) {
        ++faces;
    }
    require_room_for_triangles(faces);
    return file;
}

}  // namespace

std::optional<float> try_number_in_obj(std::string word) {
    return finite_number(with_decimal_point(std::move(word)));
}

float number_in_obj(std::string word) {
    return tidy_number(word);
}

std::string tidy_statements(const fs::path& path) {
    std::string file = read_if_it_fits(path);
    constexpr std::string_view hard_space = "\xC2\xA0";  // as copied from a web page
    for (auto at = file.find(hard_space); at != std::string::npos; at = file.find(hard_space, at)) {
        file[at] = file[at + 1] = ' ';
    }
    std::string_view rest = file;
    std::string text;
    text.reserve(file.size() + 1);
    Words words;
    for (int line_number = 1; !rest.empty();) {
        int lines = 1;
        words.clear();
        while (add_words(take_line(rest), words) && !rest.empty()) {
            ++lines;
        }
        try {
            if (!words.empty()) tidy(words);
            // Blender once wrote loose edges as faces, after all others. But those lines end with a
            // newline.
            const bool is_unfinished =
                rest.empty() && !file.ends_with('\n') && !file.ends_with('\r');
            if (is_unfinished && !words.empty() && words[0] == "f" && words.size() < 4) {
                throw InputError("a face needs at least 3 corners; is the file cut short?");
            }
        } catch (const InputError& error) {
            throw InputError("{}:{}: {}", shown(path), line_number, error.what());
        }
        text.append(join(words, " ")).append(lines, '\n');
        line_number += lines;
    }
    return text;
}

}  // namespace rb
