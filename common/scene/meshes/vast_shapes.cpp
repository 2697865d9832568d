#include "common/scene/meshes/vast_shapes.h"

#include <algorithm>
#include <map>

#include "common/scene/generators/solids.h"

namespace rb {
namespace {

using glm::dvec3;

// A shape is vast if it is this many times as large as the view. Its ray offset would then be more than
// a two-thousandth of the view.
constexpr double vast = 256;

// Whether an edge is split depends on that edge alone, so its two faces agree, and no crack opens.
class Bisector {
public:
    Bisector(Mesh& mesh, const Camera& camera, const Sphere* sphere)
        : mesh_(mesh),
          focus_(camera.target),
          view_size_(distance(camera.eye, camera.target)),
          sphere_(sphere) {}

    bool is_vast(const Face& face) const {
        const auto& [a, b, c] = face.corners;
        return std::max({length_of(a, b), length_of(b, c), length_of(c, a)}) > vast * view_size_;
    }

    void cut_all() {
        for (const Face& face : std::exchange(mesh_.faces, {})) {
            cut(face);
        }
    }

private:
    dvec3 position(const Corner& corner) const { return mesh_.positions[corner.position]; }
    double length_of(const Corner& a, const Corner& b) const {
        return distance(position(a), position(b));
    }

    bool must_split(const Corner& a, const Corner& b) const {
        constexpr double max_sag =
            1e-5;  // of a chord under its sphere, as an angle seen from the focus
        const double length = length_of(a, b);
        const double away = distance((position(a) + position(b)) / 2.0, focus_) + view_size_;
        if (sphere_ != nullptr) {
            const double sag = length * length / (8 * sphere_->radius);
            if (sag > max_sag * away && length > away / 16) return true;
        }
        return length > std::max(away, 16 * view_size_);
    }

    // The longest edge goes first, which keeps the triangles from growing thin.
    void cut(Face face) {
        std::optional<int> longest;
        double most = 0;
        for (int i = 0; i < 3; ++i) {
            const Corner& a = face.corners[i];
            const Corner& b = face.corners[(i + 1) % 3];
            if (length_of(a, b) <= most || !must_split(a, b)) continue;
            most = length_of(a, b);
            longest = i;
        }
        if (!longest) return mesh_.faces.push_back(face);
        const Corner middle = midpoint(face.corners[*longest], face.corners[(*longest + 1) % 3]);
        for (const int replaced : {(*longest + 1) % 3, *longest}) {
            Face half = face;
            half.corners[replaced] = middle;
            cut(half);
        }
    }

    Corner midpoint(const Corner& a, const Corner& b) {
        const auto [known, is_new] =
            midpoints_.try_emplace(std::minmax(a.position, b.position), mesh_.positions.size());
        if (is_new) {
            const auto add_mean = [&](auto& values) {
                using Value = std::ranges::range_value_t<decltype(values)>;
                if (!values.empty()) {
                    values.push_back((values[a.position] + values[b.position]) / Value(2));
                }
            };
            add_mean(mesh_.positions);
            add_mean(mesh_.colors);
            add_mean(mesh_.alphas);
            add_mean(mesh_.second_uvs);
            add_mean(mesh_.tangents);
        }
        vec3 normal = direction_or(mesh_.normals[a.normal] + mesh_.normals[b.normal], vec3(0));
        if (sphere_ != nullptr) {
            dvec3& point = mesh_.positions[known->second];
            const dvec3 outward = normalize(point - dvec3(sphere_->center));
            if (is_new) point = dvec3(sphere_->center) + double{sphere_->radius} * outward;
            normal = outward;
        }
        Corner middle{known->second, static_cast<int>(mesh_.normals.size())};
        mesh_.normals.push_back(normal);
        if (!mesh_.uvs.empty()) {
            middle.uv = static_cast<int>(mesh_.uvs.size());
            mesh_.uvs.push_back((mesh_.uv_of(a) + mesh_.uv_of(b)) / 2.0F);
        }
        return middle;
    }

    Mesh& mesh_;
    dvec3 focus_;
    double view_size_;
    const Sphere* sphere_;  // on which new vertices lie, if any
    std::map<std::pair<int, int>, int> midpoints_;
};

}  // namespace

void cut_vast_faces(Mesh& mesh, const Camera& camera) {
    // With more, the camera's target is too near to say how large the view is.
    constexpr int max_vast_faces = 1000;
    if (camera.eye == camera.target) return;
    Bisector bisector(mesh, camera, nullptr);
    const auto count =
        std::ranges::count_if(mesh.faces, [&](const Face& face) { return bisector.is_vast(face); });
    if (count > 0 && count <= max_vast_faces) bisector.cut_all();
}

void cut_vast_spheres(Scene& scene) {
    constexpr int slices = 32;
    const std::vector<int> materials = std::exchange(scene.sphere_materials, {});
    const double view_size = distance(scene.camera.eye, scene.camera.target);
    for (int i = 0; const Sphere& sphere : std::exchange(scene.spheres, {})) {
        const int material = materials[i++];
        const double gap =
            std::abs(distance(dvec3(sphere.center), dvec3(scene.camera.target)) - sphere.radius);
        if (view_size == 0 || sphere.radius < vast * std::max(view_size, gap)) {
            scene.spheres.push_back(sphere);
            scene.sphere_materials.push_back(material);
            continue;
        }
        Mesh mesh = make_sphere(slices);
        for (dvec3& position : mesh.positions) {
            position = dvec3(sphere.center) + double{sphere.radius} * position;
        }
        Bisector(mesh, scene.camera, &sphere).cut_all();
        add_mesh(scene, std::move(mesh), {.material = material});
    }
}

}  // namespace rb
