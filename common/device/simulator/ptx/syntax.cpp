#include "common/device/simulator/ptx/syntax.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <filesystem>

#include "common/device/simulator/cannot_simulate.h"
#include "common/system/text.h"

namespace rb::simulator::ptx {
namespace {

constexpr std::uint64_t max_variable_bytes = std::uint64_t{1} << 36;

class Tokens {
public:
    explicit Tokens(std::string_view text) : rest_(text) { advance(); }

    std::string_view peek() const { return next_; }
    bool starts_line() const { return starts_line_; }

    std::string take() {
        if (next_.empty()) throw CannotSimulate("its PTX ends too soon");
        std::string token(next_);
        advance();
        return token;
    }

    bool take_if(std::string_view token) {
        if (next_ != token) return false;
        advance();
        return true;
    }

    std::int64_t take_number() {
        const std::string token = take();
        if (const auto bits = bits_of_number(token)) return static_cast<std::int64_t>(*bits);
        throw CannotSimulate("its PTX has {} in place of a number", in_quotes(token));
    }

    void skip_past(std::string_view token) {
        while (take() != token) {
        }
    }

    void skip_line() {
        while (!starts_line_) {
            advance();
        }
    }

private:
    static bool is_in_word(unsigned char letter) {
        return std::isalnum(letter) != 0 || contains("_$%.-", std::string(1, letter));
    }

    void advance() {
        starts_line_ = false;
        while (!rest_.empty() &&
               (static_cast<unsigned char>(rest_[0]) <= ' ' || rest_.starts_with("//"))) {
            starts_line_ = starts_line_ || rest_[0] == '\n';
            rest_.remove_prefix(rest_[0] == '/' ? std::min(rest_.find('\n'), rest_.size()) : 1);
        }
        std::size_t length = std::ranges::find_if_not(rest_, is_in_word) - rest_.begin();
        if (rest_.starts_with('"')) length = std::min(rest_.find('"', 1), rest_.size() - 1) + 1;
        next_ = rest_.substr(0, std::max<std::size_t>(length, 1));
        rest_.remove_prefix(next_.size());
        starts_line_ = starts_line_ || next_.empty();
    }

    std::string_view rest_;
    std::string_view next_;
    bool starts_line_ = true;
};

// LLVM writes a quote, a backslash or a byte beyond ASCII as \ and two hexadecimal digits.
std::string unquoted(std::string_view text) {
    std::string plain;
    for (std::size_t i = 1; i + 1 < text.size(); ++i) {
        const auto code = text[i] == '\\'
                              ? bits_of_number(fmt::format("0x{}", text.substr(i + 1, 2)))
                              : std::nullopt;
        plain += code ? static_cast<char>(*code) : text[i];
        if (text[i] == '\\') i += code ? 2 : 1;
    }
    return plain;
}

class Reader {
public:
    explicit Reader(std::string_view text) : tokens_(text) {}

    Module read() {
        while (!tokens_.peek().empty()) {
            const std::string word = tokens_.take();
            if (word == ".entry" || word == ".func") {
                read_function();
            } else if (word == ".global" || word == ".const" || word == ".shared") {
                read_module_variable(word);
            } else if (word == ".source") {
                const int number = tokens_.take_number();
                module_.files[number] =
                    std::filesystem::path(unquoted(tokens_.take())).lexically_normal();
            } else if (word == ".site") {
                read_site();
            } else if (word == ".aligned") {
                Alignments& known = module_.alignments[tokens_.take_number()];
                known.loads = tokens_.take_number();
                known.stores = tokens_.take_number();
            } else if (word == ".section") {
                tokens_.skip_past("}");
            } else if (word != ".visible" && word != ".weak" && word != ".extern" &&
                       word != ".common") {
                tokens_.skip_line();
            }
        }
        return std::move(module_);
    }

private:
    void read_site() {
        std::vector<Place>& places = module_.sites[tokens_.take_number()];
        while (!tokens_.starts_line()) {
            const int file = tokens_.take_number();
            places.push_back({file, static_cast<int>(tokens_.take_number())});
        }
    }

    Operand read_operand() {
        Operand operand;
        const bool is_address = tokens_.take_if("[");
        if (tokens_.take_if("{") || tokens_.take_if("(")) {
            while (!tokens_.take_if("}") && !tokens_.take_if(")")) {
                if (!tokens_.take_if(",")) operand.terms.push_back(tokens_.take());
            }
            return operand;
        }
        operand.terms.push_back(tokens_.take());
        if (operand.terms[0] == "generic") operand = read_list_of_one();
        if (tokens_.take_if("+")) operand.offset = tokens_.take_number();
        if (is_address) tokens_.skip_past("]");
        return operand;
    }

    Operand read_list_of_one() {
        tokens_.skip_past("(");
        Operand operand{{tokens_.take()}};
        tokens_.skip_past(")");
        return operand;
    }

