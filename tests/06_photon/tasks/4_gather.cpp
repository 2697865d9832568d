#include <fmt/format.h>

#include "tests/06_photon/tasks/4_mistakes.h"
#include "tests/06_photon/tasks/gathering.h"

namespace rb::photon {
namespace {

using namespace grader;
using enum GatherMistake;

struct GatherCase : GatherInputs {
    explicit GatherCase(const GatherInputs& inputs, const char* its_subject)
        : GatherInputs(inputs) {
        subject = its_subject;
    }

    HostGrid sorted = grid();

    std::vector<int> buckets_around(vec3 position, Mistakes mistakes) const {
        const bool is_from_own = mistakes.has(own_cell_only) || mistakes.has(cells_upwards);
        const vec3 cells =
            position / mistakes.step("`cell_size`", cell_size) -
            (is_from_own ? 0 : mistakes.step("the half cell that is subtracted", 0.5F));
        if (!(length(cells) < 1e9F)) return {};
        std::vector<int> buckets;
        for (int corner = 0; corner < (mistakes.has(own_cell_only) ? 1 : 8); ++corner) {
            const ivec3 cell = ivec3(mistakes.has(truncates) ? cells : floor(cells)) +
                               mistakes.step("a cell's offset from the lowest",
                                             ivec3(corner & 1, corner >> 1 & 1, corner >> 2));
            if (!mistakes.visits("the loop over the 8 cells", corner, 8)) continue;
            const int bucket = bucket_of(cell, bucket_count);
            if (mistakes.has(counts_collisions) || std::ranges::count(buckets, bucket) == 0) {
                buckets.push_back(bucket);
            }
        }
        return buckets;
    }

    bool belongs(const Photon& photon, int i, float radius, Mistakes mistakes) const {
        const VisiblePoint& point = pixels.points[i];
        const vec3 offset = mistakes.step("the offset from the point to a photon",
                                          photon.position - point.surface.position);
        const vec3 normal = mistakes.has(smooth_normal) ? point.surface.normal : up;
        const int rays = mistakes.step("the photon's `rays`", photon.rays) +
                         mistakes.step("the point's `rays`", point.rays) +
                         int{mistakes.has(depth_too_strict)};
        return (mistakes.has(no_distance_test) ||
                dot(offset, offset) < radius * (mistakes.has(radius_not_squared) ? 1 : radius)) &&
               (mistakes.has(both_sides) ||
                mistakes.step("the test of the normals",
                              dot(photon.normal, normal) > same_surface_cosine)) &&
               (mistakes.has(through_walls) ||
                !mistakes.step("the test for a photon behind a wall",
                               pixels.discs[i].is_behind_wall(offset))) &&
               (mistakes.has(no_depth_test) || rays <= rules.max_depth);
    }

    static float area_of(float radius, Mistakes mistakes) {
        if (mistakes.has(no_area)) return 1;
        return (mistakes.has(area_without_pi) ? 1 : mistakes.step("the pi of the area", pi)) *
               radius * (mistakes.has(area_by_radius) ? 1 : radius) *
               (mistakes.has(area_by_volume) ? 4 * radius / 3 : 1);
    }

    Rgb light_of(const Photon& photon, const VisiblePoint& point, float radius,
                 Mistakes mistakes) const {
        const float cone =
            (mistakes.has(weight_without_three) ? 1 : mistakes.step("the weight's 3", 3.0F)) *
            (1 -
             mistakes.step("the weight's d", distance(photon.position, point.surface.position)) /
                 mistakes.step("the weight's r", radius));
        return (mistakes.step("the test for Average::weighted",
                              rules.average == Average::weighted) &&
                        !mistakes.has(never_weighted)
                    ? cone
                    : 1) *
               (mistakes.has(extra_cosine) ? dot(photon.from(), up) : 1) *
               (mistakes.has(no_bsdf)
                    ? Rgb(1)
                    : bsdf_of(point.surface, mistakes.step("the photon's from()", photon.from()),
                              mistakes.step("the point's `from`", point.from))) *
               mistakes.step("the photon's power", photon.power);
    }

