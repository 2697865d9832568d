#include "tests/01_raycast/tasks/hit_slips.h"

#include <algorithm>

#include "tests/01_raycast/tasks/hit_trial.h"
#include "tests/grader/boxes.h"
#include "tests/grader/diagnosis.h"

namespace rb::raycast {
namespace {

using namespace grader;

enum class Slip {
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
        {Slip::no_reach, "Hits beyond the ray's max_distance count. Start from no_hit(ray)."},
        {Slip::last_wins,
         "The last primitive that a ray hits wins, not the nearest. Use keep_nearer."},
        {Slip::tie_to_highest,
         "Of two hits at one distance, the higher number wins. keep_nearer settles ties."}};
    const auto add = [&](std::initializer_list<Suspect> more) {
        suspects.insert(suspects.end(), more);
    };
    if (task != "1.6") {
        add({{Slip::no_spheres, "No sphere is ever hit."},
             {Slip::spheres_from_zero,
              "Your spheres are numbered from 0. They come after the triangles."}});
    }
    if (task == "1.3") {
        add({{Slip::near_root_only,
              "A ray from inside a sphere misses it. There, the hit is where the ray leaves."},
             {Slip::far_root_only,
              "Your hit is where the ray leaves the sphere. Where it enters is nearer."},
             {Slip::negative_root,
              "Spheres behind the ray's origin are hit. A distance must be above 0."},
             {Slip::wrong_sign,
              "Your rays see the spheres behind them. The way to the centre is center - origin."},
             {Slip::center_behind,
              "A sphere whose centre is behind the ray is missed, even from inside it."},
             {Slip::least_distance,
              "Very near spheres are missed. Compare with 0: any other limit is too large at some "
              "scale."},
             {Slip::radius_not_squared,
              "Your spheres have the wrong size. Pythagoras wants the radius squared."}});
    }
    if (task == "1.5") {
        add({{Slip::number_in_tile,
              "Your hits have the triangle's place in its tile, not its number in the scene."},
             {Slip::short_tile_dropped,
              "The last tile is never tested unless it is full. Round the number of tiles up."},
             {Slip::first_tile_only, "Only the first tile's triangles are ever hit."}});
    }
    if (task == "1.6") {
        add({{Slip::place_in_leaf,
              "Your hits have the primitive's place in bvh.primitives. They need "
              "primitive.number."},
             {Slip::first_in_leaf,
              "Only the first primitive of each leaf is tested. A leaf has `count` of them."},
             {Slip::flat_boxes,
              "Boxes without thickness are missed. A ray that enters and leaves at one t is "
              "inside."},
             {Slip::faces_unsorted,
              "Rays that run towards -x, -y or -z miss your boxes. They meet `high` first."},
             {Slip::origin_in_box,
              "A ray that starts inside a box misses it. It enters that box at 0."}});
    }
    return suspects;
}

// What the model needs to know of a task's code, and can only try out.
struct Guess {
    int tile_size;
    bool takes_far_root;  // with negative_root: if the near one is negative
};

class Model {
public:
    Model(const Ray& ray, Slips slips, Guess guess)
        : ray_(ray), view_(ray), slips_(slips), guess_(guess), hit_(no_hit(ray)) {
        if (slips.has(Slip::no_reach)) hit_.distance = infinity;
        reach_ = hit_.distance;
    }

