#include "labs/02_aa/cost.h"

#include <fmt/format.h>

#include "common/device/buffer.h"
#include "common/device/identity.h"
#include "common/math/quantile.h"
#include "common/system/text.h"
#include "labs/02_aa/contract.h"

namespace rb::aa {
namespace {

// For each pixel. Any TAA must read a sample, its depth and the last picture, and write the next.
constexpr int least_bytes = 3 * sizeof(Rgb) + sizeof(float);
constexpr int reproject_bytes = sizeof(float) + sizeof(Rgb) + sizeof(vec2) + sizeof(History);
constexpr int clamp_bytes = sizeof(Rgb) + sizeof(History) + sizeof(Rgb);

// The median time of a copy on the device that reads half of these bytes, and writes the other half.
double ms_to_move(int pixels, int bytes_per_pixel) {
    constexpr int copies = 21;
    const int floats = pixels * (bytes_per_pixel / 2 / static_cast<int>(sizeof(float)));
    DeviceBuffer<float> from(floats);
    DeviceBuffer<float> to(floats);
    const auto copy = [&] {
        check(cudaMemcpy(to.data(), from.data(), floats * sizeof(float), cudaMemcpyDeviceToDevice));
    };
    StageTimer timer(StageTimer::Clock::device);
    std::vector<float> times;
    for (int i = 0; i < copies; ++i) {
        timer.run("ahead",
                  copy);  // keeps the device busy while the next is queued, as a frame does
        timer.run("copy", copy);
        times.push_back(static_cast<float>(timer.finish_frame().back().ms));
    }
    return quantile(times, 0.5).value_or(0);
}

}  // namespace

void cost(Bench& bench) {
    const Axis parts{
        "stage", false, {"reproject", "clamp_and_blend", "both", "the least possible"}};
    Chart& traffic =
        bench.add_chart({"Traffic", "a moving camera", parts, {"bytes for each pixel"}});
    traffic.note =
        "The least is a sample, its depth and the last picture in, and the next picture out.";
    for (int part = 0; const int bytes :
                       {reproject_bytes, clamp_bytes, reproject_bytes + clamp_bytes, least_bytes}) {
        traffic.add("read and written", "any device", part++, bytes);
    }
    if (!bench.is_on_gpu()) {
        traffic.note += " A GPU adds a chart of the times.";
        return;
    }

    constexpr int moves = 16;
    const std::string& scene = bench.options().scene;
    Job job = bench.job("color", {3840, 2160});
    job.settings["path"] = "orbit";
    job.settings["frames"] = std::to_string(moves + 1);
    const Measurement result = bench.measure(scene, job, Backend::gpu);
    const auto ms_of = [&](const char* stage) {
        return time_of(result.frame, stage).value_or(0) / moves;
    };
    const double both = ms_of("reproject") + ms_of("clamp_and_blend");
    const double least = ms_to_move(job.size.pixel_count(), least_bytes);

    Chart& time = bench.add_chart(
        {"Time",
         fmt::format("{}, {}x{}, --path orbit", scene, job.size.width, job.size.height),
         parts,
         {"ms for a frame"},
         fmt::format(
             "The last is a plain copy of the least bytes. Both stages take {:.2f} times as long.",
             both / least)});
    for (int part = 0;
         const double ms : {ms_of("reproject"), ms_of("clamp_and_blend"), both, least}) {
        time.add("time", result.device, part++, ms);
    }
}

}  // namespace rb::aa
