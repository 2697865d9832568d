// The copy for a class. autograder_test.cpp has CMake plan a build of the same code.
#include <algorithm>

#include <fmt/format.h>

#include "common/system/text.h"
#include "common/tasks/folders.h"
#include "tests/support/catch.h"
#include "tests/support/pages.h"
#include "tools/class/zip.h"
#include "tools/starters.h"

namespace rb {
namespace {

ProcessResult hand_out(const Sandbox& sandbox, Words words) {
    words.insert(words.begin(), "handout");
    return sandbox.run("renderbook_tools", words);
}

Files files_under(const fs::path& folder) {
    Files files;
    for (const fs::path& file : fs::recursive_directory_iterator(folder)) {
        if (fs::is_regular_file(file)) files[file.lexically_relative(folder)] = read_bytes(file);
    }
    return files;
}

// So that code is found however it is indented or wrapped.
std::string without_spaces(std::string text) {
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n'; });
    return text;
}

Words solution_regions(const Task& task) {
    const std::string text = read_text(task.solved_file);
    Words regions;
    for (auto at = text.find("// SOLUTION:"); at != std::string::npos;
         at = text.find("// SOLUTION:", at + 1)) {
        const std::size_t end = text.find("// END", at);
        const std::size_t start = text.find('\n', std::max(at, text.rfind("// STARTER:", end) + 1));
        regions.push_back(without_spaces(text.substr(start, end - start)));
    }
    return regions;
}

// A short formula may also be in the reference or in common/, which a class gets on purpose.
// The main part of a solution, its longest region, may not.
Words files_with_a_solution(const Files& files, const Task& task) {
    const Words regions = solution_regions(task);
    const std::string longest = std::ranges::max(regions, {}, &std::string::size);
    CHECK(longest.size() > 100);
    Words found;
    for (const auto& [name, text] : files) {
        const bool may_share = *name.begin() == "common" || *name.begin() == "reference_cpu";
        for (const std::string& region : may_share ? Words{longest} : regions) {
            if (!contains(text, region)) continue;
            found.push_back(fmt::format("{}: {}", name.string(), region));
        }
    }
    return found;
}

TEST_CASE("a handout has no solved task, no mistake and no second answer", "[handout]") {
    const Sandbox sandbox;
    REQUIRE(hand_out(sandbox, {"class"}).exit_code == 0);
    const Files files = files_under(sandbox / "class");
    Files texts;
    std::string all;
    for (const auto& [name, bytes] : files) {
        CHECK_FALSE(contains(name.string(), "answers"));
        CHECK_FALSE(name.string().ends_with("_test.cpp"));
        if (name.extension() == ".png") continue;
        texts[name] = without_spaces(bytes);
        all += bytes;
    }
    for (const Task& task : all_tasks()) {
        INFO(task.id());
        CHECK(files.at(task.solved_file.lexically_relative(source_folder())) ==
              starter_of(read_text(task.solved_file)));
        check_none(files_with_a_solution(texts, task));
    }
    for (const fs::path& answers : files_matching(source_folder(), {"tests/*/answers/*"})) {
        CHECK_FALSE(contains(all, read_text(source_folder() / answers).substr(0, 400)));
    }
}

TEST_CASE("a handout has every file that its code and its pages name", "[handout]") {
    const Sandbox sandbox;
    const Words words = GENERATE(Words{"class"}, Words{"class", "--labs", "2,4"});
    REQUIRE(hand_out(sandbox, words).exit_code == 0);
    check_none(dead_links_under(sandbox / "class"));
    const Files files = files_under(sandbox / "class");
    Words missing;
    for (const auto& [name, bytes] : files) {
        for (const std::string& line : split(is_source(name) ? bytes : "", '\n')) {
            if (line.starts_with("#include \"") && !files.contains(split(line, '"')[1])) {
                missing.push_back(line);
            }
        }
    }
    check_none(missing);
    CHECK_FALSE(contains(files.at(".gitignore"), "work"));
}

TEST_CASE("next week's lab goes over last week's, and leaves work alone", "[handout]") {
    const Sandbox sandbox;
    hand_out(sandbox, {"weekly", "--labs", "1"});
    CHECK_FALSE(fs::exists(sandbox / "weekly/labs/02_aa"));
    sandbox.write("weekly/work/01_raycast/1_first_kernel.cu", "mine");
    const auto written = fs::last_write_time(sandbox / "weekly/CMakeLists.txt");
    REQUIRE(hand_out(sandbox, {"weekly", "--labs", "2"}).exit_code == 0);
    CHECK(fs::last_write_time(sandbox / "weekly/CMakeLists.txt") == written);

    hand_out(sandbox, {"fresh", "--labs", "1-2"});
    sandbox.write("fresh/work/01_raycast/1_first_kernel.cu", "mine");
    CHECK((files_under(sandbox / "weekly") == files_under(sandbox / "fresh")));
}

TEST_CASE("what the book has dropped goes, and what somebody wrote stays", "[handout]") {
    const Sandbox sandbox;
    hand_out(sandbox, {"class", "--labs", "1"});
    sandbox.write("class/README.md", "Our course");
    sandbox.run_script("cd class; cp LICENSE old.cpp; sed -i 'p; s/ LICENSE$/ old.cpp/' .handout");
    CHECK(contains(hand_out(sandbox, {"class", "--labs", "1"}).output, "kept class/README.md"));
    CHECK(sandbox.read("class/README.md") == "Our course");
    CHECK_FALSE(fs::exists(sandbox / "class/old.cpp"));

    sandbox.write("other/README.md", "Our course");
    CHECK(hand_out(sandbox, {"other"}).exit_code == 2);
    CHECK(files_under(sandbox / "other").size() == 1);
}

TEST_CASE("the run after a killed one leaves what a first run would", "[handout]") {
    const Sandbox sandbox;
    hand_out(sandbox, {"class", "--labs", "1-2"});
    // As if it had been killed among its renames, and version 0.1.0 before it.
    sandbox.run_script(R"(cd class; mv .handout .handout.journal; rm renderbook
        touch .renderbook-1.part labs/02_aa/tasks/.renderbook-2.part docs/setup.md.part123
        mkdir -p labs/03_pathtrace/tasks)");
    REQUIRE(hand_out(sandbox, {"class", "--labs", "1"}).exit_code == 0);
    hand_out(sandbox, {"fresh", "--labs", "1"});
    const ProcessResult diff =
        sandbox.run_script("test -x class/renderbook && diff -r class fresh");
    INFO(diff.output);
    CHECK(diff.exit_code == 0);
}

TEST_CASE("a handout that does not fit on the disk changes nothing", "[handout]") {
    const Sandbox sandbox;
    const std::string on_small_disk = "ulimit -f 200; renderbook_tools handout class --labs 2";
    CHECK(sandbox.run_script(on_small_disk).exit_code == 2);
    CHECK_FALSE(fs::exists(sandbox / "class"));

    hand_out(sandbox, {"class", "--labs", "1"});
    const Files before = files_under(sandbox / "class");
    CHECK(sandbox.run_script(on_small_disk).exit_code == 2);
    CHECK((files_under(sandbox / "class") == before));
    CHECK_FALSE(fs::exists(sandbox / "class/labs/02_aa"));
}

TEST_CASE("a handout is not written through a link", "[handout]") {
    const Sandbox sandbox;
    sandbox.write("work/mine.cu", "mine");
    fs::create_directory(sandbox / "class");
    fs::create_symlink(GENERATE("../work/mine.cu", "../work/new.cu"),
                       sandbox / "class" / GENERATE(".handout", "README.md"));
    CHECK(hand_out(sandbox, {"class", "--labs", "1"}).exit_code == 2);
    CHECK((files_under(sandbox / "work") == Files{{"mine.cu", "mine"}}));
}

TEST_CASE("labs that are no labs are refused", "[handout]") {
    const Sandbox sandbox;
    CHECK(hand_out(sandbox, {"class", "--labs", GENERATE("3-1", "1-99", "1.2", "1-", "1-2-3")})
              .exit_code == 2);
    CHECK_FALSE(fs::exists(sandbox / "class"));
}

}  // namespace
}  // namespace rb
