#include "common/scene/readers/gltf/extensions.h"

#include "common/scene/readers/gltf/json_members.h"

namespace rb::gltf {
namespace {

const std::set<std::string> supported{
    "EXT_mesh_gpu_instancing",    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",        "KHR_materials_emissive_strength",
    "KHR_materials_ior",          "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission", "KHR_materials_unlit",
    "KHR_materials_volume",       "KHR_mesh_quantization",
    "KHR_texture_transform",
};

// These add metadata, animation, or an alternative to something that the file has anyway.
const std::set<std::string> invisible{
    "EXT_meshopt_compression",
    "EXT_texture_avif",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_materials_variants",
    "KHR_texture_basisu",
    "KHR_xmp",
    "KHR_xmp_json_ld",
    "MSFT_lod",
    "MSFT_texture_dds",
};

std::set<std::string> lacking(const JsonList& extensions) {
    std::set<std::string> names;
    for (const JsonValue& extension : extensions) {
        if (!supported.contains(extension.text())) names.insert(extension.text());
    }
    return names;
}

}  // namespace

std::set<std::string> check_extensions(const JsonValue& root) {
    std::vector<std::string> required;
    for (const std::string& name : lacking(list_of(root, "extensionsRequired"))) {
        required.push_back(in_quotes(name));
    }
    if (!required.empty()) {
        root.fail(fmt::format("it requires {}, which Renderbook lacks", join(required, " and ")));
    }
    std::set<std::string> visible;
    for (const std::string& name : lacking(list_of(root, "extensionsUsed"))) {
        if (!invisible.contains(name)) visible.insert(in_quotes(name));
    }
    return visible;
}

}  // namespace rb::gltf
