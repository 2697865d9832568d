#include "common/device/simulator/program.h"

#include <cstring>

#include "common/device/simulator/arithmetic.h"
#include "common/device/simulator/assembler.h"
#include "common/device/simulator/cannot_simulate.h"
#include "common/device/simulator/decode.h"
#include "common/device/simulator/wide_access.h"
#include "common/system/demangle.h"

namespace rb::simulator {

Program::Program(std::string_view ptx) : text_(ptx::read_module(ptx)) {
    for (const bool is_dynamic : {false, true}) {
        for (const auto& [name, variable] : text_.variables) {
            if (variable.space != "shared" || (variable.bytes == 0) != is_dynamic) continue;
            addresses_[name] = shared_window + shared_bytes_;
            shared_bytes_ += (variable.bytes + line_bytes - 1) / line_bytes * line_bytes;
        }
    }
}

void Program::link_to(std::shared_ptr<const Symbols> symbols, std::uint64_t start) {
    symbols_ = std::move(symbols);
    native_start_ = start;
    for (const auto& [name, variable] : text_.variables) {
        address_of(name);
    }
}

const Function* Program::function_named(const std::string& name) {
    if (const auto known = functions_.find(name); known != functions_.end()) return &known->second;
    const auto text = text_.functions.find(name);
    if (text == text_.functions.end()) return nullptr;
    Function function =
        decode(text->second, [&](const std::string& other) { return address_of(other); });
    assemble(function);
    find_neighbours(function, text_);
    return &(functions_[name] = std::move(function));
}

const Callee& Program::callee_at(std::uint64_t address) {
    if (const auto known = callees_.find(address); known != callees_.end()) return known->second;
    std::string name = name_of_function_at(address);
    const Function* function = function_named(name);
    if (name.starts_with("libm_")) {
        name = name.substr(5, name.find_first_of("._$", 5) - 5);  // see adapt_ir.cpp
    }
    return callees_[address] = {name, function, library_function(name)};
}

std::string Program::name_of_function_at(std::uint64_t address) const {
    if (address - function_window < function_names_.size()) {
        return function_names_[address - function_window];
    }
    for (const auto& [name, symbol] : *symbols_) {
        if (native_start_ + symbol.offset == address && text_.functions.contains(name)) return name;
    }
    throw CannotSimulate("it calls through a pointer to a function that is not in its own file");
}

std::optional<std::uint64_t> Program::address_of(const std::string& name) {
    if (name.starts_with('%')) return std::nullopt;
    if (const auto known = addresses_.find(name); known != addresses_.end()) return known->second;
    if (const auto variable = text_.variables.find(name); variable != text_.variables.end()) {
        return place(variable->second);
    }
    function_names_.push_back(name);
    return addresses_[name] = function_window + function_names_.size() - 1;
}

// A variable that the native code lacks, such as a string or a table for a `switch`, gets memory here.
std::uint64_t Program::place(const ptx::Variable& variable) {
    if (symbols_->count(variable.name) > 1) {
        throw CannotSimulate("two of the program's files have a variable named {}",
                             demangled(variable.name));
    }
    if (const auto native = symbols_->find(variable.name); native != symbols_->end()) {
        const std::uint64_t address = native_start_ + native->second.offset;
        variables_.push_back({pointer_to(address), native->second.size});
        return addresses_[variable.name] = address;
    }
    auto* const memory = reinterpret_cast<std::byte*>(
        own_variables_.emplace_back(variable.bytes / sizeof(Line) + 1).data());
    variables_.push_back({memory, variable.bytes});
    addresses_[variable.name] = reinterpret_cast<std::uint64_t>(memory);
    const std::vector<Type> types = types_in({variable.type});
    std::size_t offset = 0;
    for (const ptx::Operand& element : variable.initializer) {
        if (types.empty() || element.terms.empty() || offset + types[0].bytes > variable.bytes) {
            break;
        }
        std::optional<std::uint64_t> bits = ptx::bits_of_number(element.terms[0]);
        if (!bits) bits = address_of(element.terms[0]).value_or(0) + element.offset;
        std::memcpy(memory + offset, &*bits, types[0].bytes);
        offset += types[0].bytes;
    }
    return addresses_[variable.name];
}

}  // namespace rb::simulator
