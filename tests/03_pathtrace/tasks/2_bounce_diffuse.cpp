#include <fmt/format.h>

#include "tests/03_pathtrace/tasks/calls.h"
#include "tests/support/statistics.h"

namespace rb::pathtrace {
namespace {

using namespace grader;

const vec3 tilted = normalize(vec3(-2, 1, 2));
const Rgb old_light(1, 2, 3);

Paths bounced(const Interaction& surface, const Paths& paths, Wave wave = some_wave) {
    Trial trial;
    const Colors light(paths.empty() ? 1 : paths.back().pixel + 1, Rgb(0));
    return run_bounce_diffuse(trial, wave, surfaces_for(paths, surface), paths, light)
        .paths.contents();
}

// The path is paths[0], of pixel 2. Returns what becomes of it.
Path check_emission(Interaction surface, const std::string& what) {
    surface.emission = {4, 8, 10};
    const Path path = path_along(-tilted, 2);
    Trial trial;
    const Bounced result =
        run_bounce_diffuse(trial, some_wave, {surface}, {path}, Colors(3, old_light));
    const Colors light = result.light.contents();
    const Rgb gain = path.throughput * surface.emission;
    const auto has = [&](Rgb value) { return is_near(light[2], value, tolerance); };
    if (has(old_light + gain) && light[0] == old_light) return result.paths.contents().front();
    add_wrong_value("the pixel's light", light[2], old_light + gain,
                    {{{"the throughput", path.throughput}, {"the surface's colour", surface.color}},
                     {{"the light so far", old_light}}});
    fail_with(
        {{light[0] != old_light,
          "You add to light[i]. Once paths have moved, only path.pixel says whose light it is."},
         {has(gain),
          "You overwrite the pixel's light, and lose what earlier bounces found. Add to it."},
         {has(old_light + surface.emission), "You add the emission without the path's throughput."},
         {has(old_light + gain * surface.color),
          "You multiply by the colour before you collect the emission, so a light with a black "
          "colour is dark."},
         {has(old_light),
          "Your path's light is lost. Collect the emission first, whatever happens to the path "
          "afterwards."}},
        message_of(
            {fmt::format("light[2], which was {}, when paths[0], of pixel 2 and throughput {},\n"
                         "finds an emission of {} {}",
                         text_of(old_light), text_of(path.throughput), text_of(surface.emission),
                         what),
             text_of(old_light + gain), text_of(light[2])}));
}

TEST_CASE("a path collects the emission of what it hits", "[3.2]") {
    check_emission(surface_facing(tilted), "on a diffuse surface");
}

TEST_CASE("a path that hits nothing collects the background, and ends", "[3.2]") {
    Interaction miss = surface_facing(tilted);
    miss.is_hit = false;
    if (!check_emission(miss, "in the background").is_alive()) return;
    fail_with(
        {{true,
          "A path that has left the scene is still alive, and collects the sky again. end() it, "
          "and if you change a copy, write that back."}},
        "The path is still alive.");
}

TEST_CASE("other materials emit too, but their paths are not bounced here", "[3.2]") {
    for (const MaterialType type :
         {MaterialType::mirror, MaterialType::glass, MaterialType::metal, MaterialType::glossy}) {
        require_unchanged(
            check_emission(surface_facing(tilted, type), "on a surface that is not diffuse"),
            path_along(-tilted, 2),
            "It hit a surface that is not diffuse, which is for a later stage to bounce.");
    }
}

TEST_CASE("a path that has ended adds nothing, whatever its surface holds", "[3.2]") {
    Interaction garbage = surface_facing(tilted);
    garbage.emission = garbage.color = Rgb(NAN);
    Trial trial;
    const Bounced result =
        run_bounce_diffuse(trial, some_wave, {garbage}, {ended(path_along(-tilted))}, {old_light});
    if (result.light.contents()[0] == old_light && !result.paths.contents()[0].is_alive()) return;
    fail_with(
        {{true,
          "You work on paths that have ended. Their surfaces are garbage, and 0 * NaN is NaN."}},
        fmt::format("The pixel's light is now {}, and the path's throughput {}.",
                    text_of(result.light.contents()[0]),
                    text_of(result.paths.contents()[0].throughput)));
}

void check_bounce(const Interaction& surface, const Path& before, const Path& path) {
    const vec3 origin = surface.position + surface.lift;
    if (!is_near(path.origin, origin, tolerance)) {
        fail_with(
            {{path.origin == surface.position,
              "Your new ray starts on the surface, and hits it again. This self-intersection shows "
              "as dark speckles. Add the lift."},
             {is_near(path.origin, origin - 2.0F * surface.lift, tolerance),
              "Your new ray starts under the surface. Add the lift."},
             {path.origin == before.origin,
              "Your path's origin has not changed. Do you set it, and is your copy of the path "
              "written back?"}},
            message_of({"the origin after a bounce", text_of(origin), text_of(path.origin)}));
    }
    if (!is_near(length(path.direction), 1, 1e-3F) || path.pixel != before.pixel ||
        path.reach != infinity) {
        fail(
            "A bounce must give a direction of length 1, and keep the pixel and the reach.\n"
            "  Yours has the direction {}, pixel {} and reach {:g}.",
            text_of(path.direction), path.pixel, path.reach);
    }
    const float cosine = dot(path.direction, surface.normal);
    const Rgb throughput = before.throughput * surface.color;
    const auto has = [&](Rgb value) { return is_near(path.throughput, value, tolerance); };
    if (!has(throughput)) {
        add_wrong_value("the throughput", path.throughput, throughput,
                        {{{"the surface's colour", surface.color},
                          {"the cosine", cosine},
                          {"the pdf", cosine / pi}}});
        fail_with(
            {{has(throughput * cosine) || has(throughput * 2.0F * cosine),
              "Your throughput has a cosine in it. The cosine in the pdf cancels it."},
             {has(throughput / pi) || has(throughput * pi),
              "Your throughput has a pi in it. The pi in the BRDF and the pi in the pdf cancel."},
             {has(surface.color),
              "You replace the throughput, so earlier bounces are forgotten. Multiply it."}},
            message_of({fmt::format("a throughput of {} after a surface of colour {}",
                                    text_of(before.throughput), text_of(surface.color)),
                        text_of(throughput), text_of(path.throughput)}));
    }
    if (cosine > 0 && !is_near(path.density, cosine / pi, 1e-3F)) {
        add_evidence([=](Mistakes mistakes) {
            return is_near(path.density,
                           mistakes.step("the new direction's cosine in the pdf", cosine) /
                               mistakes.step("the pi in the pdf", pi),
                           1e-3F);
        });
        fail_with(
            {{path.density == before.density,
              "You leave `density` unchanged. Task 9 needs the pdf of the new direction."},
             {is_near(path.density, cosine, 1e-3F), "Your pdf lacks the factor 1 / pi."}},
            message_of(
                {fmt::format("the pdf (`density`) of a direction whose cosine is {:g}", cosine),
                 fmt::format("{:g}", cosine / pi), fmt::format("{:g}", path.density)}));
    }
}

TEST_CASE("a bounce starts off the surface, and multiplies the throughput by its colour", "[3.2]") {
    isolate("the fields of a bounced path",
            "Its throughput is multiplied by the colour, and its pdf is the cosine of the new "
            "direction over pi.");
    const Interaction surface = surface_facing({0, 0, 1});
    const Paths before = copies_of(path_along({0.6F, 0, -0.8F}), 100);
    const Paths after = bounced(surface, before);
    for (std::size_t i = 0; i < after.size(); ++i) {
        check_bounce(surface, before[i], after[i]);
    }
}

TEST_CASE("directions have the pdf cos / pi, around any normal", "[3.2]") {
    for (const vec3 normal :
         {vec3(0, 0, 1), tilted, vec3(0, 0, -1), vec3(0, 1, 0), vec3(-1, 0, 0)}) {
        const Paths paths =
            bounced(surface_facing(normal), copies_of(path_along(-normal), many_paths));
        std::vector<vec2> squared_cosines_and_turns;
        for (const Path& path : paths) {
            const vec3 local = Basis(normal).to_local(path.direction);
            squared_cosines_and_turns.emplace_back(local.z * std::abs(local.z),
                                                   fraction_of_turn(local));
        }
        if (is_even(squared_cosines_and_turns)) continue;
        const auto mean_along = [&](vec3 axis) {
            return mean_of(paths, [&](const Path& path) { return dot(path.direction, axis); });
        };
        const double cosine = mean_along(normal);
        const double bias = std::hypot(mean_along(Basis(normal).x), mean_along(Basis(normal).y));
        fail_as_not_uniform(
            {squared_cosines_and_turns, "the squared cosine to the normal",
             "the angle around the normal, in turns,"},
            {{normal.z != 1 && std::abs(mean_along({0, 0, 1}) - 2 / 3.0) < 0.02,
              "Your directions lie around +z, whatever the normal. Turn them with a Basis."},
             {bias > 0.1,
              "Your directions are biased to one side. Are they drawn all the way round, from two "
              "independent random numbers, and turned to the normal?"},
             {std::abs(cosine - 0.5) < 0.02,
              "Your directions are uniform over the hemisphere. They should be cosine-weighted, "
              "and so denser near the normal."},
             {std::abs(cosine - pi / 4) < 0.02,
              "Your directions cluster too closely around the normal. With the pdf cos / pi, the "
              "squared "
              "cosine is uniform from 0 to 1."}},
            fmt::format(
                "The directions around the normal {} have the wrong distribution.\n"
                "  Their mean cosine is {}, and should be 0.667. Their sideways bias is {}.",
                text_of(normal), fixed(cosine, 3), fixed(bias, 3)));
    }
}

TEST_CASE("on a smooth mesh, directions lie around the normal and not the face", "[3.2]") {
    const Interaction surface = with_tilted_face(surface_facing(tilted));
    const Paths paths = copies_of(path_along(-tilted), 100);
    const auto is_same_way = [](const Path& one, const Path& other) {
        return is_near(one.direction, other.direction, 1e-3F);
    };
    if (std::ranges::equal(bounced(surface, paths), bounced(surface_facing(tilted), paths),
                           is_same_way)) {
        return;
    }
    fail_with({{is_near(length(bounced(surface, paths).front().direction), 1, 1e-3F),
                "You bounce around face_normal(), which shows a mesh's facets. Use `normal`."}},
              "The directions changed with the lift, although the normal did not.");
}

TEST_CASE("each diffuse bounce has random numbers of its own", "[3.2]") {
    const auto choices = [](Wave wave, int first_pixel) {
        Paths paths = copies_of(path_along({0, 0, -1}), many_paths);
        std::ranges::for_each(paths, [&](Path& path) { path.pixel += first_pixel; });
        std::vector<vec3> directions;
        std::ranges::transform(bounced(surface_facing({0, 0, 1}), paths, wave),
                               std::back_inserter(directions), &Path::direction);
        return directions;
    };
    require_own_numbers(choices, dimension::scatter, 4);
}

TEST_CASE("random numbers of 0 and of nearly 1 give a direction", "[3.2]") {
    // With a seed, pixel and bounce of 0, these samples have such a number in dimension 4 or 5.
    for (const unsigned sample : {4'623'156U, 4'907'631U, 17'272'378U, 11'538'382U}) {
        for (const vec3 normal : {vec3(0, 0, 1), vec3(0, 0, -1)}) {
            const Wave wave{0, sample, 0};
            const Path path = bounced(surface_facing(normal), {path_along(-normal)}, wave).front();
            if (is_near(length(path.direction), 1, 1e-3F) &&
                std::isfinite(path.density + brightness(path.throughput))) {
                continue;
            }
            fail(
                "The random numbers {} and the normal {} give the direction {}.\n"
                "A picture draws millions, and one NaN ruins a pixel permanently.",
                text_of(random_pair(wave.key_for(0), dimension::scatter)), text_of(normal),
                text_of(path.direction));
        }
    }
}

void check_mean(int samples_before, Rgb mean, int count = 1) {
    const Rgb sample(6, 0, 1);
    Trial trial;
    const Accumulated result =
        run_accumulate(trial, samples_before, Colors(count, sample), Colors(count, mean));
    if (count == 0) return;
    const auto before = static_cast<float>(samples_before);
    const Rgb expected = samples_before == 0 ? sample : (before * mean + sample) / (before + 1);
    const Rgb actual = result.picture.contents().back();
    const auto has = [&](Rgb value) { return is_near(actual, value, tolerance); };
    add_evidence([=](Mistakes mistakes) {
        const Rgb old = samples_before == 0 ? Rgb(0) : mean;
        const Rgb change = mistakes.step("the new sample", sample) -
                           mistakes.step("the old mean that is taken off the sample", old);
        return is_near(actual,
                       mistakes.step("the old mean that is added to", old) +
                           mistakes.step("light - mean", change) /
                               mistakes.step("samples_before + 1", before + 1),
                       tolerance);
    });
    if (!has(expected)) {
        add_wrong_element({{{"the mean", actual}},
                           {{"the mean", expected}},
                           {.factors = {{"samples_before + 1", before + 1}},
                            .terms = {{"the old mean", mean}, {"the new sample", sample}}},
                           {{"the mean", mean}}});
        fail_with(
            {{samples_before == 0 && any(isnan(actual)),
              "The first sample's mean includes the garbage of `picture`: 0 * NaN is NaN. Use a "
              "branch."},
             {has(mean + sample),
              "Your picture is the sum of the samples. It should be their mean."},
             {has(mean + (sample - mean) / before),
              "You divide by samples_before. With the new one, there is one more."},
             {has((mean + sample) / 2.0F),
              "Your new sample has as much weight as all the others together, so the noise never "
              "falls."}},
            message_of({fmt::format("picture[{}], the mean {} of {} samples, and the new sample {}",
                                    count - 1, text_of(mean), samples_before, text_of(sample)),
                        text_of(expected), text_of(actual)}));
    }
    if (result.light.contents().back() == Rgb(0)) return;
    fail_with({{true, "You do not clear `light`, so each sample has all the earlier ones in it."}},
              message_of({"light, after accumulate", "(0, 0, 0)",
                          text_of(result.light.contents().back())}));
}

TEST_CASE("a fourth sample moves the mean by a quarter", "[3.2]") {
    isolate(
        "the running mean",
        "It moves by (light - mean) / (samples_before + 1), which must be a division of floats.");
    check_mean(3, {2, 4, 1});
    check_mean(6, {0.5F, 3, 8});
}

TEST_CASE("the first sample replaces the garbage", "[3.2]") {
    check_mean(0, Rgb(NAN));
}

TEST_CASE("no paths and no pixels, and then more than 1024 blocks of each", "[3.2]") {
    bounced(surface_facing(tilted), {});
    check_mean(3, {2, 4, 1}, 0);
    const Path path = path_along(-tilted);
    const Path last = bounced(surface_facing(tilted), last_of_many(path)).back();
    require_same_as_alone(last, bounced(surface_facing(tilted), {path}).front());
    check_bounce(surface_facing(tilted), path, last);
    check_mean(3, {2, 4, 1}, huge_count);
}

TEST_CASE("each path is bounced, and each pixel averaged, by a thread of its own",
          "[3.2][essential]") {
    const Colors black(many_paths, Rgb(0));
    Trial trial;
    run_bounce_diffuse(trial, some_wave, Surfaces(many_paths, surface_facing(tilted)),
                       copies_of(path_along(-tilted), many_paths), black)
        .paths->require_thread_per_element();
    run_accumulate(trial, 1, black, black).picture->require_thread_per_element();
}

}  // namespace
}  // namespace rb::pathtrace
