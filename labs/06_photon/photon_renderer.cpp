#include "labs/06_photon/photon_renderer.h"

#include <utility>

#include "common/app/pixel_values.h"

namespace rb::photon {

PhotonRenderer::PhotonRenderer(const HostScene& scene, Plan plan)
    : scene_(scene), plan_(std::move(plan)), shot_(plan_.first_shot), room_(plan_.first_room) {}

void PhotonRenderer::map_photons(StageTimer& stages) {
    if (plan_.emits()) stages.run("emit", [&] { emit(); });
    if (plan_.stores()) stages.run("trace", [&] { store_photons(); });
    if (plan_.has_grid()) stages.run("build_grid", [&] { make_grid(); });
    if (plan_.has_tree()) stages.run("build_tree", [&] { make_tree(); });
    if (!is_of_dots(plan_.show)) return;
    stages.run("draw_dots", [&] {
        clear_dots();
        plan_.show == Show::photons ? run(DrawPhoton{}, stored_) : run(DrawBeam{}, plan_.photons);
    });
}

void PhotonRenderer::render_band(StageTimer& stages) {
    stages.run("clear", [&] { clear_band(); });
    if (plan_.gathers()) {
        stages.run("find_points", [&] { start_paths(); });
        gather_at_points(stages);
        if (plan_.has_odds() && plan_.show != Show::radius && !is_replay_) follow_paths(stages);
    } else if (plan_.traces_paths()) {
        stages.run("trace_paths", [&] { run(TracePath{}, band_.count); });
    } else if (!is_of_dots(plan_.show)) {
        stages.run("show", [&] { run(ShowSurface{shot_.scene_size}, band_.count); });
    }
    if (is_replay_) return;
    if (plan_.shrinks()) {
        stages.run("shrink", [&] { next_radius_ = std::max(next_radius_, shrink()); });
    }
    stages.run("accumulate", [&] { run(Accumulate{}, band_.count); });
}

// Asking whether any path is left makes the host wait, so it seldom does.
void PhotonRenderer::follow_paths(StageTimer& stages) {
    constexpr int between_questions = 16;
    for (int rays = 2; rays <= plan_.max_depth; ++rays) {
        stages.run("extend_paths", [&] { extend(); });
        if (rays == plan_.max_depth || (rays % between_questions == 0 && !has_points())) return;
        gather_at_points(stages);
    }
}

void PhotonRenderer::gather_at_points(StageTimer& stages) {
    if (plan_.has_tree()) stages.run("find_nearest", [&] { search_tree(); });
    stages.run("cut_discs", [&] { run(CutDisc{radius_}, band_.count); });
    stages.run("gather", [&] {
        if (plan_.has_odds()) return gather_with_odds();
        plan_.has_tree() ? run(AverageNearest{}, band_.count) : gather_from_grid();
    });
}

// The same random numbers give the same photons, so after one more try they fit.
void PhotonRenderer::store_photons() {
    std::uint64_t count = trace();
    if (std::cmp_greater(count, room_)) {
        const double wanted = 1.125 * static_cast<double>(count);
        plan_.require_room(wanted);
        room_ = static_cast<int>(wanted);
        enlarge_store();
        count = trace();
        ++results_.second_tries;
    }
    if (std::cmp_greater(count, room_)) {
        throw std::runtime_error("the count of photons must go on rising when the store is full");
    }
    stored_ = static_cast<int>(count);
}

Passes PhotonRenderer::passes() const {
    return {.count = plan_.passes * plan_.bands.count(),
            .accumulate = plan_.has_passes(),
            .per_round = plan_.bands.count(),
            .counted_by = plan_.has_passes() ? "passes" : ""};
}

void PhotonRenderer::render(int pass, StageTimer& stages) {
    if (pass == 0) {
        if (!shot_.is_of(scene_.whole)) shot_ = Shot(scene_, plan_);
        begin_picture();
    }
    const auto [round, band] = std::div(pass, plan_.bands.count());
    if (band == 0) {
        if (next_radius_ > 0) radius_ = std::min(radius_, std::exchange(next_radius_, 0));
        begin_pass(round, round == 0 ? shot_.radius : radius_);
        map_photons(stages);
        results_.passes = round + 1;
        results_.stored = stored_;
        results_.room = room_;
        results_.last_radius = radius_;
    }
    band_ = plan_.bands[band];
    render_band(stages);
}

void PhotonRenderer::begin_pass(unsigned pass, float radius) {
    radius_ = radius;
    rules_ = {plan_.seed, pass, plan_.max_depth, plan_.average,
              pi * radius * radius / watts_per_photon()};
}

float PhotonRenderer::cell_size() const {
    if (!plan_.has_grid()) return 0;
    return plan_.fault == Fault::small_cells ? radius_ : 2 * radius_;
}

// The first pass again, as far as the pixel's first point.
std::vector<PixelValue> PhotonRenderer::values_at(int x, int y) {
    const float radius = radius_;
    StageTimer stages(StageTimer::Clock::host);
    is_replay_ = true;
    if (!shot_.is_of(scene_.whole) || results_.passes == 0) {
        shot_ = Shot(scene_, plan_);
        begin_picture();
    }
    begin_pass(0, shot_.radius);
    map_photons(stages);
    band_ = {y * plan_.size.width + x, 1};
    render_band(stages);
    is_replay_ = false;
    radius_ = radius;

    const auto [point, disc, light, found] = snapshot();
    std::vector<PixelValue> values;
    if (plan_.stores()) values.push_back({"pass 0", "photons stored", numbers_of(stored_), false});
    if (plan_.gathers() && point.is_found()) {
        values.insert(values.end(), {{"point", "position", numbers_of(point.surface.position)},
                                     {"point", "rays", numbers_of(point.rays)},
                                     {"point", "throughput", numbers_of(point.throughput)},
                                     {"disc", "radius", numbers_of(disc.radius)},
                                     {"disc", "open share", numbers_of(disc.open_share)},
                                     {"gather", "found", numbers_of(found)}});
    }
    if (!is_of_dots(plan_.show)) values.push_back({"pixel", "value", numbers_of(light)});
    return values;
}

}  // namespace rb::photon
