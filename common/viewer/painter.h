// Renders on a thread of its own, so that the window responds however slow the lab is.
//
// Each request is refined progressively, on canvases that are each twice as fine as the last. It
// starts on the finest that is quick enough to follow the mouse, and goes on to finer ones until a
// new request comes.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "common/viewer/canvas.h"

namespace rb {

class Painter {
public:
    using Action = std::function<void(Canvas& canvas)>;

    // From now on only the painter's thread uses the scene.
    Painter(const Lab& lab, LoadedScene& scene, Request request);
    ~Painter() { stop(std::chrono::hours(1)); }

    void paint(const Request& request);

    // Runs once the present request's picture is finished or can stop early, or on the best so far
    // if another request comes first.
    void add_action(Action action);

    // The newest painting, if there is one since the last call.
    std::optional<Painting> take_painting();

    // False if the thread is still in a pass after the timeout, as it is in a task that never ends.
    bool stop(std::chrono::milliseconds timeout);

private:
    static constexpr int coarsest = 64;

    void work();
    void refine(const Request& request);
    bool paint_on(Canvas& canvas, int coarseness, bool may_abandon);
    void adapt(int coarseness, std::chrono::nanoseconds time);
    void idle();
    bool has_actions();
    void run_actions();
    void publish(Painting painting);

    // Waits for a new request or the end, and returns whether one came.
    bool wait_for_request(std::chrono::milliseconds timeout = {});

    // Only the painter's thread uses these.
    const Lab& lab_;
    LoadedScene& scene_;
    std::optional<Request> canvases_request_;
    std::map<int, Canvas> canvases_;  // by coarseness
    Canvas* best_ = nullptr;          // the finest with a picture of the present request
    int moving_coarseness_ = coarsest;
    std::chrono::nanoseconds shortest_time_{};  // of any canvas
    std::uint64_t serial_in_work_ = 0;

    // Both threads use these, under the mutex.
    std::mutex mutex_;
    std::condition_variable changed_;
    Request request_;
    std::uint64_t serial_ = 1;                               // counts requests
    std::vector<std::pair<std::uint64_t, Action>> actions_;  // each with the serial that it is for
    std::optional<Painting> painting_;
    bool should_stop_ = false;
    bool has_stopped_ = false;

    std::thread thread_;
};

}  // namespace rb
