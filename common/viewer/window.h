// The little that the viewer needs of a window. SDL2 provides it, in a module that only `view`
// loads, so a lab builds and runs on a machine without SDL2.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "common/image/image_file.h"
#include "common/image/lettering.h"

namespace rb {

struct Event {
    enum class Kind { quit, redraw, key_down, key_up, button_down, button_up, move, wheel };

    // A key is its lower-case letter or digit, or one of these.
    static constexpr char escape = 27;
    static constexpr char left = 17;
    static constexpr char right = 18;

    Kind kind;
    char key = 0;
    bool is_repeat = false;
    bool has_shift = false;
    bool is_main_button = false;
    int x = 0;
    int y = 0;  // for the wheel, its steps away from the user
};

class Window {
public:
    virtual ~Window() = default;

    // Waits for at most this long, and returns all events so far.
    virtual std::vector<Event> wait_for_events(int milliseconds) = 0;

    virtual ImageSize size() const = 0;
    virtual void set_title(const std::string& title) = 0;

    // Stretches a picture over `place`, and draws the part of that within `clip`.
    virtual void draw(const ScreenImage& picture, Rectangle place, Rectangle clip) = 0;
    virtual void fill(std::span<const Rectangle> rectangles, glm::u8vec4 color) = 0;

    // Shows what was drawn, and starts again from black.
    virtual void present() = 0;
};

// What the module exports, as renderbook_open_window. It returns null and says why, or a window.
using OpenWindow = Window*(const char* title, ImageSize size, std::string& problem);

// Throws InputError if there is no SDL2 or no display.
std::unique_ptr<Window> open_window(const std::string& title, ImageSize size);

}  // namespace rb
