#include "tests/support/rendering.h"

#include <cstring>
#include <numeric>
#include <sstream>

#include <fmt/format.h>

#include "common/system/text.h"
#include "common/tasks/folders.h"
#include "tests/support/catch.h"

namespace rb {

Image read_pfm(const fs::path& path) {
    const std::string bytes = read_bytes(path);
    ImageSize size{};
    std::istringstream(bytes.substr(3, 20)) >> size.width >> size.height;
    const std::size_t row_bytes = size.width * sizeof(vec3);
    Image image = filled_image(size, vec3(0));
    for (int y = 0; y < size.height; ++y) {
        std::memcpy(&image.at(0, y), &bytes[bytes.size() - (y + 1) * row_bytes], row_bytes);
    }
    return image;
}

Image render_pfm(const Sandbox& sandbox, const std::string& program, Words words) {
    words.insert(words.end(), {"--out", "out.pfm"});
    const ProcessResult result = sandbox.run(program, words);
    INFO(result.output);
    REQUIRE(result.exit_code == 0);
    return read_pfm(sandbox / "out.pfm");
}

Image mitsuba_picture(const std::string& name) {
    return read_pfm(source_folder() / "tests/mitsuba" / (name + ".pfm"));
}

std::string mitsuba_scene(const std::string& name) {
    const fs::path own = source_folder() / "tests/mitsuba" / (name + ".json");
    return fs::exists(own) ? own.string() : name;
}

Rgb mean_color(const Image& image) {
    const glm::dvec3 sum =
        std::accumulate(image.pixels.begin(), image.pixels.end(), glm::dvec3(0),
                        [](glm::dvec3 so_far, vec3 pixel) { return so_far + glm::dvec3(pixel); });
    return sum / static_cast<double>(image.pixels.size());
}

float relative_error(Rgb actual, Rgb expected) {
    return is_finite(actual) ? largest_magnitude(actual / expected - 1.0F) : infinity;
}

std::string shown_page(const Sandbox& sandbox, const std::string& address) {
    const ProcessResult browser = sandbox.run_script(fmt::format(
        "chromium --headless --no-sandbox --user-data-dir=profile --disable-background-networking "
        "--host-resolver-rules='MAP * ~NOTFOUND' --enable-logging=stderr "
        "--virtual-time-budget=30000 --dump-dom \"file://$PWD/{}\" >page 2>console",
        address));
    REQUIRE(browser.exit_code == 0);
    INFO(sandbox.read("console"));
    CHECK_FALSE(contains(sandbox.read("console"), "CONSOLE"));  // no error, and nothing refused
    const std::string page = sandbox.read("page");
    return page.substr(0, page.find("</main>"));
}

bool has_window() {
    const bool has_sdl = fs::exists(build_folder() / "lib/librb_window.so");
    if (!has_sdl) skip_for_lack_of("a build with SDL2");
    return has_sdl && has_programs({"Xvfb", "xdotool"});
}

std::string window_session(const Sandbox& sandbox, const std::string& program,
                           const std::string& arguments, const std::string& script) {
    const ProcessResult result = sandbox.run_script(fmt::format(
        "source {}\nopen_window {} view --size 320x180 {}\n{}\nclose_window",
        as_typed({source_folder() / "tests/support/window.sh"}), program, arguments, script));
    INFO(result.output << sandbox.read("log"));
    REQUIRE(result.exit_code == 0);
    return sandbox.read("log");
}

}  // namespace rb
