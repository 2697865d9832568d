// The variables and functions of a program or a library, from its ELF file.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace rb::simulator {

struct Symbol {
    std::uint64_t offset;  // from where the file is loaded
    std::uint64_t size;
};

// By mangled name. Two source files may each have a static variable of the same name.
using Symbols = std::multimap<std::string, Symbol>;

Symbols symbols_in(std::string_view elf_file);

}  // namespace rb::simulator
