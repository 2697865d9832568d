#include <fmt/format.h>

#include "tests/05_forwardplus/tasks/shading_model.h"
#include "tests/support/dice.h"

namespace rb::forwardplus {
namespace {

using namespace grader;

const std::vector<Suspect> suspects{
    {Mistake::encoded_unfolded, "Your codes lose the sign of z. Fold the point when z < 0."},
    {Mistake::decoded_unfolded, "Normals with z < 0 come back wrong. Fold again when you decode."},
    {Mistake::fold_without_signs,
     "Your fold puts every point into one corner. Give u and v their old signs back."},
    {Mistake::fold_not_crossed, "Your fold takes u from |u|. It takes u from |v|, and v from |u|."},
    {Mistake::fold_in_place,
     "Your fold takes the new v from the new u. It needs the old one: keep a copy."},
    {Mistake::sign_of_zero,
     "Normals along an axis are lost, since sign(0) is 0. Use copysignf, or a test of your own."},
    {Mistake::no_octahedron, "You use x and y unchanged. Divide them by |x| + |y| + |z| first."},
    {Mistake::truncated,
     "You truncate each quantized value, which doubles the error. Round to the nearest."},
    {Mistake::one_level_too_many,
     "You scale by 2^bits, and so 1 overflows. The largest value is 2^bits - 1."},
    {Mistake::always_16_bits, "You always use 16 bits. Use packed.bits."},
    {Mistake::not_normalized,
     "Your normals stay on the octahedron, and are too short. Normalize them."},
    {Mistake::depth_as_distance,
     "You go `depth` along a ray of length 1, so walls come out round. The ray must have z = -1."},
    {Mistake::behind_the_eye, "Your positions lie behind the eye. View space looks down -z."},
    {Mistake::in_view_space,
     "Your positions stay in view space, so the lights slide as the camera moves. They belong in "
     "world space."},
    {Mistake::not_moved,
     "Your positions are rotated into world space, but not translated. A point has w = 1."},
    own_depth_test,
    background_lit,
    tried_not_counted};

struct Unpacked {
    SharedSet set;

    static std::vector<SurfacePoint> points_in(const Channels& channels) {
        std::vector<SurfacePoint> points(channels.depths.size());
        for (int pixel = 0; SurfacePoint & point : points) {
            point = channels.at(pixel++);
        }
        return points;
    }

    std::vector<SurfacePoint> run(Trial& trial) const {
        return points_in(run_unpack(trial, *set).contents());
    }

    std::vector<SurfacePoint> expected() const {
        Channels channels = set->channels;
        reference::unpack(channels.packed(set->view(), set->bits), host_span(channels.positions),
                          host_span(channels.normals));
        return points_in(channels);
    }

    SurfacePoint model(int pixel, Mistakes mistakes) const {
        return unpacked(*set, pixel, mistakes);
    }

    // The tolerance is a third of one step of 16 bits.
    static bool agree(int /*pixel*/, const SurfacePoint& actual, const SurfacePoint& expected) {
        return expected.depth == 0 || (is_alike(actual.normal, expected.normal, 1e-5F) &&
                                       is_alike(actual.position, expected.position, 1e-3F));
    }

    ImageSize shape() const { return set->size; }

    Quantities fields(int /*pixel*/, const SurfacePoint& point) const {
        return {{"the decoded normal", point.normal},
                {"the position in view space",
                 vec3(set->view().view_from_world * vec4(point.position, 1))}};
    }

    Ingredients ingredients(int pixel) const {
        return {{{"the depth", set->channels.depths[pixel]}}};
    }
    void vary(Variations& vary) const { vary_packing(vary, *set); }

