#include <fmt/format.h>

#include "common/scene/field_distance.h"
#include "tests/03_pathtrace/tasks/calls.h"
#include "tests/grader/hits.h"
#include "tests/support/dice.h"

namespace rb::pathtrace {
namespace {

using namespace grader;

enum class Mistake {
    signed_step,
    oversteps,
    field_number,
    first_field,
    ended_too,
    half_box,
    hollow_box,
    torus_on_edge,
    no_blend,
    thin_blend,
    swapped,
    all_unite,
    over_no_width
};

float model_box(vec3 size, vec3 point, Mistakes mistakes) {
    if (mistakes.has(Mistake::half_box)) size /= 2.0F;
    const vec3 beyond = (mistakes.is("the box's point", "lacks its abs") ? point : abs(point)) -
                        mistakes.step("the box's size", size);
    const float outside = length(mistakes.at_least("the box's distance from outside", beyond, 0));
    const float inside = mistakes.at_most(
        "the box's distance from inside",
        mistakes.greatest(
            "the greatest of the box's three components", beyond.x,
            mistakes.greatest("the greatest of the box's three components", beyond.y, beyond.z)),
        0);
    return outside + (mistakes.has(Mistake::hollow_box)
                          ? 0
                          : mistakes.step("the box's distance from inside", inside));
}

float model_torus(vec3 size, vec3 point, Mistakes mistakes) {
    if (mistakes.has(Mistake::torus_on_edge)) std::swap(point.y, point.z);
    const vec2 radii = mistakes.step("the torus's pair of radii", vec2(size));
    point = mistakes.step("the torus's point", point);
    const vec2 from_ring(
        length(vec2(point.x, point.z)) - mistakes.step("the ring's radius", radii.x),
        mistakes.step("the height above the ring", point.y));
    return length(from_ring) - mistakes.step("the tube's radius", radii.y);
}

float model_shape(const FieldStep& step, vec3 point, Mistakes mistakes) {
    const float rounding = mistakes.step("a shape's rounding, step.amount,", step.amount);
    if (step.op == FieldOp::box) return model_box(step.size, point, mistakes) - rounding;
    if (step.op == FieldOp::torus) return model_torus(step.size, point, mistakes) - rounding;
    return mistakes.step("the sphere's length(point)", length(point)) -
           mistakes.step("the sphere's radius", step.size.x) - rounding;
}

float model_combine(const FieldStep& step, float a, float b, Mistakes mistakes) {
    const FieldOp op = step.op == FieldOp::intersect && mistakes.has(Mistake::all_unite)
                           ? FieldOp::unite
                           : step.op;
    if (step.amount == 0 && mistakes.has(Mistake::over_no_width)) return NAN;
    if (op == FieldOp::subtract && mistakes.has(Mistake::swapped)) std::swap(a, b);

    // An intersection and a subtraction are unions of what lies outside.
    const float sign = op == FieldOp::unite ? 1 : -1;
    a *= sign;
    if (op == FieldOp::intersect) b = -mistakes.step("the b of an intersection", b);
    if (op == FieldOp::subtract) b = mistakes.step("the b of a subtraction", b);
    const float overlap =
        step.amount - (mistakes.is("the blend's a - b", "lacks its abs") ? a - b : std::abs(a - b));
    const bool blends = step.amount > 0 && !mistakes.has(Mistake::no_blend) &&
                        mistakes.step("the test for being within the blend's width", overlap > 0);
    const float fill = blends ? mistakes.step("the blend's squared overlap", overlap * overlap) /
                                    mistakes.step("the width in the blend's divisor", step.amount) /
                                    mistakes.step("the 4 in the blend's divisor", 4.0F)
                              : 0;
    return sign * (mistakes.least("the choice between a and b", a, b) -
                   (mistakes.has(Mistake::thin_blend) ? -fill : fill));
}

float model_distance(const Scene& scene, const Field& field, vec3 point, Mistakes mistakes) {
    std::vector<float> stack;
    for (const FieldStep& step :
         std::span(scene.field_steps).subspan(field.first_step, field.step_count)) {
        if (step.is_shape()) {
            stack.push_back(model_shape(step, step.to_local(point), mistakes));
        } else if (step.op == FieldOp::roughen) {
            mistakes.add("the noise's term", stack.back(),
                         step.amount * noise(step.to_local(point) /
                                             mistakes.step("the noise's size", step.size.x)));
        } else {
            const float top = stack.back();
            stack.pop_back();
            stack.back() = model_combine(step, stack.back(), top, mistakes);
        }
    }
    return stack.back();
}

// Correct marches stop at different points near the surface. Rays that only skim it are left out.
constexpr float distance_tolerance = 0.01F;

struct Case {
    static inline const std::vector<Suspect> suspects{
        {Mistake::signed_step,
         "Inside a shape the distance is negative, and you take that for a hit. Use its absolute "
         "value."},
        {Mistake::oversteps,
         "You step by the whole distance, and jump over bumps. Divide it by field.steepness."},
        {Mistake::field_number, "Your field f is primitive f. Add fields.first_primitive."},
        {Mistake::first_field,
         "You stop at the first field that is hit. A later one may be nearer."},
        {Mistake::ended_too, "You march paths that have ended."},
        {Mistake::half_box,
         "Your box is half as large as it should be. `size` is from its centre to its faces."},
        {Mistake::hollow_box,
         "Your box's distance is 0 all through its inside. There it is the greatest of the three "
         "negative ones."},
        {Mistake::torus_on_edge, "Your torus lies around z. Its ring is in the plane of x and z."},
        {Mistake::no_blend, "You ignore the blend's width, so shapes meet in a sharp crease."},
        {Mistake::thin_blend,
         "Your blend has the wrong sign: it cuts a groove where it should fill one."},
        {Mistake::swapped, "You subtract a from b. The result is inside a, and outside b."},
        {Mistake::all_unite,
         "Your intersection is a union. Inside both means that the greater distance is negative."},
        {Mistake::over_no_width,
         "You divide by a blend's width of 0, and the NaN makes the shape vanish."}};

