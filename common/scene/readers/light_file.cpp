#include "common/scene/readers/light_file.h"

#include <fmt/format.h>

#include "common/scene/readers/scene_file.h"
#include "common/system/text.h"

namespace rb {
namespace {

// Like the ambient term, a light marked "stand_in" imitates what a lab with bounces computes.
void read_point(const JsonValue& json, Scene& scene) {
    json.allow_only({"type", "position", "power", "range", "stand_in"});
    const PointLight light{json["position"].three_numbers(), json["power"].color(),
                           json.positive_or("range", infinity)};
    const std::optional<JsonValue> stand_in = json.find("stand_in");
    const bool is_stand_in = stand_in && stand_in->boolean();
    if (is_stand_in && has_bounces(scene.transport)) return;
    if (json.find("range") && scene.transport == Transport::photons) {
        json["range"].fail(
            "a photon does not fade on its way, so in photon mapping a light has no range");
    }
    scene.lights.push_back(light);
}

LightField read_field(const JsonValue& json) {
    json.allow_only({"type", "count", "center", "size", "range", "power"});
    const std::optional<JsonValue> center = json.find("center");
    const glm::dvec3 middle = center ? center->three_numbers() : glm::dvec3(0);
    const glm::dvec3 half = json["size"].lengths() / 2.0;
    LightField field{json["count"].whole_number(0, max_field_lights),
                     {middle - half, middle + half}};
    if (largest_magnitude(abs(middle) + half) > farthest_coordinate) {
        json.fail(
            fmt::format("it reaches beyond the largest coordinate, {:g}", farthest_coordinate));
    }
    if (any(equal(field.box.size(), vec3(0)))) {
        json["size"].fail("too small for floats, this far from the origin");
    }
    if (auto range = json.find("range")) field.range = range->positive();
    if (auto power = json.find("power")) field.power = power->not_negative();
    return field;
}

}  // namespace

bool read_lights(const JsonValue& list, Scene& scene) {
    bool has_field = false;
    for (const JsonValue& json : list.elements()) {
        const std::optional<JsonValue> type = json.find("type");
        if (!type || type->one_of({"point", "field"}) == "point") {
            read_point(json, scene);
            continue;
        }
        if (scene.transport == Transport::photons) refuse(*type, "all but photon mapping");
        if (has_field) json.fail("a scene can have only one field of lights");
        has_field = true;
        scene.light_field = read_field(json);
    }
    const FieldLights field(scene.light_field, /*seed=*/0, /*seconds=*/0);
    field.append_to(scene.lights);
    return has_field;
}

}  // namespace rb
