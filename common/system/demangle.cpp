#include "common/system/demangle.h"

#include <cstdlib>
#include <memory>

#include <cxxabi.h>

#include "common/system/text.h"

namespace rb {

std::string demangled(const std::string& symbol) {
    if (!symbol.starts_with("_Z")) return symbol;  // "g" would be taken for a type
    const std::unique_ptr<char, decltype(&std::free)> name(
        abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
    return name ? name.get() : symbol;
}

std::string unqualified_name(const std::string& symbol) {
    std::string name = replaced(demangled(symbol), "(anonymous namespace)::", "");
    name = name.substr(0, name.find_first_of("<(["));
    return name.substr(name.find_last_of(": ") + 1);
}

}  // namespace rb
