#include "tools/compile/warnings.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "common/system/source_code.h"
#include "common/system/text.h"
#include "common/tasks/compile_errors.h"

namespace rb {
namespace {

constexpr std::size_t max_warnings = 3;

// The g++ warnings that point to a mistake rather than to style, with the most useful first.
constexpr std::array useful_flags{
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

bool is_one_of(const Token& token, std::string_view letters) {
    return token.text.size() == 1 && contains(letters, token.text);
}

// Each of these three has a warning about the code at token i, or nothing.
std::string discarded_result(const Tokens& tokens, std::size_t i) {
    const std::string& name = tokens[i].text;
    if (!pure_functions.contains(name) || tokens[i + 1].text != "(") return "";
    const std::size_t before = tokens.has_at(i - 2, {":", ":"}) ? i - 4 : i - 1;
    const bool follows_cast = tokens[before - 2].text == "(" && tokens[before - 3].text != "if";
    const bool starts_statement = is_one_of(tokens[before], ";{}") ||
                                  tokens[before].text == "else" ||
                                  (tokens[before].text == ")" && !follows_cast);
    if (!starts_statement || tokens[tokens[i + 1].closed_at + 1].text != ";") return "";
    return fmt::format(
        "the result of {} is thrown away. It returns a new value, and leaves its argument as it "
        "was.",
        name);
}

std::string member_length(const Tokens& tokens, std::size_t i) {
    if (!tokens.has_at(i, {".", "length", "(", ")"})) return "";
    return "in GLM, v.length() is the number of components, such as 3. A vector's length is "
           "length(v).";
}

// As in (1 / 2). After a factor, as in x * 1 / 2, the division may well be of floats.
std::string integer_division(const Tokens& tokens, std::size_t i) {
    if (tokens[i].text != "/" || !is_one_of(tokens[i - 2], "(=,+-")) return "";
    const std::optional<int> above = parse_number<int>(tokens[i - 1].text);
    const std::optional<int> below = parse_number<int>(tokens[i + 1].text);
    if (!above || !below || *below == 0 || *above % *below == 0) return "";
    return fmt::format("{} / {} divides integers, and is {}. Write {}.0F / {}.", *above, *below,
                       *above / *below, *above, *below);
}

}  // namespace

std::string warnings_about(const TaskFiles& files, const std::string& messages) {
    std::vector<std::string> warnings;
    std::set<std::pair<const TaskFile*, int>> places;
    const auto add = [&](Place place, const std::string& message) {
        if (warnings.size() < max_warnings && places.emplace(place.file, place.line).second) {
            warnings.push_back("Warning: " + message_at(place, message));
        }
    };
    for (const TaskFile& file : files) {
        const Tokens tokens(file.text());
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            for (const auto warning_at : {discarded_result, member_length, integer_division}) {
                const std::string warning = warning_at(tokens, i);
                if (!warning.empty()) add({&file, tokens[i].line}, warning);
            }
        }
    }
    constexpr std::string_view mark = ": warning: ";
    const std::vector<std::string> lines = split(messages, '\n');
    for (const char* flag : useful_flags) {
        const std::string tag = fmt::format(" [-W{}", flag);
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
