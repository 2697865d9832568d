// Ear clipping: an ear is a convex corner whose triangle has no other corner inside it.
#include "common/scene/meshes/polygon.h"

#include <algorithm>
#include <map>
#include <set>
#include <string_view>

#include "common/scene/meshes/point_tree.h"

namespace rb {
namespace {

using glm::dvec2;
using glm::dvec3;

// Projects the polygon along the axis that shows most of its area, from the side where it runs
// counter-clockwise.
std::vector<dvec2> flattened(const Mesh& mesh, std::span<const Corner> corners) {
    const auto point = [&](std::size_t i) {
        return mesh.positions[corners[i].position] - mesh.positions[corners[0].position];
    };
    dvec3 normal(0);
    for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
        normal += cross(point(i), point(i + 1));
    }
    int axis = std::abs(normal.x) > std::abs(normal.y) ? 0 : 1;
    if (std::abs(normal.z) > std::abs(normal[axis])) axis = 2;

    std::vector<dvec2> points(corners.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        points[i] = {point(i)[(axis + 1) % 3], point(i)[(axis + 2) % 3]};
        if (normal[axis] < 0) points[i].y = -points[i].y;
    }
    return points;
}

// A ring of corners, from which any can be cut.
class Outline {
public:
    explicit Outline(std::vector<dvec2> points)
        : points_(std::move(points)), size_(static_cast<int>(points_.size())) {
        std::vector<int> reflex;
        links_.reserve(size_);
        for (int i = 0; i < size_; ++i) {
            links_.push_back({(i + size_ - 1) % size_, (i + 1) % size_});
            if (turn(points_[before(i)], points_[i], points_[after(i)]) <= 0) reflex.push_back(i);
        }
        is_convex_ = reflex.empty();
        if (!is_convex_) reflex_corners_ = PointTree(points_, reflex);
    }

    int size() const { return size_; }
    int before(int i) const { return links_[i].before; }
    int after(int i) const { return links_[i].after; }
    bool is_convex() const { return is_convex_; }

    std::set<int> corners_from(int first) const {
        std::set<int> corners{first};
        for (int i = after(first); i != first; i = after(i)) {
            corners.insert(corners.end(), i);
        }
        return corners;
    }

    // If any corner lies inside an ear, then a reflex (concave) corner does.
    bool is_ear(int i) const {
        const dvec2 a = points_[before(i)];
        const dvec2 b = points_[i];
        const dvec2 c = points_[after(i)];
        if (a == b || b == c || c == a) return true;  // cutting it off changes nothing
        return turn(a, b, c) > 0 && !reflex_corners_.has_point_in({a, b, c});
    }

    void cut(int i) {
        links_[before(i)].after = after(i);
        links_[after(i)].before = before(i);
        reflex_corners_.remove(i);
        --size_;
    }

private:
    struct Link {
        int before;
        int after;
    };

    std::vector<dvec2> points_;
    int size_;
    std::vector<Link> links_;
    PointTree reflex_corners_;  // those not convex at the start
    bool is_convex_ = true;
};

// Goes round and round the outline, and calls add(a, b, c) for each ear that it cuts off. Only the two
// neighbours of a cut can become ears, so no other corner is tested again. Returns a corner that is left.
template <class Add>
int clip_ears(Outline& outline, int at, Add add) {
    std::set<int> untested = outline.corners_from(at);
    for (int from = outline.after(at); outline.size() > 3 && !untested.empty();) {
        const auto next = untested.lower_bound(from);
        const int tip = untested.extract(next == untested.end() ? untested.begin() : next).value();
        from = tip;
        if (!outline.is_ear(tip)) continue;

        at = outline.after(tip);
        add(outline.before(tip), tip, at);
        untested.insert({outline.before(tip), at});
        outline.cut(tip);
        from = outline.after(at);  // skipping a corner avoids fans of slivers
    }
    return at;
}

// It does not depend on the order of the corners.
std::size_t hash_of_positions(const Mesh& mesh, std::span<const Corner> corners) {
    std::size_t sum = 0;
    for (const Corner& corner : corners) {
        const dvec3 position = mesh.positions[corner.position] + 0.0;  // which turns -0 into 0
        sum += std::hash<std::string_view>{}(
            {reinterpret_cast<const char*>(&position), sizeof(position)});
    }
    return sum;
}

// For each polygon of 4 or more corners that repeats the positions of an earlier one: its index, and that
// of the first such. A few may have only their hash in common.
std::map<std::size_t, std::size_t> find_repeats(const Mesh& mesh,
                                                std::span<const Polygon> polygons) {
    std::vector<std::pair<std::size_t, std::size_t>> hashes;
    for (std::size_t i = 0; i < polygons.size(); ++i) {
        if (polygons[i].corners.size() == 3) continue;
        hashes.emplace_back(hash_of_positions(mesh, polygons[i].corners), i);
    }
    std::ranges::sort(hashes);
    std::map<std::size_t, std::size_t> repeats;
    for (std::size_t first = 0, i = 1; i < hashes.size(); ++i) {
        if (hashes[i].first == hashes[first].first) {
            repeats[hashes[i].second] = hashes[first].second;
        } else {
            first = i;
        }
    }
    return repeats;
}

// The corners of `back` in the order of `front`, if it is that polygon's reversed twin, or else none.
std::vector<Corner> in_order_of(const Mesh& mesh, std::span<const Corner> front,
                                std::span<const Corner> back) {
    constexpr int max_tries = 8;  // the first corner may be there many times
    const auto position = [&](const Corner& corner) { return mesh.positions[corner.position]; };
    std::vector<Corner> corners(back.rbegin(), back.rend());
    for (int tries = 0; tries < max_tries; ++tries) {
        const auto start =
            std::ranges::find(corners.begin() + 1, corners.end(), position(front[0]), position);
        std::ranges::rotate(corners, start);
        if (std::ranges::equal(corners, front, {}, position, position)) return corners;
    }
    return {};
}

}  // namespace

void add_polygon(Mesh& mesh, std::span<const Corner> corners, int material) {
    const auto add = [&](int a, int b, int c) {
        mesh.faces.push_back({{corners[a], corners[b], corners[c]}, material});
    };
    if (corners.size() == 3) return add(0, 1, 2);

    // Where an outline touches itself, a cut can free an ear far away, which takes another pass. One
    // that crosses itself may have no ear at all. What is left becomes a triangle fan.
    constexpr int max_passes = 16;
    Outline outline(flattened(mesh, corners));
    int at = 0;
    for (int pass = 0; pass < max_passes && !outline.is_convex(); ++pass) {
        const int size = outline.size();
        at = clip_ears(outline, at, add);
        if (outline.size() == 3 || outline.size() == size) break;
    }
    for (int i = outline.after(at); outline.after(i) != at; i = outline.after(i)) {
        add(at, i, outline.after(i));
    }
}

void add_polygons(Mesh& mesh, std::span<const Polygon> polygons) {
    const std::map<std::size_t, std::size_t> repeats = find_repeats(mesh, polygons);
    for (std::size_t i = 0; i < polygons.size(); ++i) {
        const auto& [corners, material] = polygons[i];
        std::vector<Corner> twin;
        if (repeats.contains(i)) twin = in_order_of(mesh, polygons[repeats.at(i)].corners, corners);
        if (twin.empty()) {
            add_polygon(mesh, corners, material);
            continue;
        }
        add_polygon(mesh, twin, material);
        for (Face& face : std::span(mesh.faces).last(twin.size() - 2)) {
            std::swap(face.corners[1], face.corners[2]);
        }
    }
}

}  // namespace rb