    // As in `.shared .align 4 .b8 tile[1024]`, after the first word.
    Variable read_variable(const std::string& space) {
        Variable variable;
        variable.space = space.substr(1);
        while (tokens_.peek().starts_with('.')) {
            const std::string word = tokens_.take();
            if (word == ".align") {
                tokens_.take();
            } else if (variable.type.empty()) {
                variable.type = word.substr(1);
                variable.bytes =
                    leading_number(word.substr(std::min<std::size_t>(2, word.size()))) / 8;
            }
        }
        variable.name = tokens_.take();
        while (tokens_.take_if("[")) {
            variable.is_array = true;
            const std::uint64_t count = tokens_.peek() == "]" ? 0 : tokens_.take_number();
            if (count > max_variable_bytes / std::max<std::size_t>(variable.bytes, 1)) {
                throw CannotSimulate("one of its variables is too large");
            }
            variable.bytes *= count;
            tokens_.skip_past("]");
        }
        return variable;
    }

    void read_module_variable(const std::string& space) {
        Variable variable = read_variable(space);
        if (tokens_.take_if("=")) {
            tokens_.take_if("{");
            do {
                variable.initializer.push_back(read_operand());
            } while (tokens_.take_if(","));
        }
        tokens_.skip_past(";");
        module_.variables[variable.name] = variable;
    }

    std::vector<Variable> read_parameters() {
        std::vector<Variable> parameters;
        if (!tokens_.take_if("(")) return parameters;
        while (!tokens_.take_if(")")) {
            if (!tokens_.take_if(",")) parameters.push_back(read_variable(tokens_.take()));
        }
        return parameters;
    }

    void read_function() {
        Function function;
        function.results = read_parameters();
        const std::string name = tokens_.take();
        function.parameters = read_parameters();
        while (!tokens_.take_if("{")) {
            if (tokens_.take() == ";") return;  // it is only declared
        }
        site_ = 0;
        for (int depth = 1; depth > 0;) {
            const std::string word = tokens_.take();
            if (word == "{" || word == "}") {
                depth += word == "{" ? 1 : -1;
            } else {
                read_in_body(word, function);
            }
        }
        fill_in_sites(function.statements);
        module_.functions[name] = std::move(function);
    }

    // What the compiler has added, such as a move, belongs to the code that follows it. A `ret` has
    // only a closing brace for its line, so it belongs to the code before it.
    static void fill_in_sites(std::vector<Statement>& statements) {
        int site = 0;
        for (std::size_t i = statements.size(); i-- > 0;) {
            if (statements[i].has("ret")) site = statements[i].site = 0;
            site = statements[i].site = statements[i].site != 0 ? statements[i].site : site;
        }
        for (Statement& statement : statements) {
            site = statement.site = statement.site != 0 ? statement.site : site;
        }
    }

    // Two loops, one inside the other, may start with the same statement. A jump keeps them apart.
    static void add_label(const std::string& name, Function& function) {
        const auto starts_block_here = [&](const auto& label) {
            return contains(label.first, "BB") &&
                   std::cmp_equal(label.second, function.statements.size());
        };
        if (contains(name, "BB") && std::ranges::any_of(function.labels, starts_block_here)) {
            Statement& jump = function.statements.emplace_back();
            jump.opcode = {"bra"};
            jump.operands.emplace_back().terms = {name};
        }
        function.labels[name] = function.statements.size();
    }

    void read_in_body(const std::string& word, Function& function) {
        if (word == ".loc") {
            tokens_.take();
            site_ = tokens_.take_number();
            if (tokens_.take_number() == 0) site_ = 0;  // with no column, it is no site of ours
            tokens_.skip_line();
        } else if (word == ".shared") {
            read_module_variable(word);
        } else if (word == ".local" || word == ".param") {
            function.variables.push_back(read_variable(word));
            tokens_.skip_past(";");
        } else if (word.starts_with('.')) {
            tokens_.skip_past(";");  // registers need no declaration here
        } else if (tokens_.take_if(":")) {
            add_label(word, function);
        } else if (word != ";") {
            function.statements.push_back(read_statement(word));
        }
    }

    Statement read_statement(std::string word) {
        Statement statement;
        statement.site = site_;
        if (word == "@") {
            statement.guard_is_negated = tokens_.take_if("!");
            statement.guard = tokens_.take();
            word = tokens_.take();
        }
        statement.opcode = split(word, '.');
        while (!tokens_.take_if(";")) {
            if (!tokens_.take_if(",")) statement.operands.push_back(read_operand());
        }
        return statement;
    }

    Tokens tokens_;
    Module module_;
    int site_ = 0;
};

}  // namespace

bool Statement::has(std::string_view part) const {
    return std::ranges::find(opcode, part) != opcode.end();
}

Module read_module(std::string_view text) {
    return Reader(text).read();
}

std::optional<std::uint64_t> bits_of_number(std::string_view term) {
    const bool is_negative = term.starts_with('-');
    if (is_negative) term.remove_prefix(1);
    if (term.ends_with('U')) term.remove_suffix(1);
    const bool is_hexadecimal =
        term.size() > 2 && term[0] == '0' && contains("xfd", term.substr(1, 1));
    if (is_hexadecimal) term.remove_prefix(2);
    std::uint64_t bits = 0;
    const auto [end, error] =
        std::from_chars(term.data(), term.data() + term.size(), bits, is_hexadecimal ? 16 : 10);
    if (error != std::errc{} || end != term.data() + term.size()) return std::nullopt;
    return is_negative ? -bits : bits;
}

}  // namespace rb::simulator::ptx
