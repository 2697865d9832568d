// Paths and surfaces to test with, and how to describe them in messages.
#pragma once

#include <functional>

#include "reference_cpu/03_pathtrace/reference.h"
#include "tests/grader/elements.h"
#include "tests/grader/randomness.h"
#include "tests/support/scenes.h"

namespace rb::pathtrace {

using Paths = std::vector<Path>;
using Surfaces = std::vector<Interaction>;
using Hits = std::vector<Hit>;
using Colors = std::vector<Rgb>;

// More than 1024 blocks of 256: a launch with its two numbers swapped is refused.
constexpr int huge_count = 262'401;

// Enough paths to measure a probability to within about 3%.
constexpr int many_paths = 4096;

inline const Wave some_wave{seeded(7), 3, 1};

// For the values that these tests use, which are about 1.
constexpr float tolerance = 1e-4F;

// A live path from (1, 2, 3), with a throughput that differs in each channel.
Path path_along(vec3 direction, unsigned pixel = 0);

Path path_between(vec3 origin, vec3 target);
Path ended(Path path);

// `count` copies, for the pixels from 0 on.
Paths copies_of(const Path& path, int count);

// All have ended but the last.
Paths last_of_many(const Path& path);

// The surfaces for these paths: a miss for each that has ended, and `surface` for the others and the last.
Surfaces surfaces_for(const Paths& paths, const Interaction& surface);

// Seen from its front, with a colour that differs in each channel, and a lift of 0.01.
Interaction surface_facing(vec3 normal, MaterialType type = MaterialType::diffuse);

// As on a smooth mesh, where the geometric normal differs from the shading normal.
Interaction with_tilted_face(Interaction surface);

std::string ray_text(const Path& path);
std::string hit_text(const Hit& hit);

bool is_same_path(const Path& actual, const Path& expected);

// Fails unless they are the same. `what` names the path, and says why it should not have changed.
void require_unchanged(const Path& actual, const Path& before, const std::string& what);

// For the tests that take last_of_many().
void isolate_last_of_many();
void require_same_as_alone(const Path& last, const Path& alone);

// A task's random choice for each of `many_paths` paths, whose pixels count up from `first_pixel`.
using Choices = std::function<std::vector<vec3>(Wave wave, int first_pixel)>;

// Fails unless the choice depends on the whole key and on nothing else, and uses only the `count`
// random dimensions that start at `first`.
void require_own_numbers(const Choices& choices, unsigned first, unsigned count,
                         bool has_bounces = true);

}  // namespace rb::pathtrace
