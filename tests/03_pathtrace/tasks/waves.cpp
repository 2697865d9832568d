#include "tests/03_pathtrace/tasks/waves.h"

#include <fmt/format.h>

#include "tests/support/statistics.h"

namespace rb::pathtrace {

using namespace grader;

Path path_along(vec3 direction, unsigned pixel) {
    return {{1, 2, 3}, pixel, normalize(direction), infinity, {0.5F, 0.25F, 0.8F}, 0.3F};
}

Path path_between(vec3 origin, vec3 target) {
    Path path = path_along(target - origin);
    path.origin = origin;
    return path;
}

Path ended(Path path) {
    path.end();
    return path;
}

Paths copies_of(const Path& path, int count) {
    Paths paths(count, path);
    for (int i = 0; i < count; ++i) {
        paths[i].pixel = i;
    }
    return paths;
}

Paths last_of_many(const Path& path) {
    Paths paths(huge_count, ended(path));
    paths.back() = path;
    return paths;
}

Surfaces surfaces_for(const Paths& paths, const Interaction& surface) {
    Surfaces surfaces(paths.size(), surface);
    for (std::size_t i = 1; i < paths.size(); ++i) {
        if (!paths[i - 1].is_alive()) surfaces[i - 1] = no_interaction(Rgb(0));
    }
    return surfaces;
}

Interaction surface_facing(vec3 normal, MaterialType type) {
    return {.position = {-1, 0.5F, 2},
            .material = 0,
            .normal = normalize(normal),
            .type = type,
            .is_hit = true,
            .is_front = true,
            .metallic_level = 0,
            .may_be_trapped = false,
            .is_followed = false,
            .lift = 0.01F * normalize(normal),
            .ior = 1.5F,
            .color = {0.9F, 0.6F, 0.3F},
            .roughness = 0.3F,
            .emission = Rgb(0),
            .light_density = 0};
}

Interaction with_tilted_face(Interaction surface) {
    surface.lift = length(surface.lift) * Basis(surface.normal).to_world({0.28F, 0, 0.96F});
    return surface;
}

std::string ray_text(const Path& path) {
    return fmt::format("from {} along {}{}{}", text_of(path.origin), text_of(path.direction),
                       path.reach == infinity ? "" : fmt::format(", as far as {:g}", path.reach),
                       path.is_alive() ? "" : ", but it has ended");
}

std::string hit_text(const Hit& hit) {
    return hit.found()
               ? fmt::format("primitive {} at a distance of {:g}", hit.primitive, hit.distance)
               : fmt::format("no hit, and a distance of {:g}", hit.distance);
}

bool is_same_path(const Path& actual, const Path& expected) {
    return actual.pixel == expected.pixel && actual.reach == expected.reach &&
           is_near(actual.origin, expected.origin, tolerance) &&
           is_near(actual.direction, expected.direction, tolerance) &&
           is_near(actual.throughput, expected.throughput, tolerance) &&
           is_near(actual.density, expected.density, tolerance);
}

void require_unchanged(const Path& actual, const Path& before, const std::string& what) {
    if (is_same_path(actual, before)) return;
    const auto text = [](const Path& path) {
        return fmt::format("from {} along {}, throughput {}", text_of(path.origin),
                           text_of(path.direction), text_of(path.throughput));
    };
    fail(
        "A path has changed, although it should have been left alone.\n  {}\n  before  {}\n"
        "  after   {}",
        what, text(before), text(actual));
}

void isolate_last_of_many() {
    isolate(fmt::format("the last of {} paths", with_commas(huge_count)),
            "Is the grid large enough, and is every buffer read at blockIdx.x * blockDim.x + "
            "threadIdx.x?");
}

void require_same_as_alone(const Path& last, const Path& alone) {
    if (is_same_path(last, alone)) return;
    isolate_last_of_many();
    fail_on({fmt::format("the last of {} paths, which should bounce as it does alone",
                         with_commas(huge_count)),
             ray_text(alone), ray_text(last)});
}

namespace {

bool are_same(const std::vector<vec3>& one, const std::vector<vec3>& other, int shift = 0) {
    return std::equal(one.begin() + shift, one.end(), other.begin(),
                      [](vec3 a, vec3 b) { return is_near(a, b, 1e-3F); });
}

bool follows_dimension(const std::vector<vec3>& choices, Wave wave, unsigned dimension) {
    std::vector<vec2> pairs(choices.size());
    for (unsigned i = 0; i < pairs.size(); ++i) {
        pairs[i].x = random_float(wave.key_for(i), dimension);
    }
    for (int axis = 0; axis < 3; ++axis) {
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            pairs[i].y = choices[i][axis];
        }
        if (is_correlated(pairs)) return true;
    }
    return false;
}

}  // namespace

void require_own_numbers(const Choices& choices, unsigned first, unsigned count, bool has_bounces) {
    const Wave wave{7, 3, has_bounces ? 1U : 0U};
    const std::vector<vec3> base = choices(wave, 0);
    const auto require_other = [&](Wave other, const char* part, const char* words) {
        if (!are_same(base, choices(other, 0))) return;
        fail_with({{true, words}},
                  fmt::format("The paths made the same random choices with another {}.", part));
    };
    if (std::ranges::all_of(base, [&](vec3 choice) { return is_near(choice, base[0], 1e-3F); })) {
        fail("All {} paths have the same result, so no random number has an effect on it.",
             with_commas(many_paths));
    }
    require_other(
        {7, 4, wave.bounce}, "sample",
        "Your key leaves out the sample, so the noise never falls. Use wave.key_for(pixel).");
    require_other({8, 3, wave.bounce}, "seed",
                  "Your key leaves out the seed. Use wave.key_for(pixel).");
    if (has_bounces) {
        require_other({7, 3, 2}, "bounce",
                      "Your key leaves out the bounce, which biases the picture. Use "
                      "wave.key_for(pixel).");
    }
    constexpr int shift = 67;
    if (const std::vector<vec3> moved = choices(wave, shift); !are_same(base, moved, shift)) {
        fail_with(
            {{are_same(base, moved),
              "Your key has the thread's index, which compaction and sorting change. Use the pixel "
              "instead."}},
            "The same pixels made other random choices when they were elsewhere in the wave.");
    }
    require_no_repeats(base);
    for (unsigned other = 0; other <= dimension::roulette; ++other) {
        if ((other >= first && other < first + count) || !follows_dimension(base, wave, other)) {
            continue;
        }
        fail_with({{true,
                    "You draw from a dimension that another stage uses, so the two choices are not "
                    "independent."}},
                  fmt::format("The choices follow dimension {}. This stage's numbers start at {}.",
                              other, first));
    }
}

}  // namespace rb::pathtrace
