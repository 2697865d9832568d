#include "labs/03_pathtrace/wavefront.h"

#include <utility>

#include <fmt/format.h>

#include "common/system/text.h"

namespace rb::pathtrace {

Wavefront::Wavefront(const Scene& scene, const Plan& plan) : PathRenderer(scene, plan) {}

// One wave: there is one sample.
void Wavefront::render_band(Band band, Samples samples, StageTimer& stages) {
    band_ = band;
    wave_ = {plan_.seed, samples.first, 0};
    stages_ = &stages;
    follow_paths();
    if (is_replay()) return;
    if (is_of_first_hit(plan_.show)) {
        return stages.run("show_first_hits", [&] { show_first_hits(); });
    }
    stages.run("accumulate", [&] { add_sample(); });
}

// The wavefront loop: all paths take each step together.
void Wavefront::follow_paths() {
    for (count_ = band_.count; count_ > 0; ++wave_.bounce) {
        find_hits();
        if (plan_.sorts) stage("sort_by_material", [&] { sort_paths(); });
        stage("look_up", [&] { look_up_surfaces(hits_are_new_); });
        if (plan_.has_patterns) stage("paint_patterns", [&] { paint_surfaces(); });
        count_threads();
        if (is_of_first_hit(plan_.show)) return;

        if (plan_.rules.samples_lights) stage("sample_lights", [&] { aim_at_lights(); });
        stage("bounce_diffuse", [&] { bounce_off_diffuse(); });  // also collects the emission
        if (wave_.bounce + 1 == plan_.rules.max_depth) return;
        bounce();
    }
}

// The part of a bounce that only a path which may go on needs.
void Wavefront::bounce() {
    if (plan_.has_specular) stage("bounce_specular", [&] { bounce_off_specular(); });
    if (plan_.has_rough) stage("bounce_rough", [&] { bounce_off_rough(); });
    if (plan_.rules.samples_lights) {
        stage("shadow_rays", [&] {
            hit_solids(Rays::shadows);
            if (plan_.has_fields) hit_fields(Rays::shadows);
            add_unblocked_light();
        });
    }
    if (plan_.rules.has_roulette && wave_.bounce >= first_roulette_bounce) {
        stage("roulette", [&] { thin_out_paths(); });
    }
    if (plan_.compacts) stage("compact", [&] { count_ = compact_paths(); });
}

void Wavefront::find_hits() {
    hits_are_new_ = wave_.bounce > 0 || plan_.cache_slots == 0 || is_replay();
    if (!hits_are_new_) {
        CacheNotes& notes =
            notes_.try_emplace(band_.first, CacheNotes{plan_.cache_slots}).first->second;
        return stage("first_bounce", [&] { use_cache(notes); });
    }
    if (wave_.bounce == 0) stage("camera_paths", [&] { start_paths(wave_); });
    stage(plan_.accel == Accel::bvh ? "hit_bvh" : "hit_meshes", [&] { hit_solids(Rays::paths); });
    if (plan_.has_fields) stage("sphere_trace", [&] { hit_fields(Rays::paths); });
}

void Wavefront::shoot(int camera_sample) {
    start_paths({plan_.seed, static_cast<unsigned>(camera_sample), 0});
}

void Wavefront::trace() {
    hit_solids(Rays::paths);
    if (plan_.has_fields) hit_fields(Rays::paths);
    hits_are_new_ = true;
}

void Wavefront::stage(const char* name, const std::function<void()>& work) {
    stages_->run(plan_.times_bounces ? fmt::format("bounce {}", wave_.bounce) : name, work);
}

void Wavefront::count_threads() {
    if (replay_) return replay_->push_back(snapshot());
    launched_.threads += count_;
    launched_.warps += divide_up(count_, 32);
    if (!hits_are_new_) launched_.cached_hits += count_;
}

// After a move it is task 8's job to forget. With none, the picture is made again to be timed, and must
// pay for its first hits again.
void Wavefront::begin_picture() {
    prepare_buffers();
    if (camera_ == plan_.camera_of(scene_)) notes_.clear();
}

std::vector<PixelValue> Wavefront::values_at(int x, int y) {
    StageTimer untimed(StageTimer::Clock::host);
    replay_.emplace();
    render_band({y * plan_.size.width + x, 1}, {0, 1}, untimed);
    const std::vector<Snapshot> bounces =
        std::exchange(replay_, std::nullopt).value_or(std::vector<Snapshot>());
    const Rgb light = snapshot().light;
    clear_light();

    std::vector<PixelValue> values;
    for (std::size_t bounce = 0; bounce < bounces.size() && bounces[bounce].path.is_alive();
         ++bounce) {
        const auto& [path, hit, surface, light_so_far] = bounces[bounce];
        const std::string name = fmt::format("sample 0, bounce {}", bounce);
        const auto add = [&](const char* what, vec3 value) {
            values.push_back({name, what, {value.x, value.y, value.z}});
        };
        add("origin", path.origin);
        add("direction", path.direction);
        add("throughput", path.throughput);
        values.push_back({name, "density", {path.density}});
        values.push_back({name, "distance", {hit.distance}});
        values.push_back({name, "primitive", {1.0 * hit.primitive}});
        add("normal", surface.normal);
        add("color", surface.color);
        add("emission", surface.emission);
        add("light before", light_so_far);
    }
    if (!is_of_first_hit(plan_.show)) values.push_back(light_value(light));
    return values;
}

}  // namespace rb::pathtrace
