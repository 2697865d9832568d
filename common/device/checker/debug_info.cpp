#include "common/device/checker/debug_info.h"

#include <algorithm>
#include <cstdlib>
#include <set>

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <gelf.h>
#include <unistd.h>

#include "common/system/demangle.h"
#include "common/system/text.h"

namespace rb {
namespace {

std::string text_or_nothing(const char* text) {
    return text == nullptr ? "" : text;
}

Dwarf_Word number_in(Dwarf_Die* entry, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(entry, name, &attribute), &number);
    return number;
}

bool is_function_with_code(Dwarf_Die* entry) {
    const int tag = dwarf_tag(entry);
    return tag == DW_TAG_inlined_subroutine ||
           (tag == DW_TAG_subprogram &&
            (dwarf_hasattr(entry, DW_AT_low_pc) != 0 || dwarf_hasattr(entry, DW_AT_ranges) != 0));
}

// Calls `visit` for the functions under `parent`, and goes inside those for which it returns true.
template <class Visit>
void visit_functions(Dwarf_Die* parent, const Visit& visit) {
    Dwarf_Die entry;
    for (int end = dwarf_child(parent, &entry); end == 0; end = dwarf_siblingof(&entry, &entry)) {
        if (!is_function_with_code(&entry) || visit(&entry)) visit_functions(&entry, visit);
    }
}

SourceLine call_site_of(Dwarf_Die* inlined, Dwarf_Die* unit) {
    Dwarf_Files* files = nullptr;
    dwarf_getsrcfiles(unit, &files, nullptr);
    return {text_or_nothing(
                dwarf_filesrc(files, number_in(inlined, DW_AT_call_file), nullptr, nullptr)),
            static_cast<int>(number_in(inlined, DW_AT_call_line))};
}

}  // namespace

DebugInfo::DebugInfo(const fs::path& module, const std::vector<fs::path>& sources) {
    const int file = open(module.c_str(), O_RDONLY | O_CLOEXEC);
    dwarf_ = {dwarf_begin(file, DWARF_C_READ), dwarf_end};  // which maps the file
    close(file);
    for (const fs::path& source : sources) {
        sources_[source] = split(read_text(source), '\n');
    }
}

std::vector<Frame> DebugInfo::functions() const {
    std::set<Frame> functions;
    Dwarf_Die root;
    for (Dwarf_CU* unit = nullptr;
         dwarf_get_units(dwarf_.get(), unit, &unit, nullptr, nullptr, &root, nullptr) == 0;) {
        visit_functions(&root, [&](Dwarf_Die* function) {
            int line = 0;
            dwarf_decl_line(function, &line);
            functions.insert({text_or_nothing(dwarf_diename(function)),
                              {text_or_nothing(dwarf_decl_file(function)), line}});
            return true;
        });
    }
    return {functions.begin(), functions.end()};
}

std::vector<Variable> DebugInfo::thread_variables() const {
    return variables_of_type(STT_TLS);
}

std::vector<Variable> DebugInfo::static_variables() const {
    return variables_of_type(STT_OBJECT);
}

std::vector<Variable> DebugInfo::variables_of_type(int symbol_type) const {
    std::vector<Variable> variables;
    Elf* elf = dwarf_getelf(dwarf_.get());
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section)) != nullptr;) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) == nullptr || header.sh_type != SHT_SYMTAB) continue;
        Elf_Data* symbols = elf_getdata(section, nullptr);
        GElf_Sym symbol;
        for (int i = 0; gelf_getsym(symbols, i, &symbol) != nullptr; ++i) {
            const char* name = elf_strptr(elf, header.sh_link, symbol.st_name);
            if (GELF_ST_TYPE(symbol.st_info) == symbol_type && symbol.st_shndx != SHN_UNDEF &&
                symbol.st_size > 0 && name != nullptr) {
                variables.push_back({demangled(name), symbol.st_value, symbol.st_size});
            }
        }
    }
    return variables;
}

const std::vector<Frame>& DebugInfo::frames_at(Site return_address) {
    const auto [entry, is_new] = known_frames_.try_emplace(return_address);
    std::vector<Frame>& frames = entry->second;
    const Dwarf_Addr call = return_address - 1;
    Dwarf_Die unit;
    if (!is_new || dwarf_addrdie(dwarf_.get(), call, &unit) == nullptr) return frames;

    // An inlined function knows the line of its caller. The line table has that of the innermost.
    visit_functions(&unit, [&](Dwarf_Die* function) {
        if (dwarf_haspc(function, call) != 1) return dwarf_tag(function) == DW_TAG_subprogram;
        if (!frames.empty()) frames.back().place = call_site_of(function, &unit);
        frames.push_back({text_or_nothing(dwarf_diename(function)), {}});
        return true;
    });
    if (Dwarf_Line* line = dwarf_getsrc_die(&unit, call); line != nullptr && !frames.empty()) {
        frames.back().place.file = text_or_nothing(dwarf_linesrc(line, nullptr, nullptr));
        dwarf_lineno(line, &frames.back().place.line);
    }
    std::ranges::reverse(frames);
    return frames;
}

const std::vector<SourceLine>& DebugInfo::lines_to(Site return_address) {
    const auto [entry, is_new] = known_lines_.try_emplace(return_address);
    std::vector<SourceLine>& lines = entry->second;
    if (!is_new) return lines;
    for (const Frame& frame : frames_at(return_address)) {
        if (sources_.contains(frame.place.file)) lines.insert(lines.begin(), frame.place);
    }
    return lines;
}

std::string DebugInfo::place_of(const SourceLine& line) {
    return fmt::format("{}:{}", fs::path(line.file).filename().string(), line.line);
}

std::string DebugInfo::code_on(const SourceLine& line) const {
    const auto source = sources_.find(line.file);
    const bool exists =
        source != sources_.end() && line.line >= 1 && line.line <= std::ssize(source->second);
    return exists ? std::string(trim(source->second[line.line - 1])) : "";
}

}  // namespace rb
