// What a detailed scene adds to a rasterized picture: the alpha test, images with samplers of their own,
// spot lights and the environment map. One pass finds all of it, and the tasks need not know of it.
#pragma once

#include "common/device/processor.h"
#include "common/engines/raster/fragment.h"
#include "common/engines/raster/frustum.h"
#include "common/engines/raster/ordered_bins.h"
#include "common/engines/ray/device_scene.h"

namespace rb {

struct PixelDetails {
    Key key;    // the nearest fragment that is not cut out
    Rgb tint;   // multiplies that fragment's colour
    Rgb light;  // is added to its radiance; without a fragment, this is the backdrop
};

struct DetailJob {
    DeviceScene scene;
    DeviceModels models;
    Frustum frustum;
    ImageSize size;
    bool culls_back_faces;
    OrderedBins bins;  // not needed if there is a depth buffer, and nothing is cut out
};

// `keys` is a depth buffer that was drawn without the alpha test, and is corrected. It may be empty.
void find_details(Processor processor, DetailJob job, DeviceSpan<Key> keys,
                  DeviceSpan<PixelDetails> details);

// For a picture that has been lit.
void add_details(Processor processor, DeviceSpan<const PixelDetails> details,
                 DeviceSpan<Rgb> picture);

}  // namespace rb
