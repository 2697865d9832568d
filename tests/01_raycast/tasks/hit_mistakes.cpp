#include "tests/01_raycast/tasks/hit_mistakes.h"

#include <algorithm>

#include "tests/01_raycast/tasks/hit_trial.h"
#include "tests/grader/boxes.h"
#include "tests/grader/diagnosis.h"

namespace rb::raycast {
namespace {

using namespace grader;

enum class Mistake {
    no_reach,
    last_wins,
    tie_to_highest,
    no_spheres,
    spheres_from_zero,
    near_root_only,
    far_root_only,
    negative_root,
    wrong_sign,
    center_behind,
    least_distance,
    radius_not_squared,
    number_in_tile,
    short_tile_dropped,
    first_tile_only,
    place_in_leaf,
    first_in_leaf,
    flat_boxes,
    faces_unsorted,
    origin_in_box,
};

std::vector<Suspect> suspects_of(const std::string& task) {
    std::vector<Suspect> suspects{
        {Mistake::no_reach, "Hits beyond the ray's max_distance count. Start from no_hit(ray)."},
        {Mistake::last_wins,
         "The last primitive that a ray hits wins, not the nearest. Use keep_nearer."},
        {Mistake::tie_to_highest,
         "Of two hits at one distance, the higher number wins. keep_nearer breaks ties."}};
    const auto add = [&](std::initializer_list<Suspect> more) {
        suspects.insert(suspects.end(), more);
    };
    if (task != "1.6") {
        add({{Mistake::no_spheres, "No sphere is ever hit."},
             {Mistake::spheres_from_zero,
              "Your spheres are numbered from 0. They come after the triangles."}});
    }
    if (task == "1.3") {
        add({{Mistake::near_root_only,
              "A ray from inside a sphere misses it. There, the hit is where the ray leaves."},
             {Mistake::far_root_only,
              "Your hit is where the ray leaves the sphere. Where it enters is nearer."},
             {Mistake::negative_root,
              "Spheres behind the ray's origin are hit. A distance must be above 0."},
             {Mistake::wrong_sign,
              "Your rays see the spheres behind them. The vector to the centre is center - "
              "origin."},
             {Mistake::center_behind,
              "A sphere whose centre is behind the ray is missed, even from inside it."},
             {Mistake::least_distance,
              "Very near spheres are missed. Compare with 0: any other limit is too large at some "
              "scale."},
             {Mistake::radius_not_squared,
              "Your spheres have the wrong size. Pythagoras' theorem needs the radius squared."}});
    }
    if (task == "1.5") {
        add({{Mistake::number_in_tile,
              "Your hits have the triangle's index in its tile, not its number in the scene."},
             {Mistake::short_tile_dropped,
              "The last tile is never tested unless it is full. Round the number of tiles up."},
             {Mistake::first_tile_only, "Only the first tile's triangles are ever hit."}});
    }
    if (task == "1.6") {
        add({{Mistake::place_in_leaf,
              "Your hits have the primitive's index in bvh.primitives. They need "
              "primitive.number."},
             {Mistake::first_in_leaf,
              "Only the first primitive of each leaf is tested. A leaf has `count` of them."},
             {Mistake::flat_boxes,
              "Boxes without thickness are missed. A ray that enters and leaves at one t is "
              "inside."},
             {Mistake::faces_unsorted,
              "Rays that run towards -x, -y or -z miss your boxes. They meet `high` first."},
             {Mistake::origin_in_box,
              "A ray that starts inside a box misses it. It enters that box at 0."}});
    }
    return suspects;
}

// Details of a task's code that the model cannot know, so it tries several values.
struct Guess {
    int tile_size;
    bool takes_far_root;  // with negative_root: if the near one is negative
};

class Model {
public:
    Model(const Ray& ray, Mistakes mistakes, Guess guess)
        : ray_(ray), view_(ray), mistakes_(mistakes), guess_(guess), hit_(no_hit(ray)) {
        if (mistakes.has(Mistake::no_reach)) hit_.distance = infinity;
        reach_ = hit_.distance;
    }

    Hit search(const Scene& scene) {
        const int count = static_cast<int>(scene.triangles.size());
        int tested = count;
        if (mistakes_.has(Mistake::short_tile_dropped)) tested -= count % guess_.tile_size;
        if (mistakes_.has(Mistake::first_tile_only)) tested = std::min(count, guess_.tile_size);
        const int run = task_id() == "1.5" ? 256 : tested;  // what one loop goes through
        for (int t = 0; t < tested; ++t) {
            if (!mistakes_.visits("the loop over the triangles", t % run,
                                  std::min(run, tested - t / run * run))) {
                continue;
            }
            keep(triangle_distance(view_, scene.triangles[t]),
                 mistakes_.has(Mistake::number_in_tile) ? t % guess_.tile_size
                                                        : mistakes_.step("a triangle's number", t));
        }
        const int first = mistakes_.has(Mistake::spheres_from_zero)
                              ? 0
                              : mistakes_.step("the number of the first sphere", count);
        const int spheres =
            mistakes_.has(Mistake::no_spheres) ? 0 : static_cast<int>(scene.spheres.size());
        for (int s = 0; s < spheres; ++s) {
            if (!mistakes_.visits("the loop over the spheres", s, spheres)) continue;
            keep(distance_to(scene.spheres[s]),
                 first + mistakes_.step("a sphere's index in its number", s));
        }
        return hit_;
    }

