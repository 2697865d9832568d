#include <fmt/format.h>

#include "common/scene/lighting.h"
#include "common/scene/readers/texture_file.h"
#include "tests/04_rasterizer/tasks/calls.h"
#include "tests/grader/bilinear.h"
#include "tests/grader/elements.h"
#include "tests/grader/lights.h"
#include "tests/support/dice.h"

namespace rb::rasterizer {
namespace {

using namespace grader;

enum class Mistake {
    upside_down,
    no_half_texel,
    no_half_texel_from_below,
    nearest_texel,
    clamped,
    first_image,
    no_pi,
    blinn,
    mirrored_backwards,
    highlight_not_clamped,
    highlight_tinted,
    back_emits,
    last_light_only,
};

struct Case {
    static inline const std::vector<Suspect> suspects{
        {Mistake::upside_down, "Your images are upside down. v runs up, and their rows run down."},
        {Mistake::no_half_texel,
         "Your images are shifted by half a texel. Texel x has its centre at x + 0.5."},
        {Mistake::no_half_texel_from_below,
         "Your images are shifted by half a texel. Subtract 0.5 before you split the position into "
         "a texel and a fraction."},
        {Mistake::nearest_texel,
         "You take one texel, so images look blocky. Interpolate between the nearest four."},
        {Mistake::clamped,
         "Your images do not wrap around at their borders. The neighbour of the last texel is the "
         "first."},
        {Mistake::first_image, "You read the first image for every material. Add image.first."},
        {Mistake::no_pi,
         "Your lights are pi times too bright. A diffuse surface reflects 1 / pi of its "
         "irradiance."},
        {Mistake::blinn,
         "Your highlight is Blinn's, from the halfway vector. This one is Phong's, from the "
         "mirrored light."},
        {Mistake::mirrored_backwards,
         "The highlight's cosine has the wrong sign. Either the mirrored direction points into the "
         "surface, since reflect() wants -to_light, or `to_eye` points away from the eye."},
        {Mistake::highlight_not_clamped,
         "A negative cosine goes into the power, which gives NaN, or a second highlight. Clamp it "
         "at 0 first."},
        {Mistake::highlight_tinted,
         "Your highlights take on the surface's colour. They have only material.specular's."},
        {Mistake::back_emits, "Back faces emit light too. Add the emission only for Side::front."},
        {Mistake::last_light_only, "Each light replaces the ones before it. Add them up."}};

    Scene scene;
    std::vector<Fragment> fragments;

    std::vector<Rgb> run(Trial& trial) const {
        return run_shade_fragments(trial, scene, fragments).download();
    }

    std::vector<Rgb> expected() const { return by_reference::shade_fragments(scene, fragments); }

    Rgb sample(ImagePlace image, vec2 uv, Mistakes mistakes) const {
        const ivec2 size(image.width, image.height);
        uv = mistakes.step("the uv", uv);
        vec2 point = fract(vec2(uv.x, mistakes.has(Mistake::upside_down) ? uv.y : -uv.y)) *
                     mistakes.step("the size that the uv is multiplied by", vec2(size));
        if (mistakes.has(Mistake::nearest_texel)) {
            point = floor(point);
        } else if (mistakes.has(Mistake::no_half_texel_from_below)) {
            point.y -= 1;
        } else if (!mistakes.has(Mistake::no_half_texel)) {
            point -= mistakes.step("the half texel that is subtracted", vec2(0.5F));
        }
        const ivec2 corner(mistakes.is("the top left texel", "is rounded towards 0, as by a cast")
                               ? point
                               : floor(point));
        const int first = mistakes.has(Mistake::first_image) ? 0 : image.first;
        const int stride =
            mistakes.is("a row of texels", "is as long as the image is high") ? size.y : size.x;
        const auto color_at = [&](ivec2 offset) {
            const ivec2 unwrapped = corner + offset;
            const ivec2 texel = mistakes.has(Mistake::clamped)
                                    ? clamp(unwrapped, ivec2(0), size - 1)
                                    : (unwrapped % size + size) % size;
            return Rgb(scene.texels[(first + texel.y * stride + texel.x) % scene.texels.size()]);
        };
        return bilinear(color_at, fract(point), mistakes) /
               mistakes.step("`full_texel`", float{full_texel});
    }

    float highlight(const Fragment& fragment, const PointLight& light, Mistakes mistakes) const {
        const vec3 to_eye = mistakes.unit(
            "the direction to the eye",
            scene.camera.eye -
                mistakes.step("the position in the direction to the eye", fragment.position));
        const vec3 to_light = mistakes.unit(
            "the direction to the light",
            light.position -
                mistakes.step("the position in the direction to the light", fragment.position));
        const vec3 normal = mistakes.step("the normal", fragment.normal);
        const vec3 mirrored = mistakes.step("the mirrored direction", reflect(-to_light, normal));
        float cosine =
            dot(mirrored,
                mistakes.step("the direction that the mirrored one is compared with", to_eye));
        if (mistakes.has(Mistake::mirrored_backwards)) cosine = -cosine;
        if (mistakes.has(Mistake::blinn)) {
            cosine = dot(normalize(to_eye + to_light), fragment.normal);
        }
        if (!mistakes.has(Mistake::highlight_not_clamped)) cosine = std::max(cosine, 0.0F);
        return mistakes.step(
            "the highlight",
            std::pow(std::min(cosine, 1.0F),
                     mistakes.step("the shininess", scene.materials[fragment.material].shininess)));
    }

