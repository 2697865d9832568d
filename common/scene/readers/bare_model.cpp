#include "common/scene/readers/bare_model.h"

#include <algorithm>

#include <fmt/format.h>

#include "common/scene/meshes/smooth_normals.h"
#include "common/scene/readers/obj_file.h"
#include "common/system/errors.h"

namespace rb {
namespace {

constexpr float default_fov_degrees = 35;
constexpr float frame_filled = 0.88F;

// A float has seven digits. A model this many times its size from the origin has three left.
constexpr double too_far_out = 1e4;

// Outside of these sizes, products of three lengths come near the ends of a float's range.
constexpr double min_reach = 1e-5;
constexpr double max_reach = 1e8;

// Survey data often lies millions of units out, and a molecule may be in metres. Such a model is brought
// to the origin, or scaled by a power of ten.
Placement within_floats(const Mesh& mesh, const fs::path& path) {
    const glm::dvec3 anchor = mesh.positions[mesh.faces[0].corners[0].position];
    double reach = 0;
    for (const Face& face : mesh.faces) {
        for (const Corner& corner : face.corners) {
            reach = std::max(reach, distance(anchor, mesh.positions[corner.position]));
        }
    }
    if (reach < std::numeric_limits<float>::min()) {
        throw InputError("{}: all its faces lie in one point", shown(path));
    }

    Placement placement;
    if (reach < min_reach || reach > max_reach) {
        placement.scale = glm::dvec3(std::pow(10, -std::round(std::log10(reach))));
        warn(fmt::format("{}: too {} for floats; scaled by {:g}", shown(path),
                         reach < 1 ? "small" : "large", placement.scale.x));
    }
    if (length(anchor) > too_far_out * reach) {
        // Unlike -anchor, 0 - anchor has no "-0" to show in the warning.
        const glm::dvec3 shift = placement.translate = 0.0 - anchor * placement.scale;
        warn(fmt::format("{}: too far from the origin for floats; moved by {:.15g},{:.15g},{:.15g}",
                         shown(path), shift.x, shift.y, shift.z));
    }
    return placement;
}

// From +z. A model that shows little more than an edge from there, such as a terrain, is seen at a slant:
// from above, or from the key light's side.
vec3 side_to_see(const Mesh& mesh) {
    constexpr double min_fraction = 0.2;
    glm::dvec3 shown_along(0);
    for (const Face& face : mesh.faces) {
        shown_along += abs(twice_area_vector(mesh, face));
    }
    if (shown_along.z >= min_fraction * std::max(shown_along.x, shown_along.y)) return {0, 0, 1};
    return shown_along.x > shown_along.y ? vec3(-0.8F, 0, 0.6F) : vec3(0, 0.8F, 0.6F);
}

// A camera far enough back that all corners of the box are in view.
Camera framing_camera(const Box& bounds, vec3 back, const Framing& framing) {
    const float fov_degrees = framing.fov_degrees.value_or(default_fov_degrees);
    const vec3 right = normalize(cross(vec3(0, 1, 0), back));
    const vec3 up = cross(back, right);
    float distance = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const vec3 offset = (vec3(corner & 1, corner >> 1 & 1, corner >> 2) - 0.5F) * bounds.size();
        const float half_view =
            std::max(std::abs(dot(offset, up)), std::abs(dot(offset, right)) / framing.aspect) /
            frame_filled;
        distance = std::max(
            distance, dot(offset, back) + half_view / std::tan(glm::radians(fov_degrees) / 2));
    }
    return {.eye = bounds.center() + distance * back,
            .target = bounds.center(),
            .fov_degrees = fov_degrees};
}

// A light at `offset` from `subject`, of the power that makes white there as bright as `level`.
PointLight light_on(vec3 subject, vec3 offset, Rgb level) {
    return {.position = subject + offset, .power = level * (4 * pi * pi * dot(offset, offset))};
}

// A photographer's lighting set-up, which turns with the camera: a warm key light from the side,
// and a cool fill from near the eye, which reaches into hollows.
std::vector<PointLight> studio_lights(const Box& bounds, const Camera& camera) {
    const float size = length(bounds.size());
    const vec3 up(0, 1, 0);
    const vec3 back = direction_or((camera.eye - camera.target) * vec3(1, 0, 1), vec3(0, 0, 1));
    const vec3 right = cross(up, back);
    const Rgb warm(0.95F, 0.87F, 0.75F);
    const Rgb cool(0.21F, 0.24F, 0.3F);
    if (bounds.contains(camera.eye)) {  // in a building: sun through any open roof, and a lantern
        const Rgb lantern = light_on(camera.eye, 0.15F * size * back, Rgb(0.25F)).power;
        return {light_on(bounds.center(), size * (3.0F * up + 0.3F * right + 0.6F * back), warm),
                {.position = camera.eye, .power = lantern}};
    }
    return {light_on(bounds.center(), size * (1.4F * back + 1.7F * up - 1.9F * right), warm),
            light_on(bounds.center(), size * (2.8F * back + 0.1F * up + 0.3F * right), cool)};
}

bool has_emitter(const Scene& scene) {
    return std::ranges::any_of(scene.shading, [&](const TriangleShading& shading) {
        return scene.materials[shading.material].emission != Rgb(0);
    });
}

}  // namespace

Scene stage_bare_model(const fs::path& path, const Framing& framing, Transport transport) {
    Mesh mesh = read_obj(path, ModelMaterials::read);
    const Placement placement = within_floats(mesh, path);
    const vec3 back = side_to_see(mesh);
    Scene scene;
    scene.transport = transport;
    add_mesh(scene, std::move(mesh), placement);

    Box bounds = scene.models.bounds;
    for (const Triangle& triangle : scene.triangles) {
        bounds.add(bounds_of(triangle));
    }
    scene.camera = framing.applied_to(framing_camera(bounds, back, framing));
    if (has_bounces(transport) && has_emitter(scene)) return scene;

    scene.studio = bounds;
    turn_studio_lights(scene);
    scene.background =
        has_bounces(transport) ? Rgb(0.25F, 0.29F, 0.36F) : Rgb(0.015F, 0.018F, 0.025F);
    scene.ambient = Rgb(0.05F);
    return scene;
}

void turn_studio_lights(Scene& scene) {
    if (!scene.studio) return;
    scene.lights = studio_lights(*scene.studio, scene.camera);
    scene.light_field.box = room_for_lights(*scene.studio, scene.camera.eye);
    if (!has_bounces(scene.transport)) return;

    // The sky replaces the fill light. In a building, a sun would get nearly all the shadow rays.
    scene.lights = {scene.studio->contains(scene.camera.eye) ? scene.lights.back()
                                                             : scene.lights.front()};
}

}  // namespace rb