    Hit search(const Scene& scene) {
        const int count = static_cast<int>(scene.triangles.size());
        int tested = count;
        if (slips_.has(Slip::short_tile_dropped)) tested -= count % guess_.tile_size;
        if (slips_.has(Slip::first_tile_only)) tested = std::min(count, guess_.tile_size);
        const int run = task_id() == "1.5" ? 256 : tested;  // what one loop goes through
        for (int t = 0; t < tested; ++t) {
            if (!slips_.visits("the loop over the triangles", t % run,
                               std::min(run, tested - t / run * run))) {
                continue;
            }
            keep(triangle_distance(view_, scene.triangles[t]),
                 slips_.has(Slip::number_in_tile) ? t % guess_.tile_size
                                                  : slips_.step("a triangle's number", t));
        }
        const int first = slips_.has(Slip::spheres_from_zero)
                              ? 0
                              : slips_.step("the number of the first sphere", count);
        const int spheres =
            slips_.has(Slip::no_spheres) ? 0 : static_cast<int>(scene.spheres.size());
        for (int s = 0; s < spheres; ++s) {
            if (!slips_.visits("the loop over the spheres", s, spheres)) continue;
            keep(distance_to(scene.spheres[s]),
                 first + slips_.step("a sphere's index in its number", s));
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
        const int count = slips_.has(Slip::first_in_leaf) ? std::min(node.count, 1) : node.count;
        for (int p = node.first; p < node.first + count; ++p) {
            if (!slips_.visits("the loop over a leaf", p - node.first, count)) continue;
            if (p >= count &&
                slips_.is("the loop over a leaf", "ends at count, and not at first + count")) {
                break;
            }
            const BvhPrimitive& primitive = bvh.primitives[p];
            keep(primitive_distance(view_, primitive),
                 slips_.has(Slip::place_in_leaf) ? p : primitive.number);
        }
        return hit_;
    }

private:
    void keep(float distance, int number) {
        const bool wins_tie = distance == hit_.distance && hit_.found() &&
                              (number > hit_.primitive) == slips_.has(Slip::tie_to_highest);
        if (distance < (slips_.has(Slip::last_wins) ? reach_ : hit_.distance) || wins_tie) {
            hit_ = {distance, number, 0, 0};
        }
    }

    float distance_to(const Sphere& sphere) const {
        const vec3 to_center =
            (sphere.center - ray_.origin) * (slips_.has(Slip::wrong_sign) ? -1.0F : 1);
        const float middle = slips_.step("the t that is nearest the sphere's centre",
                                         dot(to_center, ray_.direction));
        const vec3 gap =
            to_center - slips_.step("the way along the ray to that t", middle * ray_.direction);
        const float gap_squared =
            slips_.step("the squared distance from the ray to the centre", dot(gap, gap));
        const float radius_squared =
            slips_.step("the squared radius",
                        sphere.radius * (slips_.has(Slip::radius_not_squared) ? 1 : sphere.radius));
        if (slips_.step("the test for a ray that misses the sphere",
                        radius_squared < gap_squared) ||
            (middle < 0 && slips_.has(Slip::center_behind))) {
            return slips_.is("a miss of a sphere", "returns 0 or less, and not `infinity`")
                       ? 0
                       : infinity;
        }
        const float half_chord =
            slips_.step("the half chord", std::sqrt(radius_squared - gap_squared));
        const float enter = middle - slips_.step("the half chord in the nearer root", half_chord);
        const float leave = middle + slips_.step("the half chord in the farther root", half_chord);
        if (slips_.has(Slip::negative_root)) {
            return enter <= 0 && guess_.takes_far_root ? leave : enter;
        }
        const float least = slips_.has(Slip::least_distance) ? 1e-4F : 0;
        if (enter > least && !slips_.has(Slip::far_root_only)) return enter;
        return leave > least && !slips_.has(Slip::near_root_only) ? leave : infinity;
    }

    bool enters(const BvhNode& node) const {
        const vec3 to_low = crossings_of("the t of the box's low faces", node.low, ray_, slips_);
        const vec3 to_high = crossings_of("the t of the box's high faces", node.high, ray_, slips_);
        const vec3 near =
            slips_.has(Slip::faces_unsorted)
                ? to_low
                : slips_.least("the t at which the ray enters a slab", to_low, to_high);
        const vec3 far =
            slips_.has(Slip::faces_unsorted)
                ? to_high
                : slips_.greatest("the t at which the ray leaves a slab", to_low, to_high);
        const auto [start, leave] = overlap_of(near, far, reach_, slips_);
        if (start < 0 && slips_.has(Slip::origin_in_box)) return false;
        const float enter = std::max(start, 0.0F);

        return slips_.has(Slip::flat_boxes)
                   ? enter < leave
                   : slips_.step("the box test's last comparison", enter <= leave * box_slack);
    }

    Ray ray_;
    RayView view_;
    Slips slips_;
    Guess guess_;
    Hit hit_;
    float reach_;
};

std::vector<Guess> guesses_for(Slips slips) {
    if (slips.has(Slip::negative_root)) return {{1, false}, {1, true}};
    const bool has_tiles = slips.has(Slip::number_in_tile) || slips.has(Slip::short_tile_dropped) ||
                           slips.has(Slip::first_tile_only);
    if (!has_tiles) return {{1, false}};
    return {{256, false}, {128, false}, {512, false}, {64, false}, {1024, false}, {32, false}};
}

}  // namespace

void add_hit_evidence(const Scene& scene, const std::optional<Bvh>& bvh,
                      const std::vector<Ray>& rays, const std::vector<Hit>& hits) {
    add_evidence(suspects_of(task_id()), [=](Slips slips) {
        return std::ranges::any_of(guesses_for(slips), [&](Guess guess) {
            return std::ranges::equal(rays, hits, [&](const Ray& ray, const Hit& hit) {
                Model model(ray, slips, guess);
                return is_same_hit(hit, bvh ? model.search(*bvh) : model.search(scene));
            });
        });
    });
}

}  // namespace rb::raycast
