#include <fmt/format.h>

#include "tests/03_pathtrace/tasks/calls.h"
#include "tests/grader/boxes.h"
#include "tests/grader/hits.h"
#include "tests/support/dice.h"

namespace rb::pathtrace {
namespace {

using namespace grader;

enum class Mistake {
    from_zero,
    local_number,
    sphere_number,
    no_spheres,
    first_mesh,
    unsorted,
    strict,
    not_inside,
    no_reach,
    ended_too
};

bool model_enters(const Ray& ray, const Box& box, float limit, Mistakes mistakes) {
    const auto [start, leave] =
        overlap_of(box, ray, limit, mistakes.has(Mistake::unsorted), mistakes);
    const float enter = std::max(start, 0.0F);
    if (mistakes.has(Mistake::not_inside) && enter == 0) return false;
    return mistakes.has(Mistake::strict) ? enter < leave : enter <= leave * box_slack;
}

struct Case {
    static inline const std::vector<Suspect> suspects{
        {Mistake::from_zero,
         "You test no triangle whose index is mesh.count or more. A mesh's triangles start at "
         "mesh.first "
         "and end before mesh.first + mesh.count: check both bounds."},
        {Mistake::local_number,
         "You number a triangle within its mesh. Its primitive is its index in "
         "geometry.triangles."},
        {Mistake::sphere_number,
         "Your sphere s is primitive s. The spheres come after all the triangles."},
        {Mistake::no_spheres, "You never test the spheres."},
        {Mistake::first_mesh, "You stop at the first mesh that is hit. A later one may be nearer."},
        {Mistake::unsorted,
         "You take box.low for the face that comes first. Along a negative direction it is "
         "box.high."},
        {Mistake::strict,
         "A ray enters and leaves a box with no thickness at the same distance. Compare with <=."},
        {Mistake::not_inside,
         "You skip a box that the ray starts in. Most bounces do, so light leaks through meshes."},
        {Mistake::no_reach,
         "You ignore the path's reach, so what lies behind a light casts a shadow. Start from "
         "no_hit(ray)."},
        {Mistake::ended_too, "You trace paths that have ended."}};

    std::string words;
    Scene scene;
    Paths paths;
    bool use_boxes = true;

    Hits run(Trial& trial) const {
        return run_hit_meshes(trial, scene, use_boxes, paths).download();
    }

    Hits expected() const {
        Hits hits(paths.size());
        reference::hit_meshes(geometry_in(host_view(scene)), use_boxes, host_span(paths),
                              host_span(hits));
        return hits;
    }

    void model_triangles(const MeshRange& mesh, const Ray& ray, Hit& hit, Mistakes mistakes) const {
        const int first = mistakes.has(Mistake::from_zero) ? 0 : mesh.first;
        for (int t = 0; t < mesh.count; ++t) {
            if (!mistakes.visits("the loop over a mesh's triangles", t, mesh.count)) continue;
            if (first + t >= mesh.count && mistakes.is("the loop over a mesh's triangles",
                                                       "ends at count, and not at first + count")) {
                break;
            }
            hit.keep_nearer(triangle_distance(RayView(ray), scene.triangles[first + t]),
                            mistakes.has(Mistake::local_number) ? t : first + t);
        }
    }

    Hit model(int i, Mistakes mistakes) const {
        Ray ray = paths[i].ray();
        if (mistakes.has(Mistake::no_reach)) ray.max_distance = infinity;
        Hit hit = no_hit(ray);
        if (!paths[i].is_alive() && !mistakes.has(Mistake::ended_too)) return hit;
        for (const MeshRange& mesh : scene.meshes) {
            if (use_boxes && !mistakes.step("the box test", model_enters(ray, mesh.bounds,
                                                                         hit.distance, mistakes))) {
                if (mistakes.is("a box that is missed", "ends the loop over the meshes")) break;
                continue;
            }
            model_triangles(mesh, ray, hit, mistakes);
            if (hit.found() && mistakes.has(Mistake::first_mesh)) break;
        }
        const int first_sphere = mistakes.has(Mistake::sphere_number)
                                     ? 0
                                     : mistakes.step("the number of the first sphere",
                                                     static_cast<int>(scene.triangles.size()));
        for (int s = 0; s < std::ssize(scene.spheres) && !mistakes.has(Mistake::no_spheres); ++s) {
            hit.keep_nearer(sphere_distance(ray, scene.spheres[s]), first_sphere + s);
        }
        return hit;
    }

