#include "common/system/source_code.h"

#include <algorithm>
#include <cctype>

namespace rb {
namespace {

std::size_t after(std::string_view text, std::string_view mark, std::size_t from) {
    const std::size_t found = text.find(mark, from);
    return found == std::string::npos ? text.size() : found + mark.size();
}

// Where the comment or literal that starts at `at` ends, or `at` if none starts there.
std::size_t end_of_comment_or_literal(std::string_view text, std::size_t at) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("//")) return after(text, "\n", at);
    if (rest.starts_with("/*")) return after(text, "*/", at + 2);
    if (rest.starts_with("R\"")) {
        const std::string tag(rest.substr(2, rest.find('(') - 2));
        return after(text, ')' + tag + '"', at);
    }
    const bool separates_digits = at > 0 && is_name_character(text[at - 1]);  // as in 1'000
    if (rest[0] != '"' && (rest[0] != '\'' || separates_digits)) return at;
    std::size_t end = at + 1;
    while (end < text.size() && text[end] != rest[0] && text[end] != '\n') {
        end += text[end] == '\\' ? 2 : 1;
    }
    return std::min(end + 1, text.size());
}

void pair_brackets(std::vector<Token>& tokens) {
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const char letter = tokens[i].text.front();
        if (letter == '(' || letter == '[' || letter == '{') {
            tokens[i].closed_at = tokens.size();
            open.push_back(i);
        }
        tokens[i].opened_at = i;
        if ((letter == ')' || letter == ']' || letter == '}') && !open.empty()) {
            tokens[i].opened_at = open.back();
            tokens[open.back()].closed_at = i;
            open.pop_back();
        }
    }
}

}  // namespace

bool is_name_character(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

std::string code_only(const std::string& source) {
    std::string code = source;
    for (std::size_t at = 0; at < code.size();) {
        const std::size_t end = end_of_comment_or_literal(source, at);
        std::replace_if(&code[at], &code[end], [](char letter) { return letter != '\n'; }, ' ');
        at = std::max(end, at + 1);
    }
    return code;
}

Tokens::Tokens(const std::string& source) {
    const std::string code = code_only(source);
    int line = 1;
    for (std::size_t at = 0, end = 1; at < code.size(); at = end++) {
        if (code[at] == '\n') ++line;
        if (std::isspace(static_cast<unsigned char>(code[at])) != 0) continue;
        const bool is_number = code[at] >= '0' && code[at] <= '9';
        while (is_name_character(code[at]) &&
               (is_name_character(code[end]) || (is_number && code[end] == '.'))) {
            ++end;
        }
        tokens_.push_back({code.substr(at, end - at), line, at});
    }
    pair_brackets(tokens_);
}

const Token& Tokens::operator[](std::size_t i) const {
    static const Token nothing;
    return i < size() ? tokens_[i] : nothing;
}

bool Tokens::has_at(std::size_t first, std::initializer_list<std::string_view> texts) const {
    return std::ranges::all_of(
        texts, [&](std::string_view text) { return (*this)[first++].text == text; });
}

std::vector<std::size_t> Tokens::arguments_at(std::size_t open) const {
    std::vector<std::size_t> starts{open + 1};
    for (std::size_t i = open + 1; i < tokens_[open].closed_at;
         i = std::max(i, tokens_[i].closed_at) + 1) {
        if (tokens_[i].text == ",") starts.push_back(i + 1);
    }
    return starts;
}

}  // namespace rb