    Gathered model(int i, Mistakes mistakes) const {
        const VisiblePoint& point = pixels.points[i];
        Gathered sum{Rgb(0), pixels.found[i]};
        if (!point.is_found()) return {pixels.light[i], sum.found};

        const float radius =
            mistakes.has(radius_from_cell) ? cell_size / 2 : pixels.discs[i].radius;
        for (const int bucket : buckets_around(point.surface.position, mistakes)) {
            for (int j = sorted.starts[bucket]; j < sorted.starts[bucket + 1]; ++j) {
                if (!mistakes.visits("the loop over a bucket", j - sorted.starts[bucket],
                                     sorted.starts[bucket + 1] - sorted.starts[bucket])) {
                    continue;
                }
                if (!belongs(sorted.photons[j], i, radius, mistakes)) continue;
                mistakes.add("a photon's term", sum.light,
                             light_of(sorted.photons[j], point, radius, mistakes));
                ++sum.found;
            }
        }
        const float open = mistakes.has(no_open_share) || mistakes.has(no_area)
                               ? 1
                               : mistakes.step("`open_share`", pixels.discs[i].open_share);
        sum.light *= (mistakes.has(no_throughput) ? Rgb(1) : point.throughput) /
                     (area_of(radius, mistakes) * open);
        if (!mistakes.has(overwrites)) sum.light += pixels.light[i];
        return sum;
    }
};

void check_gather(const GatherInputs& inputs, const char* subject) {
    check_elements(GatherCase(inputs, subject), gather_suspects);
}

// All in one cell.
GatherInputs by_hand() {
    const vec3 center(5.1F, 5.1F, 5.1F);
    return {HostPixels({point_at(center)}, 0.5F),
            {photon_at(center + vec3(0.25F, 0, 0)), photon_at(center + vec3(0, 0, 0.125F), Rgb(2)),
             photon_at(center + vec3(0.6F, 0, 0))},
            1};
}

TEST_CASE("two photons on a disc, and one beside it", "[6.4]") {
    isolate("photons in the point's own cell",
            "Check that all 8 cells are visited, from the first photon of each bucket to its last, "
            "and that each photon adds weight * bsdf * power.");
    GatherInputs inputs = by_hand();
    check_gather(inputs,
                 "photons of the powers 1, 2 and 1 lie 0.25, 0.125 and 0.6 away, on the colour "
                 "(0.8, 0.5, 0.25)");
    isolate("Average::weighted",
            "A photon's weight is then 3 * (1 - d / r), where d is not squared.");
    inputs.rules.average = Average::weighted;
    check_gather(inputs, "weighted; photons of the powers 1, 2 and 1 lie 0.25, 0.125 and 0.6 away");
}

TEST_CASE("photons in the cells around, on both sides of the origin", "[6.4]") {
    isolate("photons in the cells around a point",
            "The 8 cells are floor(position / cell_size - 0.5), plus 0 or 1 along each axis.");
    check_gather(in_a_slab(12, 150, vec3(3), 0.15F, 0.3F), "photons all around");
    check_gather(in_a_slab(12, 150, {-2, 0, 0}, 0.1F, 0.3F), "photons all around");
}

TEST_CASE("cells that share a bucket count once", "[6.4]") {
    isolate("cells that share a bucket", "Read each bucket only once.");
    for (const int bucket_count : {5, 1}) {
        GatherInputs inputs = in_a_slab(12, 100, vec3(3), 0.15F, 0.3F);
        inputs.bucket_count = bucket_count;
        check_gather(inputs, "the table has fewer buckets than 8");
    }
}

TEST_CASE("no light comes through a wall, round a corner or under a wall", "[6.4]") {
    isolate("photons that belong to another surface",
            "Check the test of the normals, and that is_behind_wall gets photon.position - "
            "surface.position.");
    GatherInputs inputs = by_hand();
    for (const vec3 normal : {-up, vec3(1, 0, 0)}) {
        inputs.photons[0].normal = normal;
        check_gather(inputs, "of two photons on the disc, one has another normal");
    }
    inputs = by_hand();
    inputs.pixels.discs[0].walls[0] = {5, 0, 0};
    inputs.pixels.discs[0].open_share = 0.75F;
    check_gather(inputs,
                 "of two photons on the disc, one is behind a wall, which leaves 0.75 open");
}

TEST_CASE("on a smooth mesh, the geometric normal decides the side", "[6.4]") {
    GatherInputs inputs = by_hand();
    inputs.pixels.points[0].surface.normal = normalize(vec3(0, 0.4F, 1));
    check_gather(inputs, "two photons on a level face, whose shading normal is strongly tilted");
}

TEST_CASE("a photon's rays and the camera's count together", "[6.4]") {
    isolate("a limit on the rays", "photon.rays + point.rays may be max_depth, and no more.");
    GatherInputs inputs = by_hand();
    inputs.rules.max_depth = 5;
    inputs.pixels.points[0].rays = 2;
    inputs.photons[0].rays = 3;
    inputs.photons[1].rays = 4;
    check_gather(inputs, "the point has 2 rays, its photons 3 and 4, and max_depth is 5");
}

TEST_CASE("on metal, a photon's light depends on the direction that it came from", "[6.4]") {
    isolate("a surface that is not diffuse",
            "Pass bsdf_of the photon's from() and then the point's `from`.");
    GatherInputs inputs = by_hand();
    inputs.pixels.points[0].surface.type = MaterialType::metal;
    inputs.pixels.points[0].surface.roughness = 0.5F;
    check_gather(inputs, "two photons on rough metal");
}

TEST_CASE("1025 pixels, none, and no photons", "[6.4]") {
    GatherInputs inputs = in_a_slab(1025, 200, {-30, 8, 4}, 1.5F, 4);
    inputs.rules.average = Average::weighted;
    check_gather(inputs, "weighted, with photons all around");
    check_gather(in_a_slab(0, 10, vec3(3), 0.15F, 0.3F), "no pixels");
    check_gather(in_a_slab(3, 0, vec3(3), 0.15F, 0.3F), "no photons");
}

TEST_CASE("it reads 8 cells, and counts what it reads", "[6.4]") {
    const HostGrid grid(numbered_photons(2000, vec3(5), vec3(2)), 1, 100'000);
    HostPixels pixels({point_at(vec3(5.2F))}, 0.5F);
    Trial trial;
    const Gathering result = run_gatherer(trial, grid, some_rules, pixels);
    reference::gather(grid.view(), some_rules, pixels.view());
    const int read = result.photons->elements_by_thread().empty()
                         ? 0
                         : result.photons->elements_by_thread().begin()->second;
    const float in_cells = pixels.costs[0].photon_tests;
    if (read > 1.5F * in_cells) {
        fail_with({{true,
                    "You look in more cells than you need. With cells twice the radius wide, a "
                    "sphere overlaps only 2 along each axis."}},
                  fmt::format("It read {} photons for one point. The 8 nearest cells hold {:g}.",
                              read, in_cells));
    }
    if (!(result.pixels.costs.contents()[0].photon_tests > 0)) {
        fail("pixels.costs[0] has no photons. Call meter.count_photons.");
    }
}

// These photons lie on the disc, but in a bucket where only a search through all would meet them.
TEST_CASE("a thread for each pixel looks in the grid", "[6.4][essential]") {
    HostGrid grid(Photons(50, photon_at(vec3(5.1F))), 1, 1'000);
    const int elsewhere = bucket_of(ivec3(99), 1'000);
    std::ranges::fill(grid.starts, 50);
    std::fill_n(grid.starts.begin(), elsewhere + 1, 0);
    Trial trial;
    const Gathering result = run_gatherer(
        trial, grid, some_rules, HostPixels(std::vector(1025, point_at(vec3(5.2F))), 0.5F));
    require_thread_for_each(*result.pixels.points.bytes, "pixel");
    if (result.pixels.found.contents().front() == 0 && result.photons->accesses() == 0) return;
    fail(
        "It goes through photons of other buckets. Read only those from starts[bucket] to "
        "starts[bucket + 1] - 1.");
}

}  // namespace
}  // namespace rb::photon
