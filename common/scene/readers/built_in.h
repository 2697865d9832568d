// The files in scenes/, compiled in so that a lab runs from any folder.
#pragma once

#include <map>
#include <string>

namespace rb {

// Each scene's text under its file's name, without ".json".
const std::map<std::string, std::string>& built_in_scenes();

}  // namespace rb
