// Where a loaded module's variables lie, and which lines its code came from. The answers come from
// the dynamic loader, and from readelf and addr2line, which are installed with the compiler.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "common/device/emulated/launch.h"
#include "common/system/files.h"

namespace rb::checker {

using emulated::Bytes;

// A place in the module's code, as an offset from its start.
using Site = std::uint32_t;

struct Symbol {
    std::string name;
    Bytes memory;
};

class LoadedModule {
public:
    LoadedModule(const fs::path& module, const fs::path& source);

    // Its constants, and its __device__ and __constant__ variables.
    const std::vector<Bytes>& segments() const { return segments_; }

    // As the calling thread has them. __shared__ variables are among these.
    std::vector<Symbol> thread_variables() const;

    Site site_of(const void* code) const { return reinterpret_cast<std::uintptr_t>(code) - base_; }

    // The lines of the source that lead to a site: the kernel's own first, then those of the
    // functions that it calls. Empty if the site is in none.
    const std::vector<int>& lines_to(Site site);

    // "3_closest_hit.cu:41", and that line's code.
    std::string place_of(int line) const;
    std::string code_on(int line) const;

private:
    fs::path module_;
    fs::path source_;
    std::vector<std::string> source_lines_;
    std::uintptr_t base_ = 0;
    std::size_t thread_storage_id_ = 0;
    std::vector<Bytes> segments_;
    std::map<Site, std::vector<int>> known_lines_;
};

}  // namespace rb::checker
