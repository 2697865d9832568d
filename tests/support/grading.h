// `grade`, for the tests of what an instructor does with it.
#pragma once

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "common/system/text.h"
#include "common/tasks/catalog.h"
#include "tests/support/answers.h"

namespace rb {

// With Clang's verdict in place of nvcc's, which is slow. `words` are parted by spaces.
inline ProcessResult tools(const Sandbox& sandbox, const std::string& words, Words settings = {}) {
    settings.emplace_back("CUDACXX=none");
    return sandbox.run("renderbook_tools", split(words, ' '), settings);
}

inline std::string solved(const std::string& task) {
    return read_text(select_tasks(task).front().solved_file);
}

// Writes a task's file into the folder hand-in.
inline void hand_in(const Sandbox& sandbox, const std::string& task, const std::string& text) {
    sandbox.write("hand-in" / select_tasks(task).front().solved_file.filename(), text);
}

inline nlohmann::json results_of(const Sandbox& sandbox, const std::string& words,
                                 const Words& settings = {}) {
    fs::remove(sandbox / "results.json");
    const ProcessResult result =
        tools(sandbox, fmt::format("grade {} --json results.json", words), settings);
    INFO(result.output);
    REQUIRE(fs::exists(sandbox / "results.json"));
    return nlohmann::json::parse(sandbox.read("results.json"));
}

}  // namespace rb
