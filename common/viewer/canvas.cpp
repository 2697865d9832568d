#include "common/viewer/canvas.h"

#include <algorithm>
#include <utility>

#include "common/app/measure.h"
#include "common/image/compare.h"
#include "common/image/false_color.h"

namespace rb {
namespace {

// A pass cannot be stopped, so this is how long the window may take to notice a move.
constexpr double pass_ms = 40;

Request coarsened(Request request, int coarseness) {
    ImageSize& size = request.job.size;
    size = {divide_up(size.width, coarseness), divide_up(size.height, coarseness)};
    request.job.pass_ms = pass_ms;
    request.job.is_live = true;
    return request;
}

}  // namespace

void Canvas::Layer::render_pass() {
    renderer->render(done++, timer);
    add_times(times, timer.finish_frame());
}

Output Canvas::Layer::output() const {
    renderer->read_back();
    return renderer->output();
}

Canvas::Canvas(const Lab& lab, LoadedScene& scene, const Request& request, int coarseness)
    : lab_(lab),
      scene_(scene),
      window_size_(request.job.size),
      request_(coarsened(request, coarseness)),
      shown_(make_layer(request.backend)) {}

Canvas::Layer Canvas::make_layer(Backend backend) {
    std::unique_ptr<Renderer> renderer = scene_.make_renderer(request_.job, backend);
    const Passes passes = renderer->passes();
    return {backend, std::move(renderer), passes, timer_for(backend)};
}

Canvas::Layer& Canvas::cpu_layer() {
    if (!cpu_) cpu_ = make_layer(Backend::cpu);
    return *cpu_;
}

void Canvas::restart(const Request& request) {
    has_moved_ = std::exchange(request_.camera, request.camera) != request.camera;
    scene_.look_from(request.camera);
    if (!lab_.clock.empty()) {
        const std::string& time = request_.job.settings[lab_.clock] =
            request.job.settings.at(lab_.clock);
        shown_.renderer->set_time(number_in(time));
        if (cpu_) cpu_->renderer->set_time(number_in(time));
    }
    shown_.done = 0;
    shown_.times.clear();
    if (cpu_) cpu_->done = 0;
}

// Back ends may cut a picture into different parts, but they accumulate in step.
void Canvas::render_pass() {
    if (shown_.done == 0) {
        uses_history_ = has_moved_ && shown_.renderer->continue_from_last();
        if (uses_history_ && request_.wipe != Wipe::none) {
            cpu_layer().renderer->continue_from_last();
        }
    }
    if (shown_.done < shown_.passes.count) shown_.render_pass();
    if (request_.wipe == Wipe::none) return;
    Layer& cpu = cpu_layer();
    if (cpu.passes.accumulate) return keep_cpu_in_step();
    if (cpu.done < cpu.passes.count) cpu.render_pass();
}

void Canvas::keep_cpu_in_step() {
    Layer& cpu = cpu_layer();
    while (cpu.passes.accumulate ? cpu.rounds() < shown_.rounds() : cpu.done < cpu.passes.count) {
        cpu.render_pass();
    }
}

bool Canvas::has_picture() const {
    const bool has_ended_a_round = shown_.done > 0 && shown_.done % shown_.passes.per_round == 0;
    return is_done() || (shown_.passes.accumulate && has_ended_a_round);
}

Request Canvas::request() const {
    Request so_far = request_;
    if (can_stop_early()) {
        so_far.job.settings[shown_.passes.counted_by] = std::to_string(shown_.rounds());
    }
    return so_far;
}

bool Canvas::is_done() const {
    return shown_.done == shown_.passes.count &&
           (request_.wipe == Wipe::none || (cpu_ && cpu_->done == cpu_->passes.count));
}

Image Canvas::values() {
    return shown_.output().image;
}

Painting Canvas::painting() {
    const auto display = [&](const Image& values) { return displayed(lab_, request_.job, values); };
    const auto [actual, counters, leeway] = shown_.output();
    Painting painting{.left = for_screen(display(actual)),
                      .device = device_of(shown_.backend),
                      .code = scene_.code_of(shown_.backend),
                      .stages = shown_.times,
                      .passes_done = shown_.passes.accumulate ? shown_.rounds() : 0};
    if (request_.wipe == Wipe::none) return painting;

    const Image expected = cpu_layer().output().image;
    const Comparison comparison = compare_images(expected, actual, leeway);
    painting.outliers = comparison.outliers + comparison.not_finite;
    if (request_.wipe == Wipe::cpu_and_backend) {
        painting.right = std::exchange(painting.left, for_screen(display(expected)));
    } else {
        painting.right = for_screen(as_errors(comparison.errors));
    }
    return painting;
}

std::string Canvas::trace(Pixel in_window) {
    const ImageSize size = request_.job.size;
    const Pixel pixel{
        std::clamp(in_window.x * size.width / window_size_.width, 0, size.width - 1),
        std::clamp(in_window.y * size.height / window_size_.height, 0, size.height - 1)};
    Layer& cpu = cpu_layer();
    if (!can_stop_early()) keep_cpu_in_step();

    std::vector<PixelTrace> traces{{Backend::cpu, cpu.renderer->values_at(pixel.x, pixel.y)}};
    if (shown_.backend != Backend::cpu) {
        traces.push_back({shown_.backend, shown_.renderer->values_at(pixel.x, pixel.y)});
    }
    return format_traces(pixel, traces);
}

}  // namespace rb
