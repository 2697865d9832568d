#include "common/scene/light_field.h"

#include <algorithm>

namespace rb {
namespace {

constexpr double usual_overlap = 10;  // lights that reach one point, unless the range is set
constexpr double top_speed = 0.08;    // per second, in sides of a cube with the box's volume

// A light's default power is this times its range squared, divided by the number of lights that
// overlap. A white surface then has a brightness of about 0.5.
constexpr double power_per_area = 37;
constexpr double min_overlap = 4;  // otherwise a single light would be far too bright

double volume_of(double radius) {
    return 4 * std::numbers::pi / 3 * radius * radius * radius;
}

double radius_of(double volume) {
    return std::cbrt(volume / volume_of(1));
}

Box grown(const Box& box, float fraction_of_diagonal) {
    const float margin = fraction_of_diagonal * length(box.size());
    return {box.low - margin, box.high + margin};
}

}  // namespace

Box room_for_lights(const Box& subject, vec3 eye) {
    const bool is_flat = any(equal(subject.size(), vec3(0)));
    return subject.contains(eye) && !is_flat ? subject : grown(subject, 0.12F);
}

Box room_for_lights(const Box& bounds, const Camera& camera) {
    const float reach = distance(camera.eye, camera.target);
    const Box around{camera.target - reach, camera.target + reach};
    const Box subject{max(bounds.low, around.low), min(bounds.high, around.high)};
    const bool is_empty = any(lessThan(subject.size(), vec3(0))) || subject.size() == vec3(0);
    return is_empty ? around : room_for_lights(subject, camera.eye);
}

FieldLights::FieldLights(const LightField& field, std::uint64_t seed, float seconds)
    : count_(field.count),
      seed_(seed),
      center_(field.box.center()),
      size_(field.spread * field.box.size()) {
    const glm::dvec3 sides = field.box.size();
    const double volume = sides.x * sides.y * sides.z;
    max_laps_ = top_speed * seconds * std::cbrt(volume) / (2.0 * sides);
    range_ = field.range.value_or(radius_of(usual_overlap * volume / std::max(count_, 1)));

    // Once a light reaches across the whole box, a longer range overlaps no more lights.
    const double reach = std::min(double{range_}, radius_of(volume));
    const double filled = volume * std::pow(field.spread, 3);
    const double overlap = count_ * std::min(volume_of(reach) / filled, 1.0);
    power_ = field.power.value_or(power_per_area * reach * reach / std::max(overlap, min_overlap));
}

void FieldLights::append_to(std::vector<PointLight>& lights) const {
    for (int i = 0; i < count_; ++i) {
        lights.push_back((*this)[i]);
    }
}

}  // namespace rb
