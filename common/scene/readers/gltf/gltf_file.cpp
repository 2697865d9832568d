#include "common/scene/readers/gltf/gltf_file.h"

#include "common/scene/readers/gltf/geometry.h"
#include "common/scene/readers/gltf/lights_and_camera.h"
#include "common/scene/readers/gltf/materials.h"

namespace rb {

Model read_gltf(const fs::path& path, ModelMaterials materials) {
    gltf::Document document(path);
    gltf::Textures textures(document);
    const gltf::Hierarchy hierarchy = read_hierarchy(document);

    Model model{read_geometry(document, hierarchy), read_camera(document, hierarchy)};
    if (model.mesh.faces.empty()) {
        document.root.fail("its scene has no triangles; points and lines are not drawn");
    }
    add_lights(document, hierarchy, model);
    if (materials == ModelMaterials::read) {
        model.mesh.materials = read_materials(document, textures);
    } else {
        for (Face& face : model.mesh.faces) {
            face.material = 0;
        }
    }
    if (!document.left_out.empty()) {
        warn(fmt::format("{}: left out {}", shown(path),
                         join({document.left_out.begin(), document.left_out.end()}, ", ")));
    }
    return model;
}

}  // namespace rb
