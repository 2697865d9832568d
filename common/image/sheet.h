// Several images of one size on one sheet, each under a caption.
#pragma once

#include <string>
#include <vector>

#include "common/image/image.h"

namespace rb {

struct Panel {
    std::string caption;  // ASCII
    Image image;
};

// The images one under the other, with a thin gap. They may differ in size.
Image stacked(const std::vector<Image>& images);

Image make_sheet(const std::vector<Panel>& panels, int columns);

}  // namespace rb
