// Numbers in binary files, with the least significant byte first.
#pragma once

#include <limits>
#include <string_view>

namespace rb {

template <class Number>
Number number_at(std::string_view bytes, std::size_t offset) {
    Number number{};
    bytes.copy(reinterpret_cast<char*>(&number), sizeof number, offset);
    return number;
}

// For a file that chooses the type of its numbers.
struct Encoding {
    std::size_t size;
    bool is_integer;
    double largest;
    double (*read)(std::string_view bytes, std::size_t offset);
};

template <class Number>
constexpr Encoding encoding_of{sizeof(Number), std::numeric_limits<Number>::is_integer,
                               std::numeric_limits<Number>::max(),
                               [](std::string_view bytes, std::size_t offset) -> double {
                                   return number_at<Number>(bytes, offset);
                               }};

}  // namespace rb
