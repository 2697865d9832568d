#include "common/scene/readers/gltf/document.h"

#include "common/device/memory_budget.h"
#include "common/scene/readers/find_file.h"
#include "common/scene/readers/gltf/extensions.h"
#include "common/scene/readers/gltf/glb.h"
#include "common/scene/readers/gltf/uri.h"
#include "common/scene/readers/model_files.h"

namespace rb::gltf {
namespace {

// If it is a GLB file, its buffer goes to `binary`.
JsonValue read_json(const fs::path& path, std::string& binary) {
    const std::string contents = read_regular_file(path);
    const bool is_glb = contents.starts_with("glTF");
    const Chunks chunks = is_glb ? unpack_glb(contents, path) : Chunks{contents, ""};
    binary = chunks.binary;
    JsonValue root = JsonValue::parse(std::string(chunks.json), shown(path));

    const JsonValue version = root["asset"]["version"];
    if (const int major = leading_number(version.text()); major != 2) {
        version.fail(fmt::format("it is glTF {}, and only glTF 2 can be read", major));
    }
    return root;
}

}  // namespace

Document::Document(const fs::path& file)
    : path(file), root(read_json(file, bytes)), memory_left_(available_host_bytes()) {
    left_out = check_extensions(root);  // first, as one may give the buffers another meaning
    read_buffers();
}

void Document::read_buffers() {
    const ByteRange packed{0, bytes.size()};
    for (const JsonValue& buffer : list_of(root, "buffers")) {
        const std::size_t length = natural(buffer["byteLength"]);
        if (bytes.size() + (buffer.find("uri") ? length : 0) > max_buffer_bytes) {
            buffer.fail(
                fmt::format("a model's buffers may have {} bytes", with_commas(max_buffer_bytes)));
        }
        ByteRange range = packed;
        if (const std::optional<JsonValue> uri = buffer.find("uri")) {
            if (is_remote(*uri)) uri->fail("nothing is fetched from a network");
            const std::string data =
                is_data(*uri) ? data_in(*uri)
                              : read_regular_file(find_file(path.parent_path(), name_in(*uri)));
            reserve_memory(buffer, data.size());
            range = {bytes.size(), data.size()};
            bytes.append(data, 0, length);
        }
        if (range.size < length) {
            buffer.fail(fmt::format("it is truncated: it has {} of its {} bytes",
                                    with_commas(range.size), with_commas(length)));
        }
        buffers_.push_back({range.start, length});
    }
}

ByteRange Document::view(const JsonValue& reference) const {
    const JsonValue& part = item_in(views, reference);
    const ByteRange buffer = item_in(buffers_, part["buffer"]);
    const std::size_t offset = natural_or(part, "byteOffset", 0);
    const std::size_t length = natural(part["byteLength"]);
    if (offset + length > buffer.size) part.fail("it reaches beyond the end of its buffer");
    return {buffer.start + offset, length};
}

std::string_view Document::bytes_in(ByteRange range) const {
    return std::string_view(bytes).substr(range.start, range.size);
}

void Document::reserve_memory(const JsonValue& place, double size) {
    memory_left_ -= size;
    if (memory_left_ < 0) place.fail("with it the model needs more memory than this machine has");
}

}  // namespace rb::gltf
