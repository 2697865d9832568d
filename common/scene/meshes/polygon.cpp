// Ear clipping: an ear is a convex corner whose triangle has no other corner inside it.
#include "common/scene/meshes/polygon.h"

#include <algorithm>
#include <span>

namespace rb {
namespace {

using glm::dvec2;
using glm::dvec3;

// Positive where the path from a over b to c turns left.
double turn(dvec2 a, dvec2 b, dvec2 c) {
    return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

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
    explicit Outline(std::vector<dvec2> points) : points_(std::move(points)) {
        const int count = static_cast<int>(points_.size());
        for (int i = 0; i < count; ++i) {
            links_.push_back({(i + count - 1) % count, (i + 1) % count});
            if (turn_at(i) <= 0) reflex_corners_.push_back(i);
        }
        std::ranges::sort(reflex_corners_, {}, [&](int i) { return points_[i].x; });
    }

    int before(int i) const { return links_[i].before; }
    int after(int i) const { return links_[i].after; }
    bool is_convex() const { return reflex_corners_.empty(); }

    // If any corner lies inside an ear, then a reflex (concave) corner does.
    bool is_ear(int i) const {
        const dvec2 a = points_[before(i)];
        const dvec2 b = points_[i];
        const dvec2 c = points_[after(i)];
        if (a == b || b == c || c == a) return true;  // cutting it off changes nothing
        if (turn(a, b, c) <= 0) return false;

        const auto x_of = [&](int reflex) { return points_[reflex].x; };
        return std::none_of(
            std::ranges::lower_bound(reflex_corners_, std::min({a.x, b.x, c.x}), {}, x_of),
            std::ranges::upper_bound(reflex_corners_, std::max({a.x, b.x, c.x}), {}, x_of),
            [&](int reflex) {
                const dvec2 p = points_[reflex];
                const bool is_own = p == a || p == b || p == c;
                return !is_own && !links_[reflex].is_cut && turn(a, b, p) >= 0 &&
                       turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
            });
    }

    void cut(int i) {
        links_[before(i)].after = after(i);
        links_[after(i)].before = before(i);
        links_[i].is_cut = true;
    }

private:
    struct Link {
        int before;
        int after;
        bool is_cut = false;
    };

    double turn_at(int i) const { return turn(points_[before(i)], points_[i], points_[after(i)]); }

    std::vector<dvec2> points_;
    std::vector<Link> links_;
    std::vector<int> reflex_corners_;  // those not convex at the start, from left to right
};

}  // namespace

void add_polygon(Mesh& mesh, std::vector<Corner> corners, int material) {
    const auto add = [&](int a, int b, int c) {
        mesh.faces.push_back({{corners[a], corners[b], corners[c]}, material});
    };
    if (corners.size() == 3) return add(0, 1, 2);

    // An outline that crosses itself may have no ear. After a full round without one, the rest
    // becomes a triangle fan.
    Outline outline(flattened(mesh, corners));
    int at = 0;
    std::size_t left = corners.size();
    for (std::size_t misses = 0; !outline.is_convex() && left > 3 && misses < left;) {
        const int tip = outline.after(at);
        ++misses;
        if (outline.is_ear(tip)) {
            add(at, tip, outline.after(tip));
            outline.cut(tip);
            --left;
            misses = 0;
        }
        at = outline.after(at);
    }
    for (int i = outline.after(at); outline.after(i) != at; i = outline.after(i)) {
        add(at, i, outline.after(i));
    }
}

}  // namespace rb
