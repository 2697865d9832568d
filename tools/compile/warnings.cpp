#include "tools/compile/warnings.h"

#include <algorithm>
#include <set>

#include "common/system/source_code.h"
#include "common/system/text.h"
#include "common/tasks/compile_errors.h"

namespace rb {
namespace {

constexpr std::size_t most_warnings = 3;

// g++'s that point at a mistake, and not at style, with the most telling first.
constexpr std::array telling_flags{
    "uninitialized",       "unused-value",         "unused-result",   "empty-body",
    "parentheses",         "bool-compare",         "type-limits",     "misleading-indentation",
    "div-by-zero",         "tautological-compare", "overflow",        "shift-count-overflow",
    "sequence-point",      "int-in-bool-context",  "sizeof-pointer",  "logical-not-parentheses",
    "return-local-addr",   "implicit-fallthrough", "unused-but-set",  "shadow",
    "maybe-uninitialized", "unused-variable",      "unused-parameter"};

// GLM does not mark these [[nodiscard]].
const std::set<std::string> pure_functions{"abs",
                                           "clamp",
                                           "cross",
                                           "dot",
                                           "floor",
                                           "fract",
                                           "inverse",
                                           "length",
                                           "max",
                                           "min",
                                           "mix",
                                           "normalize",
                                           "reflect",
                                           "refract",
                                           "round",
                                           "sqrt",
                                           "transpose",
                                           "fabsf",
                                           "fmaxf",
                                           "fminf",
                                           "floorf",
                                           "sqrtf",
                                           "__shfl_sync",
                                           "__shfl_down_sync",
                                           "__shfl_up_sync",
                                           "__shfl_xor_sync"};

class Reader {
public:
    explicit Reader(const TaskFile& file) : tokens_(tokens_of(file.text())) {}

    // Each warning with its line.
    std::vector<std::pair<int, std::string>> warnings() const {
        std::vector<std::pair<int, std::string>> found;
        for (std::size_t i = 1; i < tokens_.size() && found.size() < most_warnings; ++i) {
            for (const std::string& warning : {discarded(i), member_length(i), whole_quotient(i)}) {
                if (!warning.empty()) found.emplace_back(tokens_[i].line, warning);
            }
        }
        return found;
    }

private:
    std::string at(std::size_t i) const { return i < tokens_.size() ? tokens_[i].text : ""; }

    bool is_one_of(std::size_t i, std::string_view letters) const {
        return at(i).size() == 1 && letters.find(at(i)) != std::string_view::npos;
    }

    std::string discarded(std::size_t i) const {
        if (!pure_functions.contains(at(i)) || at(i + 1) != "(") return "";
        const std::size_t before = at(i - 1) == ":" && at(i - 2) == ":" ? i - 4 : i - 1;
        const bool starts_statement = is_one_of(before, ";{})") || at(before) == "else";
        if (!starts_statement || at(tokens_[i + 1].closed_at + 1) != ";" ||
            (at(before) == ")" && at(before - 2) == "(" && is_name_letter(at(before - 1)[0]) &&
             at(before - 3) != "if")) {  // a cast
            return "";
        }
        return concat(
            "the result of ", at(i),
            " is thrown away. It returns a new value, and leaves its argument as it was.");
    }

    std::string member_length(std::size_t i) const {
        if (at(i - 1) != "." || at(i) != "length" || at(i + 1) != "(" || at(i + 2) != ")")
            return "";
        return "in GLM, v.length() is the number of components, such as 3. A vector's length is "
               "length(v).";
    }

    // As in (1 / 2). After a factor, as in x * 1 / 2, the division may well be of floats.
    std::string whole_quotient(std::size_t i) const {
        const std::optional<int> above = parse_number<int>(at(i));
        const std::optional<int> below = parse_number<int>(at(i + 2));
        if (!above || !below || at(i + 1) != "/" || !is_one_of(i - 1, "(=,+-") || *below == 0 ||
            *above % *below == 0) {
            return "";
        }
        return concat(*above, " / ", *below, " divides integers, and is ", *above / *below,
                      ". Write ", *above, ".0F / ", *below, '.');
    }

    std::vector<Token> tokens_;
};

}  // namespace

std::string warnings_about(const TaskFiles& files, const std::string& messages) {
    std::vector<std::string> warnings;
    std::set<std::pair<const TaskFile*, int>> places;
    const auto add = [&](Place place, const std::string& message) {
        if (warnings.size() < most_warnings && places.emplace(place.file, place.line).second) {
            warnings.push_back("Warning: " + message_at(place, message));
        }
    };
    for (const TaskFile& file : files) {
        for (const auto& [line, message] : Reader(file).warnings()) {
            add({&file, line}, message);
        }
    }
    constexpr std::string_view mark = ": warning: ";
    const std::vector<std::string> lines = split(messages, '\n');
    for (const char* flag : telling_flags) {
        const std::string tag = concat(" [-W", flag);
        for (const std::string& line : lines) {
            const std::size_t start = line.find(mark);
            const std::size_t end = line.rfind(tag);
            if (end == std::string::npos || start > end) continue;
            if (const std::optional<Place> place = place_in(files, line.substr(0, start + 1))) {
                add(*place, line.substr(start + mark.size(), end - start - mark.size()));
            }
        }
    }
    return join(warnings, "\n");
}

}  // namespace rb
