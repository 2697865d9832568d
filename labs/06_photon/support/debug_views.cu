// The stages that draw the debugging views: photons as dots, the grid's cells, and the scene's geometry.
#include "common/device/for_each.cuh"
#include "labs/06_photon/support/support.h"

namespace rb::photon {
namespace {

constexpr int block = 64;

// The first surface along a ray that is not glass. The dots and the cells are seen straight through glass.
__host__ __device__ Interaction first_opaque(const DeviceScene& scene, Ray ray) {
    constexpr int max_layers = 16;
    Interaction surface = unmetered_surface(scene, ray);
    const auto is_glass = [&] {
        return surface.type == MaterialType::glass || surface.is_frosted_or_pane();
    };
    for (int i = 0; i < max_layers && surface.is_hit && is_glass(); ++i) {
        ray.origin = surface.position - surface.lift;
        surface = unmetered_surface(scene, ray);
    }
    return surface;
}

// Projects a point into the picture, unless it is out of view or hidden. `side` points away from the
// surface that it lies on.
__host__ __device__ void draw_dot(const Pass& pass, DeviceSpan<Dot> dots, vec3 position, vec3 side,
                                  Rgb value) {
    constexpr float depth_tolerance = 0.999F;
    const auto& [eye, forward, right, up] = pass.camera.lens.pinhole;
    const auto [width, height] = pass.camera.size;
    const vec3 offset = position - eye;
    const vec2 slope(dot(offset, right) / dot(right, right), -dot(offset, up) / dot(up, up));
    const vec2 place = (0.5F + 0.5F * slope / dot(offset, forward)) * vec2(width, height);
    const bool is_in_view = dot(offset, forward) > 0 && place.x >= 0 && place.x < width &&
                            place.y >= 0 && place.y < height;
    if (!is_in_view || dot(offset, side) > 0) return;

    const Interaction opaque = first_opaque(pass.scene, {eye, normalize(offset), infinity});
    if (opaque.is_hit && distance(eye, opaque.position) < depth_tolerance * length(offset)) return;

    Dot& target = dots[static_cast<int>(place.y) * width + static_cast<int>(place.x)];
#ifdef __CUDA_ARCH__
    atomicMax(&target, dot_of(position, value));
#else
#pragma omp critical
    target = std::max(target, dot_of(position, value));
#endif
}

// The distance along a ray at which it first passes close to an edge of a box, or infinity. Close means
// within `spread` times that distance, so that all lines are equally wide in the picture.
__host__ __device__ float edge_distance(const Ray& ray, vec3 low, vec3 high, float spread) {
    const vec3 to_low = (low - ray.origin) / ray.direction;
    const vec3 to_high = (high - ray.origin) / ray.direction;
    const vec3 enters = min(to_low, to_high);
    const vec3 leaves = max(to_low, to_high);
    const float enter = fmaxf(enters.x, fmaxf(enters.y, enters.z));
    const float leave = fminf(leaves.x, fminf(leaves.y, leaves.z));
    for (const float t : {enter, leave}) {
        const vec3 point = ray.origin + t * ray.direction;
        const vec3 is_near(lessThan(min(abs(point - low), abs(point - high)), vec3(spread * t)));
        if (enter <= leave && is_near.x + is_near.y + is_near.z >= 2) return t;
    }
    return infinity;
}

// The scene, lit from the eye, with the edges of its bounding boxes. Hidden edges are dim.
__host__ __device__ Rgb boxes_over(const Pass& pass, const Ray& ray, const Interaction& surface) {
    constexpr float line_pixels = 1.5F;
    const float spread =
        2 * line_pixels * length(pass.camera.lens.pinhole.to_top_edge) / pass.camera.size.height;
    float nearest = infinity;
    const auto add = [&](vec3 low, vec3 high) {
        nearest = fminf(nearest, edge_distance(ray, low, high, spread));
    };
    for (const MeshRange& mesh : pass.scene.meshes) {
        add(mesh.bounds.low, mesh.bounds.high);
    }
    for (const Field& field : pass.scene.fields) {
        add(field.bounds.low, field.bounds.high);
    }
    for (const Sphere& sphere : pass.scene.spheres) {
        add(sphere.center - sphere.radius, sphere.center + sphere.radius);
    }

    const Rgb lit = surface.color * (0.05F - 0.3F * dot(surface.normal, ray.direction));
    if (nearest == infinity) return lit;
    const bool is_hidden =
        surface.is_hit && distance(ray.origin, surface.position) < nearest * (1 - 4 * spread);
    return mix(lit, Rgb(1, 0.6F, 0.05F), is_hidden ? 0.15F : 1.0F);
}

// Each bucket has its own hue, and is brighter if it has more photons. It is at half brightness if it has
// as many as it would if all photons lay on one square of the scene's size.
__host__ __device__ Rgb cell_color(const PhotonGrid& grid, const Interaction& surface,
                                   float scene_size) {
    if (!surface.is_hit) return Rgb(0);
    const auto& [cell_size, photons, starts] = grid;
    const int bucket = bucket_of(ivec3(floor(surface.position / cell_size)), grid.bucket_count());
    const float count = glm::max(starts[bucket + 1] - static_cast<float>(starts[bucket]), 0.0F);
    const float typical = 1 + photons.size() * cell_size * cell_size / (scene_size * scene_size);
    const float hue = 2 * pi * random_float({.pixel = static_cast<unsigned>(bucket)}, 0);
    const Rgb color = 0.55F + 0.45F * Rgb(cosf(hue), cosf(hue + 2), cosf(hue + 4));
    return color * (count / (count + typical));
}

__host__ __device__ Rgb geometry_color(const Pass& pass, const PhotonGrid& grid, int pixel) {
    const ImageSize size = pass.camera.size;
    const Ray ray = pass.camera.lens.pinhole.ray_through(
        film_point(size, pixel % size.width, pixel / size.width));
    if (pass.show == Show::cells) {
        return cell_color(grid, first_opaque(pass.scene, ray), pass.scene_size);
    }

    const Interaction surface = unmetered_surface(pass.scene, ray);
    if (pass.show == Show::boxes) return boxes_over(pass, ray, surface);
    if (!surface.is_hit) return Rgb(0);
    return pass.show == Show::normal ? surface.normal : Rgb(distance(ray.origin, surface.position));
}

}  // namespace

void draw_dots(Processor processor, Pass pass, const PhotonMap& map, DeviceSpan<Dot> dots) {
    fill_with_zeros(dots, memory_of(processor));
    if (pass.show == Show::photons) {
        const DeviceSpan<const Photon> stored = map.stored;
        for_each<block>(processor, stored.size(), [=] __host__ __device__(int i) {
            const Photon photon = stored[i];
            draw_dot(pass, dots, photon.position, photon.normal,
                     photon.power / pass.watts_per_photon);
        });
        return;
    }

    // A beam is drawn where it first hits, with its power or its cost. Its power is also drawn at its origin.
    const DeviceSpan<const Beam> beams = map.beams;
    const DeviceSpan<const Cost> costs = map.costs;
    for_each<block>(processor, beams.size(), [=] __host__ __device__(int i) {
        const Beam beam = beams[i];
        const bool is_cost = pass.show == Show::photon_cost;
        const Rgb value = is_cost ? Rgb(heat_of(costs[i])) : beam.power / pass.watts_per_photon;
        if (!is_cost) draw_dot(pass, dots, beam.origin, vec3(0), value);

        // A ray whose direction is NaN would visit every node of the BVH.
        if (!(fabsf(length(beam.direction) - 1) < 0.5F)) return;
        const Interaction surface = unmetered_surface(pass.scene, beam.ray());
        if (surface.is_hit) draw_dot(pass, dots, surface.position, surface.lift, value);
    });
}

void show(Processor processor, Pass pass, PhotonGrid grid, Pixels pixels) {
    for_each<block>(processor, pixels.size(), [=] __host__ __device__(int i) {
        pixels.light[i] = geometry_color(pass, grid, pixels.first + i);
    });
}

}  // namespace rb::photon
