// The text that the rewriter works on: its tokens, its device functions, and the edits to make.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/system/source_code.h"

namespace rb::emulated {

// By the indices of tokens.
struct DeviceFunction {
    std::size_t first;  // the start of its declaration
    std::size_t open;   // the braces of its body
    std::size_t close;
};

class CudaSource {
public:
    explicit CudaSource(std::string text);

    const Tokens& tokens() const { return tokens_; }
    const std::string& text() const { return text_; }

    // Those that are marked __global__ or __device__, and have a body.
    std::vector<DeviceFunction> device_functions() const;

    // The first token of the declaration or statement that this one is in.
    std::size_t start_of_statement(std::size_t token) const;

    // The next of `marks` outside any brackets. In a macro's definition, it looks no further than that.
    std::optional<std::size_t> next_of(std::string_view marks, std::size_t token) const;

    // The index of `word` among the tokens from `first` up to `end`.
    std::optional<std::size_t> find(std::string_view word, std::size_t first,
                                    std::size_t end) const;

    // The tokens from `first` up to `end`, on one line and without comments.
    std::string code_of(std::size_t first, std::size_t end) const;

    void insert_before(std::size_t token, const std::string& text);
    void insert_after(std::size_t token, const std::string& text);
    void replace(std::size_t token, const std::string& text);
    void replace_text(std::size_t start, std::size_t end, const std::string& text);

    std::string edited() const;

private:
    // The end of the directive that this token is in, if it is in one.
    std::optional<std::size_t> end_of_directive(std::size_t token) const;

    std::string text_;
    std::string code_;  // without comments, literals, line markers or the breaks in a long macro
    Tokens tokens_;
    std::multimap<std::pair<std::size_t, std::size_t>, std::string> edits_;  // by start and end
};

}  // namespace rb::emulated
