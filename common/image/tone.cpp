#include "common/image/tone.h"

namespace rb {
namespace {

// Above the knee the curve continues with the same slope, and bends so that it never reaches 1.
float shoulder(float light) {
    constexpr float knee = 0.6F;
    const float over = light - knee;
    return over > 0 ? knee + over / (1 + over / (1 - knee)) : light;
}

}  // namespace

Image tone_mapped(const Image& light, float exposure_stops, Tone tone) {
    const float gain = std::exp2(exposure_stops);
    return image_of(light.size, light.pixels, [&](Rgb pixel) {
        pixel *= gain;
        return tone == Tone::clip ? pixel
                                  : Rgb(shoulder(pixel.r), shoulder(pixel.g), shoulder(pixel.b));
    });
}

}  // namespace rb
