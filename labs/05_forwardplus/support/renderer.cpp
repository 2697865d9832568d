// Owns a job's buffers, renders them on either back end, and reads them back.
#include "common/device/host_copies.h"
#include "common/device/shared_upload.h"
#include "common/engines/raster/model_buffers.h"
#include "common/scene/readers/load_scene.h"
#include "common/system/errors.h"
#include "labs/05_forwardplus/support/support.h"

namespace rb::forwardplus {
namespace {

// A model without a scene file gets default lights. They would outshine a field, so it replaces them.
FrameLights lights_of(const Scene& scene, const Settings& settings) {
    LightField field = scene.light_field;
    const int from_scene = static_cast<int>(scene.lights.size()) - field.count;
    field.count = settings.light_count.value_or(field.count);
    if (settings.light_range) field.range = settings.light_range;
    field.spread = settings.light_spread;
    return {scene.studio && field.count > 0 ? 0 : from_scene,
            {field, settings.seed, settings.seconds}};
}

void warn_of_missing_field(const Scene& scene, const Settings& settings) {
    const bool changes_field =
        settings.light_range || settings.light_spread != 1 || settings.seconds > 0;
    if (changes_field && lights_of(scene, settings).field.size() == 0) {
        warn_once("--light-range, --light-spread and --time have no effect without --lights");
    }
}

Frame allocate_frame(Arena& arena, const Scene& scene, const Settings& settings) {
    const auto pixels_if = [&](bool is_needed) {
        return is_needed ? settings.size.pixel_count() : 0;
    };
    const int lights = lights_of(scene, settings).size();
    const ivec3 counts = settings.cluster_counts;
    const int clusters = counts.x * counts.y * counts.z;
    const bool has_lists = settings.needs_lists();
    const bool has_gbuffer = settings.needs_gbuffer();
    const bool has_colors = settings.is_lit() || settings.needs_outlines();
    return {
        .lights = arena.allocate<PointLight>(lights),
        .spheres = arena.allocate<vec4>(has_lists ? lights : 0),
        .boxes = arena.allocate<Box>(settings.needs_boxes() ? clusters : 0),
        .counts = arena.allocate<int>(has_lists ? clusters : 0),
        .starts = arena.allocate<int>(has_lists ? clusters + 1 : 0),
        .overdraw = arena.allocate<int>(settings.size.pixel_count()),
        .gbuffer = {.size = settings.size,
                    .depths = arena.allocate<float>(pixels_if(has_gbuffer || !settings.is_lit())),
                    .positions = arena.allocate<vec3>(pixels_if(settings.needs_normals())),
                    .normals = arena.allocate<vec3>(pixels_if(settings.needs_normals())),
                    .colors = arena.allocate<Rgb>(pixels_if(has_gbuffer)),
                    .finishes = arena.allocate<int>(pixels_if(has_gbuffer))},
        .codes = arena.allocate<unsigned>(pixels_if(has_gbuffer && settings.is_packed)),
        .clusters = arena.allocate<int>(pixels_if(settings.shows_clusters())),
        .target = {.colors = arena.allocate<Rgb>(pixels_if(has_colors)),
                   .lights_tried = arena.allocate<int>(pixels_if(has_colors))},
        .details = arena.allocate<PixelDetails>(pixels_if(scene.is_detailed()))};
}

class ClusteredRenderer final : public Renderer {
public:
    ClusteredRenderer(const Scene& scene, std::shared_ptr<ModelBuffers> models, const Job& job,
                      const Stages& stages)
        : stages_(stages),
          settings_(settings_of(job)),
          scene_(scene),
          models_(std::move(models)),
          finishes_(finishes_of(scene.materials), stages.memory()),
          geometry_(scene, models_->models(), stages.memory()),
          lists_(stages.memory()),
          buffers_(stages.memory()),
          frame_(allocate_frame(buffers_, scene, settings_)),
          copies_(stages.memory()) {}

    Passes passes() const override { return {}; }
    void set_time(float seconds) override { settings_.seconds = seconds; }

