// Owns a job's buffers, renders them a band of a pass at a time on either back end, and reads them back.
#include <utility>

#include "common/device/host_copies.h"
#include "common/engines/ray/traced_scene.h"
#include "labs/06_photon/support/support.h"

namespace rb::photon {

PhotonMap::PhotonMap(const Plan& plan, Memory memory)
    : plan_(plan),
      arena_(memory),
      count_(1, memory),
      store_(plan.first_room, memory),
      sorted_(plan.has_map() ? plan.first_room : 0, memory),
      tree_(0, memory),
      tree_keys_(0, memory),
      keys_(plan.has_grid() ? plan.first_room : 0, memory),
      order_(keys_.size(), memory) {
    beams = arena_.allocate<Beam>(plan.photons);
    costs = arena_.allocate<Cost>(plan.photons);
    starts = arena_.allocate<int>(plan.has_grid() ? plan.buckets + 1 : 0);
}

PhotonStore PhotonMap::empty_store() {
    count_.fill_with_zeros();
    fill_with_zeros(costs, count_.memory());
    return {store_, count_};
}

bool PhotonMap::must_trace_again() {
    const unsigned long long count = count_.download().front();
    const bool was_second_try = std::exchange(is_second_try_, false);
    if (std::cmp_greater(count, room())) {
        if (was_second_try) {
            throw std::runtime_error(
                "the count of photons must go on rising when the store is full");
        }
        plan_.require_room(1.125 * static_cast<double>(count));  // room_for adds an eighth
        store_.room_for(count);
        if (plan_.has_map()) sorted_.room_for(count);
        ++second_tries;
        is_second_try_ = true;
        return true;
    }
    stored = store_.room_for(count);
    sorted = sorted_.room_for(plan_.has_map() ? count : 0);
    tree = tree_.room_for(plan_.has_tree() ? count : 0);
    tree_keys = tree_keys_.room_for(tree.size());
    keys = keys_.room_for(plan_.has_grid() ? count : 0);
    order = order_.room_for(sorted.size());
    return false;
}

namespace {

// Its `progress` and `records` are those of the whole picture.
Frame allocate_frame(Arena& arena, const Plan& plan) {
    const int in_band = plan.bands[0].count;
    const int in_picture = plan.size.pixel_count();
    return {.pixels = {.first = 0,
                       .points = arena.allocate<VisiblePoint>(in_band),
                       .discs = arena.allocate<Disc>(in_band),
                       .light = arena.allocate<Rgb>(in_band),
                       .found = arena.allocate<int>(in_band),
                       .costs = arena.allocate<Cost>(in_band)},
            .nearest = arena.allocate<int>(plan.has_tree() ? in_band * plan.nearest : 0),
            .largest = arena.allocate<float>(1),
            .progress = arena.allocate<Progress>(plan.is_progressive() ? in_picture : 0),
            .records = arena.allocate<Record>(in_picture),
            .dots = arena.allocate<Dot>(shows_dots(plan.show) ? in_picture : 0)};
}

class PhotonMapper final : public Renderer {
public:
    PhotonMapper(TracedScene& traced, const Job& job, const Stages& stages)
        : stages_(stages),
          traced_(traced),
          plan_(traced.scene(), traced.bvh(), job, stages.backend()),
          shot_(plan_.first_shot),
          scene_buffers_(traced.in(stages.memory())),
          sources_buffer_(0, stages.memory()),
          map_(plan_, stages.memory()),
          buffers_(stages.memory()),
          frame_(allocate_frame(buffers_, plan_)) {}

    // What the application calls a pass is one band, and its round is a pass of photon mapping.
    Passes passes() const override {
        return {.count = plan_.passes * plan_.bands.count(),
                .accumulate = plan_.has_passes(),
                .per_round = plan_.bands.count(),
                .counted_by = plan_.has_passes() ? "passes" : ""};
    }

    void render(int step, StageTimer& timer) override {
        const auto [round, band] = std::div(step, plan_.bands.count());
        if (step == 0) begin_picture();
        if (band == 0) pass_ = pass_with(round, round == 0 ? shot_.radius : next_radius());
        pass_.scene = scene();  // another renderer may have moved its lights

        Stages run = stages_.timed_by(timer);
        render_band(run, plan_, pass_, map_, frame_of(plan_.bands[band]));
        if (band > 0) return;
        results_.passes = round + 1;
        results_.second_tries = map_.second_tries;
        results_.stored = map_.stored.size();
        results_.room = map_.room();
        results_.last_radius = pass_.radius;
    }

