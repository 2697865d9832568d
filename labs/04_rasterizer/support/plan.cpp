#include "labs/04_rasterizer/plan.h"

#include "labs/04_rasterizer/views.h"

namespace rb::rasterizer {
namespace {

// The views that the other methods cannot draw are always the atomic one's.
Method method_of(const Job& job, Show show) {
    const std::map<std::string, Method> methods{
        {"atomic", Method::atomic}, {"in-order", Method::in_order}, {"rays", Method::rays}};
    const bool shows_surfaces = show == Show::depth || show >= Show::normal;
    return shows_surfaces ? methods.at(job.settings.at("method")) : Method::atomic;
}

}  // namespace

std::vector<Setting> settings() {
    using enum NumberRange::Kind;
    return {{.name = "raster",
             .help = "A thread for each triangle (task 4), or a block for each tile (task 7)",
             .default_value = "tiled",
             .values = {"triangle", "tiled"},
             .only_with = Condition{"backend", {"cpu", "gpu"}}},
            {.name = "cull",
             .help = "Drop back faces (task 3); an open mesh or a room seen from inside loses some",
             .default_value = "off",
             .values = on_and_off},
            {.name = "affine",
             .help = "Interpolate without regard to perspective (task 5)",
             .default_value = "off",
             .values = on_and_off,
             .only_with = Condition{"show", {"color", "normal", "uv"}}},
            {.name = "scale",
             .help = "Magnify the scene on the screen, about the picture's centre",
             .default_value = "1",
             .values = {"0.25", "0.5", "1", "2", "4", "16"},
             .range = NumberRange{from_least, 0.01F, 100}},
            {.name = "method",
             .help = "Tuned: shade after all depth tests, or at each that passes, or cast rays",
             .default_value = "atomic",
             .values = {"atomic", "in-order", "rays"},
             .only_with = Condition{"backend", {"tuned"}}},
            {.name = "near",
             .help = "The near plane's distance from the eye",
             .default_value = "the scene's",
             .values = {},
             .range = NumberRange{above_least, 0, farthest_coordinate}}};
}

Plan::Plan(const Job& job)
    : size(job.size),
      show(show_of(job.view)),
      is_tiled(job.settings.at("raster") == "tiled"),
      culls(job.settings.at("cull") == "on"),
      is_affine(job.settings.at("affine") == "on"),
      method(method_of(job, show)),
      scale(number_in(job.settings.at("scale"))),
      near(number_in(job.settings.at("near"))),
      counts_work(!job.is_live) {}

Frustum Plan::frustum_of(const Scene& scene) const {
    Camera camera = scene.camera;
    const double half_height = std::tan(glm::radians(double{camera.fov_degrees}) / 2) / scale;
    camera.fov_degrees = static_cast<float>(glm::degrees(2 * std::atan(half_height)));

    Frustum frustum = frustum_around(scene.models.bounds, camera, size.aspect());
    frustum.near = std::fmax(frustum.near, near);
    frustum.far = std::max(frustum.far, 1.1F * frustum.near);
    return frustum;
}

}  // namespace rb::rasterizer
