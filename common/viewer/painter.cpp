#include "common/viewer/painter.h"

#include <algorithm>
#include <utility>

#include "common/system/errors.h"

namespace rb {
namespace {

using namespace std::chrono_literals;

constexpr auto quick_enough = 70ms;    // for a picture that follows the mouse
constexpr auto end_of_a_move = 120ms;  // after this long without a request, refining goes on
constexpr auto between_reloads = 250ms;

bool differ_in_motion_only(const Lab& lab, Request first, const Request& second) {
    first.camera = second.camera;
    if (!lab.clock.empty()) first.job.settings[lab.clock] = second.job.settings.at(lab.clock);
    return first == second;
}

}  // namespace

Painter::Painter(const Lab& lab, LoadedScene& scene, Request request)
    : lab_(lab), scene_(scene), request_(std::move(request)), thread_([this] { work(); }) {}

void Painter::paint(const Request& request) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(request_, request) != request) ++serial_;
    changed_.notify_all();
}

void Painter::add_action(Action action) {
    const std::scoped_lock lock(mutex_);
    actions_.emplace_back(serial_, std::move(action));
    changed_.notify_all();
}

std::optional<Painting> Painter::take_painting() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(painting_, std::nullopt);
}

bool Painter::stop(std::chrono::milliseconds timeout) {
    std::unique_lock lock(mutex_);
    should_stop_ = true;
    changed_.notify_all();
    if (!changed_.wait_for(lock, timeout, [&] { return has_stopped_; })) return false;
    lock.unlock();
    if (thread_.joinable()) thread_.join();
    return true;
}

void Painter::work() {
    std::unique_lock lock(mutex_);
    while (!should_stop_) {
        const Request request = request_;
        serial_in_work_ = serial_;
        lock.unlock();
        try {
            refine(request);
        } catch (const std::exception& error) {
            best_ = nullptr;
            canvases_request_.reset();
            publish({.is_final = true, .error = error.what()});
        }
        idle();
        lock.lock();
    }
    canvases_.clear();
    has_stopped_ = true;
    changed_.notify_all();
}

void Painter::refine(const Request& request) {
    best_ = nullptr;
    if (!canvases_request_ || !differ_in_motion_only(lab_, *canvases_request_, request)) {
        canvases_.clear();
        canvases_request_ = request;
        moving_coarseness_ = coarsest;  // the new settings may be a thousand times slower
        shortest_time_ = std::chrono::nanoseconds::max();
    }
    const int first = moving_coarseness_;
    for (int coarseness = first; coarseness >= 1; coarseness /= 2) {
        const auto [entry, is_new] =
            canvases_.try_emplace(coarseness, lab_, scene_, request, coarseness);
        entry->second.restart(request);
        if (!paint_on(entry->second, coarseness, /*may_abandon=*/coarseness != first)) return;
        if (!is_new && coarseness == first && wait_for_request(end_of_a_move)) return;
    }
}

// Returns false if another request came first. Only the finest canvas accumulates.
bool Painter::paint_on(Canvas& canvas, int coarseness, bool may_abandon) {
    const auto start = std::chrono::steady_clock::now();
    for (bool is_first = true; is_first || (coarseness == 1 && !canvas.is_done());) {
        if ((may_abandon || !is_first) && wait_for_request()) return false;
        canvas.render_pass();
        if (!canvas.has_picture()) continue;

        Painting painting = canvas.painting();
        painting.is_final = coarseness == 1 && canvas.is_done();
        publish(std::move(painting));
        best_ = &canvas;
        if (coarseness == 1 && canvas.can_stop_early()) run_actions();
        if (std::exchange(is_first, false)) {
            adapt(coarseness, std::chrono::steady_clock::now() - start);
        }
    }
    return true;
}

// The next finer canvas has four times the pixels. The time of the fastest canvas is a fixed cost,
// which fewer pixels would not reduce.
void Painter::adapt(int coarseness, std::chrono::nanoseconds time) {
    shortest_time_ = std::min(shortest_time_, time);
    const auto for_pixels = time - shortest_time_;
    const auto allowed = std::max(quick_enough - shortest_time_, shortest_time_ / 2);
    if (for_pixels > allowed) {
        moving_coarseness_ = std::clamp(2 * coarseness, moving_coarseness_, coarsest);
    } else {
        moving_coarseness_ = 5 * for_pixels < allowed ? std::max(coarseness / 2, 1) : coarseness;
    }
}

// Waits until there is something new to paint: another request, or a task that was saved. It also
// returns if an action is waiting and the picture depends on earlier camera moves. Neither a
// command nor the CPU could repeat those, so the picture is painted again from the start.
void Painter::idle() {
    while (!wait_for_request()) {
        if (has_actions()) {
            if (best_ != nullptr && best_->uses_history()) return;
            run_actions();
        }
        if (scene_.reload_tasks()) {
            canvases_request_.reset();
            return;
        }
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, between_reloads, [&] {
            return should_stop_ || serial_ != serial_in_work_ || !actions_.empty();
        });
    }
    run_actions();
}

bool Painter::has_actions() {
    const std::scoped_lock lock(mutex_);
    return !actions_.empty();
}

void Painter::run_actions() {
    std::vector<Action> due;
    {
        const std::scoped_lock lock(mutex_);
        std::erase_if(actions_, [&](const auto& action) {
            if (action.first <= serial_in_work_) due.push_back(action.second);
            return action.first <= serial_in_work_;
        });
    }
    for (const Action& action : due) {
        report_errors([&] {
            if (best_ == nullptr) throw InputError("there is no picture to save or to trace");
            action(*best_);
            return exit_done;
        });
    }
}

void Painter::publish(Painting painting) {
    const std::scoped_lock lock(mutex_);
    painting_ = std::move(painting);
}

bool Painter::wait_for_request(std::chrono::milliseconds timeout) {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, timeout,
                             [&] { return should_stop_ || serial_ != serial_in_work_; });
}

}  // namespace rb
