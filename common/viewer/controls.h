// Turns the user's input into the request to paint.
#pragma once

#include <set>

#include "common/app/options.h"
#include "common/system/table.h"
#include "common/viewer/request.h"
#include "common/viewer/window.h"

namespace rb {

// What an event asks for beyond a new picture.
struct UserCommands {
    bool quit = false;
    bool save = false;
    std::optional<Pixel> trace{};
};

class Controls {
public:
    Controls(const Lab& lab, const Request& start);

    UserCommands take(const Event& event);

    // Advances time: the clock moves on if it is running, and the camera flies if one of its keys
    // is held.
    void advance(float seconds);

    void resize(ImageSize size) { request_.job.size = size; }

    const Request& request() const { return request_; }
    int wipe_x() const {
        return static_cast<int>(wipe_fraction_ * static_cast<float>(request_.job.size.width));
    }
    bool shows_text() const { return shows_text_; }

    // The input and what it does, a row each.
    std::vector<Row> help() const;

private:
    enum class Drag { none, undecided, orbit, pan, wipe };

    void press_key(const Event& event);
    void press_button(const Event& event);
    void move_pointer(glm::ivec2 to);

    const Lab& lab_;
    std::vector<Setting> keyed_settings_;  // for the keys from 1 on
    Camera home_;
    Request request_;
    float wipe_fraction_ = 0.5F;
    bool shows_text_ = true;
    std::optional<double> clock_;  // while it runs
    std::set<char> held_keys_;
    Drag drag_ = Drag::none;
    glm::ivec2 pointer_{0};
};

}  // namespace rb
