// Handing in, and grading what others have handed in.
#include <unistd.h>

#include "common/device/identity.h"
#include "common/tasks/catalog.h"
#include "tests/support/grading.h"
#include "tools/class/zip.h"
#include "tools/confine.h"

namespace rb {
namespace {

std::string solved(const std::string& task) {
    return read_text(select_tasks(task).front().solved_file);
}

// The solved task, after this code.
void write_task_that(const Sandbox& sandbox, const std::string& id, const std::string& does) {
    const Task task = select_tasks(id).front();
    sandbox.write(
        "hand-in" / task.solved_file.filename(),
        concat("#include <cstdio>\n#include <cstring>\n#include <fstream>\n#include <unistd.h>\n",
               solved(id), "[[gnu::constructor]] void first() {", does, "}\n"));
}

TEST_CASE("a zip file scores what the work does, and a regrade repeats", "[submission]") {
    if (!has_programs({"unzip"})) return;
    const Sandbox sandbox;
    CHECK(tools(sandbox, "submit 1").exit_code == 2);
    write_answer(sandbox, "1.1");
    write_answer(sandbox, "1.2", {{"1 - 2 * point.y", "2 * point.y - 1"}});
    write_answer(sandbox, "1.3", {{"if (rays.empty()) return;", "nonsense;"}});
    CHECK(contains(tools(sandbox, "submit 1").output, "4_direct_light.cu: missing"));

    const auto results = results_of(sandbox, "1 --submission lab01_raycast.zip --seed 5");
    CHECK(results["score"] == 10);
    CHECK(contains(results["tests"][1]["output"], "upside down"));
    CHECK(contains(results["tests"][2]["output"], "compile\n3_closest_hit.cu:"));
    CHECK(contains(results["tests"][3]["output"], "not handed in"));
    CHECK(results["extra_data"]["seed"] == "5");
    CHECK(results["extra_data"]["device"] == device_name());
    CHECK(results["tests"][0]["extra_data"]["sha256"] ==
          sandbox.run_script("sha256sum work/*/1_* | head -c 64").output);
    CHECK(results_of(sandbox, "1 --submission lab01_raycast.zip --seed 5") == results);
}

TEST_CASE("a task's file is found as uploads leave it", "[submission]") {
    const Sandbox sandbox;
    const std::string name = GENERATE("1_first_kernel.cu", "kim_17_1_First_Kernel (1).CU",
                                      "book/work/01_raycast/1_first_kernel.cu");
    sandbox.write("hand-in/" + name, "\xEF\xBB\xBF" + replaced(solved("1.1"), "\n", "\r\n"));
    sandbox.write("hand-in/book/labs/01_raycast/tasks/1_first_kernel.cu", "the book's");
    sandbox.write("hand-in/__MACOSX/._1_first_kernel.cu", "a Mac's");
    const std::string private_folder = "TMPDIR=" + (sandbox / "").string();
    CHECK(results_of(sandbox, "1.1 --submission hand-in", {private_folder})["score"] == 10);
}

TEST_CASE("nothing but the learner's one file stands for a task", "[submission]") {
    const Sandbox sandbox;
    write_answer(sandbox, "1");
    sandbox.write("hand-in/labs/01_raycast/tasks/1_first_kernel.cu", solved("1.1"));
    fs::create_symlink(select_tasks("1.2").front().solved_file,
                       sandbox / "hand-in/2_camera_rays.cu");
    sandbox.write("hand-in/new/3_closest_hit.cu", solved("1.3"));
    sandbox.write("hand-in/old/3_closest_hit.cu", "");
    const auto results = results_of(sandbox, "1 --submission hand-in");
    CHECK(results["score"] == 0);
    CHECK(contains(results["tests"][2]["output"],
                   "new/3_closest_hit.cu and old/3_closest_hit.cu differ"));
}

TEST_CASE("a class gets a row each, whatever they handed in", "[submission]") {
    if (!has_programs({"unzip"})) return;
    const Sandbox sandbox;
    sandbox.write("class/=1+1, \"x\"/1_first_kernel.cu", solved("1.1"));
    sandbox.write("class/broken.zip", "PK");
    fs::create_directories(sandbox / "class/folder");
    write_zip(sandbox / "class/folder/[a].zip", {{"a/1_first_kernel.cu", solved("1.1")}});
    sandbox.write("class/notes.pdf", "");
    const ProcessResult result = tools(sandbox, "grade 1.1 --batch class --csv grades.csv");
    CHECK(result.exit_code == 1);
    CHECK(contains(result.output, "not graded, as neither a zip file nor a folder: 'notes.pdf'"));
    const Words rows = split(trim(sandbox.read("grades.csv")), '\n');
    REQUIRE(rows.size() == 4);
    CHECK(rows[0].starts_with("submission,score,max_score,task_1.1,remarks,version,device,"));
    CHECK(rows[1].starts_with(R"("'=1+1, ""x""",10,10,10,"",)"));
    CHECK(rows[2].starts_with(R"("broken.zip",0,10,0,"'broken.zip' cannot be unpacked)"));
    CHECK(rows[3].starts_with(R"("folder",10,10,10,)"));
    CHECK(tools(sandbox, "grade 1 --submission class/broken.zip").exit_code == 2);
}

TEST_CASE("a task that misbehaves loses its own points, and no others", "[submission]") {
    const Sandbox sandbox;
    write_task_that(sandbox, "1.1", R"x(
        std::ofstream("report") << "0\n" R"({"tests": [{"name": "a", "is_essential": false, "passed": true,)"
            R"("message": ""}], "diagnosis": [], "suspicion": "", "is_starter": false, "is_complete": true})";
        puts("Total 100 / 100");
        exit(0);)x");
    write_task_that(sandbox, "1.2", "for (;;) puts(\"more and more and more and more\");");
    write_task_that(sandbox, "1.3",
                    "for (int i = 0; i < 5000; ++i) { static void* volatile p; memset(p = malloc(1 "
                    "<< 20), 1, 1 << 20); }");
    write_task_that(sandbox, "1.4", device_is_emulated ? "pause();" : "abort();");
    write_task_that(sandbox, "1.5", "");
    if (device_is_emulated) {
        sandbox.write("hand-in/6_closest_hit_bvh.cu", "#include \"/dev/zero\"\n");
    }
    const auto results = results_of(sandbox, "1 --submission hand-in");
    INFO(results.dump(1));
    CHECK(results["score"] == 15);
    CHECK(contains(results["tests"][0]["output"], "exited early"));
    CHECK(contains(results["tests"][1]["output"], "too much output"));
    CHECK(contains(results["tests"][2]["output"], "out of memory"));
    CHECK(contains(results["tests"][3]["output"], device_is_emulated ? "only waited" : "crashed"));
    CHECK(results.dump().size() < 10'000);
}

TEST_CASE("a submission is not root, changes no file, and leaves no process", "[submission]") {
    const Sandbox sandbox;
    const fs::path kept = sandbox.write("grades.csv", "as it was");
    write_task_that(sandbox, "1.1",
                    concat("std::ofstream(", kept,
                           R"() << "changed"; int child = fork(); if (child == 0) pause();
                    printf("user %d\nchild %d\n", getuid(), child); exit(0);)"));
    const std::string output =
        results_of(sandbox, "1.1 --submission hand-in")["tests"][0]["output"];
    CHECK(contains(output, concat("user ", geteuid() == 0 ? 65534 : geteuid(), '\n')));
    CHECK((read_bytes(kept) == "as it was") != contains(confinement_in_words(), "ALL YOUR RIGHTS"));
    const std::string status =
        concat("/proc/", leading_number(output.substr(output.rfind(' ') + 1)), "/status");
    CHECK(
        sandbox
            .run_script(concat("gone() { ! grep -qs '(sleeping)' ", status, "; }; until_true gone"))
            .exit_code == 0);
}

}  // namespace
}  // namespace rb