    static bool agree(int /*i*/, const Hit& actual, const Hit& expected) {
        return actual.primitive == expected.primitive &&
               (!expected.found()
                    ? !std::isnan(actual.distance)
                    : is_near(actual.distance, expected.distance, 1e-3F * expected.distance));
    }

    static Quantities fields(int /*i*/, const Hit& hit) { return fields_of(hit); }

    void vary(Variations& vary) {
        vary_primitives(vary, scene);
        vary.of_loop("mesh", scene.meshes, {{}, 0, 0});
    }

    Mismatch describe(int i, const Hit& actual, const Hit& expected) const {
        return {fmt::format("{}{}\npaths[{}]: {}", words,
                            use_boxes ? ", with boxes" : ", without boxes", i, ray_text(paths[i])),
                hit_text(expected), hit_text(actual)};
    }

    // The triangle and sphere tests of all paths.
    static double tests_in(const Hits& hits) {
        double sum = 0;
        for (const Hit& hit : hits) {
            sum += hit.primitives_tested;
        }
        return sum;
    }
};

// Cubes of side 1 at z = -6, -3 and -9, in that order.
Scene three_cubes() {
    return lit_scene_from(
        R"({"objects": [{"type": "box", "translate": [0, 0, -6]}, {"type": "box", "translate": [0, 0, -3]},
                                      {"type": "box", "translate": [0, 0, -9]}]})");
}

const char* const cubes_text = "three meshes: cubes of side 1 at z = -6, -3 and -9";

Case scattered(int path_count, bool use_boxes) {
    Case inputs{"five small knots and two spheres",
                lit_scene_from(R"({"objects": [
                    {"type": "knot", "triangles": 40, "translate": [-2, 1, 0]}, {"type": "knot", "triangles": 33, "translate": [2, -1, 1]},
                    {"type": "knot", "triangles": 20, "translate": [0, 2, -2]}, {"type": "knot", "triangles": 50, "translate": [-1, -2, 2]},
                    {"type": "knot", "triangles": 25, "translate": [2, 2, 2]},
                    {"type": "sphere", "center": [-2, -2, -2]}, {"type": "sphere", "center": [2, 0, -2], "radius": 0.7}]})"),
                {},
                use_boxes};
    Dice dice(4);
    for (int i = 0; i < path_count; ++i) {
        inputs.paths.push_back(path_between(dice.point(4), dice.point(2)));
    }
    return inputs;
}

TEST_CASE("without boxes, the nearest of three meshes is found", "[3.4]") {
    check_elements(
        Case{cubes_text,
             three_cubes(),
             {path_between({0.1F, 0.2F, 0}, {0.2F, 0.1F, -9}), path_between({0, 2, 0}, {0, 2, -9})},
             false});
}

TEST_CASE("with boxes too, and from either end", "[3.4]") {
    isolate("use_boxes",
            "Check enters_box, which divides each distance to a face by the direction, and that a "
            "mesh that is missed does not end the loop.");
    check_elements(Case{cubes_text,
                        three_cubes(),
                        {path_between({0, 0.1F, -12}, {0.3F, 0.2F, 0}),
                         path_between({0.3F, 0.2F, 0}, {0.2F, 0, -9})}});
}

TEST_CASE("a ray that starts inside a mesh's box", "[3.4]") {
    isolate("a ray that starts inside a box", "It enters that box at 0.");
    check_elements(Case{cubes_text, three_cubes(), {path_between({0.1F, 0.2F, -3}, {1, 3, -2})}});
}

TEST_CASE("rays along the axes, whose other components are 0", "[3.4]") {
    isolate("rays along an axis",
            "Dividing by their zeros gives infinities, which min and max must handle.");
    check_elements(Case{cubes_text,
                        three_cubes(),
                        {path_between({-3, 0.1F, -6.2F}, {0, 0.1F, -6.2F}),
                         path_between({0.1F, 3, -3.2F}, {0.1F, 0, -3.2F}),
                         path_between({0.1F, 0.2F, 0}, {0.1F, 0.2F, -1})}});
}

