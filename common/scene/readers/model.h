// What a model's file holds, whatever its format.
#pragma once

#include <optional>
#include <vector>

#include "common/scene/meshes/mesh.h"

namespace rb {

// A light so far away that its rays are parallel, such as the sun.
struct DirectionalLight {
    vec3 direction;  // in which its light travels; of length 1
    Rgb irradiance;  // on a surface that faces it
};

struct Model {
    Mesh mesh;                       // it has at least one face
    std::optional<Camera> camera{};  // its target is at a distance of 1
    std::vector<PointLight> points{};
    std::vector<SpotLight> spots{};
    std::vector<DirectionalLight> directionals{};
};

// A model that is drawn without its materials still counts their files as inputs.
enum class ModelMaterials { ignore, read };

// Whether its name ends in .obj, .gltf, .glb, .ply or .stl.
bool is_model_file(const fs::path& path);

// A file with any other ending is read as an OBJ file.
Model read_model(const fs::path& path, ModelMaterials materials);

// Call this right after its mesh has been added with the same placement.
void add_lights(Scene& scene, const Model& model, const Placement& placement);

}  // namespace rb
