// Text as rectangles, in stb's small built-in font.
#pragma once

#include <string>
#include <vector>

namespace rb {

struct Rectangle {
    int x, y, width, height;
};

constexpr int line_height = 12;

// The strokes of one line of text, whose top left corner is (x, y), at `zoom` pixels for each of
// the font's. The font has only ASCII, and any other byte shows as a question mark.
std::vector<Rectangle> strokes_of(std::string text, int x, int y, int zoom);

// In the font's pixels.
int width_of(std::string text);

}  // namespace rb
