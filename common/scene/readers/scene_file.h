// Scene files, format version 1. docs/scenes.md describes them.
#pragma once

#include <optional>
#include <string>

#include "common/scene/framing.h"
#include "common/scene/scene.h"
#include "common/system/files.h"
#include "common/system/json_value.h"

namespace rb {

struct SceneSource {
    std::string text;
    std::string origin;                   // for errors
    fs::path folder{};                    // where its meshes and images are
    std::optional<int> knot_triangles{};  // in place of what the text says
    std::optional<fs::path> model{};      // in place of each knot
    Transport transport = Transport::direct;
    Framing framing{};

    fs::path path_of(const JsonValue& file) const;
};

// For a word that names what only other labs can render.
[[noreturn]] void refuse(const JsonValue& word, const std::string& able_techniques);

Scene read_scene(const SceneSource& source);

}  // namespace rb
