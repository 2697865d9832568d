// Which source a compiled module's code came from, by its DWARF. Reading that runs none of the module.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "common/system/files.h"

struct Dwarf;

namespace rb {

// A place in a module's code, as an offset from its start.
using Site = std::uint32_t;

struct SourceLine {
    std::string file;
    int line;

    auto operator<=>(const SourceLine&) const = default;
};

// A function, with a line in it. The name has its template arguments, and no namespace.
struct Frame {
    std::string function;
    SourceLine place;

    bool is_thrust() const { return place.file.find("/thrust/") != std::string::npos; }
    auto operator<=>(const Frame&) const = default;
};

struct Variable {
    std::string name;    // such as "kernel(int)::tile"
    std::size_t offset;  // in the module, or among its thread-local variables
    std::size_t bytes;
};

class DebugInfo {
public:
    // `sources` are the learner's own files. After this, no file is opened.
    DebugInfo(const fs::path& module, const std::vector<fs::path>& sources);

    // Each function that has code in the module, inlined or not, at the line that defines it.
    std::vector<Frame> functions() const;

    // On the emulated device, __shared__ variables are among these.
    std::vector<Variable> thread_variables() const;
    std::vector<Variable> static_variables() const;

    // The function that a call returns to, and those that it is inlined in, from the inside out.
    const std::vector<Frame>& frames_at(Site return_address);

    // Of those, the learner's own lines, from the outside in.
    const std::vector<SourceLine>& lines_to(Site return_address);

    // "3_march_rays.cu:41", and that line's code.
    static std::string place_of(const SourceLine& line);
    std::string code_on(const SourceLine& line) const;

    // The lines of each of the learner's files.
    const std::map<std::string, std::vector<std::string>>& sources() const { return sources_; }

private:
    std::vector<Variable> variables_of_type(int symbol_type) const;

    std::shared_ptr<Dwarf> dwarf_;
    std::map<std::string, std::vector<std::string>> sources_;
    std::map<Site, std::vector<Frame>> known_frames_;
    std::map<Site, std::vector<SourceLine>> known_lines_;
};

}  // namespace rb
