// Task 3.5: Distance fields and patterns (15 points, contract 1)
//
// sphere_trace: hits[i] is the nearest hit so far of paths[i].ray(). March each live path through each
// signed distance field (SDF) in fields.all. The ray may start outside or inside the shape. Where it
// first comes within field.precision of the surface, call hit.keep_nearer(t, primitive).
// fields.all[f] is primitive fields.first_primitive + f. field.steepness is the Lipschitz constant: the
// distance can change that many times as fast as the ray moves. Give up after most_march_steps steps,
// and add 1 to hit.nodes_visited for each step.
//
// paint_patterns: for each surface that is_hit, take materials[surface.material].texture. If it
// is_pattern(), set the colour to mix(surface.color, texture.color, share), where `share` is the blend
// factor, from 0 to 1. Let p be surface.beneath() / texture.size, and let w be fractal noise: the sum
// of noise(p * f) / f for f = 1, 2, 4 and 8. Then:
//
//     TextureType::checker   share = 1 if floor(p.x) + floor(p.y) + floor(p.z) is odd, else 0
//     TextureType::noise     share = 0.5 + w, clamped between 0 and 1
//     TextureType::marble    share = (1 - |sin(p.x + p.y + p.z + 2.5 w)|)^3
//
// There may be no paths, fields or surfaces.
//
// Provided: stretch_in(field.bounds, ray) returns the t at which the ray would `enter` and `leave`
// the box.
//
// Off limits: shape_distance, smooth_min, fractal_noise, is_in_odd_cube.
//
//     ./renderbook run 3 sculpture --show albedo --spp 4
//     ./renderbook grade 3.5
#include "common/math/noise.h"
#include "common/math/stretch.h"
#include "labs/03_pathtrace/contract.h"

namespace rb::pathtrace {

// The signed distance to a shape, which is negative inside it. Each shape is centred on the origin.
// The axis of the cylinder and of the torus is y.
__device__ float distance_to_shape(FieldOp shape, vec3 size, vec3 point) {
    if (shape == FieldOp::cylinder) {  // size.x is its radius, and size.y half its height
        const vec2 beyond(length(vec2(point.x, point.z)) - size.x, fabsf(point.y) - size.y);
        return length(max(beyond, 0.0F)) + min(max(beyond.x, beyond.y), 0.0F);
    }
    // A sphere's radius is size.x. A box reaches from -size to size. A torus is a tube of radius
    // size.y around a ring of radius size.x.
    // SOLUTION: Return the distance for FieldOp::sphere, box and torus.
    // STARTER: return infinity;
    if (shape == FieldOp::sphere) return length(point) - size.x;
    if (shape == FieldOp::box) {
        const vec3 q = abs(point) - size;
        return length(max(q, 0.0F)) + min(max(q.x, max(q.y, q.z)), 0.0F);
    }
    return length(vec2(length(vec2(point.x, point.z)) - size.x, point.y)) - size.y;
    // END
}

// Combines two distances with a smooth minimum. Where a and b differ by less than `width`, their union
// is min(a, b) - (width - |a - b|)^2 / (4 width). Elsewhere it is min(a, b). The intersection and the
// difference are blended in the same way. The width may be 0.
__device__ float combine(FieldOp op, float a, float b, float width) {
    // SOLUTION: Handle FieldOp::unite, intersect, and subtract, which cuts b out of a.
    // STARTER: return a;
    const auto unite = [width](float first, float second) {
        const float overlap = width - fabsf(first - second);
        return min(first, second) - (overlap > 0 ? overlap * overlap / (4 * width) : 0);
    };
    if (op == FieldOp::unite) return unite(a, b);
    return op == FieldOp::intersect ? -unite(-a, -b) : -unite(-a, b);
    // END
}

// Provided: evaluates a field. Its steps are a small program, which keeps distances on a stack.
__device__ float distance_to_field(const Field& field, DeviceSpan<const FieldStep> steps,
                                   vec3 point) {
    float stack[field_stack_size]{};
    int top = -1;
    for (int i = field.first_step; i < field.first_step + field.step_count; ++i) {
        const FieldStep& step = steps[i];
        if (step.is_shape()) {
            stack[++top] =
                distance_to_shape(step.op, step.size, step.to_local(point)) - step.amount;
        } else if (step.op == FieldOp::roughen) {
            stack[top] += step.amount * noise(step.to_local(point) / step.size.x);
        } else {
            --top;
            stack[top] = combine(step.op, stack[top], stack[top + 1], step.amount);
        }
    }
    return stack[0];
}

__global__ void march_kernel(Fields fields, DeviceSpan<const Path> paths, DeviceSpan<Hit> hits) {
    // SOLUTION: For each field, step along the ray by as much as is safe, until it is on the surface.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= paths.size() || !paths[i].is_alive()) return;

    const Ray ray = paths[i].ray();
    Hit hit = hits[i];
    for (int f = 0; f < fields.all.size(); ++f) {
        const Field field = fields.all[f];
        auto [t, leave] = stretch_in(field.bounds, ray);
        for (int n = 0; n < most_march_steps && t <= leave && t < hit.distance; ++n) {
            ++hit.nodes_visited;
            const vec3 point = ray.origin + t * ray.direction;
            const float gap = fabsf(distance_to_field(field, fields.steps, point));
            if (gap < field.precision) hit.keep_nearer(t, fields.first_primitive + f);
            t += gap / field.steepness;
        }
    }
    hits[i] = hit;
    // END
}

// The pattern's blend factor at p: the fraction of texture.color in the result.
__device__ float share_of_pattern(TextureType type, vec3 p) {
    // SOLUTION: Write the three formulas from the top of this file.
    // STARTER: return 0;
    const vec3 cube = floor(p);
    if (type == TextureType::checker) return fabsf(fmodf(cube.x + cube.y + cube.z, 2));

    const float w = noise(p) + noise(2.0F * p) / 2 + noise(4.0F * p) / 4 + noise(8.0F * p) / 8;
    if (type == TextureType::noise) return glm::clamp(0.5F + w, 0.0F, 1.0F);
    const float vein = 1 - fabsf(sinf(p.x + p.y + p.z + 2.5F * w));
    return vein * vein * vein;
    // END
}

__global__ void paint_kernel(DeviceSpan<const Material> materials,
                             DeviceSpan<Interaction> surfaces) {
    // SOLUTION: If this thread's surface has a pattern, blend its colour.
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= surfaces.size() || !surfaces[i].is_hit) return;

    Interaction& surface = surfaces[i];
    const Texture texture = materials[surface.material].texture;
    if (!texture.is_pattern()) return;
    const float share = share_of_pattern(texture.type, surface.beneath() / texture.size);
    surface.color = mix(surface.color, texture.color, share);
    // END
}

void sphere_trace(Fields fields, DeviceSpan<const Path> paths, DeviceSpan<Hit> hits) {
    // SOLUTION: Launch a thread for each path, and delete the next line.
    // STARTER: not_done_yet();
    if (paths.empty()) return;

    constexpr int block = 128;
    march_kernel<<<divide_up(paths.size(), block), block>>>(fields, paths, hits);
    // END
}

void paint_patterns(DeviceSpan<const Material> materials, DeviceSpan<Interaction> surfaces) {
    // SOLUTION: Launch a thread for each surface, and delete the next line.
    // STARTER: not_done_yet();
    if (surfaces.empty()) return;

    constexpr int block = 128;
    paint_kernel<<<divide_up(surfaces.size(), block), block>>>(materials, surfaces);
    // END
}

}  // namespace rb::pathtrace
