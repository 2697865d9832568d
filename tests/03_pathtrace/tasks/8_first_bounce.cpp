#include <numeric>

#include <fmt/format.h>

#include "tests/03_pathtrace/tasks/calls.h"

namespace rb::pathtrace {
namespace {

using namespace grader;

const char* const traces_too_often =
    "You trace rays whose hits the cache could have held. Each call must leave its camera in "
    "notes.camera, and a trace must leave slot + 1 in notes.filled.";

// Takes the place of the pipeline. Each hit records its camera, camera sample and path.
class Session final : private CameraRays {
public:
    Session(int slots, int count)
        : slots_(slots),
          notes_{slots},
          cache_(trial_.output<Hit>("cache", slots * count)),
          hits_(trial_.input("hits", Hits(count))) {}

    // Renders samples 0 to count - 1, with the camera that is at x.
    void render(int x, int count, float lens_radius = 0) {
        const PathCamera camera{
            ThinLens({.eye = {x, 0, 4}, .lens_radius = lens_radius}, 1), {hits_->size(), 1}, true};
        view_ = 2 * x + (lens_radius > 0 ? 1 : 0);
        for (int sample = 0; sample < count; ++sample) {
            shot_ = none;
            hits_.upload(Hits(hits_->size(), no_hit(idle_ray())));  // later bounces have used them
            task<decltype(first_bounce)>()(camera, sample, *this, notes_, cache_, hits_);
            trial_.finish();
            check_shot(sample);
            check_hits(sample);
        }
    }

    void require_traces(int most, const char* words) const {
        if (traces_ <= most) return;
        fail_with(
            {{true, words}},
            message_of({fmt::format("calls of rays.trace(), with {}", count_of(slots_, "slot")),
                        fmt::format("at most {}", most), std::to_string(traces_)}));
    }

    const Watched<Hit>& hits() const { return hits_; }

private:
    static constexpr int none = -1;

    void shoot(int camera_sample) override { shot_ = camera_sample; }

    void trace() override {
        if (shot_ == none) {
            fail("rays.trace() was called before rays.shoot(), so there were no rays to trace.");
        }
        Hits hits(hits_->size());
        for (int i = 0; i < std::ssize(hits); ++i) {
            hits[i] = {1, i, view_, shot_};
        }
        hits_.upload(hits);
        ++traces_;
    }

    void check_shot(int sample) const {
        if (shot_ == sample % slots_) return;
        fail_with({{shot_ == none,
                    "You shoot no rays when the hits are in the cache. The later stages need the "
                    "paths too."},
                   {shot_ == sample,
                    "You shoot new rays, and give them the hits of old ones. Shoot the camera "
                    "sample that the slot holds."},
                   {shot_ == 0,
                    "All your samples are camera sample 0, so anti-aliasing and depth of field are "
                    "lost."}},
                  message_of({fmt::format("sample {}, with {}", sample, count_of(slots_, "slot")),
                              fmt::format("rays.shoot({})", sample % slots_),
                              shot_ == none ? "no call" : fmt::format("rays.shoot({})", shot_)}));
    }

    static void add_wrong_paths(const Hits& hits) {
        std::vector<int> actual(hits.size());
        std::vector<int> expected(hits.size());
        std::ranges::transform(hits, actual.begin(), &Hit::primitive);
        std::iota(expected.begin(), expected.end(), 0);
        add_wrong_list("the path that a hit belongs to", actual, expected);
    }

    void check_hits(int sample) const {
        const Hits hits = hits_.contents();
        for (int i = 0; i < std::ssize(hits); ++i) {
            const auto [distance, path, view, camera_sample] = hits[i];
            if (distance == 1 && path == i && view == view_ && camera_sample == shot_) continue;
            const bool is_hit = distance == 1;
            add_wrong_paths(hits);
            fail_with(
                {{is_hit && view != view_,
                  "Your cache outlives the camera, so the picture shows the old view. Invalidate "
                  "it when anything about the camera changes."},
                 {!is_hit && i == 0,
                  "Nothing that was traced reaches `hits`. Trace unless slot < notes.filled, and "
                  "copy from `hits` to the cache after a trace, and the other way otherwise."},
                 {is_hit && camera_sample != shot_,
                  "Your slots overlap. Slot s starts at s * hits.size()."}},
                message_of({fmt::format("hits[{}] of {} in sample {}, with {}", i, hits.size(),
                                        sample, count_of(slots_, "slot")),
                            fmt::format("the hit of path {} of camera sample {}", i, shot_),
                            is_hit ? fmt::format("that of path {} of camera sample {}{}", path,
                                                 camera_sample,
                                                 view == view_ ? "" : ", from the camera before")
                                   : "nothing that rays.trace() found"}));
        }
    }

    Trial trial_;
    int slots_;  // the task can overwrite notes_.slots
    CacheNotes notes_;
    Watched<Hit> cache_;
    Watched<Hit> hits_;
    int view_ = 0;
    int shot_ = none;
    int traces_ = 0;
};

TEST_CASE("with one slot, every sample has the first one's hits", "[3.8]") {
    Session session(1, 5);
    session.render(0, 3);
    session.require_traces(1, traces_too_often);
}

TEST_CASE("with three slots, the samples take them in turn", "[3.8]") {
    Session(3, 1025).render(0, 8);
}

TEST_CASE("when the camera moves or its lens changes, the cache is filled again", "[3.8]") {
    Session session(2, 5);
    session.render(0, 5);
    session.require_traces(2, traces_too_often);
    session.render(1, 5);
    session.render(1, 5, 0.1F);
    session.require_traces(6, "After a move, your cache is never used again.");
}

TEST_CASE("a picture that starts again, or moves on, before the cache is full", "[3.8]") {
    Session session(4, 5);
    session.render(0, 2);
    session.render(0, 6);
    session.require_traces(
        4,
        "You invalidate the cache whenever a picture starts. Only another camera makes it stale.");
    session.render(1, 1);
    session.render(2, 6);
}

TEST_CASE("a cache of more than 1024 blocks", "[3.8]") {
    Session(1, huge_count).render(0, 2);
}

TEST_CASE("each slot is traced once, and loaded in parallel", "[3.8][essential]") {
    Session session(2, 1025);
    session.render(0, 6);
    session.require_traces(2, traces_too_often);
    session.hits()->require_no_busy_thread();
}

}  // namespace
}  // namespace rb::pathtrace