    void render(int /*pass*/, StageTimer& timer) override {
        const Frustum frustum =
            frustum_around(scene_.models.bounds, scene_.camera, settings_.size.aspect());
        grid_ = grid_in(frustum, settings_.size, settings_.cluster_counts);
        const World world{
            .frustum = frustum,
            .grid = grid_,
            .contents = models_->contents(),
            .shading = models_->shading(),
            .finishes = finishes_,
            .lights = lights_of(scene_, settings_),
            .clear_color = settings_.show == Show::outlines ? Rgb(1) : scene_.background};
        Stages run = stages_.timed_by(timer);
        render_frame(run, settings_, world, frame_, geometry_, lists_);
    }

    // Only what the view and the counters need.
    void read_back() override {
        copies_.clear();
        on_host_.target.colors = copies_.of(frame_.target.colors);
        if (settings_.show == Show::color && !settings_.needs_counters) return;

        on_host_.target.lights_tried = copies_.of(frame_.target.lights_tried);
        on_host_.overdraw = copies_.of(frame_.overdraw);
        on_host_.counts = lists_.counts();
        if (settings_.is_lit()) return;

        const auto& [size, depths, positions, normals, colors, finishes] = frame_.gbuffer;
        on_host_.gbuffer = {size,
                            copies_.of(depths),
                            copies_.of(positions),
                            copies_.of(normals),
                            copies_.of(colors),
                            copies_.of(finishes)};
        on_host_.boxes = copies_.of(frame_.boxes);
        on_host_.clusters = copies_.of(frame_.clusters);
    }

    Output output() const override {
        return output_of(settings_, grid_, frame_.lights.size(), on_host_);
    }

    std::vector<PixelValue> values_at(int x, int y) override {
        return values_of(grid_, frame_, stages_.memory(), y * settings_.size.width + x);
    }

private:
    Stages stages_;
    Settings settings_;
    const Scene& scene_;
    std::shared_ptr<ModelBuffers> models_;
    DeviceBuffer<Finish> finishes_;
    Geometry geometry_;
    ListStorage lists_;
    Arena buffers_;
    Frame frame_;
    ClusterGrid grid_{};  // of the latest picture

    HostCopies copies_;
    Frame on_host_{};
};

}  // namespace

DeviceSpan<int> ListStorage::room_for(DeviceSpan<const int> counts, int lights) {
    counts_ = download(counts, entries_.memory());
    for (const int count : counts_) {
        if (count >= 0 && count <= lights) continue;
        throw DeviceError(
            fmt::format("a count is {}, and can only be from 0 to {}", count, lights));
    }
    return entries_.room_for(reference::entries_for(counts_));
}

int ListStorage::longest() const {
    return counts_.empty() ? 0 : std::ranges::max(counts_);
}

FixedLightLists ListStorage::empty_lists(DeviceSpan<int> counts, int lights) {
    constexpr int first_entries = 1 << 24;  // enough for 100,000 lights in most scenes
    const int capacity = std::min(lights, std::max(first_entries / counts.size(), longest()));
    fill_with_zeros(counts, entries_.memory());
    return {capacity, counts,
            fixed_entries_.room_for(reference::entries_for(std::vector(counts.size(), capacity)))};
}

MakeRenderer prepare(const Scene& scene, BvhBuilder /*builder*/, StageTimer& /*setup*/) {
    require_pinhole(scene.camera, 5);
    return [&scene, models = SharedUpload<ModelBuffers>()](const Job& job,
                                                           const Stages& stages) mutable {
        // In a window, a key can still add the lights.
        if (!job.is_live) warn_of_missing_field(scene, settings_of(job));
        return std::make_unique<ClusteredRenderer>(scene, models.in(stages.memory(), scene), job,
                                                   stages);
    };
}

double bytes_for(const Scene& scene, const Job& job, Backend /*backend*/) {
    Arena arena = Arena::dry_run();
    allocate_frame(arena, scene, settings_of(job));
    return arena.bytes();
}

}  // namespace rb::forwardplus
