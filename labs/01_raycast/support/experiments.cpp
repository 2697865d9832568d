// Measurements that answer the handout's questions with charts.
#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "common/app/bench.h"
#include "common/device/identity.h"
#include "common/system/text.h"
#include "labs/01_raycast/support/support.h"

namespace rb::raycast {
namespace {

std::string subject_of(const std::string& scene, const Job& job) {
    return fmt::format("{}, {}x{}, camera rays", scene, job.size.width, job.size.height);
}

void rungs(Bench& bench) {
    const Backend backend = bench.backend();
    const bool on_gpu = bench.is_on_gpu();
    const int most_without_bvh = on_gpu ? 100'000 : 10'000;
    std::vector<std::pair<int, std::string>> trials;
    for (const int triangles :
         {100, 300, 1'000, 3'000, 10'000, 30'000, 100'000, 300'000, 1'000'000}) {
        for (const std::string rung : {"brute", "shared", "bvh"}) {
            const bool is_feasible = triangles <= most_without_bvh && backend != Backend::tuned;
            if (rung == "bvh" || is_feasible) trials.emplace_back(triangles, rung);
        }
    }
    Job job = bench.job("depth", on_gpu ? ImageSize{1280, 720} : ImageSize{160, 90});
    const Axis triangles{"triangles in the knot", true};
    Chart& work = bench.add_chart({"Work",
                                   subject_of("knot", job),
                                   triangles,
                                   {"tests for each ray", true},
                                   "brute and shared do the same tests, so their lines are one."});
    Chart& time = bench.add_chart({"Time", work.subject, triangles, {"ms to find the hits", true}});
    if (backend != Backend::cpu) time.note = bench.note_on_times();

    bench.expect("rungs", static_cast<int>(trials.size()));
    for (const auto& [count, rung] : trials) {
        job.settings["accel"] = rung;
        const Measurement result = bench.measure(fmt::format("knot:{}", count), job, backend);
        const double rays = result.counter("rays_traced");
        work.add(rung, result.device, count, result.counter("primitives_tested") / rays);
        if (rung == "bvh") {
            work.add("bvh's nodes", result.device, count, result.counter("nodes_visited") / rays);
        }
        time.add(rung, result.device, count,
                 time_of(result.frame, "closest_hit").value_or(result.frame_ms));
    }
}

// A warp is 32 threads of one block, taken row by row. It runs until its slowest lane is done, and
// all its 32 lanes are spent for that long.
double warp_efficiency(const Image& nodes_visited, ImageSize block) {
    constexpr int lanes = 32;
    const auto [width, height] = nodes_visited.size;
    const int warps_in_block = divide_up(block.pixel_count(), lanes);
    const int blocks_across = divide_up(width, block.width);
    std::vector<float> slowest(blocks_across * divide_up(height, block.height) * warps_in_block);
    double work = 0;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const int thread = y % block.height * block.width + x % block.width;
            const int warp = (y / block.height * blocks_across + x / block.width) * warps_in_block +
                             thread / lanes;
            slowest[warp] = std::max(slowest[warp], nodes_visited.at(x, y).x);
            work += nodes_visited.at(x, y).x;
        }
    }
    return work / std::max(1.0, lanes * std::accumulate(slowest.begin(), slowest.end(), 0.0));
}

void blocks(Bench& bench) {
    const std::string& scene = bench.options().scene;
    Job job = changed(bench.job("nodes", {1280, 720}), {{"beams", "off"}});
    const Axis shapes{"threads in a block, across x down", false, block_shapes()};
    Chart& busy = bench.add_chart(
        {"Divergence",
         subject_of(scene, job),
         shapes,
         {"% of a warp's lanes at work"},
         "Worked out from the nodes that each ray visits, so it is the same on any device."});
    Chart& time = bench.add_chart({"Time",
                                   busy.subject,
                                   shapes,
                                   {"ms for the tuned kernel, without beams"},
                                   bench.note_on_times()});

    bench.expect("blocks", static_cast<int>(shapes.categories.size()));
    for (int index = 0; const std::string& shape : shapes.categories) {
        job.settings["block"] = shape;
        const Measurement result = bench.measure(scene, job, Backend::tuned);
        busy.add("tuned", result.device, index,
                 100 * warp_efficiency(result.output.image, block_shape(shape)));
        if (!result.is_emulated) time.add("tuned", result.device, index, result.frame_ms);
        ++index;
    }
}

void crossover(Bench& bench) {
    const std::string& scene = bench.options().scene;
    const Backend backend = bench.backend();
    const bool has_gpu = backend != Backend::cpu && bench.has_gpu_times();
    const std::vector<int> sides =
        bench.is_on_gpu() ? std::vector{1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048}
                          : std::vector{1, 2, 4, 8, 16, 32, 64, 128, 256, 512};
    Chart& time = bench.add_chart(
        {"Time", scene + ", square, lit", {"pixels", true}, {"ms for a picture", true}});
    time.note = has_gpu ? "The scene is copied once for any number of pictures, and each picture "
                          "must come back."
                        : "This needs a GPU for its other lines. An emulated time would not say "
                          "where they cross.";
    if (has_gpu && device_is_emulated) time.note += ' ' + bench.note_on_times();

    bench.expect("crossover", static_cast<int>(sides.size()) * (has_gpu ? 2 : 1));
    Job job = bench.job("color", {});
    for (const int side : sides) {
        job.size = {side, side};
        const Measurement cpu = bench.measure(scene, job, Backend::cpu);
        time.add("cpu", cpu.device, side * side, cpu.frame_ms);
        if (!has_gpu) continue;
        const Measurement gpu = bench.measure(scene, job, backend);
        const double with_picture = gpu.frame_ms + total_ms(gpu.after);
        time.add("kernels", gpu.device, side * side, gpu.frame_ms);
        time.add("with the copy back", gpu.device, side * side, with_picture);
        time.add("with both copies", gpu.device, side * side, with_picture + gpu.before.back().ms);
    }
}

}  // namespace

std::vector<Experiment> experiments() {
    return {{"rungs", "Three ways to find hits",
             "What does ten times the triangles do to the work and the time of tasks 3, 5 and 6?",
             rungs},
            {"blocks", "The shape of a block",
             "Rays that lie close together go the same way. Which shape of block keeps a warp's 32 "
             "lanes busiest?",
             blocks},
            {"crossover", "Where the GPU overtakes the CPU",
             "A launch has a fixed cost, and copies take time. How large must a picture be to "
             "repay them?",
             crossover}};
}

}  // namespace rb::raycast
