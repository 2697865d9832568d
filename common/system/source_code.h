// Searching C++ source without parsing it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rb {

bool is_name_character(char letter);

// The source with spaces for comments and literals, so that searching it finds only code. Every
// character keeps its place, and every line its number.
std::string code_only(const std::string& source);

// A name, a number, or one other character.
struct Token {
    std::string text;
    int line = 0;
    std::size_t start = 0;      // in the source
    std::size_t closed_at = 0;  // for an opening bracket, the index of its partner or of the end
    std::size_t opened_at = 0;  // for a closing bracket, the index of its partner or its own

    std::size_t end() const { return start + text.size(); }
};

// The tokens of the code, without comments and literals.
class Tokens {
public:
    explicit Tokens(const std::string& source);

    // An index outside the range gives an empty token.
    const Token& operator[](std::size_t i) const;
    std::size_t size() const { return tokens_.size(); }
    auto begin() const { return tokens_.begin(); }
    auto end() const { return tokens_.end(); }

    bool has_at(std::size_t first, std::initializer_list<std::string_view> texts) const;

    // Where each argument starts, in the brackets that open at `open`.
    std::vector<std::size_t> arguments_at(std::size_t open) const;

private:
    std::vector<Token> tokens_;
};

}  // namespace rb
