#include "common/device/simulator/symbols.h"

#include <elf.h>

namespace rb::simulator {
namespace {

// Element `index` of the array that starts at `offset`. Throws if that is past the end.
template <class T>
T read_at(std::string_view file, std::size_t offset, std::size_t index = 0) {
    T value{};
    file.copy(reinterpret_cast<char*>(&value), sizeof(T), offset + index * sizeof(T));
    return value;
}

}  // namespace

Symbols symbols_in(std::string_view elf_file) {
    Symbols symbols;
    const auto header = read_at<Elf64_Ehdr>(elf_file, 0);
    for (std::size_t section = 0; section < header.e_shnum; ++section) {
        const auto table = read_at<Elf64_Shdr>(elf_file, header.e_shoff, section);
        if (table.sh_type != SHT_SYMTAB) continue;
        const auto names = read_at<Elf64_Shdr>(elf_file, header.e_shoff, table.sh_link);
        for (std::size_t i = 0; i < table.sh_size / sizeof(Elf64_Sym); ++i) {
            const auto symbol = read_at<Elf64_Sym>(elf_file, table.sh_offset, i);
            const int type = ELF64_ST_TYPE(symbol.st_info);
            if (symbol.st_shndx == SHN_UNDEF || (type != STT_OBJECT && type != STT_FUNC)) continue;
            const std::string_view name = elf_file.substr(names.sh_offset + symbol.st_name);
            symbols.emplace(name.substr(0, name.find('\0')),
                            Symbol{symbol.st_value, symbol.st_size});
        }
    }
    return symbols;
}

}  // namespace rb::simulator