    Hit search(const Bvh& bvh, int index = 0) {
        const BvhNode& node = bvh.nodes[index];
        if (!enters(node)) return hit_;
        if (!node.is_leaf()) {
            search(bvh, node.first);
            return search(bvh, node.first + 1);
        }
        const int count =
            mistakes_.has(Mistake::first_in_leaf) ? std::min(node.count, 1) : node.count;
        for (int p = node.first; p < node.first + count; ++p) {
            if (!mistakes_.visits("the loop over a leaf", p - node.first, count)) continue;
            if (p >= count &&
                mistakes_.is("the loop over a leaf", "ends at count, and not at first + count")) {
                break;
            }
            const BvhPrimitive& primitive = bvh.primitives[p];
            keep(primitive_distance(view_, primitive),
                 mistakes_.has(Mistake::place_in_leaf) ? p : primitive.number);
        }
        return hit_;
    }

private:
    void keep(float distance, int number) {
        const bool wins_tie = distance == hit_.distance && hit_.found() &&
                              (number > hit_.primitive) == mistakes_.has(Mistake::tie_to_highest);
        if (distance < (mistakes_.has(Mistake::last_wins) ? reach_ : hit_.distance) || wins_tie) {
            hit_ = {distance, number, 0, 0};
        }
    }

    float distance_to(const Sphere& sphere) const {
        const vec3 to_center =
            (sphere.center - ray_.origin) * (mistakes_.has(Mistake::wrong_sign) ? -1.0F : 1);
        const float middle = mistakes_.step("the t that is nearest the sphere's centre",
                                            dot(to_center, ray_.direction));
        const vec3 gap = to_center - mistakes_.step("the vector along the ray to that t",
                                                    middle * ray_.direction);
        const float gap_squared =
            mistakes_.step("the squared distance from the ray to the centre", dot(gap, gap));
        const float radius_squared = mistakes_.step(
            "the squared radius",
            sphere.radius * (mistakes_.has(Mistake::radius_not_squared) ? 1 : sphere.radius));
        if (mistakes_.step("the test for a ray that misses the sphere",
                           radius_squared < gap_squared) ||
            (middle < 0 && mistakes_.has(Mistake::center_behind))) {
            return mistakes_.is("a miss of a sphere", "returns 0 or less, and not `infinity`")
                       ? 0
                       : infinity;
        }
        const float half_chord =
            mistakes_.step("the half chord", std::sqrt(radius_squared - gap_squared));
        const float enter =
            middle - mistakes_.step("the half chord in the nearer root", half_chord);
        const float leave =
            middle + mistakes_.step("the half chord in the farther root", half_chord);
        if (mistakes_.has(Mistake::negative_root)) {
            return enter <= 0 && guess_.takes_far_root ? leave : enter;
        }
        const float least = mistakes_.has(Mistake::least_distance) ? 1e-4F : 0;
        if (enter > least && !mistakes_.has(Mistake::far_root_only)) return enter;
        return leave > least && !mistakes_.has(Mistake::near_root_only) ? leave : infinity;
    }

    bool enters(const BvhNode& node) const {
        const auto [start, leave] =
            overlap_of(node.box(), ray_, reach_, mistakes_.has(Mistake::faces_unsorted), mistakes_);
        if (start < 0 && mistakes_.has(Mistake::origin_in_box)) return false;
        const float enter = std::max(start, 0.0F);

        return mistakes_.has(Mistake::flat_boxes)
                   ? enter < leave
                   : mistakes_.step("the box test's last comparison", enter <= leave * box_slack);
    }

    Ray ray_;
    RayView view_;
    Mistakes mistakes_;
    Guess guess_;
    Hit hit_;
    float reach_;
};

std::vector<Guess> guesses_for(Mistakes mistakes) {
    if (mistakes.has(Mistake::negative_root)) return {{1, false}, {1, true}};
    const bool has_tiles = mistakes.has(Mistake::number_in_tile) ||
                           mistakes.has(Mistake::short_tile_dropped) ||
                           mistakes.has(Mistake::first_tile_only);
    if (!has_tiles) return {{1, false}};
    return {{256, false}, {128, false}, {512, false}, {64, false}, {1024, false}, {32, false}};
}

}  // namespace

void add_hit_evidence(const Scene& scene, const std::optional<Bvh>& bvh,
                      const std::vector<Ray>& rays, const std::vector<Hit>& hits) {
    add_evidence(suspects_of(task_id()), [=](Mistakes mistakes) {
        return std::ranges::any_of(guesses_for(mistakes), [&](Guess guess) {
            return std::ranges::equal(rays, hits, [&](const Ray& ray, const Hit& hit) {
                Model model(ray, mistakes, guess);
                return is_same_hit(hit, bvh ? model.search(*bvh) : model.search(scene));
            });
        });
    });
}

}  // namespace rb::raycast
