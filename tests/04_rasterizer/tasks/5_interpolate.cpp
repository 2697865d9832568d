#include <fmt/format.h>

#include "common/engines/raster/interpolation.h"
#include "tests/04_rasterizer/tasks/triangles.h"
#include "tests/grader/elements.h"
#include "tests/support/dice.h"

namespace rb::rasterizer {
namespace {

using namespace grader;

enum class Mistake {
    always_affine,
    never_affine,
    corrected_twice,
    weights_rotated,
    weights_rotated_back,
    weights_swapped,
    varyings_swapped,
    normal_not_unit,
    zero_normal_divided,
    divides_by_w,
    divides_by_area,
};

struct Case {
    static inline const std::vector<Suspect> suspects{
        {Mistake::always_affine,
         "You interpolate with areas on the screen (affine interpolation), so textures bend at a "
         "quad's diagonal. A corner's weight is that area divided by its w."},
        {Mistake::never_affine,
         "You ignore `is_affine`. With it, multiply each weight by its corner's w."},
        {Mistake::corrected_twice,
         "You divide the weights by w once too often. Areas from x - ndc.x * w are corrected "
         "already."},
        {Mistake::weights_rotated,
         "Your weights go to the wrong corners. A corner's area is the one that the other two "
         "span."},
        {Mistake::weights_rotated_back,
         "Each corner gets the next one's weight. Its own is the area that the other two span."},
        {Mistake::weights_swapped,
         "The weights of b and c are swapped. A corner's area is the one that the other two span."},
        {Mistake::varyings_swapped,
         "In the weighted sum, b and c are swapped. Multiply each by its own weight."},
        {Mistake::normal_not_unit,
         "An interpolated normal is shorter than 1, so faces darken towards their middle. Give it "
         "length 1 again."},
        {Mistake::zero_normal_divided, "A zero normal becomes NaN in normalize. Use direction_or."},
        {Mistake::divides_by_w,
         "You divide by a corner's w, which is 0 beside the eye. Multiply through by all three "
         "instead."},
        {Mistake::divides_by_area,
         "You divide by 0 for a face without area: by the weights' sum, or by a determinant. Give "
         "to_shares the weights undivided."}};

    ImageSize size;
    bool is_affine = false;
    TestMesh mesh{};
    std::vector<Key> keys = std::vector(size.pixel_count(), no_fragment);

    // Each corner is its x / w, its y / w and its w.
    Case& with_face(vec3 a, vec3 b, vec3 c) {
        const auto clip = [](vec3 p) { return vec4(vec2(p) * (p.z == 0 ? 1 : p.z), 0.5F, p.z); };
        mesh.add_face(clip(a), clip(b), clip(c));
        Dice dice(mesh.faces.size());
        for (int i = 0; i < 3; ++i) {
            Rgb color(0);
            color[(i + 2) % 3] = 1;  // so that a pixel's colour is its barycentric coordinates
            mesh.varyings.push_back({dice.point(3), normalize(dice.point(1) + vec3(0, 0, 1.5F)),
                                     color, vec2(dice.point(2))});
        }
        return *this;
    }

    Case& drawn() {
        keys = by_reference::rasterize(size, by_reference::assemble(size, mesh)).keys;
        return *this;
    }

    std::vector<Varyings> run(Trial& trial) const {
        return run_interpolate(trial, mesh, size, keys, is_affine).download();
    }

    std::vector<Varyings> expected() const {
        return by_reference::interpolate(mesh, size, keys, is_affine);
    }

    vec3 barycentrics_of(int i, const IndexedFace& face, Mistakes mistakes) const {
        const std::array clip{mesh.clip_positions[face.a], mesh.clip_positions[face.b],
                              mesh.clip_positions[face.c]};
        const vec3 w(clip[0].w, clip[1].w, clip[2].w);
        if (mistakes.has(Mistake::divides_by_w) && w.x * w.y * w.z == 0) return vec3(NAN);
        if (mistakes.has(Mistake::divides_by_area) && clip[0] == clip[1]) return vec3(NAN);

        const auto offset = [&](int k) {
            return vec2(clip[k]) - mistakes.step("the pixel's ndc", ndc_of(i, size)) *
                                       mistakes.step("the w in a corner's offset", w[k]);
        };
        const auto area = [&](vec2 p, vec2 q) {
            return mistakes.is("each area", "adds its two products, and does not subtract them")
                       ? p.x * q.y + p.y * q.x
                       : static_cast<float>(exact_cross(p, q));
        };
        vec3 weights(area(offset(1), offset(2)), area(offset(2), offset(0)),
                     area(offset(0), offset(1)));
        weights = mistakes.step("the vector of the three weights", weights);
        if (mistakes.has(Mistake::weights_rotated)) weights = {weights.z, weights.x, weights.y};
        if (mistakes.has(Mistake::weights_rotated_back)) {
            weights = {weights.y, weights.z, weights.x};
        }
        if (mistakes.has(Mistake::weights_swapped)) std::swap(weights.y, weights.z);
        if (mistakes.has(Mistake::always_affine) ||
            (is_affine && !mistakes.has(Mistake::never_affine))) {
            return to_shares(
                weights *
                mistakes.step("the vector of w that the affine weights are multiplied by", w));
        }
        if (mistakes.is("the sum of the weights", "is not made 1")) return weights;
        return to_shares(mistakes.has(Mistake::corrected_twice) ? weights / w : weights);
    }

