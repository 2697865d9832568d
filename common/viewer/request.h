// What the window asks to see, and what it gets.
#pragma once

#include <optional>

#include "common/app/lab.h"
#include "common/image/image_file.h"

namespace rb {

// What lies left and right of the wipe, the line that splits the window.
enum class Wipe { none, cpu_and_backend, backend_and_difference };

struct Request {
    Camera camera;
    Job job;  // its size is the window's
    Backend backend;
    Wipe wipe = Wipe::none;

    bool operator==(const Request&) const = default;
};

struct Painting {
    ScreenImage left{};
    std::optional<ScreenImage> right{};
    std::string device{};
    std::string code{};  // whose code ran, in words
    std::vector<StageTime> stages{};
    int passes_done = 0;
    std::optional<int> outliers{};  // against the CPU, while there is a wipe
    bool is_final = false;          // nothing better will follow
    std::string error{};            // if there is one, there is nothing else
};

}  // namespace rb
