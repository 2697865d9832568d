// An accessor is a typed array in a buffer view, such as the positions of a mesh.
#pragma once

#include "common/scene/readers/gltf/document.h"

namespace rb::gltf {

// No file's size limits an accessor that has no buffer view. It is all zeros, or sparse.
constexpr int max_elements_without_data = 10'000'000;

constexpr std::size_t max_stride = 252;  // as the specification has it

// glTF has OpenGL's codes.
enum class Component {
    int8 = 5120,
    uint8 = 5121,
    int16 = 5122,
    uint16 = 5123,
    uint32 = 5125,
    float32 = 5126,
};

struct Accessor {
    JsonValue json;
    int count;  // of elements
    int width;  // the number of components in each
    Component component;
    bool is_normalized;               // its integers stand for 0 to 1, or for -1 to 1
    std::optional<ByteRange> data{};  // all of its elements lie inside
    std::size_t stride = 0;           // in bytes, from one element to the next

    // What a stored number is divided by.
    double divisor() const;
};

// Checks the accessor that `reference` is the index of. Its width must be in the given range.
Accessor find_accessor(const Document& document, const JsonValue& reference, int min_width,
                       int max_width);

// All of its components, element after element, with the sparse ones put in.
std::vector<double> read_numbers(Document& document, const Accessor& accessor);

inline bool is_index(double number, std::int64_t count) {
    return number >= 0 && number < static_cast<double>(count);
}

}  // namespace rb::gltf
