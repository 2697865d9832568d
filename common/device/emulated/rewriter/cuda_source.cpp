#include "common/device/emulated/rewriter/cuda_source.h"

#include <algorithm>
#include <cctype>

namespace rb::emulated {
namespace {

constexpr std::size_t nowhere = std::string::npos;

// Every character keeps its place. A line marker, such as `# 12 "a.cu"`, is the preprocessor's.
std::string plain_code(const std::string& text) {
    std::string code = code_only(text);
    for (std::size_t at = code.find('\\'); at != nowhere; at = code.find('\\', at + 1)) {
        const std::size_t next = code.find_first_not_of(" \r", at + 1);
        if (next != nowhere && code[next] == '\n') code[at] = code[next] = ' ';
    }
    for (std::size_t at = code.find("# "); at != nowhere; at = code.find("# ", at + 1)) {
        if ((at > 0 && code[at - 1] != '\n') ||
            std::isdigit(static_cast<unsigned char>(code[at + 2])) == 0) {
            continue;
        }
        std::fill(&code[at], &code[std::min(code.find('\n', at), code.size())], ' ');
    }
    return code;
}

bool is_one_of(const Token& token, std::string_view marks) {
    return token.text.size() == 1 && marks.find(token.text) != nowhere;
}

}  // namespace

CudaSource::CudaSource(std::string text)
    : text_(std::move(text)), code_(plain_code(text_)), tokens_(code_) {}

std::optional<std::size_t> CudaSource::end_of_directive(std::size_t token) const {
    const std::size_t line = code_.rfind('\n', tokens_[token].start) + 1;
    const std::size_t first = code_.find_first_not_of(" \t", line);
    if (first == nowhere || code_[first] != '#') return std::nullopt;
    return code_.find('\n', line);
}

std::size_t CudaSource::start_of_statement(std::size_t token) const {
    const auto directive = end_of_directive(token);
    while (token > 0 && !is_one_of(tokens_[token - 1], ";{}") &&
           (tokens_[token - 1].line == tokens_[token].line ||
            end_of_directive(token - 1) == directive)) {
        --token;
    }
    return token;
}

std::optional<std::size_t> CudaSource::next_of(std::string_view marks, std::size_t token) const {
    const std::size_t end = end_of_directive(token).value_or(nowhere);
    for (; token < tokens_.size() && tokens_[token].start < end; ++token) {
        if (is_one_of(tokens_[token], marks)) return token;
        if (is_one_of(tokens_[token], ")]}")) break;
        token = std::max(token, tokens_[token].closed_at);
    }
    return std::nullopt;
}

std::optional<std::size_t> CudaSource::find(std::string_view word, std::size_t first,
                                            std::size_t end) const {
    for (; first < end; ++first) {
        if (tokens_[first].text == word) return first;
    }
    return std::nullopt;
}

std::vector<DeviceFunction> CudaSource::device_functions() const {
    std::vector<DeviceFunction> functions;
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
        if (tokens_[i].text != "__global__" && tokens_[i].text != "__device__") continue;
        const std::optional<std::size_t> open = next_of("{;", i);
        if (!open || tokens_[*open].text != "{" || tokens_[*open - 1].text == "=" ||
            !find("(", i, *open)) {
            continue;
        }
        functions.push_back({start_of_statement(i), *open, tokens_[*open].closed_at});
        i = *open;
    }
    return functions;
}

std::string CudaSource::code_of(std::size_t first, std::size_t end) const {
    if (first >= end || end > tokens_.size()) return "";
    std::string code =
        code_.substr(tokens_[first].start, tokens_[end - 1].end() - tokens_[first].start);
    std::ranges::replace_if(
        code, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
    return code;
}

void CudaSource::insert_before(std::size_t token, const std::string& text) {
    replace_text(tokens_[token].start, tokens_[token].start, text);
}

void CudaSource::insert_after(std::size_t token, const std::string& text) {
    replace_text(tokens_[token].end(), tokens_[token].end(), text);
}

void CudaSource::replace(std::size_t token, const std::string& text) {
    replace_text(tokens_[token].start, tokens_[token].end(), text);
}

void CudaSource::replace_text(std::size_t start, std::size_t end, const std::string& text) {
    edits_.emplace(std::pair(start, end), text);
}

// An edit inside text that another has replaced is dropped.
std::string CudaSource::edited() const {
    std::string result;
    std::size_t done = 0;
    for (const auto& [place, text] : edits_) {
        const auto [start, end] = place;
        if (start < done) continue;
        result.append(text_, done, start - done).append(text);
        done = end;
    }
    return result.append(text_, done);
}

}  // namespace rb::emulated
