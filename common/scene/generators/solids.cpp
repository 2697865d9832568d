#include "common/scene/generators/solids.h"

#include <algorithm>

namespace rb {

using glm::dvec3;

Mesh make_box(dvec3 size) {
    Mesh mesh;
    for (const dvec3 out : {dvec3(1, 0, 0), dvec3(-1, 0, 0), dvec3(0, 1, 0), dvec3(0, -1, 0),
                            dvec3(0, 0, 1), dvec3(0, 0, -1)}) {
        const dvec3 up = out.y == 0 ? dvec3(0, 1, 0) : dvec3(0, 0, -out.y);
        const dvec3 right = cross(up, out);
        add_quad(mesh, size * (out - right - up) / 2.0, size * right, size * up);
    }
    return mesh;
}

Mesh make_sphere(int slices) {
    const int stacks = slices / 2;
    const auto corner = [&](int slice, int stack) {
        const int around = stack % stacks == 0 ? 0 : slice % slices;  // a pole is one point
        const int position = stack * (slices + 1) + around;
        return Corner{position, position, stack * (slices + 1) + slice};
    };
    Mesh mesh;
    for (int stack = 0; stack <= stacks; ++stack) {
        for (int slice = 0; slice <= slices; ++slice) {
            const glm::dvec2 uv(1.0 * slice / slices, 1.0 * stack / stacks);
            const glm::dvec2 angle = (uv - 0.5) * glm::dvec2(full_turn, full_turn / 2);
            const dvec3 outward(std::sin(angle.x) * std::cos(angle.y), std::sin(angle.y),
                                std::cos(angle.x) * std::cos(angle.y));
            mesh.positions.push_back(outward);
            mesh.normals.emplace_back(outward);
            mesh.uvs.emplace_back(uv);
            if (slice == slices || stack == stacks) continue;

            const Corner here = corner(slice, stack);
            const Corner opposite = corner(slice + 1, stack + 1);
            if (stack > 0) mesh.faces.push_back({{here, corner(slice + 1, stack), opposite}});
            if (stack + 1 < stacks) {
                mesh.faces.push_back({{here, opposite, corner(slice, stack + 1)}});
            }
        }
    }
    return mesh;
}

// A sphere has about slices^2 triangles. In a scene with many spheres, each gets fewer.
void tessellate_spheres(Scene& scene) {
    constexpr double triangles_for_all = 2e6;
    const double affordable = std::sqrt(triangles_for_all / (scene.spheres.size() + 1));
    const Mesh ball = make_sphere(4 * std::clamp(static_cast<int>(affordable) / 4, 3, 24));
    for (int i = 0; const Sphere& sphere : scene.spheres) {
        add_mesh(scene, ball,
                 {.scale = glm::dvec3(sphere.radius),
                  .translate = sphere.center,
                  .material = scene.sphere_materials[i++]});
    }
    scene.spheres.clear();
    scene.sphere_materials.clear();
}

Mesh make_torus(double radius, double tube, int sides) {
    const int sections = 2 * sides;
    const auto corner = [&](int section, int side) {
        const int index = section % sections * sides + side % sides;
        return Corner{index, index};
    };
    Mesh mesh;
    for (int section = 0; section < sections; ++section) {
        const double around = full_turn * section / sections;
        const dvec3 spoke(std::sin(around), 0, std::cos(around));
        for (int side = 0; side < sides; ++side) {
            const double angle = full_turn * side / sides;
            const dvec3 outward = std::cos(angle) * spoke + dvec3(0, std::sin(angle), 0);
            mesh.positions.push_back(radius * spoke + tube * outward);
            mesh.normals.emplace_back(outward);

            const Corner here = corner(section, side);
            const Corner opposite = corner(section + 1, side + 1);
            mesh.faces.push_back({{here, corner(section + 1, side), opposite}});
            mesh.faces.push_back({{here, opposite, corner(section, side + 1)}});
        }
    }
    return mesh;
}

}  // namespace rb
