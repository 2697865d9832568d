// Searching C++ source without parsing it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rb {

bool is_name_letter(char letter);

// The source with spaces for comments and literals, so that searching it finds only code. Every letter
// keeps its place, and every line its number.
std::string code_only(const std::string& source);

// A name, a number, or one other letter.
struct Token {
    std::string text;
    int line;
};

std::vector<Token> tokens_of(const std::string& source);

// The index of the bracket that closes the one at `open`, or the number of tokens.
std::size_t closing_bracket(const std::vector<Token>& tokens, std::size_t open);

}  // namespace rb