    std::string words;
    Scene scene;
    Paths paths;

    // The hits without the distance fields.
    Hits hits_so_far() const {
        Hits hits(paths.size());
        reference::hit_meshes(geometry_in(host_view(scene)), false, host_span(paths),
                              host_span(hits));
        return hits;
    }

    Hits run(Trial& trial) const {
        return run_sphere_trace(trial, scene, paths, hits_so_far()).contents();
    }

    Hits expected() const {
        Hits hits = hits_so_far();
        reference::sphere_trace(fields_in(host_view(scene)), host_span(paths), host_span(hits));
        return hits;
    }

    Hit model(int i, Mistakes mistakes) const {
        Hit hit{};
        reference::hit_meshes(geometry_in(host_view(scene)), false, {&paths[i], 1}, {&hit, 1});
        if (!paths[i].is_alive() && !mistakes.has(Mistake::ended_too)) return hit;
        const Ray ray = paths[i].ray();
        int primitive = mistakes.has(Mistake::field_number)
                            ? 0
                            : static_cast<int>(scene.triangles.size() + scene.spheres.size());
        for (const Field& field : scene.fields) {
            auto [t, leave] = stretch_in(field.bounds, ray);
            for (int n = 0; n < most_march_steps && t <= leave && t < hit.distance; ++n) {
                const float distance =
                    model_distance(scene, field, ray.origin + t * ray.direction, mistakes);
                const bool steps_back =
                    mistakes.is("the distance that the march steps by",
                                "lacks its abs, and is negative inside a shape");
                const float gap = steps_back || mistakes.has(Mistake::signed_step)
                                      ? distance
                                      : std::abs(distance);
                if (gap < field.precision) {
                    hit.keep_nearer(t, mistakes.step("a field's number", primitive));
                }
                t += (steps_back ? gap : std::abs(gap)) /
                     (mistakes.has(Mistake::oversteps)
                          ? 1
                          : mistakes.step("`field.steepness`", field.steepness));
            }
            if (hit.primitive == primitive++ && mistakes.has(Mistake::first_field)) break;
        }
        return hit;
    }

