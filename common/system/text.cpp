#include "common/system/text.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <numeric>
#include <utility>

#include <fmt/format.h>

namespace rb {
namespace {

// The fewest insertions, deletions and replacements of letters that turn `from` into `to`.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replace = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replace, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

bool is_whole(double number) {
    return number == std::trunc(number) && std::abs(number) < 1e15;
}

std::string fixed(double value, int decimals) {
    return fmt::format("{:.{}f}", value, decimals);
}

std::string with_commas(std::int64_t value) {
    std::string digits = std::to_string(value);
    const int first_digit = value < 0 ? 1 : 0;
    for (int at = static_cast<int>(digits.size()) - 3; at > first_digit; at -= 3) {
        digits.insert(at, 1, ',');
    }
    return digits;
}

std::string count_of(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string indented(std::string_view text, int spaces) {
    const std::string indent(spaces, ' ');
    return indent + join(split(text, '\n'), '\n' + indent);
}

std::string wrapped(std::string text, std::size_t width) {
    for (std::size_t start = 0; text.size() - start > width;) {
        std::size_t space = text.rfind(' ', start + width);
        if (space == std::string::npos || space < start) space = text.find(' ', start);
        if (space == std::string::npos) break;
        text[space] = '\n';
        start = space + 1;
    }
    return text;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string csv_text(const std::string& text) {
    const bool looks_like_formula = text.find_first_of("=+-@\t\r") == 0;
    return fmt::format("\"{}{}\"", looks_like_formula ? "'" : "", replaced(text, "\"", "\"\""));
}

std::string string_literal(const std::string& text) {
    return '"' + replaced(replaced(text, "\\", "\\\\"), "\"", "\\\"") + '"';
}

std::string hash_of(std::string_view text) {
    return fmt::format("{:x}", std::hash<std::string_view>{}(text));
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lower_case(std::string text) {
    for (char& letter : text) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return text;
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts(1);
    for (const char letter : text) {
        if (letter == separator) {
            parts.emplace_back();
        } else {
            parts.back() += letter;
        }
    }
    return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts) {
        if (&part != parts.data()) text += separator;
        text += part;
    }
    return text;
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 80;
    std::string shown(text.substr(0, longest));
    std::ranges::replace_if(shown, [](unsigned char letter) { return std::iscntrl(letter); }, '?');
    return fmt::format("'{}{}'", shown, text.size() > longest ? "..." : "");
}

std::string suggest(std::string_view word, const std::vector<std::string>& choices) {
    const std::string typed = lower_case(std::string(word));
    const auto distance = [&](const std::string& choice) {
        return edit_distance(typed, lower_case(choice));
    };
    const auto nearest = std::ranges::min_element(choices, {}, distance);
    if (nearest == choices.end()) return "there are none";
    if (distance(*nearest) <= (word.size() + 1) / 2) {
        // A word that starts with one choice may be meant for a longer one.
        std::vector<std::string> likely = choices;
        std::erase_if(likely, [&](const std::string& choice) {
            return choice != *nearest &&
                   !(typed.starts_with(*nearest) && choice.starts_with(*nearest));
        });
        return fmt::format("did you mean {}?", join(names_of(likely, in_quotes), " or "));
    }
    return fmt::format("expected one of: {}", join(choices, ", "));
}

}  // namespace rb
