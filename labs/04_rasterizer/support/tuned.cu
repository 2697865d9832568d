// Further reading: the whole lab on the raster engine in common/engines/raster/.
//
// The tasks store every vertex's varyings, every triangle and every fragment. Here a vertex keeps 16
// bytes and a pixel 8. One kernel then shades each pixel's three vertices again, interpolates them and
// lights the result, all in registers. That arithmetic costs less than the memory traffic that it saves.
#include "common/device/warp.cuh"
#include "common/engines/raster/in_order.cuh"
#include "common/engines/raster/interpolation.h"
#include "common/engines/raster/model_buffers.h"
#include "common/engines/raster/phong.h"
#include "common/engines/raster/rasterizer.h"
#include "common/engines/ray/scene_buffers.h"
#include "common/engines/ray/trace.cuh"
#include "common/scene/pinhole.h"
#include "common/system/errors.h"
#include "labs/04_rasterizer/support/outline.h"
#include "labs/04_rasterizer/support/support.h"

namespace rb::rasterizer {

struct TunedBuffers {
    TunedBuffers(const Scene& scene, const DeviceModels& models)
        : normal_matrices(normal_matrices_of(scene.models)), rasterizer(models) {}

    DeviceBuffer<mat3> normal_matrices;
    Rasterizer rasterizer;
    OrderedBinner binner;
    std::unique_ptr<SceneBuffers> traceable;  // only for Method::rays
};

namespace {

constexpr int block = 256;

// Computes a pixel's value in the picture from its key.
struct PixelShader {
    DeviceModels models;
    DeviceSpan<const mat3> normal_matrices;
    mat4 clip_from_world;
    Shading shading;
    ImageSize size;
    Show show;
    bool is_affine;
    DeviceSpan<const PixelDetails> details{};  // empty unless the scene is detailed

    __device__ vec3 operator()(int pixel, Key key) const {
        if (key == no_fragment) return show == Show::color ? shading.background : vec3(0);
        const auto vertex = [&](int i) { return varyings_of(models, normal_matrices, i); };
        if (show == Show::vertices) return vertex(primitive_in(key)).normal;

        const IndexedFace face = models.faces[primitive_in(key)];
        const Varyings a = vertex(face.a);
        const Varyings b = vertex(face.b);
        const Varyings c = vertex(face.c);
        const auto clip = [&](const Varyings& corner) {
            return transformed(clip_from_world, corner.position);
        };
        const vec3 barycentrics =
            shares_at(ndc_of(pixel, size), clip(a), clip(b), clip(c), is_affine);
        Fragment fragment = fragment_on({a.position, b.position, c.position}, face.material,
                                        blend_of(barycentrics, a, b, c), shading);
        if (!details.empty()) fragment.color *= details[pixel].tint;
        return show == Show::color ? phong_color(fragment, shading) : attribute_of(fragment, show);
    }
};

__global__ void shade_kernel(PixelShader shader, DeviceSpan<const Key> keys,
                             DeviceSpan<vec3> picture) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < keys.size()) picture[i] = shader(i, keys[i]);
}

__global__ void in_order_kernel(OrderedBins bins, PixelShader shader, DeviceSpan<Key> keys,
                                DeviceSpan<vec3> picture, DeviceSpan<unsigned long long> total) {
    int shaded = 0;
    draw_in_order(bins, [&](int pixel, Key key) {
        keys[pixel] = key;
        if (!picture.empty()) picture[pixel] = shader(pixel, key);
        ++shaded;
    });
    for (int distance = warp_lanes / 2; distance > 0; distance /= 2) {
        shaded += __shfl_xor_sync(full_warp_mask, shaded, distance);
    }
    if (lane_id() == 0) atomicAdd(&total[0], shaded);
}

__global__ void outline_kernel(Projection projection, Show show, Target target) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (show == Show::vertices && i < projection.vertices.size()) {
        draw_dot(projection.clip_position(i), i, target);
    }
    if (show == Show::wireframe && i < projection.models.faces.size()) {
        projection.for_each_triangle(
            i, [&](const ScreenTriangle& triangle) { draw_edges(triangle, target); });
    }
}