    static bool agree(int /*i*/, const Hit& actual, const Hit& expected) {
        return actual.primitive == expected.primitive &&
               is_near(actual.distance, expected.distance, distance_tolerance);
    }

    static Quantities fields(int /*i*/, const Hit& hit) { return fields_of(hit); }

    Mismatch describe(int i, const Hit& actual, const Hit& expected) const {
        return {fmt::format("{}\npaths[{}]: {}", words, i, ray_text(paths[i])), hit_text(expected),
                hit_text(actual)};
    }

    Hits with_precision_times(float factor) const {
        Case other = *this;
        std::ranges::for_each(other.scene.fields, [&](Field& field) { field.precision *= factor; });
        return other.expected();
    }
};

// A sphere far away makes the field primitive 1.
Case shape(const std::string& json, Paths paths) {
    return {
        json,
        lit_scene_from(
            R"({"objects": [{"type": "sphere", "center": [0, 90, 0]}, {"type": "sdf", "shape": )" +
            json + "}]}"),
        std::move(paths)};
}

// Rays from all sides, and from within.
Case from_all_sides(const std::string& json, int count = 60) {
    Case inputs = shape(json, {});
    Dice dice(5);
    for (int i = 0; i < count; ++i) {
        inputs.paths.push_back(path_between(dice.point(i % 4 == 3 ? 0.5F : 3), dice.point(0.9F)));
    }
    const Hits coarse = inputs.with_precision_times(4);
    const Hits fine = inputs.with_precision_times(0.25F);
    for (int i = count - 1; i >= 0; --i) {
        if (!is_near(coarse[i].distance, fine[i].distance, distance_tolerance)) {
            inputs.paths.erase(inputs.paths.begin() + i);
        }
    }
    return inputs;
}

const Path from_the_front = path_between({0, 0, 3}, {0, 0, 0});

TEST_CASE("a sphere, hit and missed", "[3.5]") {
    isolate("a single sphere",
            "Its distance is length(point) - radius. Check that, and the march itself.");
    check_elements(shape(R"({"type": "sphere", "radius": 1})",
                         {from_the_front, path_between({0.9F, 0.9F, 3}, {0.9F, 0.9F, 0})}));
    check_elements(shape(R"({"type": "sphere", "radius": 1, "scale": 0.25})", {from_the_front}));
}

TEST_CASE("rays that start inside a sphere, or have just left it", "[3.5]") {
    isolate("rays that start inside a shape",
            "There the distance is negative: step by its absolute value.");
    check_elements(
        shape(R"({"type": "sphere", "radius": 1})",
              {path_between({0, 0, 0}, {1, 2, 3}), path_between({0, 0, 0.999F}, {0, 0.5F, 0}),
               path_between({0.6006F, 0.8008F, 0}, {1, 2, 0})}));
}

TEST_CASE("a box, and a rounded one", "[3.5]") {
    isolate("a box",
            "Its distance comes from abs(point) - size: the length of the positive components, "
            "plus the greatest component if that is negative.");
    check_elements(
        from_all_sides(R"({"type": "box", "size": [1, 1.6, 2], "rotate": [20, 30, 0]})"));
    check_elements(from_all_sides(R"({"type": "box", "size": 1.6, "rounding": 0.3})"));
}

TEST_CASE("a torus", "[3.5]") {
    isolate("a torus",
            "Its ring has the radius size.x and lies in the plane of x and z, and its tube has the "
            "radius size.y.");
    check_elements(from_all_sides(R"({"type": "torus", "radius": 0.8, "tube": 0.3})"));
}

std::string of_two_spheres(const std::string& type, float blend) {
    return fmt::format(R"({{"type": "{}", "blend": {:g}, "shapes": [
  {{"type": "sphere", "radius": 0.9, "translate": [-0.4, 0, 0]}}, {{"type": "sphere", "radius": 0.8, "translate": [0.4, 0, 0]}}]}})",
                       type, blend);
}

