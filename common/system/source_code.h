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
    std::size_t
        closed_at;  // for an opening bracket, the index of its partner; else the number of tokens
};

std::vector<Token> tokens_of(const std::string& source);

}  // namespace rb
