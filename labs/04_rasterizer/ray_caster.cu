#include "common/engines/ray/trace.cuh"
#include "common/scene/pinhole.h"
#include "labs/04_rasterizer/ray_caster.h"

namespace rb::rasterizer {
namespace {

SceneBuffers traceable(const Models& models) {
    Scene scene;
    for (const auto [a, b, c, material] : models.faces) {
        scene.triangles.push_back(
            {world_position(models, a), world_position(models, b), world_position(models, c)});
    }
    return {scene, build_bvh(scene)};
}

__global__ void cast_kernel(DeviceBvh bvh, Pinhole camera, Target target) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= target.size.width || y >= target.size.height) return;

    const Ray ray = camera.ray_through(film_point(target.size, x, y));
    const Hit hit = trace_closest(bvh, ray);
    target.keys[y * target.size.width + x] =
        hit.found() ? key_of(hit.distance * dot(ray.direction, camera.forward), hit.primitive)
                    : no_fragment;
}

}  // namespace

RayCaster::RayCaster(const Models& models) : buffers_(traceable(models)) {}

void RayCaster::cast(const Frustum& frustum, Target target) const {
    const dim3 block(8, 8);
    const dim3 grid(divide_up(target.size.width, block.x), divide_up(target.size.height, block.y));
    cast_kernel<<<grid, block>>>(buffers_.view().bvh, Pinhole(frustum.camera, frustum.aspect),
                                 target);
}

}  // namespace rb::rasterizer
