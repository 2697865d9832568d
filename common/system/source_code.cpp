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
std::size_t end_of_prose(std::string_view text, std::size_t at) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("//")) return after(text, "\n", at);
    if (rest.starts_with("/*")) return after(text, "*/", at + 2);
    if (rest.starts_with("R\"")) {
        const std::string tag(rest.substr(2, rest.find('(') - 2));
        return after(text, ')' + tag + '"', at);
    }
    const bool separates_digits = at > 0 && is_name_letter(text[at - 1]);  // as in 1'000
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
        tokens[i].closed_at = tokens.size();
        const char letter = tokens[i].text.front();
        if (letter == '(' || letter == '[' || letter == '{') open.push_back(i);
        if ((letter == ')' || letter == ']' || letter == '}') && !open.empty()) {
            tokens[open.back()].closed_at = i;
            open.pop_back();
        }
    }
}

}  // namespace

bool is_name_letter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

std::string code_only(const std::string& source) {
    std::string code = source;
    for (std::size_t at = 0; at < code.size();) {
        const std::size_t end = end_of_prose(source, at);
        std::replace_if(&code[at], &code[end], [](char letter) { return letter != '\n'; }, ' ');
        at = std::max(end, at + 1);
    }
    return code;
}

std::vector<Token> tokens_of(const std::string& source) {
    const std::string code = code_only(source);
    std::vector<Token> tokens;
    int line = 1;
    for (std::size_t at = 0, end = 1; at < code.size(); at = end++) {
        if (code[at] == '\n') ++line;
        if (std::isspace(static_cast<unsigned char>(code[at])) != 0) continue;
        const bool is_number = code[at] >= '0' && code[at] <= '9';
        while (is_name_letter(code[at]) &&
               (is_name_letter(code[end]) || (is_number && code[end] == '.'))) {
            ++end;
        }
        tokens.push_back({code.substr(at, end - at), line, 0});
    }
    pair_brackets(tokens);
    return tokens;
}

}  // namespace rb
