#include "common/scene/readers/gltf/stripped_copy.h"

#include "common/scene/readers/gltf/glb.h"

namespace rb::gltf {

using nlohmann::json;

template <class Number>
int StrippedCopy::add_unpacked(const std::vector<double>& numbers, int width, Component component) {
    const ByteRange range{document_.bytes.size() + unpacked_.size(),
                          numbers.size() * sizeof(Number)};
    if (range.start + range.size > max_buffer_bytes) {
        document_.root.fail(fmt::format("a model's buffers may have {} bytes when unpacked",
                                        with_commas(max_buffer_bytes)));
    }
    const std::vector<Number> stored(numbers.begin(), numbers.end());
    unpacked_.append(reinterpret_cast<const char*>(stored.data()), range.size);
    const int accessor = add_placeholder(std::ssize(numbers) / width, width, component);
    accessors_[accessor]["bufferView"] = add_view(range);
    return accessor;
}

// assimp takes the bits of an integer for those of a float, and ignores a sparse accessor's stride.
int StrippedCopy::add_attribute(const Accessor& accessor) {
    if (accessor.component != Component::float32 || !accessor.data ||
        accessor.json.find("sparse")) {
        return add_floats(read_numbers(document_, accessor), accessor.width);
    }
    const int copy = add_placeholder(accessor.count, accessor.width, Component::float32);
    accessors_[copy]["bufferView"] =
        add_view({accessor.data->start, accessor.count * accessor.stride}, accessor.stride);
    return copy;
}

int StrippedCopy::add_floats(const std::vector<double>& numbers, int width) {
    return add_unpacked<float>(numbers, width, Component::float32);
}

int StrippedCopy::add_indices(const std::vector<double>& indices) {
    return add_unpacked<std::uint32_t>(indices, 1, Component::uint32);
}

int StrippedCopy::add_placeholder(int count, int width, Component component) {
    accessors_.push_back({{"count", count},
                          {"type", width == 1 ? "SCALAR" : fmt::format("VEC{}", width)},
                          {"componentType", component}});
    return static_cast<int>(accessors_.size()) - 1;
}

int StrippedCopy::add_view(ByteRange range, std::size_t stride) {
    views_.push_back({{"buffer", 0}, {"byteOffset", range.start}, {"byteLength", range.size}});
    if (stride > 0) views_.back()["byteStride"] = stride;
    return static_cast<int>(views_.size()) - 1;
}

std::string StrippedCopy::glb() const {
    // assimp wants a whole stride after the start of the last element.
    const std::string buffer = document_.bytes + unpacked_ + std::string(max_stride, '\0');
    json root = json::parse(R"({
        "asset": {"version": "2.0"},
        "extensionsUsed": ["KHR_draco_mesh_compression"],
        "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}]
    })");
    root["buffers"][0]["byteLength"] = buffer.size();
    root["bufferViews"] = views_;
    root["accessors"] = accessors_;
    root["meshes"][0]["primitives"] = primitives_;
    return pack_glb({root.dump(), buffer});
}

}  // namespace rb::gltf
