#include "common/scene/find_bodies.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "common/scene/analysis.h"
#include "common/scene/meshes/shells.h"
#include "common/scene/readers/material_source.h"

namespace rb {
namespace {

struct Solid {
    Body body;
    double volume;
    std::vector<int> primitives;
    std::optional<Sphere> sphere{};
};

bool is_solid_glass(const Scene& scene, int material) {
    const MaterialDetails& details = scene.details[material];
    return !details.is_thin &&
           (scene.materials[material].type == MaterialType::glass || details.transmission > 0);
}

// A scan with a few holes, or a box without a bottom, is still a solid. The square of the rim's length
// over the area is 3.2 for that box, 6.3 for a hemisphere, and at least 12.6 for anything flat.
bool is_sheet(const Shell& shell) {
    constexpr double max_openness = 5;
    const double size = length(shell.bounds.size());
    const bool is_open = shell.rim_length * shell.rim_length > max_openness * shell.area;
    // Many small cracks make a long rim too, but leave the shell round and facing all ways.
    const bool is_only_cracked = shell.rim_length > 8 * size &&
                                 length(shell.area_vector) < 0.05 * shell.area &&
                                 std::abs(shell.volume) > 0.01 * size * shell.area;
    return (is_open && !is_only_cracked) || std::abs(shell.volume) <= 1e-7 * size * shell.area;
}

// A sheet that faces up, has the index of a liquid and lies above something else.
bool is_water_surface(const Scene& scene, const Shell& shell, int material, const Box& everything) {
    constexpr float max_liquid_ior = 1.4F;
    return scene.details[material].is_liquid_surface ||
           (scene.materials[material].ior < max_liquid_ior &&
            shell.area_vector.y > 0.4 * shell.area &&
            everything.low.y < shell.bounds.center().y - 1e-3F * length(shell.bounds.size()));
}

// Whether most of its area faces one way or the opposite.
bool is_slab(const Scene& scene, const Shell& shell) {
    const auto area_of = [&](int triangle) {
        const auto [a, b, c] = scene.triangles[triangle];
        return cross(b - a, c - a) / 2.0F;
    };
    const int largest = std::ranges::max(shell.triangles, {},
                                         [&](int triangle) { return length(area_of(triangle)); });
    const vec3 normal = direction_or(area_of(largest), vec3(0));
    double parallel = 0;
    for (const int triangle : shell.triangles) {
        const float along = std::abs(dot(area_of(triangle), normal));
        if (along > 0.9999F * length(area_of(triangle))) parallel += along;
    }
    return parallel > 0.7 * shell.area;
}

bool encloses(const Box& outer, const Box& inner) {
    return outer.contains(inner.low) && outer.contains(inner.high);
}

class SolidFinder {
public:
    explicit SolidFinder(Scene& scene) : scene_(scene), everything_(scene_bounds(scene)) {}

    std::vector<Solid> find() && {
        for (const MeshRange& mesh : scene_.meshes) {
            add_mesh_solids(mesh);
        }
        int primitive = static_cast<int>(scene_.triangles.size());
        for (std::size_t i = 0; i < scene_.spheres.size(); ++i, ++primitive) {
            const Sphere sphere = scene_.spheres[i];
            if (!is_solid_glass(scene_, scene_.sphere_materials[i])) continue;
            solids_.push_back(
                {{padded(bounds_of(sphere)), scene_.sphere_materials[i], false, false},
                 4 * pi / 3 * std::pow(sphere.radius, 3),
                 {primitive},
                 sphere});
        }
        for (const Field& field : scene_.fields) {
            const glm::dvec3 size = field.bounds.size();
            if (is_solid_glass(scene_, field.material)) {
                solids_.push_back({{field.bounds, field.material, false, false},
                                   size.x * size.y * size.z / 2,
                                   {primitive}});
            }
            ++primitive;
        }
        return std::move(solids_);
    }

private:
    int material_of(const Shell& shell) const {
        return scene_.shading[shell.triangles[0]].material;
    }

