#include "common/scene/analysis.h"

#include <algorithm>

#include "common/scene/emitters.h"
#include "common/scene/find_bodies.h"
#include "common/scene/twin_faces.h"

namespace rb {
namespace {

bool needs_details(const Material& material, const MaterialDetails& details, Transport transport) {
    if (details.has_map() || details.may_be_cut_out() ||
        (details.emits_from_back && material.emission != Rgb(0))) {
        return true;
    }
    if (has_bounces(transport)) {
        return material.type == MaterialType::pbr || details.is_thin ||
               details.absorption != Rgb(0);
    }
    const TextureType texture = material.texture.type;
    return transport == Transport::direct && texture != TextureType::none &&
           texture != TextureType::checker;
}

// Whether rays must look for other bodies, or shadow rays go through this one.
bool needs_details(const Body& body, const Scene& scene) {
    return body.has_neighbours || std::ranges::any_of(scene.lights, [&](const PointLight& light) {
               return body.is_slab || body.bounds.contains(light.position);
           });
}

bool needs_details(const Scene& scene) {
    for (std::size_t i = 0; i < scene.materials.size(); ++i) {
        if (needs_details(scene.materials[i], scene.details[i], scene.transport)) return true;
    }
    return scene.environment.exists() || !scene.spots.empty() || !scene.colors.empty() ||
           std::ranges::any_of(scene.bodies,
                               [&](const Body& body) { return needs_details(body, scene); });
}

}  // namespace

Triangle triangle_of(const Scene& scene, int index) {
    const Models& models = scene.models;
    if (models.faces.empty()) return scene.triangles[index];
    const auto corner = [&](int vertex) {
        return vec3(models.model_matrices[models.objects[vertex]] *
                    vec4(models.positions[vertex], 1));
    };
    return {corner(models.faces[index].a), corner(models.faces[index].b),
            corner(models.faces[index].c)};
}

Box scene_bounds(const Scene& scene) {
    Box bounds = scene.models.bounds;
    for (const MeshRange& mesh : scene.meshes) {
        bounds.add(mesh.bounds);
    }
    for (const Sphere& sphere : scene.spheres) {
        bounds.add(bounds_of(sphere));
    }
    for (const Field& field : scene.fields) {
        bounds.add(field.bounds);
    }
    return bounds;
}

void analyse(Scene& scene) {
    scene.details.resize(scene.materials.size());
    scene.blends = has_bounces(scene.transport);
    Box reach = scene_bounds(scene);
    reach.add(Box{vec3(-1), vec3(1)});
    reach.add(scene.camera.eye);
    scene.environment.distance = 16 * length(reach.size());

    if (has_bounces(scene.transport)) find_bodies(scene);
    mark_twin_faces(scene);
    if (has_bounces(scene.transport)) list_emitters(scene);
    scene.uses_details = needs_details(scene);
    if (scene.uses_details) return;
    scene.details.clear();
    scene.bodies.clear();
    scene.primitive_bodies.clear();
}

}  // namespace rb
