#include "tools/compile/host_constants.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "common/system/demangle.h"
#include "common/system/source_code.h"
#include "common/system/text.h"

namespace rb {
namespace {

struct Constant {
    std::string name;  // without its namespace
    bool is_array;
};

// The words that start with `sigil`: @ for globals, and % for a function's own values.
std::vector<std::string> operands_of(const std::string& line, char sigil) {
    std::vector<std::string> operands;
    for (std::size_t at = line.find(sigil); at != std::string::npos;
         at = line.find(sigil, at + 1)) {
        operands.push_back(line.substr(at + 1, line.find_first_of(" ,()*", at) - at - 1));
    }
    return operands;
}

std::vector<std::string> values_in(const std::string& line) {
    std::vector<std::string> values = operands_of(line, '%');
    std::erase_if(values, [](const std::string& value) { return !parse_number<int>(value); });
    return values;
}

// From a line such as `@_ZL4size = internal addrspace(4) constant i32 4`. _ZZ starts the name of a
// function's own static. A name that ends in .const is a copy, from which Clang reads an element or a member.
std::optional<Constant> constant_defined_by(const std::string& line) {
    const bool is_array = contains(line, " constant [");
    const std::string symbol = operands_of(line, '@').front();
    if (!contains(line, " constant ") || contains(line, " external ") ||
        !symbol.starts_with("_Z") || symbol.starts_with("_ZZ") || symbol.starts_with("_ZSt") ||
        (symbol.ends_with(".const") && !is_array)) {
        return std::nullopt;
    }
    const std::string name = split(demangled(split(symbol, '.').front()), '<').front();
    return Constant{name.substr(name.rfind(':') + 1), is_array};
}

// The IR does not say whether the source asked for the device's copy. These names follow such a request.
std::set<std::string> names_marked_for_device(const TaskFiles& files) {
    std::set<std::string> names;
    for (const TaskFile& file : files) {
        bool is_marked = false;
        for (const Token& token : Tokens(file.text())) {
            if (is_marked) names.insert(token.text);
            if (token.text == "__device__" || token.text == "__constant__") is_marked = true;
            if (token.text == ";" || token.text == "(") is_marked = false;
        }
    }
    return names;
}

// nvcc evaluates a call at compile time if it can, and then needs no address. `literals` are the
// temporaries that hold nothing but a number.
bool needs_address(const std::string& line, const Constant& constant,
                   const std::set<std::string>& literals) {
    if (contains(line, "@llvm.memcpy")) return false;
    if (constant.is_array) return true;
    const std::size_t call = line.find("call ");
    return call != std::string::npos &&
           std::ranges::any_of(values_in(line.substr(call)),
                               [&](const std::string& value) { return !literals.contains(value); });
}

// An instruction ends in `!dbg !12`, and `!12 = !DILocation(line: 34, ...)` follows. The file is
// the one that has the name on that line.
std::optional<Place> place_of(const std::string& instruction, const std::string& name,
                              const TaskFiles& files, const std::string& llvm_ir) {
    const std::size_t mark = instruction.rfind("!dbg !");
    if (mark == std::string::npos) return std::nullopt;
    const std::string entry =
        fmt::format("\n!{} = !DILocation(line: ", leading_number(instruction.substr(mark + 6)));
    const std::size_t found = llvm_ir.find(entry);
    if (found == std::string::npos) return std::nullopt;
    const int line = leading_number(std::string_view(llvm_ir).substr(found + entry.size()));
    for (const TaskFile& file : files) {
        for (const Token& token : Tokens(file.text())) {
            // A call's line is that of its start.
            if (token.text == name && token.line >= line && token.line <= line + 2) {
                return Place{&file, token.line};
            }
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<HostConstant> host_constant_in(const TaskFiles& files, const std::string& llvm_ir) {
    const std::set<std::string> marked = names_marked_for_device(files);
    int tries_left = 50;  // each is a search of all the text
    std::map<std::string, Constant> constants;
    std::set<std::string> literals;
    for (const std::string& line : split(llvm_ir, '\n')) {
        if (line.starts_with('@')) {
            const std::optional<Constant> constant = constant_defined_by(line);
            if (constant && !marked.contains(constant->name)) {
                constants.emplace(operands_of(line, '@').front(), *constant);
            }
        }
        if (constants.empty() || !line.starts_with("  ")) {
            literals.clear();
            continue;
        }
        const std::vector<std::string> values = values_in(line);
        if (line.starts_with("  store ") && values.size() == 1) literals.insert(values.front());
        for (const std::string& symbol : operands_of(line, '@')) {
            const auto found = constants.find(symbol);
            if (found == constants.end() || !needs_address(line, found->second, literals)) continue;
            if (tries_left-- == 0) return std::nullopt;
            const std::string& name = found->second.name;
            if (const auto use = place_of(line, name, files, llvm_ir)) {
                return HostConstant{name, *use};
            }
        }
    }
    return std::nullopt;
}

}  // namespace rb
