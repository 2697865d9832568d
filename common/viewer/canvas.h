// A request at one resolution: the renderers that it takes, and the passes that they have made.
#pragma once

#include "common/app/loaded_scene.h"
#include "common/app/pixel_trace.h"
#include "common/viewer/request.h"

namespace rb {

class Canvas {
public:
    // Each of its pixels covers `coarseness` by `coarseness` pixels of the window.
    Canvas(const Lab& lab, LoadedScene& scene, const Request& request, int coarseness);

    // Begins a new picture, with the request's camera and time. If the camera has moved, a lab may
    // reuse the previous picture.
    void restart(const Request& request);
    bool uses_history() const { return uses_history_; }

    void render_pass();
    bool is_done() const;

    // Whether there is a whole picture, which further passes may improve.
    bool has_picture() const;

    // Whether a command could make the picture so far, so that it can be saved before it is done.
    bool can_stop_early() const { return !shown_.passes.counted_by.empty(); }

    // These need a picture.
    Painting painting();
    Image values();
    std::string trace(Pixel in_window);

    // With the size of this canvas, and for no more rounds than it has made.
    Request request() const;

private:
    struct Layer {
        Backend backend;
        std::unique_ptr<Renderer> renderer;
        Passes passes;
        StageTimer timer;
        std::vector<StageTime> times{};
        int done = 0;

        int rounds() const { return done / passes.per_round; }
        void render_pass();
        Output output() const;
    };

    Layer make_layer(Backend backend);
    Layer& cpu_layer();
    void keep_cpu_in_step();

    const Lab& lab_;
    LoadedScene& scene_;
    ImageSize window_size_;
    Request request_;
    Layer shown_;
    std::optional<Layer> cpu_;
    bool has_moved_ = false;
    bool uses_history_ = false;
};

}  // namespace rb
