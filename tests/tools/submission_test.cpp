// Handing in, and grading what others have handed in.
#include "common/device/identity.h"
#include "common/tasks/catalog.h"
#include "tests/support/grading.h"
#include "tools/class/zip.h"

namespace rb {
namespace {

TEST_CASE("a zip file scores what the work does, and a regrade repeats", "[submission][slow]") {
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

TEST_CASE("a task's file is found as uploads leave it", "[submission][slow]") {
    const Sandbox sandbox;
    const std::string name = GENERATE("1_first_kernel.cu", "kim_17_1_First_Kernel (1).CU",
                                      "book/work/01_raycast/1_first_kernel.cu");
    sandbox.write(
        "hand-in/" + name,
        "\xEF\xBB\xBF" + replaced(solved("1.1"), "\n", name.ends_with("CU") ? "\r" : "\r\n"));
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
    CHECK(contains(result.output,
                   "not graded, because it is neither a zip file nor a folder: 'notes.pdf'"));
    const Words rows = split(trim(sandbox.read("grades.csv")), '\n');
    REQUIRE(rows.size() == 4);
    CHECK(rows[0].starts_with("submission,score,max_score,task_1.1,remarks,version,device,"));
    CHECK(rows[1].starts_with(R"("'=1+1, ""x""",10,10,10,"",)"));
    CHECK(rows[2].starts_with(R"("broken.zip",0,10,0,"'broken.zip' cannot be unpacked)"));
    CHECK(rows[3].starts_with(R"("folder",10,10,10,)"));
    CHECK(tools(sandbox, "grade 1 --submission class/broken.zip").exit_code == 2);
}

}  // namespace
}  // namespace rb
