#include "tests/05_forwardplus/tasks/sets.h"

#include "common/engines/raster/model_buffers.h"
#include "common/math/octahedral.h"
#include "common/scene/generators/solids.h"

namespace rb::forwardplus {

Channels::Channels(int pixels)
    : depths(pixels),
      positions(pixels, vec3(0.1F, 0.2F, -1.5F)),
      normals(pixels, vec3(0.6F, 0, 0.8F)),
      codes(pixels, 5),
      colors(pixels, Rgb(9, 0, 9)),
      finishes(pixels, 2 * emissive) {}

Set::Set(Scene its_scene, ImageSize its_size, ivec3 clusters, int normal_bits)
    : scene(std::move(its_scene)),
      size(its_size),
      bits(normal_bits),
      finishes(finishes_of(scene.materials)),
      fragments(size.pixel_count()),
      channels(size.pixel_count()) {
    const Frustum frustum = frustum_around(scene.models.bounds, scene.camera, size.aspect());
    const Models& models = scene.models;
    const DeviceModels spans{host_span(models.positions), host_span(models.normals),
                             host_span(models.colors),    host_span(models.uvs),
                             host_span(models.objects),   host_span(models.model_matrices),
                             host_span(models.faces)};
    const std::vector<mat3> normal_matrices = normal_matrices_of(models);
    const mat4 view_projection = clip_from_world(frustum);
    for (int i = 0; i < spans.positions.size(); ++i) {
        varyings.push_back(varyings_of(spans, host_span(normal_matrices), i));
        clip_positions.push_back(transformed(view_projection, varyings.back().position));
    }
    bins = binner.bin(size, spans.faces, host_span(clip_positions));

    grid = grid_in(frustum, size, clusters);
    lists = Lists(grid.view.view_from_world, scene.lights, boxes_of(grid));

    std::vector<int> overdraw(size.pixel_count());
    reference::draw(drawing(overdraw), [&](int pixel, const SurfacePoint& point) {
        fragments[pixel].push_back(point);
    });
    reference::draw_gbuffer(drawing(overdraw), channels.gbuffer(size));
    reference::draw_packed(drawing(overdraw), channels.packed(view(), bits));
}

Drawing Set::drawing(std::vector<int>& overdraw) const {
    return {bins,
            scene.camera.eye,
            host_span(scene.models.faces),
            host_span(clip_positions),
            host_span(varyings),
            host_span(scene.materials),
            host_span(scene.texels),
            host_span(overdraw)};
}

SharedSet set_of(Scene scene, ImageSize size, ivec3 clusters, int normal_bits) {
    return std::make_shared<Set>(std::move(scene), size, clusters, normal_bits);
}

std::vector<Box> boxes_of(const ClusterGrid& grid) {
    std::vector<Box> boxes(grid.cluster_count());
    reference::bound_clusters(grid, host_span(boxes));
    return boxes;
}

Lists::Lists(const mat4& view_from_world, const std::vector<PointLight>& lights,
             const std::vector<Box>& boxes)
    : spheres(lights.size()), counts(boxes.size()), starts(boxes.size() + 1) {
    reference::count_lights(view_from_world, host_span(lights), host_span(boxes),
                            host_span(spheres), host_span(counts));
    entries.resize(reference::entries_for(counts));
    reference::fill_lists(host_span(spheres), host_span(boxes), host_span(counts),
                          host_span(starts), host_span(entries));
}

Scene empty_scene(const std::vector<PointLight>& lights) {
    Scene scene;
    scene.transport = Transport::rasterized;
    scene.camera = {.eye = vec3(0), .target = {0, 0, -1}, .fov_degrees = 90};
    scene.background = {0.1F, 0.2F, 0.3F};
    scene.ambient = Rgb(0.125F);
    scene.lights = lights;
    scene.materials = {{.color = {0.8F, 0.4F, 0.2F}},
                       {.color = {0.2F, 0.3F, 0.7F}, .specular = {0.5F, 1, 2}, .shininess = 7.5F},
                       {.color = Rgb(0.5F), .emission = {1, 0.5F, 0.25F}},
                       {.color = {0.1F, 0.9F, 0.3F}}};
    return scene;
}

void add_wall(Scene& scene, float depth, TestMaterial material) {
    Mesh mesh;
    add_quad(mesh, {-3.1 * depth, -2 * depth, -depth}, {6 * depth, 0, 0}, {0, 4 * depth, 0});
    add_mesh(scene, mesh, {.flat_normals = true, .material = material});
}

Scene layered_walls(const std::vector<PointLight>& lights) {
    Scene scene = empty_scene(lights);
    add_wall(scene, 4, emissive);
    add_wall(scene, 3, green);
    add_wall(scene, 2, matte);
    add_wall(scene, 5, shiny);
    return scene;
}

Scene yard() {
    const glm::dvec3 origin(-20, -3, 11);
    Scene scene = empty_scene({{vec3(origin) + vec3(9, 12, 4), {900, 800, 700}}});
    scene.camera = {
        vec3(origin) + vec3(3, 1.6F, 3.5F), vec3(origin) + vec3(0, 0.6F, 0), {0.1F, 1, 0}, 55};
    const auto add = [&](const Mesh& mesh, glm::dvec3 place, TestMaterial material, bool is_flat) {
        add_mesh(scene, mesh,
                 {.translate = origin + place, .flat_normals = is_flat, .material = material});
    };
    Mesh floor;
    add_quad(floor, {-9, 0, 9}, {18, 0, 0}, {0, 0, -18});
    add(floor, {0, 0, 0}, shiny, true);
    add(make_box({1, 3, 1}), {-3, 1.4, -0.5}, emissive, true);
    add(make_box({3, 1.6, 0.5}), {0, 0.7, -2}, green, true);
    add(make_box({1, 1, 0.2}), {0.3, 0.4, -1}, green, true);
    add(make_sphere(8), {0, 0.8, 1.2}, matte, false);

    const FieldLights field(
        {.count = 12,
         .box = {vec3(origin) + vec3(-4, 0.7F, -4), vec3(origin) + vec3(4, 3, 4)},
         .range = 2.5F,
         .power = 20},
        3, 0);
    field.append_to(scene.lights);
    return scene;
}

// A normal is flipped to the side of its face that is seen. So each face is made perpendicular to its
// normal, and is placed where the eye sees its front.
SharedSet set_of_normals(const std::vector<vec3>& normals, int bits) {
    const int count = static_cast<int>(normals.size());
    const ImageSize size = count <= 16 ? ImageSize{count, 1} : ImageSize{32, count / 32};
    Scene scene = empty_scene({});
    const vec2 half = vec2(size.aspect(), 1);
    const vec2 step = half / vec2(size.width, size.height);
    for (int pixel = 0; pixel < count; ++pixel) {
        const vec2 center = ndc_of(pixel, size) * half;
        for (const vec2 corner : {vec2(-1, -1), vec2(1, -1), vec2(0, 1)}) {
            scene.models.positions.emplace_back(center + 0.9F * step * corner, -1);
        }
        scene.models.faces.push_back({3 * pixel, 3 * pixel + 1, 3 * pixel + 2, matte});
    }
    scene.models.normals.assign(3 * count, {0, 0, 1});
    scene.models.colors.assign(3 * count, Rgb(1));
    scene.models.uvs.assign(3 * count, vec2(0));
    scene.models.objects.assign(3 * count, 0);
    scene.models.model_matrices = {mat4(1)};
    scene.models.bounds = {vec3(-half, -1), vec3(half, -1)};

    SharedSet set = set_of(scene, size, ivec3(1), bits);
    for (int pixel = 0; pixel < count; ++pixel) {
        const vec3 normal = normals[pixel];
        const vec3 right =
            normalize(cross(normal, vec3(0.36F, 0.48F, 0.8F) + vec3(normal.y, -normal.x, 0)));
        for (int i = 3 * pixel; const vec3 corner : {vec3(0), right, cross(normal, right)}) {
            set->varyings[i].position = corner - normal;
            set->varyings[i++].normal = normal;
        }
        set->channels.normals[pixel] = normal;
        set->channels.codes[pixel] = octahedral_code(normal, bits);
    }
    return set;
}

}  // namespace rb::forwardplus
