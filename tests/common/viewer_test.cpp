// The viewer without its window, on a lab whose passes accumulate.
#include <atomic>
#include <future>

#include "common/app/measure.h"
#include "common/image/false_color.h"
#include "common/scene/camera_moves.h"
#include "common/viewer/painter.h"
#include "tests/support/catch.h"
#include "tests/support/dice.h"

namespace rb {
namespace {

using namespace std::chrono_literals;

constexpr int pass_count = 20;
std::atomic<int> slowest_width = 1 << 20;  // wider pictures take too long to follow a mouse

// Each pixel is the sum of the eye's x over the passes, and the number of passes.
class Summer final : public Renderer {
public:
    Summer(const Scene& scene, ImageSize size) : scene_(scene), size_(size) {}

    Passes passes() const override { return {pass_count, /*accumulate=*/true}; }
    void read_back() override {}
    Output output() const override { return {filled_image(size_, sum_), {}}; }
    std::vector<PixelValue> values_at(int /*x*/, int /*y*/) override { return {}; }

    void render(int pass, StageTimer& stages) override {
        stages.run("add",
                   [&] { sum_ = (pass == 0 ? vec3(0) : sum_) + vec3(scene_.camera.eye.x, 1, 0); });
        if (pass == 0 && size_.width > slowest_width) std::this_thread::sleep_for(100ms);
    }

private:
    const Scene& scene_;
    ImageSize size_;
    vec3 sum_{0};
};

const Lab lab{.folder = "00_sums",
              .title = "Sums",
              .default_scene = "cornell",
              .default_size = {64, 32},
              .backends = {Backend::cpu},
              .views = {{"sum", "", as_light}},
              .settings = {},
              .experiments = {},
              .prepare = [](const Scene& scene, BvhBuilder /*builder*/,
                            StageTimer& /*setup*/) -> MakeRenderer {
                  return [&](const Job& job, const Stages&) {
                      return std::make_unique<Summer>(scene, job.size);
                  };
              }};

Request request_from(float x) {
    return {{.eye = {x, 0, 4}},
            {.size = lab.default_size, .view = "sum", .settings = {}},
            Backend::cpu};
}

Painting next_painting(Painter& painter) {
    for (;; std::this_thread::sleep_for(1ms)) {
        if (const std::optional<Painting> painting = painter.take_painting()) return *painting;
    }
}

vec3 final_pixel(Painter& painter) {
    Painting painting;
    while (!painting.is_final) {
        painting = next_painting(painter);
    }
    CHECK(painting.passes_done == pass_count);
    CHECK(painting.left.size == lab.default_size);
    std::promise<vec3> pixel;
    painter.add_action([&](Canvas& canvas) { pixel.set_value(canvas.values().pixels[0]); });
    return pixel.get_future().get();
}

TEST_CASE("passes accumulate, and a move starts them again", "[viewer]") {
    const Options options{};
    LoadedScene scene(lab, options, "cornell");
    CHECK(measure(scene, request_from(0).job, Backend::cpu, 3).output.image.pixels[0].y ==
          pass_count);

    Painter painter(lab, scene, request_from(1));
    CHECK(final_pixel(painter) == vec3(pass_count, pass_count, 0));
    painter.paint(request_from(3));
    CHECK(final_pixel(painter) == vec3(3 * pass_count, pass_count, 0));
}

TEST_CASE("a slow lab is painted coarsely while the camera moves", "[viewer]") {
    slowest_width = 16;
    const Options options{};
    LoadedScene scene(lab, options, "cornell");
    Painter painter(lab, scene, request_from(1));
    final_pixel(painter);
    painter.paint(request_from(2));
    CHECK(next_painting(painter).left.size.width <= 16);
    CHECK(final_pixel(painter).x == 2 * pass_count);
}

TEST_CASE("a lab that is as slow at any size is not painted coarsely", "[viewer]") {
    slowest_width = 0;
    const Options options{};
    LoadedScene scene(lab, options, "cornell");
    Painter painter(lab, scene, request_from(1));
    final_pixel(painter);
    painter.paint(request_from(2));
    CHECK(next_painting(painter).left.size.width > 16);
    slowest_width = 1 << 20;
}

TEST_CASE("a key steps a number on from any value, and goes round", "[viewer]") {
    struct Settings {
        int n;
    };
    const Setting setting{"n", &Settings::n,    "",
                          "2", {"1", "2", "8"}, NumberRange{NumberRange::Kind::whole, 1, 99}};
    CHECK(value_after(setting, "5", /*backwards=*/false) == "8");
    CHECK(value_after(setting, "5", /*backwards=*/true) == "2");
    CHECK(value_after(setting, "50", /*backwards=*/false) == "1");
    CHECK(value_after(setting, "1", /*backwards=*/true) == "8");
}

TEST_CASE("a drag turns the scene with the pointer", "[viewer]") {
    const Camera camera{.eye = {0, 0, 4}, .fov_degrees = 90};
    CHECK(distance(orbited(camera, {0.5, 0}).eye, vec3(-4, 0, 0)) < 1e-5F);
    CHECK(distance(orbited(camera, {0, 0.25}).eye, vec3(0, 1, 1) * std::sqrt(8.0F)) < 1e-5F);
    CHECK(distance(panned(camera, {0.5, 0.25}).target, vec3(-4, 2, 0)) < 1e-5F);
    CHECK(flown(camera, {0, 0, 0.5}).eye == vec3(0, 0, 2));
    CHECK(zoomed(camera, 1).eye.z < 4);
}

TEST_CASE("no run of moves spoils a camera", "[viewer]") {
    Dice dice(1);
    Camera camera{.eye = {1, 2, 3}, .target = {-5, 0, 1}, .up = {1, 3, 0}};
    for (int i = 0; i < 2000; ++i) {
        camera = flown(
            zoomed(panned(orbited(camera, dice.point(2)), dice.point(1)), dice.between(-40, 40)),
            dice.point(1));
        const vec3 forward = direction_or(camera.target - camera.eye, vec3(0));
        REQUIRE(length(cross(forward, normalize(camera.up))) > 1e-3F);
        REQUIRE(largest_magnitude(camera.eye) <= farthest_coordinate);
    }
}

}  // namespace
}  // namespace rb
