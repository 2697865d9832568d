#include "common/app/options.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "common/image/hdr_file.h"
#include "common/system/command_line.h"
#include "common/system/errors.h"
#include "common/system/process.h"

namespace rb {
namespace {

// 8K is 33 million pixels. The limit keeps a typo from filling the memory.
constexpr int longest_side = 16384;
constexpr int max_pixels = 8192 * 8192;

ImageSize parse_size(const std::string& text) {
    const std::vector<std::string> sides = split(lower_case(text), 'x');
    const int width = parse_number<int>(sides.front()).value_or(0);
    const int height = parse_number<int>(sides.back()).value_or(0);
    if (sides.size() != 2 || std::min(width, height) < 1 ||
        std::max(width, height) > longest_side) {
        throw InputError("expected WIDTHxHEIGHT, each from 1 to {}", longest_side);
    }
    if (width * height > max_pixels) {
        throw InputError("that is more than {} pixels", with_commas(max_pixels));
    }
    return {width, height};
}

float parse_float(const std::string& text) {
    const std::optional<float> value = parse_number<float>(trim(text));
    if (!value || !std::isfinite(*value)) throw InputError("{} is not a number", in_quotes(text));
    return *value;
}

vec3 parse_point(const std::string& text) {
    const std::vector<std::string> parts = split(text, ',');
    if (parts.size() != 3) throw InputError("expected three numbers, as in 0,1.5,-4");
    return {parse_float(parts[0]), parse_float(parts[1]), parse_float(parts[2])};
}

fs::path parse_image_path(const fs::path& path) {
    const std::string extension = lower_case_extension(path);
    if (extension == ".exr") require_openexr(path);
    if (extension != ".exr" && extension != ".png" && extension != ".pfm") {
        throw InputError("expected an .exr, .png or .pfm file{}",
                         extension == ".html" ? "; a report's flag is --report" : "");
    }
    return path;
}

Pixel parse_pixel(const std::string& text) {
    const std::vector<std::string> parts = split(text, ',');
    if (parts.size() != 2) throw InputError("expected two whole numbers, as in 320,180");
    return {parse_whole_number(trim(parts[0]), 0), parse_whole_number(trim(parts[1]), 0)};
}

// "3", "9.3", or several of those with commas between.
void add_skipped_tasks(const Lab& lab, const std::string& text, std::set<int>& numbers) {
    const int lab_number = select_tasks(lab.folder).front().lab;
    for (const std::string& part : split(text, ',')) {
        const bool has_lab = part.find('.') != std::string::npos;
        const Task task = select_tasks(has_lab ? std::string(trim(part))
                                               : fmt::format("{}.{}", lab_number, trim(part)))
                              .front();
        if (task.lab != lab_number) throw InputError("task {} belongs to another lab", task.id());
        numbers.insert(task.number);
    }
}

// A flag that takes one of `words`, and passes that word's index to `take`.
Flag word_flag(const std::string& name, const std::vector<std::string>& words,
               const std::string& help, const std::function<void(std::size_t)>& take) {
    return {name, join(words, "|"), help, [=](const std::string& word) {
                const auto found = std::ranges::find(words, word);
                if (found == words.end()) throw InputError(suggest(word, words));
                take(found - words.begin());
            }};
}

std::vector<std::string> builder_names() {
    return {"fast", "plain", "cut", "best"};
}

using Text = const std::string&;

// The flags of every command.
std::vector<Flag> rendering_flags(const Lab& lab, Options& options) {
    Framing& framing = options.framing;
    const bool has_tuned = std::ranges::count(lab.backends, Backend::tuned) > 0;
    std::vector<Flag> flags{
        word_flag("--backend", names_of(lab.backends, [](Backend each) { return name_of(each); }),
                  fmt::format("The CPU reference, or the tasks (default){}",
                              has_tuned ? ", or our fastest version" : ""),
                  [&](std::size_t i) { options.backend = lab.backends[i]; }),
        {"--solution", "", "Run the solved tasks, not yours",
         [&](Text) { options.solution = true; }},
        {"--skip", "T,T", "Run the CPU reference instead of these tasks, as in 3 or 3,4",
         [&](Text text) { add_skipped_tasks(lab, text, options.skipped_tasks); }},
        {"--size", "WxH",
         fmt::format("Image size (default {}x{})", options.job.size.width, options.job.size.height),
         [&](Text text) {
             options.job.size = parse_size(text);
             options.has_size = true;
         }},
        {"--eye", "X,Y,Z", "Where the camera is",
         [&](Text text) { framing.eye = parse_point(text); }},
        {"--target", "X,Y,Z", "What it looks at",
         [&](Text text) { framing.target = parse_point(text); }},
        {"--fov", "DEG", "Its vertical field of view",
         [&](Text text) { framing.fov_degrees = parse_float(text); }},
        {"--env", "FILE",
         "An environment map in place of the background: .hdr, .exr, sky or studio",
         [&](Text text) { framing.environment = text; }},
        {"--seed", "N", "Seed of the random numbers, in labs that use them (default 0)",
         [&](Text text) { options.job.seed = parse_whole_number<std::uint64_t>(text, 0); }},
    };
    flags.push_back({"--challenge-file", "FILE",
                     "Run this answer to the speed challenge, in place of yours or the solved one",
                     [&](Text file) { options.challenge = challenge_from(lab.folder, file); }});
    if (lab.rays_in == nullptr) return flags;
    flags.push_back(word_flag(
        "--bvh", builder_names(),
        "Build the BVH quickly on the device, or on the CPU for faster rays. plain and cut are "
        "steps towards best (default: whichever finishes the picture first)",
        [&](std::size_t i) { options.bvh = static_cast<BvhBuilder>(i); }));
    return flags;
}

// The flags of the commands that make one picture.
std::vector<Flag> picture_flags(const Lab& lab, Options& options) {
    std::string views_help = fmt::format("What to show (default {})", lab.views[0].name);
    for (const View& view : lab.views) {
        views_help += fmt::format("\n  {}: {}", view.name, view.help);
    }
    std::vector<Flag> flags = rendering_flags(lab, options);
    flags.push_back(word_flag("--show", names_of(lab.views, &View::name), views_help,
                              [&](std::size_t i) { options.job.view = lab.views[i].name; }));
    for (const Setting& setting : lab.settings) {
        std::ranges::copy(flags_of(setting, options.job.settings), std::back_inserter(flags));
    }
    flags.push_back({"--out", "FILE",
                     "The image: .png is sRGB, .pfm and .exr linear floats (default: in out/)",
                     [&](Text text) { options.out = parse_image_path(text); }});
    return flags;
}

std::vector<Flag> with(std::vector<Flag> flags, std::initializer_list<Flag> more) {
    flags.insert(flags.end(), more);
    return flags;
}

std::vector<Command> commands(const Lab& lab, Options& options) {
    const Argument scene{"SCENE", fmt::format("A .json scene, a model (.obj, .gltf, .glb, .ply, "
                                              ".stl) or a built-in name (default {})",
                                              lab.default_scene)};
    const Argument name{
        "NAME",
        fmt::format("{} (default: all)", join(names_of(lab.experiments, &Experiment::name), ", "))};
    const Flag repeat{"--repeat", "N", "Warm up, render N times, and report median times",
                      [&](Text text) { options.repeat = parse_whole_number(text, 1); }};
    const Flag pixel{"--pixel", "X,Y", "Print this pixel's values stage by stage, beside the CPU's",
                     [&](Text text) { options.pixel = parse_pixel(text); }};
    const Flag stats{"--stats", "FILE", "Times and counters, as JSON",
                     [&](Text text) { options.stats = text; }};
    const Flag report{"--report", "FILE", "The report, as HTML (default: in out/)",
                      [&](Text text) { options.report = text; }};
    const Flag all_blocks{"--all-blocks", "",
                          "Emulated: let the simulator run every block, and not a sample",
                          [&](Text) { options.simulates_all_blocks = true; }};
    const Flag csv{"--csv", "FILE", "The figures, as CSV (default: in out/)",
                   [&](Text text) { options.csv = text; }};
    const Flag pictures{"--out", "FILE", "The report's pictures, on one sheet",
                        [&](Text text) { options.out = parse_image_path(text); }};
    const Flag scene_flag{"--scene", "SCENE", "The scene, for experiments that can use any",
                          [&](Text text) {
                              options.scene = text;
                              options.has_scene = true;
                          }};
    const std::vector<Flag> picture = picture_flags(lab, options);
    return {{"run", "Render one picture", scene, with(picture, {repeat, pixel, stats})},
            {"view", "Render live, in a window", scene, picture},
            {"compare", "Render on every back end, and compare with the CPU reference", scene,
             with(picture, {repeat, pixel, stats, report, all_blocks})},
            {"experiment", "Measure, and draw charts", name,
             with(rendering_flags(lab, options), {scene_flag, repeat, report, csv, pictures})}};
}

void check_together(const Lab& lab, const Options& options) {
    const auto [width, height] = options.job.size;
    if (options.pixel && (options.pixel->x >= width || options.pixel->y >= height)) {
        throw InputError("--pixel lies outside the image, which runs from 0,0 to {},{}", width - 1,
                         height - 1);
    }
    const std::vector<std::string> names = names_of(lab.experiments, &Experiment::name);
    if (options.experiment && std::ranges::count(names, *options.experiment) == 0) {
        throw InputError("there is no experiment {}; {}", in_quotes(*options.experiment),
                         suggest(*options.experiment, names));
    }
}

}  // namespace

std::string name_of(Backend backend) {
    return std::array{"cpu", "gpu", "tuned"}[static_cast<int>(backend)];
}

std::string name_of(BvhBuilder builder) {
    return builder_names()[static_cast<int>(builder)];
}

const View& view_of(const Lab& lab, const Job& job) {
    return *std::ranges::find(lab.views, job.view, &View::name);
}

Image displayed(const Lab& lab, const Job& job, const Image& values) {
    const View& view = view_of(lab, job);
    return view.display_with != nullptr ? view.display_with(values, job.settings)
                                        : view.display(values);
}

std::string command_line(const Lab& lab, const std::string& command,
                         const std::vector<std::string>& words) {
    return std::string(trim(
        fmt::format("./renderbook {} {} {}", command, std::stoi(lab.folder), as_typed(words))));
}

std::optional<Options> parse_options(const Lab& lab, int argc, char** argv) {
    Options options;
    options.scene = lab.default_scene;
    options.job.view = lab.views.front().name;
    const bool has_window = argc > 1 && std::string_view(argv[1]) == "view";
    options.job.size = has_window ? lab.size_in_window : lab.default_size;
    for (const Setting& setting : lab.settings) {
        options.job.settings[setting.name] =
            has_window ? setting.default_in_window.value_or(setting.default_value)
                       : setting.default_value;
    }
    const std::optional<Invocation> invocation =
        parse_command_line(lab.title, commands(lab, options), argc, argv);
    if (!invocation) return std::nullopt;

    options.command = invocation->command;
    options.words.assign(argv + 2, argv + argc);
    if (options.command == "experiment") {
        options.experiment = invocation->argument;
    } else {
        options.scene = invocation->argument.value_or(options.scene);
    }
    options.framing.aspect = options.job.size.aspect();
    check_together(lab, options);
    return options;
}

}  // namespace rb
