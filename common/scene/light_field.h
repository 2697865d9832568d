// Many coloured point lights, which drift through a box and bounce off its walls.
#pragma once

#include <optional>
#include <vector>

#include "common/math/box.h"
#include "common/math/random.h"
#include "common/scene/camera.h"
#include "common/scene/light.h"

namespace rb {

constexpr int max_field_lights = 1'000'000;

// If the range or the power is not set, it is derived from the count and the box, so that the scene
// is about equally bright with any number of lights.
struct LightField {
    int count = 0;
    Box box{vec3(-1), vec3(1)};
    std::optional<float> range{};
    std::optional<float> power{};
    float spread = 1;  // the fraction of each side of the box that the lights stay within
};

// A box for the lights of a subject. If the eye is outside the subject, the box is grown, so that
// some lights are outside it too.
Box room_for_lights(const Box& subject, vec3 eye);

// The same for a scene. Its subject is the part around the camera's target, because the rest may be
// a huge floor or sky.
Box room_for_lights(const Box& bounds, const Camera& camera);

// The lights at one moment in time. Each light is a pure function of its index.
class FieldLights {
public:
    FieldLights(const LightField& field, std::uint64_t seed, float seconds);

    __host__ __device__ int size() const { return count_; }

    __host__ __device__ PointLight operator[](int index) const {
        const RandomKey key{.seed = seed_, .pixel = static_cast<std::uint32_t>(index)};
        vec3 position(0);
        for (int axis = 0; axis < 3; ++axis) {
            // A lap crosses the box and returns (a triangle wave), so the lights are uniformly
            // distributed at any time.
            const double speed = 2 * double{random_float(key, 4 + axis)} - 1;
            const double laps = random_float(key, axis) + speed * max_laps_[axis];
            position[axis] = static_cast<float>(fabs(2 * (laps - floor(laps)) - 1) - 0.5);
        }
        return {center_ + position * size_, power_ * color_of(random_float(key, 3)), range_};
    }

    void append_to(std::vector<PointLight>& lights) const;

private:
    // A colour from the colour wheel, scaled to a brightness() of 1.
    __host__ __device__ static Rgb color_of(float hue) {
        const Rgb pure =
            clamp(abs(6.0F * fract(hue + vec3(0, 2, 1) / 3.0F) - 3.0F) - 1.0F, 0.0F, 1.0F);
        const Rgb color = pure * pure + 0.08F;
        return color / brightness(color);
    }

    int count_;
    std::uint64_t seed_;
    vec3 center_;
    vec3 size_;
    glm::dvec3 max_laps_;  // the laps that the fastest light has made so far, along each axis
    float range_;
    float power_;
};

}  // namespace rb
