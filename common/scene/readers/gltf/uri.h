// The URI of a buffer or an image either names a file, or holds the data itself.
#pragma once

#include "common/system/json_value.h"

namespace rb::gltf {

bool is_data(const JsonValue& uri);    // data:image/png;base64,...
bool is_remote(const JsonValue& uri);  // https://...

std::string data_in(const JsonValue& uri);

// The file's name, with %20 and its kin decoded.
std::string name_in(const JsonValue& uri);

}  // namespace rb::gltf
