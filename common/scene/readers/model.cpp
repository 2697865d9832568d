#include "common/scene/readers/model.h"

#include "common/scene/readers/gltf/gltf_file.h"
#include "common/scene/readers/obj_file.h"
#include "common/scene/readers/ply_stl_file.h"
#include "common/system/errors.h"

namespace rb {
namespace {

bool is_gltf(const fs::path& path) {
    return lower_case_extension(path) == ".gltf" || lower_case_extension(path) == ".glb";
}

bool is_ply_or_stl(const fs::path& path) {
    return lower_case_extension(path) == ".ply" || lower_case_extension(path) == ".stl";
}

// The tasks know only point lights. From this far away, one lights the model evenly and from one side.
PointLight far_light(const DirectionalLight& light, const Box& bounds) {
    constexpr float model_sizes = 1000;
    const float distance = model_sizes * length(bounds.size());
    return {bounds.center() - distance * light.direction,
            light.irradiance * (4 * pi * distance * distance)};
}

}  // namespace

bool is_model_file(const fs::path& path) {
    return lower_case_extension(path) == ".obj" || is_gltf(path) || is_ply_or_stl(path);
}

Model read_model(const fs::path& path, ModelMaterials materials) {
    if (is_gltf(path)) return read_gltf(path, materials);
    return {is_ply_or_stl(path) ? read_ply_or_stl(path, materials) : read_obj(path, materials)};
}

void add_lights(Scene& scene, const Model& model, const Placement& placement) {
    const glm::dmat4 matrix = matrix_of(placement);
    const auto scale = static_cast<float>(placement.mean_scale());
    const auto turned = [&](vec3 direction) {
        return direction_or(mat3(matrix) * direction, direction);
    };
    const auto placed = [&](PointLight light) {
        if (scene.transport == Transport::photons && light.range < infinity) {
            warn_once("a photon does not fade on its way, so the model's lights lose their ranges");
            light.range = infinity;
        }
        return PointLight{matrix * glm::dvec4(light.position, 1), light.power * scale * scale,
                          light.range * scale};
    };

    std::vector<PointLight> points;
    std::ranges::transform(model.points, std::back_inserter(points), placed);
    for (const auto& [direction, irradiance] : model.directionals) {
        const Box bounds = scene.meshes.empty() ? scene.models.bounds : scene.meshes.back().bounds;
        points.push_back(far_light({turned(direction), irradiance}, bounds));
    }
    scene.lights.insert(scene.lights.begin(), points.begin(), points.end());  // a field comes last
    for (const SpotLight& spot : model.spots) {
        scene.spots.push_back(
            {placed(spot.light), turned(spot.direction), spot.cos_inner, spot.cos_outer});
    }
}

}  // namespace rb
