#include "common/scene/readers/gltf/lights_and_camera.h"

#include "common/scene/readers/decoded_mesh.h"

namespace rb::gltf {
namespace {

const std::string lights_extension = "KHR_lights_punctual";

vec3 forward_of(const glm::dmat4& to_world) {
    return direction_or(-to_world[2], {0, 0, -1});
}

void add_light(const JsonValue& json, const glm::dmat4& to_world, Model& model) {
    const std::string type = json["type"].one_of({"point", "spot", "directional"});
    const float strength = number_or(json, "intensity", 1);
    const Rgb intensity = max(strength * vector_or(json, "color", Rgb(1)), 0.0F);
    const float range = number_or(json, "range", 0);

    // An intensity is a power per solid angle, and the whole sphere has 4 pi.
    const PointLight light{to_world[3], 4 * pi * intensity, range > 0 ? range : infinity};
    if (!is_finite(vec4(light.power, 0))) json.fail("its power is too large for a float");
    if (intensity == Rgb(0)) return;

    if (type == "point") {
        model.points.push_back(light);
    } else if (type == "spot") {
        const auto cosine = [&](const std::string& key, double fallback) {
            return static_cast<float>(std::cos(number_or(object_of(json, "spot"), key, fallback)));
        };
        model.spots.push_back({light, forward_of(to_world), cosine("innerConeAngle", 0),
                               cosine("outerConeAngle", pi / 4)});
    } else {
        model.directionals.push_back({forward_of(to_world), intensity});
    }
}

// Nothing if it could not see, as when it is too far away for a float to tell it from its target.
std::optional<Camera> camera_at(const glm::dmat4& to_world, double fov_radians) {
    const vec3 eye = to_world[3];
    const Camera camera{.eye = eye,
                        .target = eye + forward_of(to_world),
                        .up = direction_or(to_world[1], {0, 1, 0}),
                        .fov_degrees = static_cast<float>(glm::degrees(fov_radians))};
    const bool is_oriented = cross(camera.target - eye, camera.up) != vec3(0);
    if (!is_oriented || camera.fov_degrees <= 0 || camera.fov_degrees >= 180) return std::nullopt;
    return camera;
}

}  // namespace

void add_lights(const Document& document, const Hierarchy& hierarchy, Model& model) {
    const JsonList lights = list_of(extension_of(document.root, lights_extension), "lights");
    for (const int node : hierarchy.scene) {
        const std::optional<JsonValue> light =
            extension_of(document.nodes[node], lights_extension).find("light");
        if (!light || hides(hierarchy.to_world[node])) continue;
        add_light(item_in(lights, *light), hierarchy.to_world[node], model);
    }
}

std::optional<Camera> read_camera(Document& document, const Hierarchy& hierarchy) {
    const JsonList cameras = list_of(document.root, "cameras");
    std::map<int, int> nodes_by_camera;
    for (const int node : hierarchy.scene) {
        if (const std::optional<JsonValue> camera = document.nodes[node].find("camera")) {
            nodes_by_camera.emplace(index_in(cameras, *camera), node);
        }
    }
    for (const auto& [index, node] : nodes_by_camera) {
        if (cameras[index]["type"].one_of({"perspective", "orthographic"}) == "orthographic") {
            document.left_out.insert("its orthographic camera");
            continue;
        }
        const double fov_radians = cameras[index]["perspective"]["yfov"].number();
        if (auto camera = camera_at(hierarchy.to_world[node], fov_radians)) return camera;
        document.left_out.insert("a camera whose field of view or transform is invalid");
    }
    return std::nullopt;
}

}  // namespace rb::gltf
