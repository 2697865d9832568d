#include "common/image/lettering.h"

#include <algorithm>
#include <array>

#include <glm/glm.hpp>
#include <stb_easy_font.h>

namespace rb {
namespace {

// stb draws each stroke of a letter as a rectangle of four of these.
struct FontVertex {
    glm::vec3 position;
    unsigned color;
};

char* as_ascii(std::string& text) {
    std::ranges::replace_if(
        text, [](unsigned char letter) { return letter < ' ' || letter > '~'; }, '?');
    return text.data();
}

}  // namespace

std::vector<Rectangle> strokes_of(std::string text, int x, int y, int zoom) {
    constexpr std::size_t max_strokes_per_letter = 16;
    std::vector<std::array<FontVertex, 4>> corners(text.size() * max_strokes_per_letter);
    const auto capacity = static_cast<int>(corners.size() * sizeof(corners[0]));
    corners.resize(stb_easy_font_print(0, 0, as_ascii(text), nullptr, corners.data(), capacity));

    std::vector<Rectangle> strokes;
    for (const auto& stroke : corners) {
        const glm::ivec2 low = glm::ivec2(stroke[0].position) * zoom;
        const glm::ivec2 size = glm::ivec2(stroke[2].position) * zoom - low;
        strokes.push_back({x + low.x, y + low.y, size.x, size.y});
    }
    return strokes;
}

int width_of(std::string text) {
    return stb_easy_font_width(as_ascii(text));
}

}  // namespace rb
