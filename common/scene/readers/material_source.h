// A material as a file describes it, before its images are loaded.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "common/scene/scene.h"
#include "common/system/files.h"

namespace rb {

// Where a property that is one number lies in its image.
enum class Channel {
    red,
    green,
    blue,
    alpha,          // 1 if the image has none
    alpha_or_grey,  // a mask may be either
};

struct ImageSource {
    fs::path path;  // of the file; for an embedded image, a name that no other image has
    std::shared_ptr<const std::string> embedded{};  // the bytes of an image that has no file
    Mapping mapping{};
    Channel channel = Channel::red;
};

struct MaterialSource {
    Material material{};
    MaterialDetails details{};  // without its maps
    std::map<Map, ImageSource> images{};
};

// Loads the images, and returns the material's index. An image that cannot be read is an InputError,
// unless there is a list of `faults`. Then its message goes there, and its map is left out.
int add_material(Scene& scene, const MaterialSource& source,
                 std::vector<std::string>* faults = nullptr);

// Adds a copy of a material, to be changed, and returns the copy's index.
int copy_material(Scene& scene, int material);

// glTF's roughness looks linear to the eye. Its square is the alpha of GGX.
inline float ggx_alpha_of(float roughness) {
    return roughness * roughness;
}

// The absorption coefficient of a medium that leaves `color` of white light after `distance`.
Rgb absorption_of(Rgb color, float distance);

}  // namespace rb