TEST_CASE("a floor, whose box has no thickness", "[3.4]") {
    Scene scene = lit_scene_from(
        R"({"objects": [{"type": "quad", "corner": [-1, 0, 1], "edge_u": [2, 0, 0], "edge_v": [0, 0, -2]}]})");
    scene.meshes[0].bounds.low.y = scene.meshes[0].bounds.high.y = 0;
    check_elements(Case{
        "one mesh: a square at y = 0, whose box is flat too",
        scene,
        {path_between({-1, -2, -3}, {0.2F, 0, 0.5F}), path_between({1, 2, 3}, {0.2F, 0, 0.5F})}});
}

TEST_CASE("a shadow ray ends at its reach, and a path that has ended hits nothing", "[3.4]") {
    Path path = path_between({0.1F, 0.2F, 0}, {0.2F, 0.1F, -9});
    check_elements(Case{cubes_text, three_cubes(), {ended(path)}});
    path.reach = 2;
    check_elements(Case{cubes_text, three_cubes(), {path}});
}

TEST_CASE("1025 rays among meshes and spheres", "[3.4]") {
    isolate("spheres, and meshes of different sizes",
            "Check the spheres' loop and their numbers, and each mesh's range of triangles.");
    check_elements(scattered(1025, true));
    check_elements(scattered(100, false));
}

TEST_CASE("boxes behind the ray, and behind its nearest hit, are skipped", "[3.4]") {
    const auto tests_of = [](const Path& path) {
        Trial trial;
        return Case{cubes_text, three_cubes(), {path}}.run(trial).front().primitives_tested;
    };
    if (const int tests = tests_of(path_between({0.1F, 0.2F, 0}, {0.2F, 0.1F, 9})); tests > 0) {
        fail_with({{tests_of(path_between({0, 5, 0}, {1, 6, 2})) == 0,
                    "You open boxes that lie behind the ray. It enters no box before t = 0, and "
                    "all three axes must count."}},
                  message_of(
                      {fmt::format("{}\nand a ray from z = 0 that goes away from them", cubes_text),
                       "0 tests", std::to_string(tests)}));
    }
    if (const int tests = tests_of(path_between({0.1F, 0.2F, 0}, {0.2F, 0.1F, -9})); tests > 24) {
        fail_with(
            {{true,
              "You open boxes that lie behind the nearest hit so far. Pass hit.distance as the "
              "limit."}},
            message_of(
                {fmt::format("{}\nand a ray from z = 0 through all, which need not open the last",
                             cubes_text),
                 "24 tests", std::to_string(tests)}));
    }
}

TEST_CASE("without boxes, every triangle is tested", "[3.4]") {
    const Case inputs = scattered(100, false);
    Trial trial;
    const double tests = Case::tests_in(inputs.run(trial));
    if (tests == Case::tests_in(inputs.expected())) return;
    fail("With use_boxes false, 100 paths should pass {:g} tests to keep_nearer, and pass {:g}.",
         Case::tests_in(inputs.expected()), tests);
}

TEST_CASE("no meshes, no rays, and then more than 1024 blocks of rays", "[3.4]") {
    const Path path = path_between({0.1F, 0.2F, 0}, {0.2F, 0.1F, -9});
    check_elements(Case{"an empty scene", {}, {path}});
    check_elements(Case{cubes_text, three_cubes(), {}});
    isolate_last_of_many();
    check_elements(Case{"one sphere", lit_scene_from(R"({"objects": [{"type": "sphere"}]})"),
                        last_of_many(path)});
}

TEST_CASE("boxes save most tests, and each ray has a thread of its own", "[3.4][essential]") {
    const Case inputs = scattered(1025, true);
    Trial trial;
    const Watched<Hit> hits = run_hit_meshes(trial, inputs.scene, true, inputs.paths);
    hits->require_thread_per_element();
    const double tests = Case::tests_in(hits.contents()) / 1025;
    const double needed = Case::tests_in(inputs.expected()) / 1025;
    if (tests <= 2 * needed) return;
    fail("A ray takes {} tests on average, where {} would do. Skip a mesh whose box it misses.",
         fixed(tests, 0), fixed(needed, 0));
}

}  // namespace
}  // namespace rb::pathtrace
