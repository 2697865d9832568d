// What a lab's commands put into their files.
#pragma once

#include "common/app/measure.h"
#include "common/image/hdr_file.h"
#include "common/system/outputs.h"

namespace rb {

// In out/, and named after the lab: lab09_volumes, and then `ending`.
fs::path default_path(const Lab& lab, const std::string& ending);

bool is_exr(const fs::path& image_path);
bool holds_values(const fs::path& image_path);  // a PFM or EXR does, and a PNG holds colours
std::string encode_image(const fs::path& path, const Image& image);

// The values themselves if the file can hold them, and else as the view shows them.
std::string encode_view(const fs::path& path, const Lab& lab, const Job& job, const Image& values);

// A view's values under the channel names that denoisers expect, such as albedo.R and normal.X. The
// picture itself has no name, and its channels are R, G and B.
ExrLayer exr_layer(const std::string& name, const Image& values);

// One measurement is an object, and several are a list.
std::string encode_stats(const Measurement& measurement);
std::string encode_stats(const std::vector<Measurement>& measurements);

}  // namespace rb