TEST_CASE("union, intersection and subtraction", "[3.5]") {
    isolate("shapes that are combined",
            "A union is min(a, b), an intersection max(a, b), and a subtraction max(a, -b).");
    for (const char* type : {"union", "intersection", "subtraction"}) {
        check_elements(from_all_sides(of_two_spheres(type, 0)));
    }
}

TEST_CASE("the same three, blended", "[3.5]") {
    isolate("a blend",
            "Check (width - |a - b|)^2 / (4 width), which applies only where |a - b| is under the "
            "width.");
    for (const char* type : {"union", "intersection", "subtraction"}) {
        check_elements(from_all_sides(of_two_spheres(type, 0.4F)));
    }
}

TEST_CASE("noise makes the distance steeper than 1", "[3.5]") {
    isolate("a field whose steepness is above 1",
            "A safe step is the distance divided by field.steepness.");
    check_elements(from_all_sides(
        R"({"type": "sphere", "radius": 0.8, "noise": {"size": 0.2, "depth": 0.3}})", 40));
}

TEST_CASE("the nearest of fields and solids wins, within the reach of a live path", "[3.5]") {
    isolate("several fields, and a hit so far",
            "Start from hits[i], and march through each field from its own start.");
    const Scene scene = lit_scene_from(R"({"objects": [{"type": "sphere", "center": [0, 0, -6]},
        {"type": "sdf", "translate": [0, 0, -3], "shape": {"type": "sphere"}}, {"type": "sdf", "shape": {"type": "sphere"}}]})");
    Path shadow = from_the_front;
    shadow.reach = 1.5F;
    check_elements(
        Case{"radii of 1: a solid sphere at z = -6, and fields at z = -3 and 0",
             scene,
             {from_the_front, path_between({0, 0, -9}, {0, 0, 0}), shadow, ended(from_the_front)}});
}

TEST_CASE("a ray that skims a surface gives up", "[3.5]") {
    Case inputs = shape(R"({"type": "box", "size": 2})", {});
    const float height = 1 + 1.5F * inputs.scene.fields[0].precision;
    inputs.paths = {path_between({0, height, 1}, {0, height, 0})};
    Trial trial;
    const int steps = inputs.run(trial).front().nodes_visited;
    if (steps <= most_march_steps + 1) return;
    fail_with(
        {{true,
          "Your march has no limit, so one ray can hold up a launch. Stop after "
          "most_march_steps."}},
        message_of({"a ray just above a box, along its top",
                    fmt::format("at most {} steps", most_march_steps), std::to_string(steps)}));
}

TEST_CASE("no rays to march, and then more than 1024 blocks of them", "[3.5]") {
    check_elements(shape(R"({"type": "sphere"})", {}));
    isolate_last_of_many();
    check_elements(shape(R"({"type": "sphere"})", last_of_many(from_the_front)));
}

TEST_CASE("each ray marches in a thread of its own, in few steps, and counts them",
          "[3.5][essential]") {
    const Case inputs =
        shape(R"({"type": "sphere"})", copies_of(path_between({2, 2, 3}, {0, 0, 0}), 1025));
    Trial trial;
    const Watched<Hit> hits =
        run_sphere_trace(trial, inputs.scene, inputs.paths, inputs.hits_so_far());
    hits->require_thread_per_element();
    const int steps = hits.contents().front().nodes_visited;
    if (steps < 1 || steps > 30) {
        fail(
            "hit.nodes_visited says that a ray straight at a sphere took {} steps, where 2 would "
            "do.\n"
            "Step by the distance, stop at the surface, and count each step.",
            steps);
    }
}

}  // namespace
}  // namespace rb::pathtrace
