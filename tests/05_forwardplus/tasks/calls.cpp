#include "tests/05_forwardplus/tasks/calls.h"

#include <fmt/format.h>

#include "tests/grader/elements.h"

namespace rb::forwardplus {

using namespace grader;

namespace {

template <class T>
std::vector<T> copy_of(DeviceSpan<const T> values) {
    return download(values, Memory::host);
}

// draw() is provided, so if it goes wrong, the task has probably called it wrongly.
[[noreturn]] void fail_to_draw(const Set& set, Watched<int> overdraw, const std::string& problem) {
    const std::optional<LaunchFacts> launch = checks().last_launch(overdraw->data());
    const ImageSize tiles = tiles_in(set.size, OrderedBins::side);
    const bool has_wrong_shape = launch && launch->threads_across > 0 &&
                                 (launch->threads_across != tiles.width * OrderedBins::side ||
                                  launch->threads_down != tiles.height * OrderedBins::side);
    fail_with(
        {{has_wrong_shape,
          "draw() needs a launch of exactly this shape: <<<tiles_for(drawing), tile_threads()>>>."},
         {problem.starts_with("Some threads return"),
          "Some threads return before draw(). All threads must call it, even those outside the "
          "image, because they load triangles."}},
        problem);
}

// Calls a task that must draw, and fails the test unless it has drawn the whole image.
template <class Call>
void with_drawing(Trial& trial, const Set& set, Call call) {
    const auto overdraw = trial.input("drawing.overdraw", std::vector(set.size.pixel_count(), -1));
    const auto require_no_finding = [&] {
        const std::string finding = checks().take_finding();
        if (!finding.empty()) fail_to_draw(set, overdraw, finding);
    };
    try {
        call(Drawing{{set.size, trial.input("drawing.bins.triangles", copy_of(set.bins.triangles)),
                      trial.input("drawing.bins.entries", copy_of(set.bins.entries)),
                      trial.input("drawing.bins.starts", copy_of(set.bins.starts))},
                     set.scene.camera.eye,
                     trial.input("drawing.faces", set.scene.models.faces),
                     trial.input("drawing.clip_positions", set.clip_positions),
                     trial.input("drawing.varyings", set.varyings),
                     trial.input("drawing.materials", set.scene.materials),
                     trial.input("drawing.texels", set.scene.texels),
                     overdraw});
    } catch (const DeviceError&) {
        require_no_finding();
        throw;
    }
    require_no_finding();
    trial.finish();
    const std::vector<int> counts = overdraw.contents();
    for (int pixel = 0; pixel < std::ssize(counts); ++pixel) {
        if (counts[pixel] == std::ssize(set.fragments[pixel])) continue;
        fail_to_draw(
            set, overdraw,
            fmt::format(
                "draw() has not drawn all of the image.\n  {}{}\n"
                "Every thread of a launch <<<tiles_for(drawing), tile_threads()>>> must call it.",
                pixel_text("drawing.overdraw", pixel, set.size),
                counts[pixel] < 0 ? ", is unwritten" : ", is wrong"));
    }
}

WatchedChannels watch(Trial& trial, const Channels& channels, bool is_packed) {
    const std::string name = is_packed ? "packed." : "gbuffer.";
    return {trial.input(name + "depths", channels.depths),
            trial.input(is_packed ? "positions" : "gbuffer.positions", channels.positions),
            trial.input(is_packed ? "normals" : "gbuffer.normals", channels.normals),
            trial.input(name + "codes", channels.codes),
            trial.input(name + "colors", channels.colors),
            trial.input(name + "finishes", channels.finishes)};
}

GBuffer gbuffer_of(const WatchedChannels& watched, const Set& set) {
    return {set.size,        watched.depths, watched.positions,
            watched.normals, watched.colors, watched.finishes};
}

PackedGBuffer packed_of(const WatchedChannels& watched, const Set& set) {
    return {set.view(), set.bits, watched.depths, watched.codes, watched.colors, watched.finishes};
}

}  // namespace

Channels WatchedChannels::contents() const {
    Channels channels(0);
    channels.depths = depths.contents();
    channels.positions = positions.contents();
    channels.normals = normals.contents();
    channels.codes = codes.contents();
    channels.colors = colors.contents();
    channels.finishes = finishes.contents();
    return channels;
}

Shaded run_shader(Trial& trial, Shader shader, const Set& set) {
    const int pixels = set.size.pixel_count();
    const Shaded result{trial.input("lighting.lights", set.scene.lights),
                        trial.input("target.colors", std::vector(pixels, set.scene.background)),
                        trial.input("target.lights_tried", std::vector(pixels, 0))};
    const Lighting lighting{set.scene.camera.eye, set.scene.ambient, result.lights,
                            trial.input("lighting.finishes", set.finishes)};
    const LightLists lists{set.grid, trial.input("lists.starts", set.lists.starts),
                           trial.input("lists.entries", set.lists.entries)};
    const Framebuffer target{result.colors, result.lights_tried};

    if (shader == Shader::forward) {
        with_drawing(trial, set, [&](Drawing drawing) {
            task<decltype(shade_forward)>()(drawing, lighting, target);
        });
    } else if (shader == Shader::forward_plus) {
        with_drawing(trial, set, [&](Drawing drawing) {
            task<decltype(shade_forward_plus)>()(drawing, lighting, lists, target);
        });
    } else if (shader == Shader::packed) {
        task<decltype(shade_packed)>("shade_packed")(
            packed_of(watch(trial, set.channels, true), set), lighting, lists, target);
    } else {
        task<decltype(shade_deferred)>(shader == Shader::toon ? "shade_toon" : "shade_deferred")(
            gbuffer_of(watch(trial, set.channels, false), set), lighting, lists, target);
    }
    trial.finish();
    return result;
}

Watched<Box> run_bound_clusters(Trial& trial, const ClusterGrid& grid) {
    const auto boxes = trial.output<Box>("boxes", grid.cluster_count());
    task<decltype(bound_clusters)>("bound_clusters")(grid, boxes);
    trial.finish();
    return boxes;
}

Watched<int> run_find_clusters(Trial& trial, const ClusterGrid& grid,
                               const std::vector<float>& depths) {
    const auto clusters = trial.output<int>("clusters", grid.view.size);
    task<decltype(find_clusters)>("find_clusters")(grid, trial.input("depths", depths), clusters);
    trial.finish();
    return clusters;
}

Counted run_count_lights(Trial& trial, const mat4& view_from_world,
                         const std::vector<PointLight>& lights, const std::vector<Box>& boxes) {
    const Counted result{trial.input("boxes", boxes), trial.output<vec4>("spheres", lights.size()),
                         trial.input("counts", std::vector(boxes.size(), garbage_count))};
    task<decltype(count_lights)>("count_lights")(view_from_world, trial.input("lights", lights),
                                                 result.boxes, result.spheres, result.counts);
    trial.finish();
    return result;
}

Filled run_fill_lists(Trial& trial, const std::vector<vec4>& spheres, const std::vector<Box>& boxes,
                      const std::vector<int>& counts,
                      const std::function<void(const std::vector<int>& starts)>& check_starts) {
    const Filled result{trial.input("starts", std::vector(boxes.size() + 1, garbage_count)),
                        trial.output<int>("entries", reference::entries_for(counts))};
    const auto look_for_causes = [&] {
        const std::vector<int> starts = result.starts.contents();
        if (starts != std::vector(starts.size(), garbage_count)) check_starts(starts);
        const std::string finding = checks().take_finding();
        if (finding.empty()) return;
        if (finding.find("entries[") == std::string::npos) fail(finding);
        fail(
            "A list overflows its part of `entries`, or two lights are written to one entry.\n"
            "The space is allocated for the right counts, so an overlap test that passes too many "
            "lights causes this too.\n"
            "{}",
            finding);
    };
    try {
        task<decltype(fill_lists)>("fill_lists")(
            trial.input("spheres", spheres), trial.input("boxes", boxes),
            trial.input("counts", counts), result.starts, result.entries);
    } catch (const DeviceError&) {
        look_for_causes();
        throw;
    }
    look_for_causes();
    trial.finish();
    check_starts(result.starts.contents());
    return result;
}

WatchedChannels run_draw(Trial& trial, const Set& set, bool is_packed) {
    const WatchedChannels watched = watch(trial, Channels(set.size.pixel_count()), is_packed);
    with_drawing(trial, set, [&](Drawing drawing) {
        if (is_packed) {
            return task<decltype(draw_packed)>("draw_packed")(drawing, packed_of(watched, set));
        }
        task<decltype(draw_gbuffer)>("draw_gbuffer")(drawing, gbuffer_of(watched, set));
    });
    return watched;
}

WatchedChannels run_unpack(Trial& trial, const Set& set) {
    Channels channels = set.channels;
    std::ranges::fill(channels.positions, vec3(NAN));
    std::ranges::fill(channels.normals, vec3(NAN));
    const WatchedChannels watched = watch(trial, channels, true);
    task<decltype(unpack)>("unpack")(packed_of(watched, set), watched.positions, watched.normals);
    trial.finish();
    return watched;
}

Outlined run_draw_outlines(Trial& trial, const Set& set, const Pen& pen,
                           const std::vector<Rgb>& colors) {
    const Outlined result{watch(trial, set.channels, false), trial.input("colors", colors)};
    task<decltype(draw_outlines)>("draw_outlines")(gbuffer_of(result.gbuffer, set), pen,
                                                   result.colors);
    trial.finish();
    return result;
}

}  // namespace rb::forwardplus
