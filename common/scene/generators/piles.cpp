#include "common/scene/generators/piles.h"

#include <algorithm>
#include <map>
#include <string_view>

namespace rb {
namespace {

constexpr int min_pile_size = 16;

using Coordinates = std::array<double, 9>;

Coordinates coordinates_of(const Mesh& mesh, const Face& face) {
    Coordinates all{};
    for (int i = 0; i < 9; ++i) {
        all[i] = mesh.positions[face.corners[i / 3].position][i % 3];
    }
    return all;
}

}  // namespace

// Counting by hash rules out nearly all faces at once. Only those in a crowded bucket are compared.
int remove_repeated_faces(Mesh& mesh) {
    std::vector<int> in_bucket(mesh.faces.size());
    const auto bucket_of = [&](const Face& face) -> int& {
        const Coordinates all = coordinates_of(mesh, face);
        const std::string_view bytes(reinterpret_cast<const char*>(all.data()), sizeof(all));
        return in_bucket[std::hash<std::string_view>{}(bytes) % in_bucket.size()];
    };
    for (const Face& face : mesh.faces) {
        ++bucket_of(face);
    }
    if (std::ranges::none_of(in_bucket, [](int count) { return count >= min_pile_size; })) return 0;

    struct Pile {
        int size = 0;
        int met = 0;
    };
    std::map<Coordinates, Pile> piles;
    for (const Face& face : mesh.faces) {
        if (bucket_of(face) >= min_pile_size) ++piles[coordinates_of(mesh, face)].size;
    }
    return static_cast<int>(std::erase_if(mesh.faces, [&](const Face& face) {
        const auto pile = piles.find(coordinates_of(mesh, face));
        return pile != piles.end() && pile->second.size >= min_pile_size && pile->second.met++ > 0;
    }));
}

}  // namespace rb