    void add_mesh_solids(const MeshRange& mesh) {
        std::vector<int> triangles;
        for (int i = mesh.first; i < mesh.first + mesh.count; ++i) {
            if (is_solid_glass(scene_, scene_.shading[i].material)) triangles.push_back(i);
        }
        std::vector<Shell> closed;
        for (Shell& shell : find_shells(scene_, triangles)) {
            const int material = material_of(shell);
            if (shell.area == 0) continue;
            if (!is_sheet(shell)) {
                closed.push_back(std::move(shell));
            } else if (is_water_surface(scene_, shell, material, everything_)) {
                shell.bounds.low.y = everything_.low.y;
                solids_.push_back(
                    {{shell.bounds, material, false, false}, infinity, shell.triangles});
            } else {
                make_thin(shell);
            }
        }
        add_closed(std::move(closed));
    }

    // A shell that is wound against the one around it is a cavity in that solid. Any other is a solid.
    void add_closed(std::vector<Shell> shells) {
        constexpr std::size_t max_containers = 256;  // so that a heap of shards takes linear time
        std::ranges::sort(shells, std::greater{},
                          [](const Shell& shell) { return std::abs(shell.volume); });
        struct Container {
            std::size_t solid;
            bool was_inwards;
        };
        std::vector<Container> containers;
        for (Shell& shell : shells) {
            const bool is_inwards = shell.volume < 0;
            const auto around = std::ranges::find_if(containers, [&](const Container& container) {
                const Body& body = solids_[container.solid].body;
                return container.was_inwards != is_inwards && body.material == material_of(shell) &&
                       encloses(body.bounds, shell.bounds);
            });
            const bool is_cavity = around != containers.end();
            if (is_inwards != is_cavity) flip(scene_, shell);
            if (is_cavity) {
                std::vector<int>& primitives = solids_[around->solid].primitives;
                primitives.insert(primitives.end(), shell.triangles.begin(), shell.triangles.end());
                continue;
            }
            if (containers.size() < max_containers) {
                containers.push_back({solids_.size(), is_inwards});
            }
            solids_.push_back({{shell.bounds, material_of(shell), false, is_slab(scene_, shell)},
                               shell.volume,
                               std::move(shell.triangles)});
        }
    }

    void make_thin(const Shell& shell) {
        const auto [copy, is_new] = thin_copies_.try_emplace(material_of(shell));
        if (is_new) copy->second = copy_material(scene_, material_of(shell));
        scene_.details[copy->second].is_thin = true;
        for (const int triangle : shell.triangles) {
            scene_.shading[triangle].material = copy->second;
        }
    }

    Scene& scene_;
    Box everything_;
    std::vector<Solid> solids_;
    std::map<int, int> thin_copies_;
};

bool may_touch(const Solid& one, const Solid& other) {
    if (one.sphere && other.sphere) {
        return distance(one.sphere->center, other.sphere->center) <
               one.sphere->radius + other.sphere->radius;
    }
    return all(lessThanEqual(one.body.bounds.low, other.body.bounds.high)) &&
           all(lessThanEqual(other.body.bounds.low, one.body.bounds.high));
}

// A sweep along x. In a crowd, every solid is simply taken to have neighbours.
void mark_neighbours(std::vector<Solid>& solids) {
    constexpr std::size_t max_tests_each = 1000;
    std::ranges::sort(solids, {}, [](const Solid& solid) { return solid.body.bounds.low.x; });
    std::size_t tests = 0;
    for (auto one = solids.begin(); one != solids.end(); ++one) {
        for (auto other = one + 1;
             other != solids.end() && other->body.bounds.low.x <= one->body.bounds.high.x;
             ++other) {
            if (may_touch(*one, *other)) {
                one->body.has_neighbours = other->body.has_neighbours = true;
            }
            if (++tests <= max_tests_each * solids.size()) continue;
            for (Solid& solid : solids) {
                solid.body.has_neighbours = true;
            }
            return;
        }
    }
}

}  // namespace

void find_bodies(Scene& scene) {
    std::vector<Solid> solids = SolidFinder(scene).find();
    if (solids.empty()) return;
    mark_neighbours(solids);
    std::ranges::sort(solids, {}, &Solid::volume);
    scene.primitive_bodies.assign(
        scene.triangles.size() + scene.spheres.size() + scene.fields.size(), no_body);
    for (const Solid& solid : solids) {
        for (const int primitive : solid.primitives) {
            scene.primitive_bodies[primitive] = static_cast<int>(scene.bodies.size());
        }
        scene.bodies.push_back(solid.body);
        if (scene.details[solid.body.material].absorption != Rgb(0)) {
            scene.absorbing_bounds.add(solid.body.bounds);
        }
    }
}

}  // namespace rb
