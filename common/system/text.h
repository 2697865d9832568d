// Building messages, and reading numbers out of text.
#pragma once

#include <charconv>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rb {

// The number that is the whole of `text`, if there is one.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return number;
}

// The whole number that `text` starts with, or 0.
inline int leading_number(std::string_view text) {
    int number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

// name(item) for each item.
template <class Item, class Name>
std::vector<std::string> names_of(const std::vector<Item>& items, Name name) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const Item& item : items) {
        names.emplace_back(std::invoke(name, item));
    }
    return names;
}

bool is_whole(double number);  // and small enough for an int64_t

std::string fixed(double value, int decimals);                    // 3.14
std::string with_commas(std::int64_t value);                      // 1,234,567
std::string count_of(std::int64_t count, std::string_view noun);  // 1 light, 2 lights

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::string_view trim(std::string_view text);
std::string lower_case(std::string text);
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

// The text with each `from` replaced by `to`.
std::string replaced(std::string text, std::string_view from, std::string_view to);

// A CSV cell that a spreadsheet treats as text, whatever is in it.
std::string csv_text(const std::string& text);

// In double quotes, with a backslash before each quote and backslash, as C++ source needs it.
std::string string_literal(const std::string& text);

// The text with this many spaces before each line.
std::string indented(std::string_view text, int spaces);

// Breaks a paragraph between words, into lines of at most this many bytes where it can.
std::string wrapped(std::string text, std::size_t width);

// A short hash of a text, to tell whether it has changed.
std::string hash_of(std::string_view text);

// A user's text in quotes, cut short and without control characters, so a message stays one line.
std::string in_quotes(std::string_view text);

// "did you mean 'x'?" if `word` looks like a typo for one of `choices`, else a list of them all.
std::string suggest(std::string_view word, const std::vector<std::string>& choices);

}  // namespace rb
