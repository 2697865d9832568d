// What a lab's executable shows: in an image file, in a browser, and in its window.
#pragma once

#include "common/image/image.h"
#include "tests/support/sandbox.h"

namespace rb {

Image read_pfm(const fs::path& path);

// Runs the program with these words and --out, and reads the image. It must exit with 0.
Image render_pfm(const Sandbox& sandbox, const std::string& program, Words words);

// What tests/mitsuba/render.py made of a scene, at 96x64, and its SCENE argument.
Image mitsuba_picture(const std::string& name);
std::string mitsuba_scene(const std::string& name);

Rgb mean_color(const Image& image);

// In the worst channel. A NaN is infinitely far off.
float relative_error(Rgb actual, Rgb expected);

// A report once its scripts have run, less the scripts themselves. It needs Chromium.
std::string shown_page(const Sandbox& sandbox, const std::string& address);

// As has_programs, for what window_session needs.
bool has_window();

// Runs a script while a window of 320x180 is open, and returns what the program printed. The script
// can use the functions of window.sh.
std::string window_session(const Sandbox& sandbox, const std::string& program,
                           const std::string& arguments, const std::string& script);

}  // namespace rb
