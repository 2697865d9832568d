// Small test scenes, with the results of the reference's stages for them.
#pragma once

#include <memory>

#include "common/engines/raster/host_bins.h"
#include "common/scene/scene.h"
#include "reference_cpu/05_forwardplus/reference.h"

namespace rb::forwardplus {

// A G-buffer of either kind. Where its depth is 0, the other channels hold a point that does not exist.
struct Channels {
    explicit Channels(int pixels);

    std::vector<float> depths;
    std::vector<vec3> positions;
    std::vector<vec3> normals;
    std::vector<unsigned> codes;
    std::vector<Rgb> colors;
    std::vector<int> finishes;

    GBuffer gbuffer(ImageSize size) {
        return {size,
                host_span(depths),
                host_span(positions),
                host_span(normals),
                host_span(colors),
                host_span(finishes)};
    }
    PackedGBuffer packed(const ViewSpace& view, int bits) {
        return {view,
                bits,
                host_span(depths),
                host_span(codes),
                host_span(colors),
                host_span(finishes)};
    }
    SurfacePoint at(int pixel) const {
        return {positions[pixel], depths[pixel], normals[pixel], colors[pixel], finishes[pixel]};
    }
};

// The light lists that the reference makes, and its steps on the way.
struct Lists {
    Lists() = default;
    Lists(const mat4& view_from_world, const std::vector<PointLight>& lights,
          const std::vector<Box>& boxes);

    std::vector<vec4> spheres;
    std::vector<int> counts;
    std::vector<int> starts;
    std::vector<int> entries;
};

struct Set {
    Set(Scene its_scene, ImageSize its_size, ivec3 clusters, int normal_bits);
    Set(const Set&) = delete;
    Set& operator=(const Set&) = delete;

    const ViewSpace& view() const { return grid.view; }

    // The arguments for the reference, in host memory.
    Drawing drawing(std::vector<int>& overdraw) const;
    Lighting lighting() const {
        return {scene.camera.eye, scene.ambient, host_span(scene.lights), host_span(finishes)};
    }
    LightLists light_lists() const {
        return {grid, host_span(lists.starts), host_span(lists.entries)};
    }

    Scene scene;
    ImageSize size;
    int bits;
    std::vector<Finish> finishes;
    std::vector<Varyings> varyings;
    std::vector<vec4> clip_positions;
    HostBinner binner;  // owns the arrays of `bins`
    OrderedBins bins{};
    ClusterGrid grid{};
    Lists lists;
    std::vector<std::vector<SurfacePoint>> fragments;  // of each pixel: those that pass, in order
    Channels channels;
};

using SharedSet = std::shared_ptr<Set>;

SharedSet set_of(Scene scene, ImageSize size, ivec3 clusters = {3, 3, 5}, int normal_bits = 16);

std::vector<Box> boxes_of(const ClusterGrid& grid);

enum TestMaterial { matte, shiny, emissive, green };

// A scene with no surfaces. The eye is at the origin and looks down -z, with a fov of 90 degrees.
Scene empty_scene(const std::vector<PointLight>& lights);

// The wall faces the eye of that scene, and fills a picture of any shape.
void add_wall(Scene& scene, float depth, TestMaterial material);

// Walls at depths of 4, 3 and 2, and at 5, which is hidden when it is drawn.
Scene layered_walls(const std::vector<PointLight>& lights);

// Boxes and a ball on a floor, under the sky, for a camera that is moved and turned.
Scene yard();

// Each pixel shows a face of its own, with one of these normals.
SharedSet set_of_normals(const std::vector<vec3>& normals, int bits);

}  // namespace rb::forwardplus