    Rgb model(int i, Mistakes mistakes) const {
        const Fragment& fragment = fragments[i];
        if (fragment.material == no_material) return scene.background;
        const Material& material = scene.materials[fragment.material];
        Rgb color = mistakes.step("`fragment.color`", fragment.color);
        if (material.texture.type == TextureType::image) {
            const Rgb texel = mistakes.step("the image's colour",
                                            sample(material.texture.image, fragment.uv, mistakes));
            color = mistakes.is("the image's colour",
                                "replaces fragment.color, and does not multiply it")
                        ? texel
                        : color * texel;
        }
        Rgb lit(0);
        for (const PointLight& light : scene.lights) {
            if (mistakes.has(Mistake::last_light_only)) lit = Rgb(0);
            const Rgb specular = mistakes.step("`material.specular`", material.specular) *
                                 (mistakes.has(Mistake::highlight_tinted) ? color : Rgb(1));
            lit += (mistakes.step("the colour in a light's term", color) +
                    specular * highlight(fragment, light, mistakes)) /
                   (mistakes.has(Mistake::no_pi) ? 1 : pi) *
                   irradiance_at(fragment.position, fragment.normal, light);
        }
        const bool emits = fragment.side == Side::front || mistakes.has(Mistake::back_emits);
        return lit +
               mistakes.step("the colour in the ambient term", color) *
                   mistakes.step("the ambient light", scene.ambient) +
               (mistakes.step("the test for a front face", emits)
                    ? mistakes.step("the emission", material.emission)
                    : Rgb(0));
    }

    // A power of 50 multiplies the cosine's rounding error by 50.
    static bool agree(int /*i*/, Rgb actual, Rgb expected) {
        return is_alike(actual, expected, 2e-4F * std::max(1.0F, largest_magnitude(expected)));
    }

    static Quantities fields(int /*i*/, Rgb light) { return {color_quantity("the light", light)}; }

    Ingredients ingredients(int i) const {
        const Fragment& fragment = fragments[i];
        if (fragment.material == no_material) return {};
        const Material& material = scene.materials[fragment.material];
        const LitPoint point{fragment.position, fragment.normal, fragment.color,
                             fragment.side == Side::front ? material.emission : Rgb(0),
                             scene.ambient};
        return ingredients_of(point, scene.lights, [&](const PointLight& light) {
            return (fragment.color + material.specular * highlight(fragment, light, Mistakes(0))) /
                   pi * irradiance_at(fragment.position, fragment.normal, light);
        });
    }

    void vary(Variations& vary) {
        vary.of("`shading.ambient`", scene.ambient);
        vary.of("`shading.eye`", scene.camera.eye);
        vary.of_each("`fragment.color`", fragments, &Fragment::color);
        vary.of_each("`material.specular`", scene.materials, &Material::specular);
        vary.of_each("`material.shininess`", scene.materials, &Material::shininess);
    }

