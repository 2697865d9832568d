#include "common/scene/twin_faces.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "common/scene/analysis.h"
#include "common/scene/meshes/position_hash.h"
#include "common/scene/readers/material_source.h"

namespace rb {
namespace {

// A scene's triangles, or a rasterizer's faces.
class Faces {
public:
    explicit Faces(Scene& scene) : scene_(scene), models_(scene.models) {}

    int size() const { return static_cast<int>(scene_.triangles.size() + models_.faces.size()); }

    int& material(int face) {
        return models_.faces.empty() ? scene_.shading[face].material : models_.faces[face].material;
    }

    // The hashes of its corners.
    std::array<std::uint64_t, 3> corners(int face) const {
        const auto [a, b, c] = triangle_of(scene_, face);
        return {hash_of(a), hash_of(b), hash_of(c)};
    }

private:
    Scene& scene_;
    Models& models_;
};

struct Signature {
    std::uint64_t place;  // the same for any order of the corners
    bool is_reversed;
    int face;
};

// Only such faces are sorted, and in most scenes there are none.
std::vector<Signature> faces_that_may_share_a_place(const Faces& faces) {
    const auto signature_of = [&](int face) {
        const auto [a, b, c] = faces.corners(face);
        return Signature{a + b + c, ((a < b) != (b < c)) != (c < a), face};
    };
    std::vector<bool> is_taken(16 * static_cast<std::size_t>(faces.size()));
    std::vector<bool> is_shared(is_taken.size());
    for (int face = 0; face < faces.size(); ++face) {
        const std::size_t slot = signature_of(face).place % is_taken.size();
        is_shared[slot] = is_taken[slot];
        is_taken[slot] = true;
    }
    std::vector<Signature> found;
    for (int face = 0; face < faces.size(); ++face) {
        const Signature signature = signature_of(face);
        if (is_shared[signature.place % is_shared.size()]) found.push_back(signature);
    }
    std::ranges::sort(found, {}, [](const Signature& each) {
        return std::tuple(each.place, each.is_reversed, each.face);
    });
    return found;
}

}  // namespace

void mark_twin_faces(Scene& scene) {
    const auto has_two_looks = [&](int material) {
        return scene.materials[material].emission != Rgb(0) ||
               scene.materials[material].texture.type == TextureType::image ||
               scene.details[material][Map::color].exists() ||
               scene.details[material].may_be_cut_out();
    };
    Faces faces(scene);
    if (faces.size() == 0 || (scene.materials.size() == 1 && !has_two_looks(0))) return;

    std::map<int, int> one_sided;  // for each material, its copy
    const auto hide_back = [&](int& material) {
        if (scene.details[material].hides_back) return;
        const auto [copy, is_new] = one_sided.try_emplace(material);
        if (is_new) copy->second = copy_material(scene, material);
        material = copy->second;
        scene.details[material].hides_back = true;
    };
    const std::vector<Signature> sorted = faces_that_may_share_a_place(faces);
    for (auto first = sorted.begin(); first != sorted.end();) {
        const auto end =
            std::ranges::upper_bound(first, sorted.end(), first->place, {}, &Signature::place);
        const Signature& last = *std::prev(end);
        const int material = faces.material(first->face);
        if (first->is_reversed != last.is_reversed &&
            (material != faces.material(last.face) || has_two_looks(material))) {
            std::for_each(first, end,
                          [&](const Signature& each) { hide_back(faces.material(each.face)); });
        }
        first = end;
    }
}

}  // namespace rb
