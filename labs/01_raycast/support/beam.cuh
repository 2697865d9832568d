// Frustum culling for ray packets. A beam is the thin pyramid that contains the camera rays of one
// tile, and one test of a box against the beam answers for all of those rays.
#pragma once

#include "common/math/box.h"
#include "common/scene/pinhole.h"

namespace rb {

// A pinhole camera that can also project points onto its pixels.
struct BeamCamera {
    Pinhole pinhole;
    ImageSize size;
    vec3 across, down;  // the steps from one pixel of the film to the next

    // The rows of the projection. Dotted with a point's offset from the eye, they give its
    // column * depth, row * depth and depth. Columns and rows count from the middle of the film.
    vec3 to_column, to_row, to_depth;

    float pixel_size;      // on the film
    float rounding_error;  // in pixels: how far rounding can deflect a ray

    BeamCamera(const Camera& camera, ImageSize image_size)
        : pinhole(camera, image_size.aspect()),
          size(image_size),
          across(pinhole.to_right_edge * (2 / static_cast<float>(size.width))),
          down(pinhole.to_top_edge * (-2 / static_cast<float>(size.height))),
          pixel_size(length(down)),
          rounding_error(rounding_margin *
                         (1 + length(pinhole.to_right_edge + pinhole.to_top_edge)) / pixel_size) {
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

// The part of a tile that a box covers.
struct Footprint {
    // One bit for each column that it covers, and above those, one for each row. 0 if culled.
    unsigned lines;
    float depth;  // the depth at which the beam enters the box
};

class TileBeam {
public:
    // `corner` is the tile's first pixel.
    __device__ TileBeam(const BeamCamera& camera, glm::ivec2 corner)
        : margin_(rounding_margin * largest_magnitude(camera.pinhole.eye)),
          rounding_error_(camera.rounding_error) {
        const vec2 middle =
            vec2(corner + tile_side / 2) - 0.5F * vec2(camera.size.width, camera.size.height);
        to_column_ = camera.to_column - middle.x * camera.to_depth;
        to_row_ = camera.to_row - middle.y * camera.to_depth;

        // Per unit of depth, every ray of the beam moves by `axis`, plus or minus at most `spread`.
        const vec3 axis =
            camera.pinhole.forward + middle.x * camera.across + middle.y * camera.down;
        const vec3 spread =
            (0.5F * tile_side + 2 * rounding_error_) * (abs(camera.across) + abs(camera.down));
        for (int i = 0; i < 3; ++i) {
            const bool has_one_sign = fabsf(axis[i]) > spread[i];
            inverse_for_low_[i] = has_one_sign ? __fdividef(1, axis[i] + spread[i]) : 0;
            inverse_for_high_[i] = has_one_sign ? __fdividef(1, axis[i] - spread[i]) : 0;
            unbounded_[i] = has_one_sign ? 0 : infinity;
        }
    }

    // `box` is relative to the eye. Anything deeper than `limit` is culled.
    __device__ Footprint footprint_of(Box box, float limit) const {
        constexpr float min_depth = 1e-30F;  // above 0, so that it is safe to divide by
        box = {box.low - margin_, box.high + margin_};

        // The slab test in interval arithmetic: each side is tested with the beam's outermost ray.
        const vec3 at_low = box.low * inverse_for_low_ - unbounded_;
        const vec3 at_high = box.high * inverse_for_high_ + unbounded_;
        float near = min_depth;
        float far = limit;
        for (int i = 0; i < 3; ++i) {
            near = max(near, min(at_low[i], at_high[i]));
            far = min(far, max(at_low[i], at_high[i]));
        }
        const vec2 half_inverse_depths(__fdividef(0.5F, near), __fdividef(0.5F, far));
        const unsigned columns = lines_covered(box, to_column_, half_inverse_depths);
        const unsigned rows = lines_covered(box, to_row_, half_inverse_depths);
        const bool is_seen = near <= far && columns != 0 && rows != 0;
        return {is_seen ? rows << tile_side | columns : 0, near};
    }

private:
    // A mask of the columns, or of the rows, whose pixel centres the box covers. A box that falls
    // between two of them covers none. `half_inverse_depths` is 0.5 / depth, at the box's near and
    // far ends.
    __device__ unsigned lines_covered(const Box& box, vec3 to_line,
                                      vec2 half_inverse_depths) const {
        const float middle = dot(box.low + box.high, to_line);
        const float width = dot(box.size(), abs(to_line));
        const vec2 from =
            (middle - width) * half_inverse_depths + (0.5F * (tile_side + 1) - rounding_error_);
        const vec2 to =
            (middle + width) * half_inverse_depths + (0.5F * (tile_side + 1) + rounding_error_);
        const auto lines_before = [](float position) {
            return (1U << static_cast<int>(min(max(position, 0.0F), float{tile_side}))) - 1;
        };
        return lines_before(max(to.x, to.y)) & ~lines_before(min(from.x, from.y));
    }

    vec3 to_column_, to_row_;  // as in BeamCamera, but from the middle of the tile
    vec3 inverse_for_low_, inverse_for_high_;
    // Infinite on an axis along which the rays' directions differ in sign. Such an axis cannot cull
    // anything.
    vec3 unbounded_;
    float margin_;
    float rounding_error_;
};

}  // namespace rb
