// A glTF file is a JSON document that describes a scene, and buffers that hold its bulk data. A GLB
// file packs the document and the first buffer together.
#pragma once

#include <set>

#include "common/scene/readers/gltf/json_members.h"
#include "common/system/files.h"

namespace rb::gltf {

// Offsets into the buffers are ints, with some room to spare.
constexpr std::size_t max_buffer_bytes = 2'000'000'000;

// A part of Document::bytes.
struct ByteRange {
    std::size_t start = 0;
    std::size_t size = 0;
};

class Document {
public:
    // Reads the file and its buffers. It refuses another version than 2.
    explicit Document(const fs::path& file);

    // The bytes of the buffer view that `reference` is the index of.
    ByteRange view(const JsonValue& reference) const;
    std::string_view bytes_in(ByteRange range) const;

    // A small file can refer to the same large data again and again. So whatever unpacks data
    // reserves its memory first, and this fails at `place` once the machine's is used up.
    void reserve_memory(const JsonValue& place, double size);

    fs::path path;
    std::string bytes;  // all the buffers, one after another
    JsonValue root;
    JsonList accessors = list_of(root, "accessors");
    JsonList views = list_of(root, "bufferViews");
    JsonList meshes = list_of(root, "meshes");
    JsonList nodes = list_of(root, "nodes");

    std::set<std::string> left_out;  // what the picture lacks, for one warning at the end

private:
    void read_buffers();

    std::vector<ByteRange> buffers_;
    double memory_left_;
};

}  // namespace rb::gltf
