// The window, from SDL2. Pictures come through the host's memory: WSL2 cannot share a buffer
// between CUDA and OpenGL.
#include <algorithm>
#include <optional>
#include <string_view>

#include <SDL.h>

#include "common/viewer/window.h"

namespace rb {
namespace {

constexpr int min_side = 64;

SDL_Rect to_sdl(Rectangle rectangle) {
    return {rectangle.x, rectangle.y, rectangle.width, rectangle.height};
}

char key_of(SDL_Keycode code) {
    if (code == SDLK_LEFT) return Event::left;
    if (code == SDLK_RIGHT) return Event::right;
    return code < 128 ? static_cast<char>(code) : '\0';
}

std::optional<Event> translated(const SDL_Event& event) {
    using enum Event::Kind;
    const bool has_shift = (SDL_GetModState() & KMOD_SHIFT) != 0;
    switch (event.type) {
        case SDL_QUIT:
            return Event{quit};
        case SDL_WINDOWEVENT:
            return Event{redraw};
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            return Event{event.type == SDL_KEYDOWN ? key_down : key_up,
                         key_of(event.key.keysym.sym), event.key.repeat != 0,
                         (event.key.keysym.mod & KMOD_SHIFT) != 0};
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            return Event{.kind = event.type == SDL_MOUSEBUTTONDOWN ? button_down : button_up,
                         .has_shift = has_shift,
                         .is_main_button = event.button.button == SDL_BUTTON_LEFT,
                         .x = event.button.x,
                         .y = event.button.y};
        case SDL_MOUSEMOTION:
            return Event{.kind = move, .x = event.motion.x, .y = event.motion.y};
        case SDL_MOUSEWHEEL:
            return Event{.kind = wheel, .y = event.wheel.y};
        default:
            return std::nullopt;
    }
}

class SdlWindow final : public Window {
public:
    SdlWindow(SDL_Window* window, SDL_Renderer* renderer) : window_(window), renderer_(renderer) {
        SDL_SetWindowMinimumSize(window, min_side, min_side);
        SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
        SDL_StopTextInput();  // keys are commands, and no input method should hold them back
    }

    ~SdlWindow() override {
        SDL_DestroyRenderer(renderer_);
        SDL_DestroyWindow(window_);
        SDL_Quit();
    }

    // Not SDL_WaitEventTimeout. On X11 that wakes itself through a second connection, and if its
    // message arrives after the window has closed, Xlib ends the program with an error.
    std::vector<Event> wait_for_events(int milliseconds) override {
        for (int waited = 0; waited < milliseconds && SDL_PollEvent(nullptr) == 0; ++waited) {
            SDL_Delay(1);
        }
        std::vector<Event> events;
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (const std::optional<Event> ours = translated(event)) events.push_back(*ours);
        }
        return events;
    }

    ImageSize size() const override {
        ImageSize size{};
        SDL_GetWindowSize(window_, &size.width, &size.height);
        return size;
    }

    void set_title(const std::string& title) override {
        if (title != SDL_GetWindowTitle(window_)) SDL_SetWindowTitle(window_, title.c_str());
    }

    void draw(const ScreenImage& picture, Rectangle place, Rectangle clip) override {
        if (clip.width <= 0) return;  // SDL treats an empty clip as no clipping
        const auto [width, height] = picture.size;
        SDL_Texture* texture = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGB24,
                                                 SDL_TEXTUREACCESS_STATIC, width, height);
        SDL_UpdateTexture(texture, nullptr, picture.pixels.data(), 3 * width);
        const SDL_Rect target = to_sdl(place);
        const SDL_Rect limit = to_sdl(clip);
        SDL_RenderSetClipRect(renderer_, &limit);
        SDL_RenderCopy(renderer_, texture, nullptr, &target);
        SDL_RenderSetClipRect(renderer_, nullptr);
        SDL_DestroyTexture(texture);
    }

    void fill(std::span<const Rectangle> rectangles, glm::u8vec4 color) override {
        std::vector<SDL_Rect> converted(rectangles.size());
        std::ranges::transform(rectangles, converted.begin(), to_sdl);
        SDL_SetRenderDrawColor(renderer_, color.r, color.g, color.b, color.a);
        SDL_RenderFillRects(renderer_, converted.data(), static_cast<int>(converted.size()));
    }

    void present() override {
        SDL_RenderPresent(renderer_);
        SDL_SetRenderDrawColor(renderer_, 0, 0, 0, SDL_ALPHA_OPAQUE);
        SDL_RenderClear(renderer_);
    }

private:
    SDL_Window* window_;
    SDL_Renderer* renderer_;
};

// By default, SDL falls back on a driver whose windows nobody can see.
bool has_display() {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return false;
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    return SDL_getenv("SDL_VIDEODRIVER") != nullptr || (driver != "offscreen" && driver != "dummy");
}

}  // namespace
}  // namespace rb

extern "C" rb::Window* renderbook_open_window(const char* title, rb::ImageSize size,
                                              std::string& problem) {
    if (!rb::has_display()) {
        problem = "the display does not respond";
        return nullptr;
    }
    // Stretching one picture needs no OpenGL, and a software OpenGL would take cores from the lab.
    // Under Wayland, SDL2 has no other way to draw.
    const bool is_x11 = std::string_view(SDL_GetCurrentVideoDriver()) == "x11";
    if (is_x11) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL_Window* window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          size.width, size.height, SDL_WINDOW_RESIZABLE);
    SDL_Renderer* renderer =
        window == nullptr ? nullptr
                          : SDL_CreateRenderer(window, -1, is_x11 ? SDL_RENDERER_SOFTWARE : 0);
    if (renderer != nullptr) return new rb::SdlWindow(window, renderer);
    problem = std::string("cannot open a window: ") + SDL_GetError();
    return nullptr;
}
