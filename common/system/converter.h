// Converters are small programs around the libraries that read and write other people's formats. A lab
// then needs those libraries only for such a file, and a file that makes one crash or hang costs no
// more than a message.
#pragma once

#include <string>
#include <vector>

#include "common/system/files.h"

namespace rb {

struct Converter {
    std::string program;  // in the folder lib/renderbook of the build
    std::string package;  // that its build needs
};

// Throws an InputError about `file` if this build lacks the converter.
void require_converter(const Converter& converter, const fs::path& file);

// Returns what it has written to its standard output. If it fails, this throws an InputError that names
// `file`, with what it has written to its standard error.
std::string convert(const Converter& converter, const std::vector<std::string>& arguments,
                    const fs::path& file, std::string_view input = "");

}  // namespace rb
