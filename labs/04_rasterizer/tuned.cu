// Further reading: the whole lab on the raster engine in common/engines/raster/.
//
// The tasks store every vertex's varyings, every triangle and every fragment. Here a vertex keeps 16
// bytes and a pixel 8. One kernel then shades each pixel's three vertices again, blends them and lights
// the result, all in registers: the arithmetic costs less than the memory did.
#include "common/device/warp.cuh"
#include "common/engines/raster/in_order.cuh"
#include "common/engines/raster/interpolation.h"
#include "common/engines/raster/phong.h"
#include "common/engines/raster/rasterizer.h"
#include "common/system/errors.h"
#include "labs/04_rasterizer/backends.h"
#include "labs/04_rasterizer/device_renderer.h"
#include "labs/04_rasterizer/outline.h"
#include "labs/04_rasterizer/ray_caster.h"

namespace rb::rasterizer {
namespace {

constexpr int block = 256;

// From a pixel's key to its value in the picture.
struct Painter {
    DeviceModels models;
    DeviceSpan<const mat3> normal_matrices;
    mat4 clip_from_world;
    Shading shading;
    ImageSize size;
    Show show;
    bool is_affine;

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
        const vec3 shares = shares_at(ndc_of(pixel, size), clip(a), clip(b), clip(c), is_affine);
        const Fragment fragment = fragment_on({a.position, b.position, c.position}, face.material,
                                              blend_of(shares, a, b, c), shading);
        return show == Show::color ? phong_color(fragment, shading) : attribute_of(fragment, show);
    }
};

__global__ void paint_kernel(Painter paint, DeviceSpan<const Key> keys, DeviceSpan<vec3> picture) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < keys.size()) picture[i] = paint(i, keys[i]);
}

__global__ void in_order_kernel(OrderedBins bins, Painter paint, DeviceSpan<Key> keys,
                                DeviceSpan<vec3> picture, DeviceSpan<unsigned long long> total) {
    int shaded = 0;
    draw_in_order(bins, [&](int pixel, Key key) {
        keys[pixel] = key;
        if (!picture.empty()) picture[pixel] = paint(pixel, key);
        ++shaded;
    });
    for (int distance = warp_lanes / 2; distance > 0; distance /= 2) {
        shaded += __shfl_xor_sync(whole_warp, shaded, distance);
    }
    if (own_lane() == 0) atomicAdd(&total[0], shaded);
}

__global__ void outline_kernel(Projection projection, Show show, Target target) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const auto plot = [&](int pixel, Key key) { atomicMin(&target.keys[pixel], key); };
    if (show == Show::vertices && i < projection.vertices.size()) {
        draw_dot(projection.clip_position(i), i, target.size, plot);
    }
    if (show == Show::wireframe && i < projection.models.faces.size()) {
        projection.for_each_triangle(
            i, [&](const ScreenTriangle& triangle) { draw_edges(triangle, target.size, plot); });
    }
}

class Tuned final : public DeviceRenderer {
public:
    Tuned(const Scene& scene, std::shared_ptr<ModelBuffers> buffers, const Job& job)
        : DeviceRenderer(scene, std::move(buffers), Plan(job), /*stores_all=*/false),
          normal_matrices_(normal_matrices_of(scene.models)),
          rasterizer_(models_) {
        if (plan_.method != Method::rays) return;
        if (plan_.culls || !std::isnan(plan_.near)) {
            throw InputError("--method rays has no --cull and no --near");
        }
        rays_ = std::make_unique<RayCaster>(scene.models);
    }

    void render(int /*pass*/, StageTimer& stages) override {
        frustum_ = plan_.frustum_of(scene_);
        const Painter painter{models_,
                              normal_matrices_,
                              clip_from_world(frustum_),
                              buffers_->shading(),
                              plan_.size,
                              plan_.show,
                              plan_.is_affine};
        if (plan_.method == Method::rays) {
            stages.run("cast_rays", [&] { rays_->cast(frustum_, {plan_.size, frame_.keys, {}}); });
        } else {
            stages.run("project", [&] {
                projection_ = rasterizer_.project(frustum_, plan_.size, plan_.culls);
            });
            if (plan_.method == Method::in_order) return shade_in_order(painter, stages);
            stages.run("rasterize", [&] { draw(); });
        }
        if (plan_.has_picture()) stages.run("shade", [&] { paint(painter); });
    }

    Output output() const override {
        Output output = DeviceRenderer::output();
        if (plan_.method == Method::in_order) {
            output.counters.push_back(
                {"fragments_shaded", static_cast<double>(fragments_shaded_.download()[0])});
        }
        return output;
    }

private:
    void draw() {
        if (plan_.show >= Show::depth) return rasterizer_.draw(projection_, cleared_target());
        const int threads = std::max(models_.positions.size(), models_.faces.size());
        outline_kernel<<<threads / block + 1, block>>>(projection_, plan_.show, cleared_target());
    }

    void paint(const Painter& painter) {
        paint_kernel<<<divide_up(frame_.keys.size(), block), block>>>(painter, frame_.keys,
                                                                      frame_.picture);
    }

    void shade_in_order(const Painter& painter, StageTimer& stages) {
        OrderedBins bins{};
        stages.run("bin", [&] { bins = binner_.bin(projection_); });
        stages.run("draw_in_order", [&] {
            const Target target = cleared_target();
            if (plan_.has_picture()) paint(painter);  // the background
            fragments_shaded_.fill_with_zeros();
            const dim3 grid(bins.tiles().width, bins.tiles().height);
            in_order_kernel<<<grid, dim3(OrderedBins::side, OrderedBins::side)>>>(
                bins, painter, target.keys, frame_.picture, fragments_shaded_);
        });
    }

    DeviceBuffer<mat3> normal_matrices_;
    Rasterizer rasterizer_;
    Projection projection_{};
    OrderedBinner binner_;
    DeviceBuffer<unsigned long long> fragments_shaded_{1};
    std::unique_ptr<RayCaster> rays_;
};

}  // namespace

std::unique_ptr<Renderer> make_tuned(const Scene& scene, std::shared_ptr<ModelBuffers> buffers,
                                     const Job& job) {
    return std::make_unique<Tuned>(scene, std::move(buffers), job);
}

}  // namespace rb::rasterizer