// For comparison, lab 1's engine finds the same keys with a ray for each pixel.
__global__ void cast_kernel(DeviceBvh bvh, Pinhole camera, ImageSize size, DeviceSpan<Key> keys) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= size.width || y >= size.height) return;

    const Ray ray = camera.ray_through(film_point(size, x, y));
    const Hit hit = trace_closest(bvh, ray);
    keys[y * size.width + x] =
        hit.found() ? key_of(hit.distance * dot(ray.direction, camera.forward), hit.primitive)
                    : no_fragment;
}

// The BVH is in world space, so it is valid only while no object moves.
std::unique_ptr<SceneBuffers> make_traceable(const Models& models) {
    Scene scene;
    for (const auto [a, b, c, material] : models.faces) {
        scene.triangles.push_back(
            {world_position(models, a), world_position(models, b), world_position(models, c)});
    }
    return std::make_unique<SceneBuffers>(scene, build_bvh(scene));
}

void cast_rays(DeviceBvh bvh, const Frustum& frustum, const Frame& frame) {
    const dim3 tile(8, 8);
    const dim3 grid(divide_up(frame.size.width, tile.x), divide_up(frame.size.height, tile.y));
    cast_kernel<<<grid, tile>>>(bvh, Pinhole(frustum.camera, frustum.aspect), frame.size,
                                frame.keys);
}

void draw(Rasterizer& rasterizer, const Projection& projection, Show show, Target target) {
    if (show >= Show::depth) return rasterizer.draw(projection, target);
    const int threads = std::max(projection.vertices.size(), projection.models.faces.size());
    outline_kernel<<<threads / block + 1, block>>>(projection, show, target);
}

void shade_pixels(const PixelShader& shader, const Frame& frame) {
    shade_kernel<<<divide_up(frame.keys.size(), block), block>>>(shader, frame.keys, frame.picture);
}

void shade_in_order(const OrderedBins& bins, const PixelShader& shader, const Frame& frame) {
    const Target target = frame.cleared_target();
    if (!frame.picture.empty()) shade_pixels(shader, frame);  // the background
    fill_with_zeros(frame.fragments_shaded, frame.memory);
    const dim3 grid(bins.tiles().width, bins.tiles().height);
    in_order_kernel<<<grid, dim3(OrderedBins::side, OrderedBins::side)>>>(
        bins, shader, target.keys, frame.picture, frame.fragments_shaded);
}

}  // namespace

std::shared_ptr<TunedBuffers> allocate_tuned(const Scene& scene, const DeviceModels& models,
                                             const Settings& settings) {
    auto buffers = std::make_shared<TunedBuffers>(scene, models);
    if (settings.method == Method::rays) {
        if (settings.cull || settings.near) {
            throw InputError("--method rays has no --cull and no --near");
        }
        buffers->traceable = make_traceable(scene.models);
    }
    return buffers;
}

void render_tuned(Stages& run, const Settings& settings, const World& world, const Frame& frame,
                  TunedBuffers& buffers) {
    PixelShader shader{world.models,   buffers.normal_matrices, clip_from_world(world.frustum),
                       world.shading,  settings.size,           settings.show,
                       settings.affine};
    if (settings.method == Method::rays) {
        run.as("cast_rays",
               [&] { cast_rays(buffers.traceable->view().bvh, world.frustum, frame); });
    } else {
        Projection projection{};
        run.as("project", [&] {
            projection = buffers.rasterizer.project(world.frustum, settings.size, settings.cull);
        });
        if (settings.method == Method::in_order) {
            OrderedBins bins{};
            run.as("bin", [&] { bins = buffers.binner.bin(projection); });
            run.as("draw_in_order", [&] { shade_in_order(bins, shader, frame); });
            if (!world.contents.is_detailed()) return;
        } else {
            run.as("rasterize", [&] {
                draw(buffers.rasterizer, projection, settings.show, frame.cleared_target());
            });
        }
    }
    const bool has_details = world.contents.is_detailed() && settings.show >= Show::depth;
    if (has_details) {
        run(alpha_test, settings, world, frame);
        shader.details = frame.details;
    }
    if (settings.has_picture()) run.as("shade", [&] { shade_pixels(shader, frame); });
    if (has_details && settings.show == Show::color) run(add_details, frame.details, frame.picture);
}

}  // namespace rb::rasterizer
