// No output costs the user a file, and a command's outputs appear together or not at all.
#include "common/system/outputs.h"

#include <csignal>

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/image/image_file.h"
#include "common/system/draft.h"
#include "common/system/text.h"
#include "common/tasks/folders.h"
#include "tests/support/catch.h"
#include "tests/support/sandbox.h"

namespace rb {
namespace {

std::map<fs::path, std::string> snapshot_of(const Sandbox& sandbox) {
    std::map<fs::path, std::string> entries;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(sandbox / "")) {
        const bool is_file = fs::is_regular_file(entry.symlink_status());
        entries[entry] = is_file ? read_bytes(entry) : "";
    }
    return entries;
}

void write_users_files(const Sandbox& sandbox) {
    sandbox.write("scene.json", R"({"objects": [{"type": "mesh", "file": "model/a.obj"}]})");
    sandbox.write("model/a.obj", "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    sandbox.write("model/a.mtl", "newmtl a\nmap_Kd color.png\nmap_Bump bumps.png\n");
    sandbox.write("model/color.png", encode_png(filled_image({2, 2}, vec3(1))));
    sandbox.write("points.json", "{}");
    for (const char* name :
         {"model/bumps.png", "old.png", "old.json", "work/02_aa/1_supersample.cu",
          "work/02_aa/1_supersample.cu.old1", "work/02_aa/lib/helpers.hpp", "elsewhere/kept.txt",
          "elsewhere/lab/mine.cu", "uploads/kim.zip", "uploads/lee/1_first_kernel.cu",
          "hidden/02_aa/more.cpp"}) {
        sandbox.write(name, name);
    }
    sandbox.run_script(
        "ln -s ../../elsewhere/kept.txt work/02_aa/2_halton_jitter.cu;"
        "ln -s ../elsewhere/lab work/03_pathtrace");
}

// Each script makes its links, and then after the semicolon runs its command.
void check_changes_nothing(const std::string& script, const std::string& message) {
    const Sandbox sandbox;
    write_users_files(sandbox);
    const std::size_t command = script.rfind(';') + 1;
    sandbox.run_script(script.substr(0, command));
    const auto before = snapshot_of(sandbox);
    const ProcessResult result = sandbox.run_script(script.substr(command));
    INFO(script << '\n' << result.output);
    CHECK(result.exit_code == 2);
    CHECK(contains(result.output, message));
    CHECK((snapshot_of(sandbox) == before));
}

TEST_CASE("no output replaces a file of the scene", "[outputs]") {
    check_changes_nothing(
        GENERATE(
            "lab01_raycast run scene.json --stats model/a.obj",
            "lab01_raycast compare model/a.obj --report model/a.mtl",
            "lab01_raycast run scene.json --out model/color.png",
            "lab04_rasterizer view scene.json --out model/color.png",
            "lab03_pathtrace run still_life:model/a.obj --out model/bumps.png",
            "lab01_raycast experiment --scene scene.json --csv model/../model/a.obj",
            "ln model/a.obj hard; lab01_raycast run scene.json --stats hard",
            "ln -s model folder; lab01_raycast run scene.json --stats folder/a.mtl",
            "mkdir out; ln -s ../model/a.mtl out/lab01_raycast.png; lab01_raycast run scene.json"),
        "would overwrite");
}

TEST_CASE("no output replaces source code, the course or the book, read or not", "[outputs]") {
    const std::string command =
        GENERATE("lab01_raycast run --stats", "renderbook_tools grade 1.1 --junit");
    const std::string script = GENERATE(
        "@ work/02_aa/1_supersample.cu", "@ work/02_aa/1_supersample.cu.old1",
        "@ work/02_aa/lib/helpers.hpp", "@ elsewhere/kept.txt",
        "ln -s work/02_aa/1_supersample.cu soft; @ soft", "ln elsewhere/lab/mine.cu hard; @ hard",
        "ln -s work/02_aa/new.cu dangling; @ dangling",
        "RENDERBOOK_COURSE=points.json @ points.json");
    check_changes_nothing(replaced(script, "@", command), "would overwrite");
}

TEST_CASE("the book's own files cannot be reserved, but its pictures can", "[outputs]") {
    const auto error_for = [](const char* name) {
        return input_error_of([&] { Outputs().reserve("--out", source_folder() / name); });
    };
    CHECK(contains(error_for("scenes/cornell.json"), "the book's file"));
    CHECK(contains(error_for("labs/01_raycast/tasks/1_first_kernel.cu"), "the book's file"));
    CHECK(error_for("labs/01_raycast/pictures/final.png").empty());
}

TEST_CASE("no output replaces what was handed in, or goes into a zip file", "[outputs]") {
    check_changes_nothing(
        GENERATE("renderbook_tools grade 1 --batch uploads --csv uploads/kim.zip",
                 "renderbook_tools grade 1 --submission uploads/kim.zip --json uploads/kim.zip",
                 "ln uploads/lee/*.cu hard; renderbook_tools grade 1 --batch uploads --csv hard",
                 "ln hidden/*/*.cpp hard; renderbook_tools grade 2 --hidden hidden --json hard",
                 "ln -s work/02_aa/1_supersample.cu lab02_aa.zip; renderbook_tools submit 2",
                 "ln hidden/*/*.cpp a.zip; renderbook_tools autograder 2 a.zip --hidden hidden",
                 "ln points.json a.zip; RENDERBOOK_COURSE=points.json renderbook_tools autograder "
                 "1 a.zip"),
        "would overwrite");
}

TEST_CASE("two outputs are not one file under two names", "[outputs]") {
    check_changes_nothing(GENERATE("ln old.png b; lab01_raycast run --out old.png --stats b",
                                   "ln -s new.png b; lab01_raycast run --out new.png --stats b"),
                          "the same file");
}

TEST_CASE("if one output cannot be written, none is", "[outputs]") {
    check_changes_nothing(
        GENERATE(
            "lab01_raycast compare cornell --size 8x8 --out old.png --report /dev/full --stats "
            "old.json",
            "ulimit -f 8 && lab01_raycast compare cornell --size 8x8 --solution --stats old.json",
            "renderbook_tools grade 1.1 --json old.json --junit /dev/full --csv new.csv",
            "ln -s gone/a b; lab01_raycast run --stats b",
            "ln -s b b; lab01_raycast run --stats b"),
        "cannot write");
}

TEST_CASE("outputs may go beside inputs, over earlier outputs and through links", "[outputs]") {
    const Sandbox sandbox;
    write_users_files(sandbox);
    const ProcessResult result = sandbox.run_script(R"(set -e
        ln -s elsewhere/stats.json link; chmod 600 old.png
        for _ in 1 2; do
            lab01_raycast run scene.json --size 8x8 --out old.png --stats link
            lab01_raycast run scene.json --size 8x8 --out work/a.png --stats model/a.json
            renderbook_tools submit 2 --out work/a.zip
            renderbook_tools grade 2.1 --batch uploads --csv uploads/results.csv || (($? == 1))
        done
        [[ -L link && -s elsewhere/stats.json && -s uploads/results.csv ]]
        [[ $(stat -c %a old.png) == 600 ]])");
    INFO(result.output);
    CHECK(result.exit_code == 0);
}

TEST_CASE("standard output takes a file among what is printed", "[outputs]") {
    const Sandbox sandbox;
    sandbox.run_script(
        fmt::format("{{ echo first; lab01_raycast run cornell --size 8x8 --stats /dev/stdout; }}{}",
                    GENERATE(" > log", " >> log", " | cat > log")));
    const std::string log = sandbox.read("log");
    CHECK(log.starts_with("first\n{"));
    CHECK(contains(log, "\"counters\""));
    CHECK(contains(log, "Wrote out/"));
}

TEST_CASE("nothing appears before the commit, which checks again", "[outputs]") {
    const Sandbox sandbox;
    const fs::path late_input = sandbox.write("b", "old");
    Outputs outputs;
    for (const fs::path& path : {sandbox / "a", late_input}) {
        outputs.reserve("--flag", path);
        outputs.add(path, "new");
    }
    read_bytes(late_input);
    CHECK(contains(input_error_of([&] { outputs.commit(); }), "would overwrite"));
    CHECK(snapshot_of(sandbox) == std::map<fs::path, std::string>{{late_input, "old"}});
}

TEST_CASE("a draft on trial can be taken back", "[outputs]") {
    const Sandbox sandbox;
    sandbox.write("old", "old");
    const auto before = snapshot_of(sandbox);
    for (const char* name : {"old", "new"}) {
        Draft draft(sandbox / name, "draft");
        draft.publish_undoably();
        CHECK(sandbox.read(name) == "draft");
        draft.undo();
    }
    CHECK(snapshot_of(sandbox) == before);
}

TEST_CASE("what a killed writer leaves goes with the next write to that folder", "[outputs]") {
    const Sandbox sandbox;
    sandbox.write("a", "old");
    sandbox.write("a.part1", "the user's");
    const auto before = snapshot_of(sandbox);
    const bool gets_to_rename = GENERATE(false, true);
    const pid_t child = fork();
    if (child == 0) {
        Draft draft(sandbox / "a", "new");
        if (gets_to_rename) draft.publish_undoably();
        std::raise(SIGKILL);
    }
    waitpid(child, nullptr, 0);
    CHECK(sandbox.read("a") == (gets_to_rename ? "new" : "old"));
    sandbox.write("a", "old");
    CHECK(snapshot_of(sandbox) == before);
}

}  // namespace
}  // namespace rb
