// Given: calls the tasks in order. Every stage reads the buffer that the one before it wrote.
#include <fmt/format.h>

#include "common/system/text.h"
#include "labs/04_rasterizer/backends.h"
#include "labs/04_rasterizer/device_renderer.h"
#include "labs/04_rasterizer/given_kernels.h"
#include "reference_cpu/04_rasterizer/reference.h"

namespace rb::rasterizer {
namespace {

constexpr int spare_triangles = 4096;  // for the pieces of clipped faces, until more are needed

// A count from a task sizes a buffer, so a wild one must stop here.
int checked_count(int count, std::int64_t most) {
    if (count >= 0 && count <= most) return count;
    throw DeviceError(fmt::format("its count is {}, and can only be from 0 to {}", count, most));
}

class Pipeline final : public DeviceRenderer {
public:
    Pipeline(const Scene& scene, std::shared_ptr<ModelBuffers> buffers, const Job& job,
             TaskRunner& tasks)
        : DeviceRenderer(scene, std::move(buffers), Plan(job), /*stores_all=*/true),
          tasks_(tasks),
          mesh_{models_.faces, frame_.clip_positions, frame_.varyings},
          normal_matrices_(models_.model_matrices.size()),
          room_for_triangles_(models_.faces.size() + spare_triangles),
          cursors_(tile_grid(plan_.size).pixel_count()),
          starts_(cursors_.size() + 1) {}

    void render(int /*pass*/, StageTimer& stages) override {
        frustum_ = plan_.frustum_of(scene_);
        const Shading shading = buffers_->shading();

        stages.run("shade_vertices", [&] { transform_vertices(); });
        if (plan_.show == Show::vertices) {
            return stages.run("dots",
                              [&] { draw_vertices(mesh_, cleared_target(), frame_.picture); });
        }
        stages.run("assemble", [&] { make_triangles(); });
        if (plan_.culls) stages.run("cull", [&] { keep_fronts(); });
        if (plan_.show == Show::wireframe) {
            return stages.run("lines", [&] { draw_wireframe(triangles_, cleared_target()); });
        }
        if (plan_.is_tiled) stages.run("bin", [&] { make_lists(); });
        stages.run("rasterize", [&] { draw_triangles(); });
        if (!plan_.needs_fragments()) return;

        stages.run("interpolate", [&] { blend_varyings(); });
        stages.run("look_up", [&] { make_fragments(shading); });
        if (plan_.show == Show::color) stages.run("shade_fragments", [&] { light(shading); });
    }

    Output output() const override {
        Output output = DeviceRenderer::output();
        if (plan_.counts_work && plan_.show != Show::vertices) {
            count_work(output, download(triangles_), host_starts_);
        }
        return output;
    }

private:
    void transform_vertices() {
        tasks_.call("shade_vertices", shade_vertices, frustum_, models_, normal_matrices_,
                    frame_.clip_positions, frame_.varyings);
    }

    void make_triangles() {
        const auto attempt = [&] {
            count_.fill_with_zeros();
            tasks_.call("assemble", assemble, plan_.size, mesh_.faces, mesh_.clip_positions, count_,
                        room_for_triangles_);
            return checked_count(count_.download()[0],
                                 std::int64_t{ClipPolygon::most_corners} * mesh_.faces.size());
        };
        int count = attempt();
        if (count > room_for_triangles_.size()) {
            room_for_triangles_.room_for(count);
            count = attempt();
        }
        triangles_ = room_for_triangles_.part(0, count);
    }

    void keep_fronts() {
        int count = -1;
        tasks_.call("cull_back_faces", cull_back_faces, triangles_, count);
        triangles_ = triangles_.part(0, checked_count(count, triangles_.size()));
    }

    // Count, scan and fill. The host must know the total anyway, so it scans the few counts itself.
    void make_lists() {
        cursors_.fill_with_zeros();
        tasks_.call("bin_triangles", bin_triangles, plan_.size, triangles_, cursors_, {});
        host_starts_ = reference::starts_of(cursors_.download());
        starts_.upload(host_starts_);
        cursors_.upload({host_starts_.begin(), host_starts_.end() - 1});
        tasks_.call("bin_triangles", bin_triangles, plan_.size, triangles_, cursors_,
                    entries_.room_for(host_starts_.back()));
    }

    void draw_triangles() {
        if (plan_.is_tiled) {
            const Bins bins{starts_, entries_.part(0, host_starts_.back())};
            tasks_.call("rasterize_tiles", rasterize_tiles, triangles_, bins, cleared_target());
        } else {
            tasks_.call("rasterize", rasterize, triangles_, cleared_target());
        }
    }

    void blend_varyings() {
        tasks_.call("interpolate", interpolate, mesh_, plan_.size, frame_.keys, plan_.is_affine,
                    frame_.pixels);
    }

    void make_fragments(const Shading& shading) {
        look_up(mesh_, shading, frame_.keys, frame_.pixels, frame_.fragments, plan_.show,
                frame_.picture);
    }

    void light(const Shading& shading) {
        tasks_.call("shade_fragments", shade_fragments, shading, frame_.fragments, frame_.picture);
    }

    TaskRunner& tasks_;
    ShadedMesh mesh_;
    DeviceBuffer<mat3> normal_matrices_;
    DeviceBuffer<int> count_{1};
    DeviceBuffer<ScreenTriangle> room_for_triangles_;
    DeviceSpan<ScreenTriangle> triangles_;
    DeviceBuffer<int> cursors_;
    DeviceBuffer<int> starts_;
    std::vector<int> host_starts_;
    DeviceBuffer<int> entries_{0};
};

}  // namespace

std::unique_ptr<Renderer> make_pipeline(const Scene& scene, std::shared_ptr<ModelBuffers> buffers,
                                        const Job& job, TaskRunner& tasks) {
    return std::make_unique<Pipeline>(scene, std::move(buffers), job, tasks);
}

}  // namespace rb::rasterizer
