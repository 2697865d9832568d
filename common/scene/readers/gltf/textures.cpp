#include "common/scene/readers/gltf/textures.h"

#include "common/scene/readers/gltf/uri.h"
#include "common/scene/readers/model_files.h"

namespace rb::gltf {
namespace {

// OpenGL's codes.
constexpr int nearest = 9728;
constexpr int clamp_to_edge = 33071;
constexpr int mirrored_repeat = 33648;

std::optional<ImageSource> read_image(Document& document, const JsonValue& image, int index) {
    const std::optional<JsonValue> uri = image.find("uri");
    if (uri && is_remote(*uri)) {
        document.left_out.insert("its images on a network");
        return std::nullopt;
    }
    if (uri && !is_data(*uri)) {
        const std::optional<fs::path> path = find_image(document.path, name_in(*uri));
        return path ? std::optional(ImageSource{*path}) : std::nullopt;
    }
    auto bytes = std::make_shared<const std::string>(
        uri ? data_in(*uri) : std::string(document.bytes_in(document.view(image["bufferView"]))));
    document.reserve_memory(image, bytes->size());
    return ImageSource{fmt::format("{}#image{}", document.path.string(), index), std::move(bytes)};
}

Wrap wrap_of(const JsonValue& sampler, const std::string& key) {
    const int code = natural_or(sampler, key, 0);
    if (code == clamp_to_edge) return Wrap::clamp;
    return code == mirrored_repeat ? Wrap::mirror : Wrap::repeat;
}

// KHR_texture_transform scales, rotates and then moves coordinates whose v grows downwards. Ours
// grows upwards, so v is flipped before and after.
glm::mat3x2 uv_transform(const JsonValue& json) {
    const glm::dvec2 scale = vector_or(json, "scale", glm::dvec2(1));
    const double angle = number_or(json, "rotation", 0);
    const glm::dmat3 transform({scale.x * std::cos(angle), -scale.x * std::sin(angle), 0},
                               {scale.y * std::sin(angle), scale.y * std::cos(angle), 0},
                               {vector_or(json, "offset", glm::dvec2(0)), 1});
    const glm::dmat3 flip_v({1, 0, 0}, {0, -1, 0}, {0, 1, 1});
    return {mat3(flip_v * transform * flip_v)};
}

}  // namespace

Textures::Textures(Document& document)
    : document_(document),
      textures_(list_of(document.root, "textures")),
      samplers_(list_of(document.root, "samplers")) {
    for (const JsonValue& image : list_of(document.root, "images")) {
        images_.push_back(read_image(document, image, std::ssize(images_)));
    }
}

std::optional<ImageSource> Textures::image_for(const JsonValue& use, Channel channel) {
    const JsonValue& texture = item_in(textures_, use["index"]);
    const std::optional<JsonValue> source = texture.find("source");
    if (!source) document_.left_out.insert("its textures that have no PNG or JPEG image");
    std::optional<ImageSource> image = source ? item_in(images_, *source) : std::nullopt;
    if (!image) return std::nullopt;

    const JsonValue transform = extension_of(use, "KHR_texture_transform");
    const int uv_set = natural_or(transform, "texCoord", natural_or(use, "texCoord", 0));
    if (uv_set > 1) {
        document_.left_out.insert("its textures on a third or later UV set");
        return std::nullopt;
    }
    image->channel = channel;
    image->mapping = {.transform = uv_transform(transform), .uses_second_uv = uv_set == 1};
    if (const std::optional<JsonValue> reference = texture.find("sampler")) {
        const JsonValue& sampler = item_in(samplers_, *reference);
        image->mapping.wrap_u = wrap_of(sampler, "wrapS");
        image->mapping.wrap_v = wrap_of(sampler, "wrapT");
        image->mapping.is_nearest = natural_or(sampler, "magFilter", 0) == nearest;
    }
    return image;
}

}  // namespace rb::gltf
