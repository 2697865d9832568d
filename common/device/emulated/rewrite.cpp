#include "common/device/emulated/rewrite.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "common/system/source_code.h"

namespace rb::emulated {
namespace {

constexpr std::size_t nowhere = std::string::npos;
constexpr std::string_view blanks = " \t\r\n";

struct Edit {
    std::size_t start;
    std::size_t length;
    std::string text;
};

// Where the name that ends at `end` starts, with its namespaces and template arguments.
std::size_t start_of_name(std::string_view code, std::size_t end) {
    int parentheses = 0;
    int angles = 0;
    std::size_t start = end;
    for (; start > 0; --start) {
        const char letter = code[start - 1];
        if (letter == ')' && (parentheses + angles > 0 || start == end)) {
            ++parentheses;
        } else if (parentheses > 0) {
            parentheses -= letter == '(' ? 1 : 0;
        } else if (letter == '>') {
            ++angles;
        } else if (angles > 0) {
            angles -= letter == '<' ? 1 : 0;
        } else if (code.substr(0, start).ends_with("::")) {
            --start;
        } else if (!is_name_character(letter)) {
            break;
        }
    }
    return start;
}

void rewrite_launches(std::string_view code, std::vector<Edit>& edits) {
    for (std::size_t open = code.find("<<<"); open != nowhere; open = code.find("<<<", open + 3)) {
        const std::size_t close = code.find(">>>", open);
        const std::size_t end = code.substr(0, open).find_last_not_of(blanks) + 1;
        const std::size_t start = start_of_name(code, end);
        std::string kernel(code.substr(start, end - start));
        if (close > code.find(';', open) || close == nowhere || kernel == "operator") continue;
        std::ranges::replace_if(kernel, [](char c) { return c == '\n' || c == '\r'; }, ' ');

        edits.push_back(
            {start, 0,
             "::rb::emulated::launch(__FILE__, __LINE__, [](auto inspect) -> decltype(inspect("});
        edits.push_back(
            {open, 3,
             ")) { throw; }, [=](auto&... arguments) { " + kernel + "(arguments...); }, "});
        // In a longer run of brackets the last three close the launch.
        edits.push_back({std::min(code.find_first_not_of('>', close), code.size()) - 3, 3, ")"});
    }
}

// `extern __shared__ T name[];` becomes `__shared__ T* const name = DynamicShared{};`. A tag
// in its symbol tells the checker that the pointer itself is not shared memory.
void rewrite_dynamic_shared(std::string_view code, std::vector<Edit>& edits) {
    constexpr std::string_view keyword = "extern";
    for (std::size_t at = code.find(keyword); at != nowhere; at = code.find(keyword, at + 1)) {
        const std::size_t next = code.find_first_not_of(blanks, at + keyword.size());
        const std::size_t open = code.find('[', at);
        const std::size_t close = code.find(']', open);
        if (close == nowhere || !code.substr(next).starts_with("__shared__")) continue;
        const std::size_t name = start_of_name(code, code.find_last_not_of(blanks, open - 1) + 1);
        edits.push_back({at, keyword.size(), ""});
        edits.push_back({name, 0, "* const "});
        edits.push_back({open, close + 1 - open,
                         R"( [[gnu::abi_tag("dynamic")]] = ::rb::emulated::DynamicShared{})"});
    }
}

}  // namespace

std::string rewrite_cuda(const std::string& source) {
    const std::string code = code_only(source);
    std::vector<Edit> edits;
    rewrite_launches(code, edits);
    rewrite_dynamic_shared(code, edits);

    std::ranges::sort(edits, std::greater{}, &Edit::start);
    std::string result = source;
    for (const Edit& edit : edits) {
        result.replace(edit.start, edit.length, edit.text);
    }
    return result;
}

}  // namespace rb::emulated
