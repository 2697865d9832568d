#include "common/viewer/controls.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "common/app/idle_settings.h"
#include "common/scene/camera_moves.h"
#include "common/system/text.h"

namespace rb {
namespace {

constexpr std::string_view setting_keys = "1234567890";
constexpr int click_slack = 3;  // a pointer that moves no further has clicked, and not dragged
constexpr int wipe_reach = 12;
constexpr float wipe_step = 0.05F;
constexpr float flight_per_second = 0.7F;  // of the distance to the target

template <class Value>
Value next_of(const std::vector<Value>& values, const Value& present, bool backwards) {
    const std::size_t index = std::ranges::find(values, present) - values.begin();
    return values[(index + (backwards ? values.size() - 1 : 1)) % values.size()];
}

}  // namespace

Controls::Controls(const Lab& lab, const Request& start)
    : lab_(lab), keyed_settings_(lab.settings), home_(start.camera), request_(start) {
    std::erase_if(keyed_settings_, [](const Setting& setting) { return setting.values.empty(); });
    while (keyed_settings_.size() > setting_keys.size()) {
        keyed_settings_.pop_back();
    }
}

UserCommands Controls::take(const Event& event) {
    switch (event.kind) {
        case Event::Kind::key_down:
            press_key(event);
            return {.quit = event.key == Event::escape,
                    .save = event.key == 'p' && !event.is_repeat};
        case Event::Kind::key_up:
            held_keys_.erase(event.key);
            return {};
        case Event::Kind::button_down:
            press_button(event);
            return {};
        case Event::Kind::button_up:
            if (std::exchange(drag_, Drag::none) != Drag::undecided) return {};
            return {.trace = Pixel{pointer_.x, pointer_.y}};
        case Event::Kind::move:
            move_pointer({event.x, event.y});
            return {};
        case Event::Kind::wheel:
            request_.camera = zoomed(request_.camera, static_cast<float>(event.y));
            return {};
        default:
            return {.quit = event.kind == Event::Kind::quit};
    }
}

void Controls::press_key(const Event& event) {
    const char key = event.key;
    held_keys_.insert(key);
    if (key == Event::left) wipe_fraction_ = std::max(wipe_fraction_ - wipe_step, 0.0F);
    if (key == Event::right) wipe_fraction_ = std::min(wipe_fraction_ + wipe_step, 1.0F);
    if (event.is_repeat) return;

    const bool back = event.has_shift;
    Job& job = request_.job;
    if (key == 'v') job.view = next_of(names_of(lab_.views, &View::name), job.view, back);
    if (key == 'b') request_.backend = next_of(lab_.backends, request_.backend, back);
    if (key == 'c') {
        request_.wipe = next_of({Wipe::none, Wipe::cpu_and_backend, Wipe::backend_and_difference},
                                request_.wipe, back);
    }
    if (key == 'r') request_.camera = home_;
    if (key == ' ' && !lab_.clock.empty()) {
        clock_ = clock_ ? std::nullopt : std::optional(number_in(job.settings.at(lab_.clock)));
    }
    if (key == 'h') shows_text_ = !shows_text_;
    if (const std::size_t index = setting_keys.find(key); index < keyed_settings_.size()) {
        const Setting& setting = keyed_settings_[index];
        job.settings[setting.name] = value_after(setting, job.settings[setting.name], back);
    }
}

void Controls::press_button(const Event& event) {
    pointer_ = {event.x, event.y};
    if (!event.is_main_button || event.has_shift) {
        drag_ = Drag::pan;
    } else if (request_.wipe != Wipe::none && std::abs(event.x - wipe_x()) <= wipe_reach) {
        drag_ = Drag::wipe;
    } else {
        drag_ = Drag::undecided;
    }
}

void Controls::move_pointer(glm::ivec2 to) {
    const vec2 step(to - pointer_);
    if (drag_ == Drag::undecided && length(step) <= click_slack) return;
    if (drag_ == Drag::undecided) drag_ = Drag::orbit;
    pointer_ = to;

    const vec2 size(request_.job.size.width, request_.job.size.height);
    if (drag_ == Drag::orbit) request_.camera = orbited(request_.camera, step / size.y);
    if (drag_ == Drag::pan) request_.camera = panned(request_.camera, step / size.y);
    if (drag_ == Drag::wipe) {
        wipe_fraction_ = std::clamp(static_cast<float>(to.x) / size.x, 0.0F, 1.0F);
    }
}

void Controls::advance(float seconds) {
    if (clock_) {
        *clock_ += seconds;
        request_.job.settings[lab_.clock] = fixed(*clock_, 2);
    }
    const auto along = [&](char plus, char minus) {
        return static_cast<float>(held_keys_.count(plus)) -
               static_cast<float>(held_keys_.count(minus));
    };
    const vec3 direction(along('d', 'a'), along('e', 'q'), along('w', 's'));
    if (direction != vec3(0)) {
        request_.camera = flown(request_.camera, direction * (flight_per_second * seconds));
    }
}

std::vector<Row> Controls::help() const {
    std::vector<Row> rows{{"v", "view: " + request_.job.view},
                          {"b", "back end: " + name_of(request_.backend)}};
    for (int index = 0; const Setting& setting : keyed_settings_) {
        const bool is_idle = !has_effect(lab_, setting, request_.job, request_.backend);
        rows.push_back(
            {std::string(1, setting_keys[index++]),
             fmt::format("{}: {}{}", setting.name, request_.job.settings.at(setting.name),
                         is_idle ? " (no effect)" : "")});
    }
    if (!lab_.clock.empty()) {
        rows.push_back(
            {"space", fmt::format("{}: {}{}", lab_.clock, request_.job.settings.at(lab_.clock),
                                  clock_ ? ", running" : ", stopped")});
    }
    rows.insert(rows.end(), {{"c", "split screen with the CPU"},
                             {"drag", "orbit; right button pans"},
                             {"wheel", "zoom"},
                             {"wasd qe", "fly; r resets the camera"},
                             {"click", "trace a pixel"},
                             {"p", "save the picture"},
                             {"h", "hide this; Esc quits"}});
    return rows;
}

}  // namespace rb
