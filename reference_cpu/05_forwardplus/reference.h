// Lab 5's tasks on the CPU, with the signatures of contract.h. The tasks' files say what each must do.
#pragma once

#include <functional>
#include <vector>

#include "labs/05_forwardplus/contract.h"

namespace rb::forwardplus::reference {

// lists.cpp: tasks 2, 3 and 8

void bound_clusters(ClusterGrid grid, DeviceSpan<Box> boxes);
void find_clusters(ClusterGrid grid, DeviceSpan<const float> depths, DeviceSpan<int> clusters);

void count_lights(mat4 view_from_world, DeviceSpan<const PointLight> lights,
                  DeviceSpan<const Box> boxes, DeviceSpan<vec4> spheres, DeviceSpan<int> counts);
void fill_lists(DeviceSpan<const vec4> spheres, DeviceSpan<const Box> boxes, DeviceSpan<int> counts,
                DeviceSpan<int> starts, DeviceSpan<int> entries);
void list_many_lights(ivec3 grid, DeviceSpan<const Box> boxes, DeviceSpan<const vec4> spheres,
                      FixedLightLists lists);

// The sum of the counts. Throws InputError if that is more than a buffer should hold.
int entries_for(const std::vector<int>& counts);

// shading.cpp: tasks 1 and 4 to 6

void shade_forward(Drawing drawing, Lighting lighting, Framebuffer target);
void shade_forward_plus(Drawing drawing, Lighting lighting, LightLists lists, Framebuffer target);

void draw_gbuffer(Drawing drawing, GBuffer gbuffer);
void shade_deferred(GBuffer gbuffer, Lighting lighting, LightLists lists, Framebuffer target);

void draw_packed(Drawing drawing, PackedGBuffer packed);
void unpack(PackedGBuffer packed, DeviceSpan<vec3> positions, DeviceSpan<vec3> normals);
void shade_packed(PackedGBuffer packed, Lighting lighting, LightLists lists, Framebuffer target);

// The point that a pixel of either G-buffer holds.
SurfacePoint point_in(const PackedGBuffer& packed, int pixel);
inline SurfacePoint point_in(const GBuffer& gbuffer, int pixel) {
    return {gbuffer.positions[pixel], gbuffer.depths[pixel], gbuffer.normals[pixel],
            gbuffer.colors[pixel], gbuffer.finishes[pixel]};
}

// toon.cpp: task 7

void shade_toon(GBuffer gbuffer, Lighting lighting, LightLists lists, Framebuffer target);
void draw_outlines(GBuffer gbuffer, Pen pen, DeviceSpan<Rgb> colors);

// drawing.cpp: what draw() does on the GPU

void draw(const Drawing& drawing,
          const std::function<void(int pixel, const SurfacePoint& point)>& shade);

// checks.cpp. With `--skip`, the reference reads indices that a learner's task wrote. One that is out of
// range would crash it with no explanation, so these throw a DeviceError first.

void require_valid_lists(const LightLists& lists, const Lighting& lighting);
void require_valid_finishes(DeviceSpan<const float> depths, DeviceSpan<const int> finishes,
                            const Lighting& lighting);

}  // namespace rb::forwardplus::reference
