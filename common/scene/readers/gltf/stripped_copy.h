// assimp drops or garbles much of a glTF file, in silence. So it gets a stripped copy, which has
// nothing but primitives, and only forms of them that it decodes rightly.
#pragma once

#include <nlohmann/json.hpp>

#include "common/scene/readers/gltf/accessor.h"

namespace rb::gltf {

// Its functions add an accessor, and return the new index.
class StrippedCopy {
public:
    explicit StrippedCopy(Document& document) : document_(document) {}

    int add_attribute(const Accessor& accessor);
    int add_floats(const std::vector<double>& numbers, int width);
    int add_indices(const std::vector<double>& indices);

    // Its data comes out of a Draco stream.
    int add_placeholder(int count, int width, Component component);

    // Returns the index of a new buffer view.
    int add_view(ByteRange range, std::size_t stride = 0);

    void add_primitive(nlohmann::json primitive) { primitives_.push_back(std::move(primitive)); }

    std::string glb() const;

private:
    template <class Number>
    int add_unpacked(const std::vector<double>& numbers, int width, Component component);

    Document& document_;
    std::string unpacked_;  // it follows the document's bytes
    nlohmann::json views_ = nlohmann::json::array();
    nlohmann::json accessors_ = nlohmann::json::array();
    nlohmann::json primitives_ = nlohmann::json::array();
};

}  // namespace rb::gltf