    Mismatch describe(int i, Rgb actual, Rgb expected) const {
        const Fragment& fragment = fragments[i];
        std::string input = fmt::format("fragments[{}] of {}", i, fragments.size());
        if (fragment.material == no_material) {
            return {input + " has no_material", text_of(expected), text_of(actual)};
        }
        const Material& material = scene.materials[fragment.material];
        input += fmt::format(
            ": a {} at {}, normal {}, color {}\n"
            "emission {}, specular {}, shininess {:g}\neye {}, ambient {}",
            fragment.side == Side::front ? "front face" : "back face", text_of(fragment.position),
            text_of(fragment.normal), text_of(fragment.color), text_of(material.emission),
            text_of(material.specular), material.shininess, text_of(scene.camera.eye),
            text_of(scene.ambient));
        for (const PointLight& light : scene.lights) {
            input += fmt::format("\na light at {} gives the irradiance {}", text_of(light.position),
                                 text_of(irradiance_at(fragment.position, fragment.normal, light)));
        }
        if (material.texture.type == TextureType::image) {
            input += fmt::format("\nuv {}{}", text_of(fragment.uv),
                                 fragment.material == 1
                                     ? " in an image of 2x2: red and green, above blue and black"
                                     : " in a second image, of 5x3");
        }
        return {input, text_of(expected), text_of(actual)};
    }
};

enum MaterialName { plain, small_image, large_image, shiny, emissive };

Scene test_scene(Rgb ambient, const std::vector<PointLight>& lights = {}) {
    Scene scene;
    scene.camera.eye = {3, 0, 4};
    scene.background = {0.1F, 0.2F, 0.3F};
    scene.ambient = ambient;
    scene.lights = lights;

    Dice dice(1);
    Image noise = filled_image({5, 3}, Rgb(0));
    std::ranges::generate(noise.pixels, [&] { return abs(dice.point(1)); });
    const auto textured = [&](const Image& image) {
        return Material{.texture = {.type = TextureType::image, .image = add_image(scene, image)}};
    };
    scene.materials = {{.texture = {.type = TextureType::checker}},  // which is not an image
                       textured({{2, 2}, {Rgb(1, 0, 0), Rgb(0, 1, 0), Rgb(0, 0, 1), Rgb(0)}}),
                       textured(noise),
                       {.specular = {0.5F, 1, 2}, .shininess = 7.5F},
                       {.emission = {1, 2, 3}}};
    return scene;
}

Fragment facing_z(MaterialName material, Rgb color = {0.8F, 0.4F, 0.2F}, vec2 uv = vec2(0)) {
    return {vec3(0), {0, 0, 1}, color, uv, material, Side::front};
}

PointLight light_at(vec3 position) {
    return {position, Rgb(4 * pi * dot(position, position))};  // an irradiance of 1, head-on
}

void check_image(MaterialName material, const std::vector<vec2>& uvs) {
    Case inputs{test_scene(Rgb(1)), {}};
    for (const vec2 uv : uvs) {
        inputs.fragments.push_back(facing_z(material, Rgb(1), uv));
    }
    check_elements(inputs);
}

TEST_CASE("with no lights: the background, the ambient term, and emission from one side", "[4.6]") {
    isolate("no lights at all",
            "The light is then color * ambient, plus the emission on a front face, or the "
            "background where there is no material.");
    Fragment back = facing_z(emissive);
    back.side = Side::back;
    check_elements(Case{test_scene(Rgb(0.5F)), {{}, facing_z(plain), facing_z(emissive), back}});
}

TEST_CASE("a diffuse surface under one light, and under three", "[4.6]") {
    isolate("lights on a diffuse surface", "Each adds color / pi * irradiance.");
    check_elements(Case{test_scene(Rgb(0), {light_at({0, 0, 2})}), {facing_z(plain)}});
    check_elements(
        Case{test_scene(Rgb(0), {light_at({0, 0, 2}), light_at({0, 0, -1}), light_at({0, 3, 4})}),
             {facing_z(plain)}});
}

TEST_CASE("a highlight at its peak, beside that, and far from it", "[4.6]") {
    isolate("a highlight",
            "Check that `to_eye` and `mirrored` have length 1 and point away from the surface.");
    for (const vec3 position :
         {vec3(-3, 0, 4), vec3(-1, 0, 4), vec3(4, 0, 1), vec3(-3, 0, -0.1F)}) {
        check_elements(Case{test_scene(Rgb(0), {light_at(position)}), {facing_z(shiny)}});
    }
}

TEST_CASE("an image at its texels' centres", "[4.6]") {
    isolate("an image",
            "Check which texel a uv leads to: u runs right, v runs up, and a texel is divided by "
            "full_texel.");
    check_image(small_image, {{0.25F, 0.75F}, {0.75F, 0.75F}, {0.25F, 0.25F}, {0.75F, 0.25F}});
}

TEST_CASE("an image between its texels", "[4.6]") {
    isolate("a uv between texels",
            "Check the bilinear weights: the fraction in x mixes left with right, and that in y "
            "above with below.");
    check_image(small_image, {{0.375F, 0.75F}, {0.25F, 0.625F}, {0.6F, 0.45F}});
}

TEST_CASE("an image at its borders, and repeating beyond them", "[4.6]") {
    isolate("a uv at or beyond the border", "The image repeats, also for negative coordinates.");
    check_image(small_image, {{0.125F, 0.75F}, {0.25F, 0.95F}, {1.25F, 2.75F}, {-3.6F, -0.3F}});
}

Case random_fragments(int count) {
    Case inputs{
        test_scene({0.1F, 0.2F, 0.05F}, {light_at({-2, 3, 4}), {{1, -2, 2}, {50, 90, 20}, 5}}), {}};
    Dice dice(2);
    for (int i = 0; i < count; ++i) {
        inputs.fragments.push_back({dice.point(1), dice.direction(), abs(dice.point(1)),
                                    vec2(dice.point(3)), i % 6 - 1,
                                    i % 7 == 0 ? Side::back : Side::front});
    }
    return inputs;
}

TEST_CASE("1025 fragments of every material", "[4.6]") {
    isolate(
        "a second image, which is not square",
        "Are its width and height mixed up? Texel (x, y) is at image.first + y * image.width + x.");
    check_image(large_image, {{0.1F, 0.5F}, {0.7F, 0.2F}});
    isolate("coloured fragments with images, under lights",
            "The image multiplies fragment.color, before both the ambient term and the lights.");
    check_elements(random_fragments(1025));
}

TEST_CASE("each fragment is shaded by a thread of its own", "[4.6][essential]") {
    const Case inputs = random_fragments(4096);
    Trial trial;
    run_shade_fragments(trial, inputs.scene, inputs.fragments)->require_thread_per_element();
}

}  // namespace
}  // namespace rb::rasterizer
