// The syntax of an MTL file, which holds the materials that an OBJ file refers to.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/scene/readers/material_source.h"

namespace rb {

// A statement such as "map_Kd -s 2 2 wood.png".
struct MtlImage {
    fs::path path;
    Mapping mapping{};
    std::optional<Channel> channel{};
    float bump_multiplier = 1;
};

// A material as it is written. Keywords are in lower case.
struct MtlMaterial {
    struct Statement {
        std::vector<std::string> words;  // after the keyword; there is at least one
        int line_number;
    };

    fs::path file;
    std::map<std::string, Statement> statements;
    std::map<std::string, MtlImage> images;

    bool has(const std::string& keyword) const { return statements.contains(keyword); }

    // A bad number in Kd, Ks, Ke or Ni is an InputError. Any other statement that has one is left
    // out, with a warning.
    std::optional<float> number(const std::string& keyword) const;
    std::optional<Rgb> color(const std::string& keyword) const;  // linear, and not negative
};

using MaterialLibrary = std::map<std::string, MtlMaterial>;

// Every image that the file names counts as an input, whether or not it is drawn.
MaterialLibrary read_mtl(const fs::path& path);

}  // namespace rb
