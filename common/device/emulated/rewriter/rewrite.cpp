#include "common/device/emulated/rewriter/rewrite.h"

#include <set>

#include "common/device/emulated/rewriter/cuda_source.h"

namespace rb::emulated {
namespace {

// These functions take the index of a token. Where there is none before it, an index
// wraps around, and gives an empty token.

bool is_name(const Tokens& tokens, std::size_t i) {
    static const std::set<std::string> keywords{"do", "else", "return"};
    return is_name_character(tokens[i].text[0]) && !keywords.contains(tokens[i].text);
}

// The partner of a closing bracket. Within < >, it skips what stands in parentheses.
std::size_t opening_of(const Tokens& tokens, std::size_t close) {
    if (tokens[close].text != ">") return tokens[close].opened_at;
    int depth = 0;
    for (std::size_t i = close; i < tokens.size() && tokens[i].text != ";"; --i) {
        if (tokens[i].text == ")") i = tokens[i].opened_at;
        if (tokens[i].text == ">") ++depth;
        if (tokens[i].text == "<" && --depth == 0) return i;
    }
    return close;
}

// The start of an expression such as `a::k<int>`, `table[i].kernel`, `pick(n)` or `(*pointer)`.
std::size_t start_of_kernel(const Tokens& tokens, std::size_t last) {
    const auto ends_operand = [&](std::size_t i) {
        return is_name(tokens, i) || tokens[i].text == "]" || tokens[i].text == ">";
    };
    for (std::size_t i = last;;) {
        if (tokens[i].text == ")" || tokens[i].text == "]" || tokens[i].text == ">") {
            i = opening_of(tokens, i);
            if (!ends_operand(i - 1)) return i;
            i -= 1;
        } else if (tokens.has_at(i - 2, {":", ":"})) {
            if (!ends_operand(i - 3)) return i - 2;
            i -= 3;
        } else if (i > 2 &&
                   (tokens.has_at(i - 2, {"-", ">"}) || tokens.has_at(i - 2, {"#", "#"}))) {
            i -= 3;
        } else if (i > 1 && tokens[i - 1].text == ".") {
            i -= 2;
        } else {
            return i;
        }
    }
}

// Visual Studio spaces the brackets as `<< <` and `>> >`, which nvcc takes too.
void rewrite_launch(CudaSource& source, std::size_t open) {
    const Tokens& tokens = source.tokens();
    if (open == 0 || !tokens.has_at(open, {"<", "<", "<"}) || tokens[open - 1].text == "operator") {
        return;
    }
    std::optional<std::size_t> close = source.next_of(">;", open);
    while (close && tokens[*close].text == ">" && !tokens.has_at(*close, {">", ">", ">", "("})) {
        close = source.next_of(">;", *close + 1);
    }
    if (!close || tokens[*close].text != ">") return;

    source.insert_before(start_of_kernel(tokens, open - 1),
                         " ::rb::emulated::launch(RENDERBOOK_KERNEL(");
    // Once it has been passed on, NULL is only an integer.
    for (const std::size_t argument : tokens.arguments_at(*close + 3)) {
        const bool is_null = tokens[argument].text == "NULL" || tokens[argument].text == "__null";
        if (is_null && (tokens[argument + 1].text == "," || tokens[argument + 1].text == ")")) {
            source.replace(argument, "nullptr");
        }
    }
    source.replace(open, "), ");
    source.replace(*close, ")");
    for (const std::size_t bracket : {open + 1, open + 2, *close + 1, *close + 2}) {
        source.replace(bracket, "");
    }
}

// The emulated device must know the types of a kernel's parameters, and a cast to void* hides them.
void remove_cast_of_kernel(CudaSource& source, std::size_t i) {
    const Tokens& tokens = source.tokens();
    if (tokens[i].text != "cudaLaunchKernel" && tokens[i].text != "cudaLaunchCooperativeKernel") {
        return;
    }
    const bool is_named_cast = tokens[i + 2].text == "reinterpret_cast";
    const std::size_t type = i + (is_named_cast ? 4 : 3);
    const std::size_t word = type + (tokens[type].text == "const" ? 1 : 0);
    if (tokens[i + 1].text != "(" ||
        !tokens.has_at(word, {"void", "*", is_named_cast ? ">" : ")"})) {
        return;
    }
    for (std::size_t token = i + 2; token <= word + 2; ++token) {
        source.replace(token, "");
    }
}

// `extern __shared__ T name[];` becomes `__shared__ T *const name = DynamicShared{};`. A tag
// in its symbol tells the checker that the pointer itself is not shared memory.
void rewrite_dynamic_shared(CudaSource& source, std::size_t keyword, std::size_t end) {
    const Tokens& tokens = source.tokens();
    source.replace(keyword, "");
    for (std::size_t i = keyword + 1; i < end; ++i) {
        if (!tokens.has_at(i, {"[", "]"})) continue;
        const bool has_rows = tokens[i + 2].text == "[";
        source.insert_before(i - 1, has_rows ? "(*const " : "*const ");
        source.replace(i, R"( [[gnu::abi_tag("dynamic")]])");
        source.replace(i + 1, has_rows ? ")" : "");
        source.insert_before(source.next_of(",;", i).value_or(end),
                             " = ::rb::emulated::DynamicShared{}");
    }
}

void count_static_shared(CudaSource& source, std::size_t first, std::size_t end) {
    const Tokens& tokens = source.tokens();
    std::string variables;
    for (std::size_t i = first, kept = first; i <= end; ++i) {
        const std::string& word = tokens[i].text;
        if (word == "=" || word == "#" || word == "case") return;  // not a plain declaration
        if (i < end && word != "__shared__" && word != "__device__" && word != "static") continue;
        variables += source.code_of(kept, i) + ' ';
        kept = i + 1;
    }
    source.insert_after(
        end, " RENDERBOOK_SHARED(RbShared" + std::to_string(first) + ", " + variables + ")");
}

void rewrite_shared(CudaSource& source, std::size_t i, bool is_in_kernel) {
    if (source.tokens()[i].text != "__shared__") return;
    const std::size_t first = source.start_of_statement(i);
    const std::optional<std::size_t> end = source.next_of(";", i);
    if (!end) return;
    if (const auto keyword = source.find("extern", first, *end)) {
        return rewrite_dynamic_shared(source, *keyword, *end);
    }
    if (is_in_kernel) count_static_shared(source, first, *end);
}

void begin_kernel(CudaSource& source, const DeviceFunction& kernel) {
    const std::optional<std::size_t> word =
        source.find("__launch_bounds__", kernel.first, kernel.open);
    const std::string bounds =
        word ? source.code_of(*word + 2, source.tokens()[*word + 1].closed_at) : "";
    source.insert_after(kernel.open, " RENDERBOOK_KERNEL_BEGINS(" + bounds + ") ");
}

// It cannot be a macro, because the standard library uses the same word in attributes.
void remove_noinline(CudaSource& source, std::size_t i) {
    const Tokens& tokens = source.tokens();
    const std::string& next = tokens[i + 1].text;
    if (tokens[i].text == "__noinline__" && next != ")" && next != "," && next != "]") {
        source.replace(i, "");
    }
}

}  // namespace

std::string rewrite_cuda(const std::string& text) {
    CudaSource source(text);
    std::vector<bool> is_in_kernel(source.tokens().size() + 1);
    for (const DeviceFunction& function : source.device_functions()) {
        const auto has = [&](const char* word) {
            return source.find(word, function.first, function.open);
        };
        if (!has("__global__") || !has("void")) continue;
        begin_kernel(source, function);
        std::fill(is_in_kernel.begin() + function.open, is_in_kernel.begin() + function.close,
                  true);
    }
    for (std::size_t i = 0; i < source.tokens().size(); ++i) {
        rewrite_launch(source, i);
        remove_cast_of_kernel(source, i);
        rewrite_shared(source, i, is_in_kernel[i]);
        remove_noinline(source, i);
    }
    const bool has_managed = source.find("__managed__", 0, source.tokens().size()).has_value();
    return source.edited() + (has_managed ? "\nRENDERBOOK_MANAGED_VARIABLES\n" : "");
}

}  // namespace rb::emulated
