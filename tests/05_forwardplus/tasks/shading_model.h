// What tasks 1 and 4 to 7 have in common: a model of a pixel's lighting, with every typical mistake.
#pragma once

#include "tests/05_forwardplus/tasks/calls.h"
#include "tests/grader/elements.h"

namespace rb::forwardplus {

using grader::Mismatch;
using grader::Mistakes;
using grader::Suspect;

// A task's list of suspects picks from these.
enum class Mistake {
    // One light.
    no_fade,
    fade_rises_again,
    fade_not_squared,
    fade_by_square,
    range_not_squared,
    cosine_not_clamped,
    no_cosine,
    no_four_pi,
    pi_twice,
    long_to_light,
    // One pixel.
    no_unlit,
    layers_added,
    tried_replaced,
    tried_not_counted,
    all_lights,
    distance_for_depth,
    entry_for_light,
    background_lit,
    normal_for_color,
    position_for_normal,
    own_depth_test,
    // The packed G-buffer.
    encoded_unfolded,
    decoded_unfolded,
    fold_without_signs,
    fold_not_crossed,
    fold_in_place,
    sign_of_zero,
    no_octahedron,
    truncated,
    one_level_too_many,
    always_16_bits,
    not_normalized,
    depth_as_distance,
    behind_the_eye,
    in_view_space,
    not_moved,
    // Toon shading.
    no_ramp,
    ramp_down,
    ramp_nearest,
    cosine_twice,
    highlights,
    plain_depth,
    no_facing,
    no_eighth,
    no_eighth_in_crease,
    across_only,
    no_middle_weight,
    background_normals,
    zero_border,
    no_step,
    no_crease,
};

// The suspects that several tasks fraction.
inline const Suspect no_unlit{
    Mistake::no_unlit,
    "The ambient light and the emitted light are missing. Start the sum from surface.unlit."};
inline const Suspect layers_added{
    Mistake::layers_added,
    "You add each fragment's colour to what the pixel holds. It must replace that."};
inline const Suspect tried_replaced{
    Mistake::tried_replaced,
    "lights_tried counts only the last fragment. Hidden fragments are work too, so add to it."};
inline const Suspect tried_not_counted{Mistake::tried_not_counted,
                                       "The colours are right, but target.lights_tried stays 0."};
inline const Suspect background_lit{
    Mistake::background_lit,
    "You light the background, from garbage. Skip a pixel whose depth is 0."};
inline const Suspect own_depth_test{
    Mistake::own_depth_test,
    "Nothing gets into the G-buffer. Do you test against its depths? They start at 0, and draw() "
    "has done that test already."};

// The point that a pixel of the packed G-buffer holds.
SurfacePoint unpacked(const Set& set, int pixel, Mistakes mistakes);
unsigned code_of(vec3 normal, int bits, Mistakes mistakes);

// The inputs from which a packed G-buffer is unpacked.
void vary_packing(grader::Variations& vary, Set& set);

struct Lighted {
    Shader shader;
    SharedSet set;

    std::vector<Lit> run(Trial& trial) const;
    std::vector<Lit> expected() const;
    Lit model(int pixel, Mistakes mistakes) const;
    bool agree(int pixel, Lit actual, Lit expected) const;
    Mismatch describe(int pixel, Lit actual, Lit expected) const;

    ImageSize shape() const { return set->size; }
    static grader::Quantities fields(int pixel, Lit lit);
    Lit before(int /*pixel*/) const { return {set->scene.background, 0}; }
    grader::Ingredients ingredients(int pixel) const;
    void vary(grader::Variations& vary) const;
};

// The channels that draw_gbuffer or draw_packed leaves.
struct Stored {
    struct Value {
        SurfacePoint point;
        unsigned code;
    };

    bool is_packed;
    SharedSet set;

    std::vector<Value> run(Trial& trial) const;
    std::vector<Value> expected() const;
    Value model(int pixel, Mistakes mistakes) const;
    bool agree(int pixel, const Value& actual, const Value& expected) const;
    Mismatch describe(int pixel, const Value& actual, const Value& expected) const;

    ImageSize shape() const { return set->size; }
    grader::Quantities fields(int pixel, const Value& value) const;
    static Value before(int pixel);
};

// These fail the test.
void require_every_layer_shaded(Shader shader);
void require_thread_per_pixel(Shader shader);

// A light that gives an irradiance of 1 to a surface at `target` that faces it, if it has no range.
PointLight light_for(vec3 target, vec3 position, float range = infinity);

// A picture of one pixel, which shows (0, 0, -2) on a wall.
SharedSet one_point(const std::vector<PointLight>& lights, TestMaterial material = matte);
constexpr vec3 the_point{0, 0, -2};

// The yard, with lists that have nothing to do with where the lights are.
SharedSet yard_with_odd_lists();

}  // namespace rb::forwardplus
