#include "common/engines/ray/host_trace.h"

#include <algorithm>

#include "common/scene/lighting.h"

namespace rb {
namespace {

// A CPU has a call stack to spare, so the traversal is a recursion.
struct Walk {
    const DeviceBvh& bvh;
    RayView view;
    vec3 inverse_direction;
    Hit hit;
    const Hit* passed;

    // Where the ray enters the box, or infinity if it does not before the nearest hit so far.
    float distance_to(const BvhNode& node) const {
        const vec3 to_low = (node.low - view.origin) * inverse_direction;
        const vec3 to_high = (node.high - view.origin) * inverse_direction;
        const vec3 enters = min(to_low, to_high);
        const vec3 leaves = max(to_low, to_high);
        const float enter = std::max({0.0F, enters.x, enters.y, enters.z});
        const float leave = std::min({hit.distance, leaves.x, leaves.y, leaves.z});
        return enter <= leave * box_slack ? enter : infinity;
    }

    void visit(const BvhNode& node, float distance) {
        if (distance == infinity || distance > hit.distance * box_slack) return;
        ++hit.nodes_visited;
        if (node.is_leaf()) {
            for (int i = node.first; i < node.first + node.count; ++i) {
                const BvhPrimitive& primitive = bvh.primitives[i];
                hit.keep_nearer(passed != nullptr ? distance_after(*passed, view, primitive)
                                                  : primitive_distance(view, primitive),
                                primitive.number);
            }
            return;
        }
        const BvhNode& left = bvh.nodes[node.first];
        const BvhNode& right = bvh.nodes[node.first + 1];
        const float to_left = distance_to(left);
        const float to_right = distance_to(right);
        if (to_left <= to_right) {
            visit(left, to_left);
            visit(right, to_right);
        } else {
            visit(right, to_right);
            visit(left, to_left);
        }
    }
};

}  // namespace

Hit trace_on_host(const DeviceBvh& bvh, const Ray& ray, const Hit* passed) {
    Walk walk{bvh, RayView(ray), 1.0F / ray.direction, no_hit(ray), passed};
    walk.visit(bvh.nodes[0], walk.distance_to(bvh.nodes[0]));
    return walk.hit;
}

Rgb shade_on_host(const DeviceScene& scene, const Surface& surface) {
    Rgb color = unlit_color(surface, scene.ambient);
    for (const PointLight& light : scene.lights) {
        const Rgb reflected = reflected_light(surface, light);
        if (reflected != Rgb(0) && !trace_on_host(scene.bvh, shadow_ray(surface, light)).found()) {
            color += reflected;
        }
    }
    return color;
}

}  // namespace rb
