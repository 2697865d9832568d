// A beam: the thin pyramid that holds the camera rays of one tile. It asks of a box what each of them
// would, but once for all.
#pragma once

#include "common/math/box.h"
#include "common/scene/pinhole.h"

namespace rb {

// A camera that also knows where points fall among its pixels.
struct BeamCamera {
    Pinhole pinhole;
    ImageSize size;
    vec3 across, down;  // from one pixel of the film to the next

    // A point's offset from the eye, dotted with these, is its column and its row times its depth, and
    // that depth. They count from the middle of the film.
    vec3 to_column, to_row, to_depth;

    float pixel_size;  // on the film
    float blur;        // in pixels: how far rounding can turn a ray

    BeamCamera(const Camera& camera, ImageSize image_size)
        : pinhole(camera, image_size.aspect()),
          size(image_size),
          across(pinhole.to_right_edge * (2 / static_cast<float>(size.width))),
          down(pinhole.to_top_edge * (-2 / static_cast<float>(size.height))),
          pixel_size(length(down)),
          blur(rounding_margin * (1 + length(pinhole.to_right_edge + pinhole.to_top_edge)) /
               pixel_size) {
        const glm::dmat3 rows = transpose(inverse(glm::dmat3(mat3(across, down, pinhole.forward))));
        to_column = rows[0];
        to_row = rows[1];
        to_depth = rows[2];
    }

    __device__ Ray ray_at(glm::ivec2 pixel) const {
        return pinhole.ray_through(film_point(size, pixel.x, pixel.y));
    }
};

constexpr int tile_side = 8;

// What a beam sees of a box.
struct Sighting {
    unsigned
        lines;    // a bit for each column of the tile that it covers, and above, for each row; or 0
    float depth;  // at which the beam enters it
};

class TileBeam {
public:
    // `corner` is the tile's first pixel.
    __device__ TileBeam(const BeamCamera& camera, glm::ivec2 corner)
        : margin_(rounding_margin * largest_magnitude(camera.pinhole.eye)), blur_(camera.blur) {
        const vec2 middle =
            vec2(corner + tile_side / 2) - 0.5F * vec2(camera.size.width, camera.size.height);
        to_column_ = camera.to_column - middle.x * camera.to_depth;
        to_row_ = camera.to_row - middle.y * camera.to_depth;

        // For each unit of depth, its rays move by axis +- spread.
        const vec3 axis =
            camera.pinhole.forward + middle.x * camera.across + middle.y * camera.down;
        const vec3 spread =
            (0.5F * tile_side + 2 * blur_) * (abs(camera.across) + abs(camera.down));
        for (int i = 0; i < 3; ++i) {
            const bool has_one_sign = fabsf(axis[i]) > spread[i];
            per_low_[i] = has_one_sign ? __fdividef(1, axis[i] + spread[i]) : 0;
            per_high_[i] = has_one_sign ? __fdividef(1, axis[i] - spread[i]) : 0;
            leeway_[i] = has_one_sign ? 0 : infinity;
        }
    }

    // `box` is relative to the eye. Nothing deeper than `limit` is seen.
    __device__ Sighting sight(Box box, float limit) const {
        constexpr float least_depth = 1e-30F;  // it can be divided by
        box = {box.low - margin_, box.high + margin_};

        // The slab test, with the beam's outermost ray for each side.
        const vec3 at_low = box.low * per_low_ - leeway_;
        const vec3 at_high = box.high * per_high_ + leeway_;
        float near = least_depth;
        float far = limit;
        for (int i = 0; i < 3; ++i) {
            near = max(near, min(at_low[i], at_high[i]));
            far = min(far, max(at_low[i], at_high[i]));
        }
        const vec2 shrinks(__fdividef(0.5F, near), __fdividef(0.5F, far));
        const unsigned columns = lines_covered(box, to_column_, shrinks);
        const unsigned rows = lines_covered(box, to_row_, shrinks);
        const bool is_seen = near <= far && columns != 0 && rows != 0;
        return {is_seen ? rows << tile_side | columns : 0, near};
    }

private:
    // A box that falls between two lines of pixels covers none. `shrinks` are the perspective's factors
    // at the box's near and far end, halved.
    __device__ unsigned lines_covered(const Box& box, vec3 to_line, vec2 shrinks) const {
        const float middle = dot(box.low + box.high, to_line);
        const float width = dot(box.size(), abs(to_line));
        const vec2 from = (middle - width) * shrinks + (0.5F * (tile_side + 1) - blur_);
        const vec2 to = (middle + width) * shrinks + (0.5F * (tile_side + 1) + blur_);
        const auto lines_before = [](float place) {
            return (1U << static_cast<int>(min(max(place, 0.0F), float{tile_side}))) - 1;
        };
        return lines_before(max(to.x, to.y)) & ~lines_before(min(from.x, from.y));
    }

    vec3 to_column_, to_row_;  // as the camera's, but from the middle of the tile
    vec3 per_low_, per_high_;
    vec3 leeway_;  // an axis along which some rays rise and others fall rules nothing out
    float margin_;
    float blur_;
};

}  // namespace rb
