#include "common/scene/readers/load_scene.h"

#include "common/scene/analysis.h"
#include "common/scene/generators/knot.h"
#include "common/scene/readers/bare_model.h"
#include "common/scene/readers/built_in.h"
#include "common/scene/readers/environment_file.h"
#include "common/scene/readers/model.h"
#include "common/scene/readers/scene_file.h"
#include "common/system/errors.h"

namespace rb {
namespace {

SceneSource built_in_source(const std::string& name) {
    constexpr std::string_view sized_knot = "knot:";
    if (name.starts_with(sized_knot)) {
        SceneSource source = built_in_source("knot");
        source.knot_triangles = parse_number<int>(name.substr(sized_knot.size()));
        const int count = source.knot_triangles.value_or(-1);
        if (count < 0 || count > max_knot_triangles) {
            throw InputError("{}: expected from 0 to {} triangles after the colon, or a model",
                             in_quotes(name), max_knot_triangles);
        }
        return source;
    }
    std::vector<std::string> names;
    for (const auto& [known, text] : built_in_scenes()) {
        if (known == name) return {.text = text, .origin = name};
        names.push_back(known);
    }
    throw InputError(
        "{} is not a .json file, a model (.obj, .gltf, .glb, .ply, .stl) or a built-in scene ({})",
        in_quotes(name), join(names, ", "));
}

void check_camera(const Camera& camera) {
    if (camera.fov_degrees <= 0 || camera.fov_degrees >= 180) {
        throw InputError("the camera's fov must lie between 0 and 180 degrees, but is {:g}",
                         camera.fov_degrees);
    }
    if (std::max(largest_magnitude(camera.eye), largest_magnitude(camera.target)) >
        farthest_coordinate) {
        throw InputError("the camera is beyond the largest coordinate, {:g}", farthest_coordinate);
    }
    if (camera.eye == camera.target) {
        throw InputError("the camera's eye and target are the same point, so it looks nowhere");
    }
    constexpr float min_sine = 1e-5F;
    const vec3 forward = direction_or(camera.target - camera.eye, vec3(0));
    if (length(cross(forward, direction_or(camera.up, vec3(0)))) < min_sine) {
        throw InputError(
            "the camera's up is zero or parallel to its view; move the eye a little "
            "to one side, or set another up in the scene");
    }
}

// For a name such as "still_life:cow.obj".
std::optional<SceneSource> source_with_model(const std::string& name) {
    for (const auto& [known, text] : built_in_scenes()) {
        if (!name.starts_with(known + ':')) continue;
        if (text.find(R"("type": "knot")") == std::string::npos) {
            throw InputError("{}: a model takes the place of a knot, and {} has none",
                             in_quotes(name), known);
        }
        return SceneSource{.text = text, .origin = known, .model = name.substr(known.size() + 1)};
    }
    return std::nullopt;
}

Scene read_any(const std::string& name, const Framing& framing, Transport transport) {
    const fs::path path = name;
    const std::string extension = lower_case_extension(path);
    SceneSource source;
    if (is_model_file(path)) {
        const std::optional<SceneSource> stage = source_with_model(name);
        if (!stage) return stage_bare_model(path, framing, transport);
        source = *stage;
    } else if (extension == ".json") {
        source = {.text = read_text(path), .origin = shown(path), .folder = path.parent_path()};
    } else {
        source = built_in_source(name);
    }
    source.transport = transport;
    source.framing = framing;
    return read_scene(source);
}

}  // namespace

void require_pinhole(const Camera& camera, int lab) {
    if (camera.lens_radius > 0) {
        throw InputError(
            "camera.lens_radius: lab {} has a pinhole camera, and a lens needs path tracing or "
            "photon mapping",
            lab);
    }
}

Scene load_scene(const std::string& name, const Framing& framing, Transport transport) {
    Scene scene = read_any(name, framing, transport);
    check_camera(scene.camera);
    if (framing.environment) set_environment(scene, environment_named(*framing.environment));
    analyse(scene);
    return scene;
}

}  // namespace rb
