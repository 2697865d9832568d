// A material refers to a texture, which pairs an image with a sampler.
#pragma once

#include "common/scene/readers/gltf/document.h"
#include "common/scene/readers/material_source.h"

namespace rb::gltf {

class Textures {
public:
    // Every image's file counts as an input from here on.
    explicit Textures(Document& document);

    // `use` is a material's member, such as "baseColorTexture". Nothing if it has no image.
    std::optional<ImageSource> image_for(const JsonValue& use, Channel channel);

private:
    Document& document_;
    JsonList textures_;
    JsonList samplers_;
    std::vector<std::optional<ImageSource>> images_;
};

}  // namespace rb::gltf
