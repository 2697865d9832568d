#include "tools/compile/host_constants.h"

#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include <cxxabi.h>

#include "common/system/source_code.h"
#include "common/system/text.h"

namespace rb {
namespace {

struct Constant {
    std::string name;  // without its namespace
    bool is_array;
};

bool has(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

// The words that start with `sigil`: @ for globals, and % for a function's own values.
std::vector<std::string> operands_of(const std::string& line, char sigil) {
    std::vector<std::string> operands;
    for (std::size_t at = line.find(sigil); at != std::string::npos; at = line.find(sigil, at + 1)) {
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
    const bool is_array = has(line, " constant [");
    const std::string symbol = operands_of(line, '@').front();
    if (!has(line, " constant ") || has(line, " external ") || !symbol.starts_with("_Z") ||
        symbol.starts_with("_ZZ") || symbol.starts_with("_ZSt") ||
        (symbol.ends_with(".const") && !is_array)) {
        return std::nullopt;
    }
    const std::unique_ptr<char, decltype(&std::free)> demangled(
        abi::__cxa_demangle(split(symbol, '.').front().c_str(), nullptr, nullptr, nullptr), std::free);
    const std::string name = split(demangled ? demangled.get() : "", '<').front();
    return Constant{name.substr(name.rfind(':') + 1), is_array};
}

// The IR does not say whether the source asked for the device's copy.
bool is_declared_for_device(const TaskFiles& files, const std::string& name) {
    for (const TaskFile& file : files) {
        bool is_marked = false;
        for (const Token& token : tokens_of(file.text())) {
            if (token.text == name && is_marked) return true;
            if (token.text == "__device__" || token.text == "__constant__") is_marked = true;
            if (token.text == ";" || token.text == "(") is_marked = false;
        }
    }
    return false;
}

// nvcc works out a call while compiling if it can, and then needs no address. `literals` are the
// temporaries that hold nothing but a number.
bool needs_address(const std::string& line, const Constant& constant,
                   const std::set<std::string>& literals) {
    if (has(line, "@llvm.memcpy")) return false;
    if (constant.is_array) return true;
    const std::size_t call = line.find("call ");
    return call != std::string::npos &&
           std::ranges::any_of(values_in(line.substr(call)),
                               [&](const std::string& value) { return !literals.contains(value); });
}

// An instruction ends in `!dbg !12`, and `!12 = !DILocation(line: 34, ...)` follows. The file is that which
// has the name on that line.
std::optional<Place> place_of(const std::string& instruction, const std::string& name,
                              const TaskFiles& files, const std::string& llvm_ir) {
    const std::size_t mark = instruction.rfind("!dbg !");
    if (mark == std::string::npos) return std::nullopt;
    const std::string entry =
        concat("\n!", leading_number(instruction.substr(mark + 6)), " = !DILocation(line: ");
    const std::size_t found = llvm_ir.find(entry);
    if (found == std::string::npos) return std::nullopt;
    const int line = leading_number(std::string_view(llvm_ir).substr(found + entry.size()));
    for (const TaskFile& file : files) {
        for (const Token& token : tokens_of(file.text())) {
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
    std::map<std::string, Constant> constants;
    std::set<std::string> literals;
    for (const std::string& line : split(llvm_ir, '\n')) {
        if (line.starts_with('@')) {
            const std::optional<Constant> constant = constant_defined_by(line);
            if (constant && !is_declared_for_device(files, constant->name)) {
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
            const std::string& name = found->second.name;
            if (const auto use = place_of(line, name, files, llvm_ir)) return HostConstant{name, *use};
        }
    }
    return std::nullopt;
}

}  // namespace rb