    void read_back() override {
        results_.records = download(frame_.records, stages_.memory());
        results_.beam_costs = download(map_.costs, stages_.memory());
    }

    Output output() const override { return output_of(plan_, shot_, results_); }

    std::vector<PixelValue> values_at(int x, int y) override {
        if (!shot_.is_of(traced_.scene()) || results_.passes == 0) begin_picture();
        Pass first_pass = pass_with(0, shot_.radius);
        Frame frame = frame_of({y * plan_.size.width + x, 1});
        frame.is_replay = true;
        frame.progress = {};
        render_band(stages_, plan_, first_pass, map_, frame);

        HostCopies copies(stages_.memory());
        const Pixels& pixel = frame.pixels;
        return values_of(plan_, map_.stored.size(),
                         {pixel.first,
                          copies.of(pixel.points),
                          copies.of(pixel.discs),
                          copies.of(pixel.light),
                          copies.of(pixel.found),
                          {}});
    }

private:
    // Takes the camera and the lights from where they are now, and clears the records.
    void begin_picture() {
        const Scene& scene = traced_.scene();
        if (!shot_.is_of(scene)) shot_ = Shot(scene, traced_.bvh(), plan_);
        scene_buffers_->move_lights(scene.lights);
        sources_ = sources_buffer_.room_for(shot_.sources.list.size());
        upload(shot_.sources.list, sources_, stages_.memory());
        fill_with_zeros(frame_.records, stages_.memory());
    }

    // It stays the same if the discs do not shrink, or if no pixel has found a photon.
    float next_radius() const {
        return pass_.next_radius > 0 ? std::min(pass_.radius, pass_.next_radius) : pass_.radius;
    }

    DeviceScene scene() const {
        DeviceScene view = scene_buffers_->view();
        view.blends = !shows_geometry(plan_.show);
        return view;
    }

    Pass pass_with(unsigned number, float radius) const {
        const int source_beams = shot_.source_beams(plan_.photons);
        const float watts_per_photon = source_beams > 0 ? shot_.sources.watts / source_beams : 1;
        const float cell_size = plan_.fault == Fault::small_cells ? radius : 2 * radius;
        return {.scene = scene(),
                .camera = shot_.camera,
                .sources = sources_,
                .rules = {plan_.seed, number, plan_.max_depth, plan_.average,
                          pi * radius * radius / watts_per_photon},
                .share = shot_.share,
                .source_beams = source_beams,
                .show = plan_.show,
                .scene_size = shot_.scene_size,
                .watts_per_photon = watts_per_photon,
                .radius = radius,
                .cell_size = plan_.has_grid() ? cell_size : 0,
                .next_radius = 0};
    }

    Frame frame_of(Band band) const {
        const auto [first, count] = band;
        const Pixels& all = frame_.pixels;
        return {.pixels = {first, all.points.part(0, count), all.discs.part(0, count),
                           all.light.part(0, count), all.found.part(0, count),
                           all.costs.part(0, count)},
                .nearest = frame_.nearest.part(0, count * plan_.nearest),
                .largest = frame_.largest,
                .progress = frame_.progress.part(first, count),
                .records = frame_.records.part(first, count),
                .dots = frame_.dots};
    }

    Stages stages_;
    const TracedScene& traced_;
    Plan plan_;
    Shot shot_;
    std::shared_ptr<SceneBuffers> scene_buffers_;
    DeviceBuffer<Source> sources_buffer_;
    DeviceSpan<Source> sources_;
    PhotonMap map_;
    Arena buffers_;
    Frame frame_;
    Pass pass_ = pass_with(0, shot_.radius);
    Results results_;
};

}  // namespace

MakeRenderer prepare(const Scene& scene, BvhBuilder builder, StageTimer& setup) {
    const auto traced = std::make_shared<TracedScene>(scene, builder, setup);
    return [traced](const Job& job, const Stages& stages) {
        return std::make_unique<PhotonMapper>(*traced, job, stages);
    };
}

}  // namespace rb::photon
