#include "reference_cpu/06_photon/list_sources.h"

#include <algorithm>

#include "common/scene/analysis.h"
#include "common/scene/material_point.h"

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

    Sources list(bool with_sky) && {
        add_point_lights();
        add_triangle_lights();
        add_sphere_lights();
        add_surface(
            {.kind = Kind::sky, .position = scene_sphere_.center, .radius = scene_sphere_.radius},
            with_sky ? scene_.background : Rgb(0));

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
        for (const SpotLight& spot : scene_.spots) {
            add({.kind = Kind::cone,
                 .position = spot.light.position,
                 .edge_u = spot.direction,
                 .edge_v = {spot.cos_inner, spot.cos_outer, 0},
                 .emission = spot.light.power});
        }
    }

    void add_triangle_lights() {
        const std::vector<Triangle>& triangles = scene_.triangles;
        for (std::size_t i = 0; i < triangles.size(); ++i) {
            const int material = scene_.shading[i].material;
            if (scene_.materials[material].emission == Rgb(0)) continue;

            if (emission_varies(material)) {
                add_varying_triangle(static_cast<int>(i));
                continue;
            }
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
            const int material = scene_.sphere_materials[i];
            const Rgb emission = scene_.materials[material].emission;
            if (emission != Rgb(0) && emission_varies(material)) {
                add_varying_sphere({center, radius + lift}, material);
            } else {
                add_surface({.kind = Kind::sphere, .position = center, .radius = radius + lift},
                            emission);
            }
        }
    }

    bool emission_varies(int material) const {
        if (!scene_.is_detailed()) return false;
        const MaterialDetails& details = scene_.details[material];
        return details[Map::emission].exists() || details.may_be_cut_out() ||
               details.emits_from_back;
    }

    // A source is evenly bright. So a triangle with an image is cut into cuts^2 smaller ones, each with
    // the emission at its centre.
    void add_varying_triangle(int index) {
        constexpr double max_pieces = 200'000;  // in the whole scene
        const Triangle& triangle = scene_.triangles[index];
        const int material = scene_.shading[index].material;
        const MaterialDetails& details = scene_.details[material];
        const bool has_image = details[Map::emission].exists() || details[Map::alpha].exists();
        const int cuts =
            has_image ? std::clamp(static_cast<int>(std::sqrt(max_pieces / scene_.emitters.size())),
                                   1, 128)
                      : 1;
        const vec3 edge_u = (triangle.b - triangle.a) / static_cast<float>(cuts);
        const vec3 edge_v = (triangle.c - triangle.a) / static_cast<float>(cuts);
        const vec3 lift = direction_or(cross(edge_u, edge_v), vec3(0)) *
                          (4 * rounding_margin * scale_of(triangle));

        // Half of the pieces are turned by 180 degrees, and have a sign of -1.
        const auto add_piece = [&](vec2 corner, float sign) {
            const vec2 uv = (corner + sign / 3) / static_cast<float>(cuts);
            const MaterialPoint point(scene_, material, index, vec3(1 - uv.x - uv.y, uv));
            const vec3 position = triangle.a + corner.x * edge_u + corner.y * edge_v;
            add_surface({Kind::triangle, position + lift, sign * edge_u, sign * edge_v},
                        point.emission(true) * point.coverage(true));
            add_surface({Kind::triangle, position - lift, sign * edge_v, sign * edge_u},
                        point.emission(false) * point.coverage(false));
        };
        for (int u = 0; u < cuts; ++u) {
            for (int v = 0; u + v < cuts; ++v) {
                add_piece(vec2(u, v), 1);
                if (u + v + 1 < cuts) add_piece(vec2(u + 1, v + 1), -1);
            }
        }
    }

    // Small squares of equal area, which touch the sphere along a golden-angle spiral.
    void add_varying_sphere(const Sphere& sphere, int material) {
        constexpr int squares = 4096;
        const float side = sphere.radius * std::sqrt(4 * pi / squares);
        for (int i = 0; i < squares; ++i) {
            const Basis basis(
                point_on_cap(-1, {(i + 0.5F) / squares, glm::fract(i * std::numbers::phi)}));
            const MaterialPoint point(scene_, material, sphere_uv(basis.z));
            add_surface({Kind::parallelogram,
                         sphere.center + basis.to_world({-side / 2, -side / 2, sphere.radius}),
                         side * basis.x, side * basis.y},
                        point.emission(true) * point.coverage(true));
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

Sources list_sources(const Scene& scene, bool with_sky) {
    return SourceLister(scene).list(with_sky);
}

}  // namespace rb::photon