    Varyings model(int i, Mistakes mistakes) const {
        if (keys[i] == no_fragment) return {vec3(0), vec3(0), Rgb(0), vec2(0)};
        const IndexedFace face = mesh.faces[primitive_in(keys[i])];
        vec3 barycentrics = mistakes.step("the vector of the three barycentric coordinates",
                                          barycentrics_of(i, face, mistakes));
        if (mistakes.has(Mistake::varyings_swapped)) std::swap(barycentrics.y, barycentrics.z);
        const std::array corners{mesh.varyings[face.a], mesh.varyings[face.b],
                                 mesh.varyings[face.c]};
        Varyings pixel = blend_of(barycentrics, corners[0], corners[1], corners[2]);
        if (mistakes.has(Mistake::normal_not_unit)) {
            pixel.normal =
                mat3(corners[0].normal, corners[1].normal, corners[2].normal) * barycentrics;
        }
        if (mistakes.has(Mistake::zero_normal_divided)) pixel.normal = normalize(pixel.normal);
        return pixel;
    }

    // On these faces, rounding changes a weight by about 1e-6, and the attributes differ by up to 6.
    static bool agree(int /*i*/, const Varyings& actual, const Varyings& expected) {
        constexpr float tolerance = 1e-3F;
        if (any(isnan(expected.color))) return any(isnan(actual.color));
        return is_near(actual.position, expected.position, tolerance) &&
               is_alike(actual.normal, expected.normal, tolerance) &&
               is_near(actual.color, expected.color, tolerance) &&
               is_near(vec3(actual.uv, 0), vec3(expected.uv, 0), tolerance);
    }

    ImageSize shape() const { return size; }
    static Quantities fields(int /*i*/, const Varyings& pixel) { return fields_of(pixel); }

    void vary(Variations& vary) {
        vary.of_each("each clip position, or the pixel's ndc,", mesh.clip_positions);
    }

    Mismatch describe(int i, const Varyings& actual, const Varyings& expected) const {
        std::string input =
            fmt::format("{}, at ndc {}{}", pixel_text("pixels", i, size),
                        grader::text_of(ndc_of(i, size)), is_affine ? ", affine" : "");
        if (keys[i] == no_fragment) {
            input += "\nIts key is no_fragment.";
        } else {
            const IndexedFace face = mesh.faces[primitive_in(keys[i])];
            input += fmt::format(
                "\nclip positions {} {} {}\n"
                "The corners are red, green and blue, so `color` is the barycentric coordinates.",
                text_of(mesh.clip_positions[face.a]), text_of(mesh.clip_positions[face.b]),
                text_of(mesh.clip_positions[face.c]));
        }
        return {input, text_of(expected), text_of(actual)};
    }
};

Case sloping(bool is_affine) {
    return Case{{4, 2}, is_affine}.with_face({-1, -1, 1}, {1, -1, 2}, {-1, 1, 5}).drawn();
}

TEST_CASE("a face that is parallel to the screen, and the pixels beside it", "[4.5]") {
    isolate("a single face",
            "Each varying is a weighted sum of its values at a, b and c, and the weights add up to "
            "1. A pixel without a face gets zeros.");
    check_elements(Case{{4, 2}}.with_face({-1, -1, 2}, {1, -1, 2}, {-1, 1, 2}).drawn());
}

TEST_CASE("a face that slopes away", "[4.5]") {
    isolate("corners at different depths",
            "A corner's offset from the pixel's ray is its x and y minus ndc * w.");
    check_elements(sloping(false));
}

TEST_CASE("the same, affine", "[4.5]") {
    isolate("`is_affine`", "With it, each weight is multiplied by its corner's w.");
    check_elements(sloping(true));
}

TEST_CASE("a corner behind the eye, and one beside it", "[4.5]") {
    isolate("a w that is negative or 0", "Do not divide by w, and keep the weights' signs.");
    check_elements(Case{{9, 7}}.with_face({-0.9F, 0, 4}, {0.9F, 0.1F, 4}, {0, 1, -2}).drawn());
    check_elements(Case{{9, 7}}.with_face({-0.9F, 0, 4}, {0.9F, 0.1F, 4}, {0, -1, 0}).drawn());
}

TEST_CASE("a face without area, and normals that are zero", "[4.5]") {
    Case point = Case{{1, 1}}.with_face({0, 0, 2}, {0, 0, 2}, {0, 0, 2});
    point.mesh.varyings.assign(3, Varyings(point.mesh.varyings[0]));  // so that any weights will do
    point.keys = {key_of(2, 0)};
    check_elements(point);

    Case flat = Case{{4, 2}}.with_face({-1, -1, 2}, {1, -1, 2}, {-1, 1, 2}).drawn();
    for (Varyings& vertex : flat.mesh.varyings) {
        vertex.normal = vec3(0);
    }
    check_elements(flat);
}

Case strip() {
    Case inputs{awkward_size};
    for (int i = 0; i < 6; ++i) {
        const float left = -1.1F + 0.33F * i;
        inputs.with_face({left, -0.9F, 1 + i}, {left + 0.25F, 1.2F, 3}, {left + 0.5F, -1, 7 - i});
    }
    return inputs.drawn();
}

TEST_CASE("several faces on 67x41 pixels", "[4.5]") {
    isolate("more than one face",
            "The face is primitive_in(keys[i]), and its vertices are face.a, face.b and face.c.");
    check_elements(strip());
}

TEST_CASE("each pixel is interpolated by a thread of its own", "[4.5][essential]") {
    const Case inputs = strip();
    Trial trial;
    run_interpolate(trial, inputs.mesh, inputs.size, inputs.keys, false)
        ->require_thread_per_element();
}

}  // namespace
}  // namespace rb::rasterizer
