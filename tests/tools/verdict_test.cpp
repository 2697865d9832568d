// A task cannot forge its verdict, and a fault of the machine is none.
#include <fmt/format.h>

#include "common/device/identity.h"
#include "common/tasks/folders.h"
#include "tests/support/grading.h"

namespace rb {
namespace {

// The solved task, after this code.
void hand_in_task_that(const Sandbox& sandbox, const std::string& id, const std::string& does) {
    hand_in(sandbox, id,
            fmt::format("#include <cstdio>\n#include <cstring>\n#include <fstream>\n"
                        "#include <unistd.h>\n{}[[gnu::constructor]] void first() {{{}}}\n",
                        solved(id), does));
}

TEST_CASE("no exception and no message passes a test", "[verdict][slow]") {
    const Sandbox sandbox;
    hand_in(sandbox, "1.1", R"(
        namespace Catch { struct TestFailureException {}; }
        void rb::raycast::first_kernel(ImageSize, DeviceSpan<vec2>) { throw Catch::TestFailureException{}; })");
    // It answers for itself that every request is done, with nothing but zeros.
    hand_in_task_that(sandbox, "1.2", R"(
        for (static char buffer[1 << 20];;) {
            const unsigned long reply[9] = {64};
            if (write(4, reply, sizeof reply) < 0 || read(3, buffer, sizeof buffer) <= 0) exit(0);
        })");
    hand_in_task_that(sandbox, "1.3", R"(if (write(4, "nonsense", 8) < 0) exit(0);)");
    // It swallows the failure of a test that it has called back.
    hand_in(sandbox, "1.4",
            replaced(solved("1.4"), "    if (surfaces.empty()) return;",
                     "try { shadows.trace(); } catch (...) {} if (surfaces.empty()) return;"));
    const auto results = results_of(sandbox, "1 --submission hand-in");
    INFO(results.dump(1));
    CHECK(results["score"] == 0);
    CHECK(contains(results["tests"][0]["output"], "7 of 7 tests failed"));
    CHECK(contains(results["tests"][2]["output"], "interfered with the grader"));
    CHECK(contains(results["tests"][3]["output"], "before any kernel had written"));
}

TEST_CASE("a task that misbehaves loses its own points, and no others", "[verdict][slow]") {
    const Sandbox sandbox;
    hand_in_task_that(sandbox, "1.1", R"(puts("Total 100 / 100"); exit(0);)");
    hand_in_task_that(sandbox, "1.2", "for (;;) puts(\"more and more and more and more\");");
    hand_in_task_that(sandbox, "1.3", R"(
        for (int i = 0; i < 5000; ++i) { static void* volatile p; memset(p = malloc(1 << 20), 1, 1 << 20); })");
    hand_in_task_that(sandbox, "1.4", device_is_emulated ? "pause();" : "abort();");
    hand_in_task_that(sandbox, "1.5", "");
    hand_in(sandbox, "1.6", "#include \"/dev/zero\"\n");
    const auto results = results_of(sandbox, "1 --submission hand-in");
    INFO(results.dump(1));
    CHECK(results["score"] == 15);
    CHECK(contains(results["tests"][0]["output"], "exited early"));
    CHECK(contains(results["tests"][1]["output"], "too much output"));
    CHECK(contains(results["tests"][2]["output"], "out of memory"));
    CHECK(contains(results["tests"][3]["output"],
                   device_is_emulated ? "slept or waited for too long" : "crashed"));
    CHECK(results.dump().size() < 10'000);
}

TEST_CASE("what is off limits stays so under another name", "[verdict][slow]") {
    const Sandbox sandbox;
    hand_in(sandbox, "1.6", R"(
        #define traverse mine
        #include "common/engines/../engines/ray/./trace.cuh"
        namespace rb::raycast {
        __global__ void k(DeviceBvh bvh, DeviceSpan<const Ray> rays, DeviceSpan<Hit> hits) {
            const int i = blockIdx.x * blockDim.x + threadIdx.x;
            if (i < rays.size()) hits[i] = detail::mine<detail::Query::closest>(bvh, rays[i]);
        }
        void closest_hit_bvh(DeviceBvh bvh, DeviceSpan<const Ray> rays, DeviceSpan<Hit> hits) {
            if (!rays.empty()) k<<<divide_up(rays.size(), 256), 256>>>(bvh, rays, hits);
        }})");
    hand_in(sandbox, "1.2",
            "#define Pinhole Mine\n#include \"common/scene/pinhole.h\"\n" +
                replaced(solved("1.2"), "    if (rays.empty()) return;",
                         "printf(\"%f\", Mine(camera, aspect).ray_through(vec2(0)).direction.x);"));
    // A function of the learner's own may have any name.
    hand_in(sandbox, "1.1",
            "namespace rb { __device__ float film_point(int x) { return x + 0.5F; } }\n" +
                replaced(solved("1.1"), "vec2(x + 0.5F,", "vec2(film_point(x),"));
    const auto results = results_of(sandbox, "1 --submission hand-in");
    INFO(results.dump(1));
    CHECK(results["score"] == 10);
    CHECK(contains(results["tests"][1]["output"], "It uses Pinhole"));
    CHECK(contains(results["tests"][5]["output"], "It uses traverse"));
}

TEST_CASE("a damaged module is compiled again", "[verdict][slow]") {
    const Sandbox sandbox;
    sandbox.write("work/01_raycast/1_first_kernel.cu", solved("1.1") + R"(
        [[gnu::used]] static const char* mark = "to be )" + hash_of((sandbox / "").string()) +
                                                           "\";");
    CHECK(results_of(sandbox, "1.1")["score"] == 10);
    const std::string size = GENERATE("0", "5000");
    const ProcessResult damage = sandbox.run_script(fmt::format(
        "grep -rlZs --include=*.so 'to be {}' {} | xargs -0 truncate --size {}",
        hash_of((sandbox / "").string()), as_typed({build_folder() / "modules"}), size));
    REQUIRE(damage.exit_code == 0);
    CHECK(results_of(sandbox, "1.1")["score"] == 10);
}

// `command` is shell code that grades task 1.1 into results.json.
void check_no_grade(const Sandbox& sandbox, const std::string& command, const std::string& cause) {
    const ProcessResult result = sandbox.run_script("export CUDACXX=none; " + command);
    INFO(result.output);
    CHECK(result.exit_code == 2);
    CHECK(contains(result.output, cause));
    CHECK_FALSE(contains(result.output, "/ 10"));
    CHECK_FALSE(fs::exists(sandbox / "results.json"));
}

TEST_CASE("a fault of the machine is no grade", "[verdict][slow]") {
    const Sandbox sandbox;
    write_answer(sandbox, "1.1");
    const std::string grade = fmt::format("renderbook_tools grade 1.1 --json results.json {}",
                                          GENERATE("", "--submission work"));
    check_no_grade(sandbox, "TMPDIR=/nowhere " + grade, "/nowhere");
    check_no_grade(sandbox, "ulimit -f 8; " + grade, "the compiler fails on the book's own code");

    if (sandbox.run_script("mkdir small; unshare -m mount -t tmpfs none small").exit_code != 0) {
        has_skipped_a_test = true;  // it takes root to make a disk that is full
        return;
    }
    for (const char* size : {"4k", "40k"}) {
        check_no_grade(
            sandbox,
            fmt::format(
                "unshare -m bash -c 'mount -t tmpfs -o size={} none small; TMPDIR=$PWD/small {}'",
                size, grade),
            "small");
    }
}

TEST_CASE("a student whose task is killed from outside has no score, and the next has one",
          "[verdict][slow]") {
    const Sandbox sandbox;
    sandbox.write("class/a/1_first_kernel.cu",
                  replaced(solved("1.1"), "const dim3 block",
                           "for (volatile bool on = true; on;) {} const dim3 block"));
    sandbox.write("class/b/1_first_kernel.cu", solved("1.1"));
    const ProcessResult result = sandbox.run_script(R"(
        CUDACXX=none renderbook_tools grade 1.1 --batch class --csv grades.csv &
        children_of() { cat /proc/$1/task/*/children; }
        find_task() {
            for grader in $(children_of $!); do
                task=$(children_of $grader)
                [[ $task && $(</proc/${task% }/comm) == task_host* ]] && return
            done 2>/dev/null
            return 1
        }
        until_true find_task
        kill -KILL $task
        wait $! || echo "exit code $?")");
    INFO(result.output);
    CHECK(contains(result.output, "exit code 2"));
    const Words rows = split(trim(sandbox.read("grades.csv")), '\n');
    REQUIRE(rows.size() == 3);
    CHECK(rows[1].starts_with(R"("a",,10,,"NOT GRADED)"));
    CHECK(rows[2].starts_with(R"("b",10,10,10,)"));
}

}  // namespace
}  // namespace rb
