// A file of PTX, as it is written. PTX is the assembly language that CUDA compiles to:
//
//         ld.global.f32  %f1, [%rd4+8];
//         setp.gt.f32    %p1, %f1, 0f00000000;
//     @%p1 bra           LBB0_2;
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rb::simulator::ptx {

// A register, a number, a name, an address such as [%rd4+8], or a list such as {%f1, %f2}.
struct Operand {
    std::vector<std::string> terms;
    std::int64_t offset = 0;
};

struct Statement {
    std::string guard;  // the predicate that a lane needs in order to run it, if any
    bool guard_is_negated = false;
    std::vector<std::string> opcode;  // ld.global.f32 has three parts
    std::vector<Operand> operands;
    int site = 0;

    bool has(std::string_view part) const;
};

struct Variable {
    std::string space;  // global, const, shared, local or param
    std::string type;   // of an element
    std::string name;
    std::size_t bytes = 0;
    bool is_array = false;
    std::vector<Operand> initializer;
};

struct Function {
    std::vector<Variable> results;
    std::vector<Variable> parameters;
    std::vector<Variable> variables;  // in its frame: local memory, and the arguments of its calls
    std::vector<Statement> statements;
    std::map<std::string, int> labels;
};

struct Place {
    int file;
    int line;
};

struct Alignments {
    int loads = 0;
    int stores = 0;
};

struct Module {
    std::map<std::string, Function> functions;  // by mangled name, kernels too
    std::map<std::string, Variable> variables;

    // See adapt_ir.cpp. A site's places run from the innermost function outwards.
    std::map<int, std::string> files;
    std::map<int, std::vector<Place>> sites;
    std::map<int, Alignments> alignments;  // by site
};

// Throws CannotSimulate if the text is not PTX.
Module read_module(std::string_view text);

// The bits of a number such as -12, 0xFF or 0f3F800000, if the term is one.
std::optional<std::uint64_t> bits_of_number(std::string_view term);

}  // namespace rb::simulator::ptx
