#include "reference_cpu/06_photon/list_sources.h"

#include <algorithm>

namespace rb::photon {
namespace {

using Kind = Source::Kind;

float scale_of(const Triangle& triangle) {
    return largest_magnitude(triangle.a, triangle.b, triangle.c);
}

// Whether two triangles are the halves of a parallelogram, split as a quad is: from its first
// corner to its third.
bool is_parallelogram(const Triangle& first, const Triangle& second) {
    const vec3 skew = (first.b - first.a) - (second.b - second.c);
    return second.a == first.a && second.b == first.c &&
           largest_magnitude(skew) <= rounding_margin * scale_of(first);
}

class SourceLister {
public:
    explicit SourceLister(const Scene& scene) : scene_(scene) {}

    Sources list() && {
        add_point_lights();
        add_triangle_lights();
        add_sphere_lights();
        add_surface(
            {.kind = Kind::sky, .position = scene_sphere_.center, .radius = scene_sphere_.radius},
            scene_.background);

        double cumulative = 0;
        for (std::size_t i = 0; i < list_.size(); ++i) {
            cumulative += watts_[i];
            list_[i].chance = static_cast<float>(watts_[i] / total_);
            list_[i].chances_so_far = static_cast<float>(cumulative / total_);
        }
        return {std::move(list_), static_cast<float>(total_)};
    }

private:
    static Sphere sphere_around(const Box& box) {
        constexpr float radius_per_diagonal = 0.505F;  // a half, with a margin
        if (!(box.low.x <= box.high.x)) return {vec3(0), 1};
        return {box.center(), radius_per_diagonal * length(box.size())};
    }

    void add_point_lights() {
        for (const PointLight& light : scene_.lights) {
            const vec3 to_center = scene_sphere_.center - light.position;
            add({.kind = scene_sphere_.radius < length(to_center) ? Kind::spot : Kind::point,
                 .position = light.position,
                 .edge_u = to_center,
                 .radius = scene_sphere_.radius,
                 .emission = light.power});
        }
    }

    void add_triangle_lights() {
        const std::vector<Triangle>& triangles = scene_.triangles;
        for (std::size_t i = 0; i < triangles.size(); ++i) {
            const int material = scene_.shading[i].material;
            if (scene_.materials[material].emission == Rgb(0)) continue;

            const auto& [a, b, c] = triangles[i];
            const bool is_quad = i + 1 < triangles.size() &&
                                 scene_.shading[i + 1].material == material &&
                                 is_parallelogram(triangles[i], triangles[i + 1]);
            const vec3 lift = direction_or(cross(b - a, c - a), vec3(0)) *
                              (4 * rounding_margin * scale_of(triangles[i]));
            add_surface({.kind = is_quad ? Kind::parallelogram : Kind::triangle,
                         .position = a + lift,
                         .edge_u = b - a,
                         .edge_v = is_quad ? c - b : c - a},
                        scene_.materials[material].emission);
            if (is_quad) ++i;
        }
    }

    void add_sphere_lights() {
        for (std::size_t i = 0; i < scene_.spheres.size(); ++i) {
            const auto [center, radius] = scene_.spheres[i];
            const float lift = 2 * rounding_margin * (largest_magnitude(center) + radius);
            add_surface({.kind = Kind::sphere, .position = center, .radius = radius + lift},
                        scene_.materials[scene_.sphere_materials[i]].emission);
        }
    }

    void add_surface(Source source, Rgb emission) {
        source.emission = emission;
        source.radiance = brightness(emission);
        add(source);
    }

    void add(const Source& source) {
        const double watts = brightness(watts_of(source));
        if (!(watts > 0)) return;
        list_.push_back(source);
        watts_.push_back(watts);
        total_ += watts;
    }

    static Rgb watts_of(Source source) {
        if (source.kind == Kind::point) return source.emission;
        if (source.kind != Kind::parallelogram) return emit_from_other(source, {}, {}).watts;
        source.kind = Kind::triangle;
        return 2.0F * watts_of(source);
    }

    const Scene& scene_;
    Sphere scene_sphere_ = sphere_around(scene_bounds(scene_));
    std::vector<Source> list_;
    std::vector<double> watts_;
    double total_ = 0;
};

}  // namespace

Box scene_bounds(const Scene& scene) {
    Box bounds;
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

Sources list_sources(const Scene& scene) {
    return SourceLister(scene).list();
}

}  // namespace rb::photon
