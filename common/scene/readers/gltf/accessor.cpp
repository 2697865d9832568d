#include "common/scene/readers/gltf/accessor.h"

#include <algorithm>

#include "common/scene/readers/binary_numbers.h"

namespace rb::gltf {
namespace {

const std::map<Component, Encoding> encodings{
    {Component::int8, encoding_of<std::int8_t>},
    {Component::uint8, encoding_of<std::uint8_t>},
    {Component::int16, encoding_of<std::int16_t>},
    {Component::uint16, encoding_of<std::uint16_t>},
    {Component::uint32, encoding_of<std::uint32_t>},
    {Component::float32, encoding_of<float>},
};

Component component_of(const JsonValue& json) {
    const JsonValue code = json["componentType"];
    const auto component = static_cast<Component>(natural(code));
    if (!encodings.contains(component)) code.fail("glTF has no such type");
    return component;
}

// Finds the accessor's bytes from the "bufferView" and the "byteOffset" in its JSON.
Accessor with_data(const Document& document, Accessor accessor) {
    const JsonValue reference = accessor.json["bufferView"];
    const ByteRange view = document.view(reference);
    const std::size_t element_size = accessor.width * encodings.at(accessor.component).size;
    accessor.stride = natural_or(item_in(document.views, reference), "byteStride", 0);
    if (accessor.stride == 0) accessor.stride = element_size;
    if (accessor.stride < element_size || accessor.stride > max_stride) {
        accessor.json.fail(fmt::format("its elements cannot be {} bytes apart", accessor.stride));
    }
    const std::size_t offset = natural_or(accessor.json, "byteOffset", 0);
    const std::size_t size = (accessor.count - 1) * accessor.stride + element_size;
    if (offset + size > view.size) {
        accessor.json.fail("it reaches beyond the end of its buffer view");
    }
    accessor.data = {view.start + offset, size};
    return accessor;
}

std::vector<double> read_dense(Document& document, const Accessor& accessor) {
    const std::size_t width = accessor.width;
    document.reserve_memory(accessor.json, accessor.count * width * sizeof(double));
    std::vector<double> numbers(accessor.count * width);
    if (!accessor.data) return numbers;

    const std::string_view bytes = document.bytes_in(*accessor.data);
    const Encoding& encoding = encodings.at(accessor.component);
    const double divisor = accessor.divisor();
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        numbers[i] = encoding.read(bytes, i / width * accessor.stride + i % width * encoding.size);
        if (divisor != 1) numbers[i] = std::max(numbers[i] / divisor, -1.0);
    }
    return numbers;
}

}  // namespace

double Accessor::divisor() const {
    const Encoding& encoding = encodings.at(component);
    return is_normalized && encoding.is_integer ? encoding.largest : 1;
}

Accessor find_accessor(const Document& document, const JsonValue& reference, int min_width,
                       int max_width) {
    static const std::map<std::string, int> widths{
        {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    const JsonValue& json = item_in(document.accessors, reference);
    Accessor accessor{json, natural(json["count"]), json["type"].one_of(widths), component_of(json),
                      flag_of(json, "normalized")};
    if (accessor.width < min_width || accessor.width > max_width) {
        reference.fail(fmt::format("it cannot be a {}", json["type"].text()));
    }
    return json.find("bufferView") && accessor.count > 0 ? with_data(document, accessor) : accessor;
}

std::vector<double> read_numbers(Document& document, const Accessor& accessor) {
    if (!accessor.data && accessor.count > max_elements_without_data) {
        accessor.json.fail(fmt::format("without a buffer view it may have {} elements",
                                       with_commas(max_elements_without_data)));
    }
    std::vector<double> numbers = read_dense(document, accessor);
    const std::optional<JsonValue> sparse = accessor.json.find("sparse");
    if (!sparse) return numbers;

    const int count = (*sparse)["count"].whole_number(1, accessor.count);
    const auto read_part = [&](const JsonValue& json, int width, Component type, bool normalized) {
        return read_dense(document, with_data(document, {json, count, width, type, normalized}));
    };
    const JsonValue index_json = (*sparse)["indices"];
    const std::vector<double> indices = read_part(index_json, 1, component_of(index_json), false);
    const std::vector<double> values =
        read_part((*sparse)["values"], accessor.width, accessor.component, accessor.is_normalized);
    const std::ptrdiff_t width = accessor.width;
    for (int i = 0; i < count; ++i) {
        if (!is_index(indices[i], accessor.count)) index_json.fail("one of them is out of range");
        std::copy_n(values.begin() + i * width, width,
                    numbers.begin() + static_cast<int>(indices[i]) * width);
    }
    return numbers;
}

}  // namespace rb::gltf
