// What the tests of both gathers have in common: photons around some points, and their sums.
#pragma once

#include <fmt/format.h>

#include "tests/06_photon/tasks/props.h"

namespace rb::photon {

struct GatherInputs {
    HostPixels pixels;
    Photons photons;
    float cell_size;
    int bucket_count = 4096;
    PhotonRules rules = some_rules;
    const char* subject = "";

    HostGrid grid() const { return {photons, cell_size, bucket_count}; }

    static std::vector<Gathered> sums_in(const HostPixels& pixels) {
        std::vector<Gathered> sums(pixels.size());
        std::ranges::transform(pixels.light, pixels.found, sums.begin(),
                               [](Rgb light, int found) { return Gathered{light, found}; });
        return sums;
    }

    std::vector<Gathered> expected() const {
        HostPixels result = pixels;
        if (grader::task_id() == "6.6") {
            reference::gather_shares(grid().neighbours(), rules, result.view());
        } else {
            reference::gather(grid().view(), rules, result.view());
        }
        return sums_in(result);
    }

    std::vector<Gathered> run(Trial& trial) const {
        return sums_in(run_gatherer(trial, grid(), rules, pixels).pixels.contents());
    }

    static bool agree(int /*i*/, const Gathered& actual, const Gathered& expected) {
        return actual.found == expected.found && is_close(actual.light, expected.light);
    }

    static grader::Quantities fields(int /*i*/, const Gathered& sum) {
        return {{"`found`", sum.found}, grader::color_quantity("the light", sum.light)};
    }

    Gathered before(int i) const { return {pixels.light[i], pixels.found[i]}; }

    grader::Ingredients ingredients(int i) const {
        const VisiblePoint& point = pixels.points[i];
        return {.factors = {{"the disc's radius", pixels.discs[i].radius},
                            {"the disc's open_share", pixels.discs[i].open_share},
                            {"the point's throughput", point.throughput},
                            {"the surface's colour", point.surface.color}},
                .terms = {{"the light so far", pixels.light[i]}}};
    }

    grader::Mismatch describe(int i, const Gathered& actual, const Gathered& expected) const {
        using grader::text_of;
        const auto text = [](const Gathered& sum) {
            return fmt::format("found {}, light {}", sum.found, text_of(sum.light));
        };
        return {fmt::format("pixel {}, at {} with a radius of {:g}, in cells of {:g}: {}", i,
                            text_of(pixels.points[i].surface.position), pixels.discs[i].radius,
                            cell_size, subject),
                text(expected), text(actual)};
    }
};

// Points in a slab around `center`, with photons in it. No photon is so near a disc's rim that rounding
// could move it across. Every fifth point is not found, the discs differ, and each pixel has some light already.
inline GatherInputs in_a_slab(int point_count, int photon_count, vec3 center, float radius,
                              float cell_size) {
    Dice dice(point_count);
    const vec3 reach = cell_size * vec3(1.5F, 0.3F, 1.5F);
    std::vector<VisiblePoint> points(point_count);
    for (int i = 0; i < point_count; ++i) {
        points[i] = point_at(center + reach * dice.point(1));
        points[i].surface.is_hit = i % 5 != 4;
        points[i].throughput = {0.5F, 1, 0.75F};
    }
    GatherInputs inputs{HostPixels(points, radius), {}, cell_size};
    std::ranges::fill(inputs.pixels.light, Rgb(0.5F));
    std::ranges::fill(inputs.pixels.found, 2);
    for (int i = 0; i < point_count; ++i) {
        inputs.pixels.discs[i].open_share = 1 - 0.1F * (i % 3);
    }
    for (int i = 0; i < photon_count; ++i) {
        const vec3 position = center + reach * dice.point(1);
        const auto is_at_rim = [&](const VisiblePoint& point) {
            return is_close(distance(position, point.surface.position), radius, 1e-4F);
        };
        if (std::ranges::none_of(points, is_at_rim)) {
            inputs.photons.push_back(photon_at(position, radius * (1.0F + dice.point(0.5F))));
        }
    }
    return inputs;
}

}  // namespace rb::photon