    Mismatch describe(int pixel, const SurfacePoint& actual, const SurfacePoint& expected) const {
        const auto text = [](const SurfacePoint& point) {
            return fmt::format("position {}, normal {}", text_of(point.position),
                               text_of(point.normal));
        };
        const unsigned code = set->channels.codes[pixel];
        return {fmt::format("{}\ndepth {:g}, code {} + ({} << {})\nhalf_film {}, the eye at {}",
                            pixel_text("packed", pixel, set->size), expected.depth,
                            code % (1U << set->bits), code >> set->bits, set->bits,
                            text_of(set->view().half_film), text_of(set->scene.camera.eye)),
                text(expected), text(actual)};
    }
};

void check_codes(const SharedSet& set) {
    check_elements(Stored{.is_packed = true, .set = set}, suspects);
}

void check_unpacking(const SharedSet& set) {
    check_elements(Unpacked{set}, suspects);
}

// What a negative v decodes to depends on how the fold is written, so no one model fits.
void check_top_bit(const SharedSet& set) {
    const Unpacked inputs{set};
    Trial trial;
    const std::vector<SurfacePoint> actual = inputs.run(trial);
    const std::vector<SurfacePoint> expected = inputs.expected();
    int with_top_bit = 0;
    for (int i = 0; i < std::ssize(actual); ++i) {
        const bool has_top_bit = set->channels.codes[i] >> 31 != 0;
        if (has_top_bit == Unpacked::agree(i, actual[i], expected[i])) return;
        if (has_top_bit) with_top_bit = i;
    }
    fail_with(
        {{true,
          "Only the codes with their top bit set come back wrong. Do you shift one as an int? That "
          "bit is then a sign."}},
        message_of(inputs.describe(with_top_bit, actual[with_top_bit], expected[with_top_bit])));
}

std::vector<vec3> octants_with(float z) {
    return {vec3(2, 3, 6 * z) / 7.0F, vec3(-4, 1, 8 * z) / 9.0F, vec3(6, -2, 3 * z) / 7.0F,
            vec3(-1, -8, 4 * z) / 9.0F};
}

std::vector<vec3> all_directions() {
    Dice dice(1);
    std::vector<vec3> normals(512);
    std::ranges::generate(normals, [&] { return dice.direction(); });
    return normals;
}

TEST_CASE("encoding: normals with z above 0, in 4 bits", "[5.6]") {
    isolate("encoding",
            "Divide by |x| + |y| + |z|, map -1 to 1 onto 0 to 2^bits - 1, and round. These normals "
            "have z > 0, and need no fold.");
    check_codes(set_of_normals(octants_with(1), 4));
}

TEST_CASE("encoding: normals with z below 0, and those along the axes", "[5.6]") {
    isolate("encoding a normal whose z is negative",
            "Check the fold: (1 - |v|, 1 - |u|), with the old signs.");
    check_codes(set_of_normals(octants_with(-1), 4));
    check_codes(set_of_normals(
        {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}, {0.6F, 0, -0.8F}},
        4));
}

TEST_CASE("encoding: the whole sphere in 9 bits and in 16, and a yard", "[5.6]") {
    check_codes(set_of_normals(all_directions(), 9));
    check_codes(set_of_normals(all_directions(), 16));
    check_codes(set_of(yard(), {35, 21}, ivec3(1), 7));
}

TEST_CASE("unpacking: normals from all octants", "[5.6]") {
    isolate("unpacking",
            "A level goes from 0 to 2^bits - 1 back to -1 to 1, and z is 1 - |u| - |v|. A position "
            "is depth * (ndc * half_film, -1).");
    check_unpacking(set_of_normals(octants_with(1), 4));
    check_unpacking(set_of_normals(octants_with(-1), 4));
    isolate("codes of 16 bits", "The mask and the shift both depend on packed.bits.");
    const SharedSet sphere = set_of_normals(all_directions(), 16);
    check_top_bit(sphere);
    check_unpacking(sphere);
}

TEST_CASE("unpacking: positions for a camera that is moved and turned", "[5.6]") {
    isolate("a camera that is moved and turned",
            "Transform the position by world_from_view, with a w of 1.");
    check_unpacking(set_of(yard(), {3, 2}));
    check_unpacking(set_of(yard(), {67, 41}));
}

TEST_CASE("shading: one point, the background, and a yard of 67x41 pixels", "[5.6]") {
    isolate("shade_packed",
            "Check the pixel's index, and that the point has all five of its members.");
    for (const SharedSet& set :
         {one_point({light_for(the_point, {1, 0, 0}, 4)}, shiny), set_of(empty_scene({}), {2, 1}),
          set_of(yard(), {67, 41}, {7, 5, 9}, 6)}) {
        check_elements(Lighted{Shader::packed, set}, suspects);
    }
}

TEST_CASE("each pixel is unpacked, and lit, by a thread of its own", "[5.6][essential]") {
    Trial trial;
    run_unpack(trial, *set_of(layered_walls({}), {48, 32})).normals->require_thread_per_element();
    require_thread_per_pixel(Shader::packed);
}

}  // namespace
}  // namespace rb::forwardplus
