// `view`: the lab, live in a window.
#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <iostream>
#include <utility>

#include <fmt/format.h>

#include "common/app/choose_bvh.h"
#include "common/app/commands.h"
#include "common/app/idle_settings.h"
#include "common/app/output_files.h"
#include "common/system/errors.h"
#include "common/viewer/painter.h"
#include "common/viewer/screen.h"

namespace rb {
namespace {

using Clock = std::chrono::steady_clock;

// With as many digits as it takes to read exactly the same float back.
std::string exact_text(float value) {
    std::array<char, 32> digits{};
    return {digits.begin(), std::to_chars(digits.begin(), digits.end(), value).ptr};
}

std::string exact_text(vec3 point) {
    return fmt::format("{},{},{}", exact_text(point.x), exact_text(point.y), exact_text(point.z));
}

std::string command_for(const Lab& lab, const Options& options, const Request& request,
                        const fs::path& file) {
    const auto& [camera, job, backend, wipe] = request;
    std::vector<std::string> words{options.scene, "--backend", name_of(backend), "--show",
                                   job.view};
    const auto add = [&](const std::string& flag, const std::string& value) {
        words.insert(words.end(), {flag, value});
    };
    for (const Setting& setting : lab.settings) {
        const std::string& value = job.settings.at(setting.name);
        if (value != setting.default_value && has_effect(lab, setting, job, backend)) {
            std::ranges::copy(words_for(setting, value), std::back_inserter(words));
        }
    }
    if (options.solution) words.emplace_back("--solution");
    for (const int task : options.skipped_tasks) {
        add("--skip", std::to_string(task));
    }
    if (job.seed != 0) add("--seed", std::to_string(job.seed));
    add("--size", fmt::format("{}x{}", job.size.width, job.size.height));
    add("--eye", exact_text(camera.eye));
    add("--target", exact_text(camera.target));
    add("--fov", exact_text(camera.fov_degrees));
    add("--out", file);
    return command_line(lab, "run", words);
}

fs::path unused_file(const Lab& lab) {
    for (int number = 1;; ++number) {
        fs::path file = default_path(lab, fmt::format("_view_{}.png", number));
        if (!fs::exists(file)) return file;
    }
}

void save(const Lab& lab, const Options& options, Canvas& canvas) {
    const fs::path file = options.out ? *options.out : unused_file(lab);
    Outputs outputs;
    outputs.reserve("--out", file);
    outputs.add(file, encode_view(file, lab, canvas.request().job, canvas.values()));
    outputs.commit();
    std::cout << fmt::format("Wrote {}. This command renders it again:\n{}\n\n", shown(file),
                             command_for(lab, options, canvas.request(), file))
              << std::flush;
}

void print_trace(Pixel pixel, Canvas& canvas) {
    std::cout << canvas.trace(pixel) + '\n' << std::flush;
}

// On the terminal an error can be copied, and followed to its file.
void print_new_error(const Painting& before, const Painting& now) {
    if (!now.error.empty() && now.error != before.error) std::cerr << now.error << "\n\n";
}

void follow_user(const Lab& lab, const Options& options, Window& window, Controls& controls,
                 Painter& painter) {
    constexpr int tick_ms = 10;
    const auto save_picture = [&](Canvas& canvas) { save(lab, options, canvas); };
    Painting painting;
    for (Clock::time_point last_tick = Clock::now();;) {
        const std::vector<Event> events = window.wait_for_events(tick_ms);
        const Clock::time_point now = Clock::now();
        const Request before = controls.request();
        controls.resize(window.size());
        controls.advance(std::chrono::duration<float>(now - std::exchange(last_tick, now)).count());
        for (const Event& event : events) {
            const UserCommands commands = controls.take(event);
            if (commands.quit) return;
            if (commands.save || commands.trace) painter.paint(controls.request());
            if (commands.save) painter.add_action(save_picture);
            if (commands.trace) painter.add_action(std::bind_front(print_trace, *commands.trace));
        }
        std::optional<Painting> newer = painter.take_painting();
        painter.paint(controls.request());
        if (newer) print_new_error(std::exchange(painting, std::move(*newer)), painting);
        if (controls.request() != before) painting.is_final = false;

        if (!newer && events.empty()) continue;
        draw_screen(window, controls, painting);
        window.set_title(fmt::format("{} - {}", lab.title, state_of(controls.request(), painting)));
    }
}

}  // namespace

int view_command(const Lab& lab, const Options& options) {
    Outputs outputs;
    outputs.reserve("--out", options.out);
    LoadedScene scene(lab, options, options.scene);
    outputs.check();
    const std::unique_ptr<Window> window = open_window(lab.title, options.job.size);
    Controls controls(lab,
                      {scene.scene().camera, options.job, options.backend.value_or(Backend::gpu)});
    Painter painter(lab, scene, controls.request());
    if (lab.rays_in != nullptr) {
        std::cout << "BVH: " << describe_bvh(scene.builder(), options) << '\n';
    }
    std::cout << "The keys are on the screen. Traces and saved pictures show here.\n\n"
              << std::flush;

    follow_user(lab, options, *window, controls, painter);
    if (!painter.stop(std::chrono::seconds(2))) std::_Exit(exit_done);
    return exit_done;
}

}  // namespace rb
