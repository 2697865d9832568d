#include "common/scene/readers/obj_colors.h"

#include <fmt/format.h>
#include <glm/gtc/color_space.hpp>

#include "common/math/box.h"
#include "common/scene/readers/obj_text.h"
#include "common/system/errors.h"

namespace rb {

std::vector<Rgb> read_vertex_colors(std::string_view text, const fs::path& path) {
    const vec3 white(infinity);  // on either scale
    std::vector<Rgb> colors;
    std::size_t positions = 0;
    Box range;
    for_each_statement(text, [&](auto keyword, auto rest, int line_number) {
        if (keyword != "v") return;
        ++positions;
        if (std::ranges::count(rest, ' ') < 5) return;

        colors.resize(positions, white);
        Rgb& color = colors.back();
        const std::vector<std::string> words = split(rest, ' ');
        for (int channel = 0; channel < 3; ++channel) {
            try {
                color[channel] = number_in_obj(words[3 + channel]);
            } catch (const InputError& error) {
                throw InputError("{}:{}: {}", shown(path), line_number, error.what());
            }
        }
        range.add(color);
    });
    if (colors.empty()) return {};
    colors.resize(positions, white);
    if (any(lessThan(range.low, vec3(0)))) {
        warn(fmt::format(
            "{}: some numbers after its positions are negative, so they are not read as colours",
            shown(path)));
        return {};
    }
    const float full = largest_magnitude(range.high) < 2 ? 1 : 255;
    for (Rgb& color : colors) {
        color = glm::convertSRGBToLinear(min(color / full, 1.0F));
    }
    return colors;
}

}  // namespace rb
