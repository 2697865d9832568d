// Given: calls the tasks in order.
#include <fmt/format.h>

#include "common/system/text.h"
#include "labs/05_forwardplus/backends.h"
#include "labs/05_forwardplus/given_kernels.h"
#include "labs/05_forwardplus/output.h"
#include "reference_cpu/05_forwardplus/reference.h"

namespace rb::forwardplus {
namespace {

class Pipeline final : public Renderer {
public:
    Pipeline(const Scene& scene, std::shared_ptr<ModelBuffers> buffers, const Job& job,
             TaskRunner& tasks)
        : scene_(scene),
          buffers_(std::move(buffers)),
          tasks_(tasks),
          plan_(job),
          geometry_(scene, buffers_->models()),
          lights_(plan_.lights_of(scene).size()),
          finishes_(finishes_of(scene.materials)),
          frame_(plan_, lights_.size()),
          starts_(frame_.counts.size() + 1) {}

    void render(int /*pass*/, StageTimer& stages) override {
        grid_ = plan_.grid_of(scene_);
        const Shading shading = buffers_->shading();

        stages.run("clear", [&] { clear_frame(); });
        stages.run("move_lights",
                   [&] { place_lights(shading.lights, plan_.lights_of(scene_), lights_); });
        stages.run("vertices",
                   [&] { geometry_.shade_vertices(frustum_of(scene_, plan_.size), plan_.size); });
        stages.run("bin", [&] { drawing_ = geometry_.bin_triangles(shading, frame_.overdraw); });
        if (plan_.needs_boxes()) stages.run("bound_clusters", [&] { make_boxes(); });
        if (plan_.needs_lists()) stages.run("light_lists", [&] { make_lists(); });
        stages.run("draw", [&] { draw(); });
        if (plan_.is_packed && plan_.stores_normals()) {
            stages.run("unpack", [&] { unpack_gbuffer(); });
        }
        if (plan_.is_lit() && plan_.needs_gbuffer()) stages.run("shade", [&] { shade_gbuffer(); });
        if (plan_.draws_outlines()) stages.run("outlines", [&] { outline(); });
        if (plan_.shows_clusters()) stages.run("find_clusters", [&] { look_up_clusters(); });
    }

    Passes passes() const override { return {}; }
    void set_time(float seconds) override { plan_.seconds = seconds; }
    void read_back() override { copy_for_output(plan_, frame_, copy_); }
    Output output() const override { return output_of(plan_, grid_, lights_.size(), copy_); }

    std::vector<PixelValue> values_at(int x, int y) override {
        return values_of(grid_, frame_, y * plan_.size.width + x);
    }

private:
    void clear_frame() {
        clear(target(), plan_.clear_color_of(scene_));
        frame_.depths.fill_with_zeros();
    }

    void make_boxes() { tasks_.call("bound_clusters", bound_clusters, grid_, frame_.boxes); }

    // The host waits for the counts, and makes room for just so many entries.
    void make_lists() {
        tasks_.call("count_lights", count_lights, grid_.view.view_from_world, lights_, frame_.boxes,
                    frame_.spheres, frame_.counts);
        copy_.counts = frame_.counts.download();
        for (const int count : copy_.counts) {
            if (count >= 0 && count <= lights_.size()) continue;
            throw DeviceError(
                fmt::format("a count is {}, and can only be from 0 to {}", count, lights_.size()));
        }
        const int total = reference::entries_for(copy_.counts);
        entries_ = room_for_entries_.room_for(total);
        tasks_.call("fill_lists", fill_lists, frame_.spheres, frame_.boxes, frame_.counts, starts_,
                    entries_);
    }

    void draw() {
        if (plan_.needs_only_depths()) {
            draw_depths(drawing_, frame_.depths);
        } else if (plan_.needs_gbuffer() && plan_.is_packed) {
            tasks_.call("draw_packed", draw_packed, drawing_, packed());
        } else if (plan_.needs_gbuffer()) {
            tasks_.call("draw_gbuffer", draw_gbuffer, drawing_, gbuffer());
        } else if (plan_.mode == Mode::forward_plus) {
            tasks_.call("shade_forward_plus", shade_forward_plus, drawing_, lighting(), lists(),
                        target());
        } else {
            tasks_.call("shade_forward", shade_forward, drawing_, lighting(), target());
        }
    }

    void unpack_gbuffer() {
        tasks_.call("unpack", unpack, packed(), frame_.positions, frame_.normals);
    }

    void shade_gbuffer() {
        if (plan_.is_toon) {
            tasks_.call("shade_toon", shade_toon, gbuffer(), lighting(), lists(), target());
        } else if (plan_.is_packed) {
            tasks_.call("shade_packed", shade_packed, packed(), lighting(), lists(), target());
        } else {
            tasks_.call("shade_deferred", shade_deferred, gbuffer(), lighting(), lists(), target());
        }
    }

    void outline() {
        tasks_.call("draw_outlines", draw_outlines, gbuffer(), pen_for(grid_.view), frame_.colors);
    }

    void look_up_clusters() {
        tasks_.call("find_clusters", find_clusters, grid_, frame_.depths, frame_.clusters);
    }

    Lighting lighting() const { return {scene_.camera.eye, scene_.ambient, lights_, finishes_}; }
    LightLists lists() const { return {grid_, starts_, entries_}; }
    Framebuffer target() { return {frame_.colors, frame_.lights_tried}; }

    GBuffer gbuffer() {
        return {plan_.size,     frame_.depths,  frame_.positions,
                frame_.normals, frame_.albedos, frame_.finishes};
    }

    PackedGBuffer packed() {
        return {grid_.view,   plan_.normal_bits, frame_.depths,
                frame_.codes, frame_.albedos,    frame_.finishes};
    }

    const Scene& scene_;
    std::shared_ptr<ModelBuffers> buffers_;
    TaskRunner& tasks_;
    Plan plan_;
    Geometry geometry_;
    DeviceBuffer<PointLight> lights_;
    DeviceBuffer<Finish> finishes_;
    DeviceFrame frame_;
    DeviceBuffer<int> starts_;
    DeviceBuffer<int> room_for_entries_{0};

    // Of the latest picture.
    ClusterGrid grid_{};
    Drawing drawing_{};
    DeviceSpan<int> entries_;
    Frame copy_;  // on the host, of what the output needs
};

}  // namespace

std::unique_ptr<Renderer> make_pipeline(const Scene& scene, std::shared_ptr<ModelBuffers> buffers,
                                        const Job& job, TaskRunner& tasks) {
    return std::make_unique<Pipeline>(scene, std::move(buffers), job, tasks);
}

}  // namespace rb::forwardplus
