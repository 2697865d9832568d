// `grade`, for the tests of what an instructor does with it.
#pragma once

#include <nlohmann/json.hpp>

#include "common/system/text.h"
#include "tests/support/answers.h"

namespace rb {

// Without nvcc's verdict, which doubles the time. `words` are parted by spaces.
inline ProcessResult tools(const Sandbox& sandbox, const std::string& words, Words settings = {}) {
    settings.emplace_back("CUDACXX=none");
    return sandbox.run("renderbook_tools", split(words, ' '), settings);
}

inline nlohmann::json results_of(const Sandbox& sandbox, const std::string& words,
                                 const Words& settings = {}) {
    fs::remove(sandbox / "results.json");
    const ProcessResult result =
        tools(sandbox, concat("grade ", words, " --json results.json"), settings);
    INFO(result.output);
    REQUIRE(fs::exists(sandbox / "results.json"));
    return nlohmann::json::parse(sandbox.read("results.json"));
}

}  // namespace rb
