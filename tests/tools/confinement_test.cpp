// A submission reads nothing, and leaves nothing. Each case runs with this kernel's Landlock, and without.
#include <unistd.h>

#include "common/tasks/folders.h"
#include "tests/support/grading.h"

namespace rb {
namespace {

// What `grade` prints for the folder hand-in, with every file of the sandbox open to everybody.
std::string grade_in_the_open(const Sandbox& sandbox, const std::string& words = "1") {
    const std::string wrapper = GENERATE("", "without_landlock ");
    return sandbox
        .run_script(concat("chmod -R a+rwX ..; CUDACXX=none RENDERBOOK_SECRET=swordfish ", wrapper,
                           "renderbook_tools grade ", words, " --submission hand-in"))
        .output;
}

TEST_CASE("a submission's compiler reads only its own files and the book's headers",
          "[confinement]") {
    const Sandbox sandbox;
    const fs::path secret = sandbox.write("other/secret.h", "#error swordfish\n");
    hand_in(sandbox, "1.1", concat("#include ", secret, '\n'));
    hand_in(sandbox, "1.2", "#include \"../other/secret.h\"\n#include \"link.h\"\n");
    fs::create_symlink(secret, sandbox / "hand-in/link.h");
    hand_in(
        sandbox, "1.3",
        concat(solved("1.3"), "asm(R\"(.data\nsecret: .incbin ", secret, "\n.byte 0\n.text)\");",
               "extern char secret[]; int shown = (puts(secret), abort(), 0);"));
    hand_in(
        sandbox, "1.4",
        concat("#define SOLVED ", select_tasks("1.4").front().solved_file, "\n#include SOLVED\n"));
    hand_in(sandbox, "1.5",
            concat("#define SOLVED ",
                   build_folder() / "rewritten/labs/01_raycast/tasks/5_closest_hit_shared.cu.cpp",
                   "\n#include SOLVED\n"));
    hand_in(sandbox, "1.6",
            concat("#line 1 ", secret, "\nnonsense\n#include \"/proc/self/environ\"\n"));
    const std::string output = grade_in_the_open(sandbox);
    INFO(output);
    CHECK_FALSE(contains(output, "swordfish"));
    CHECK(contains(output, " 0 / 100"));
    CHECK(split(replaced(output, "does not compile", "\1"), '\1').size() == 7);
}

TEST_CASE("a single file's neighbours are not its headers", "[confinement]") {
    const Sandbox sandbox;
    sandbox.write("uploads/lee.cu", solved("1.1"));
    sandbox.write("uploads/kim_1_first_kernel.cu", "#include \"lee.cu\"\n");
    CHECK(results_of(sandbox, "1.1 --submission uploads/kim_1_first_kernel.cu")["score"] == 0);
}

TEST_CASE("a running submission has no file, no process, no socket and no secret",
          "[confinement]") {
    const Sandbox sandbox;
    const fs::path kept = sandbox.write("grades.csv", "swordfish");
    hand_in(sandbox, "1.1",
            concat(solved("1.1"), R"(
        #include <fcntl.h>
        #include <signal.h>
        #include <sys/socket.h>
        #include <sys/stat.h>
        #include <unistd.h>
        #define TRY(call) if ((call) >= 0) puts("worked: " #call); else ++refused
        [[gnu::constructor]] void first() {
            int refused = 0;
            const char* kept = )",
                   kept, R"(;
            for (int i = 5; i < 20; ++i) close(i);
            TRY(open(kept, O_RDONLY | O_CLOEXEC));
            TRY(open(kept, O_RDONLY | O_TRUNC));
            TRY(open("new", O_WRONLY | O_CREAT, 0666));
            TRY(truncate(kept, 0));
            TRY(chmod(kept, 0));
            TRY(unlink(kept));
            TRY(socket(AF_UNIX, SOCK_STREAM, 0));
            TRY(setsid());
            TRY(kill(getppid(), 0));
            TRY(execl("/bin/true", "true", nullptr));
            TRY(fork());
            printf("refused %d, as user %d\n", refused, getuid());
            for (char** variable = environ; *variable; ++variable) {
                if (strstr(*variable, "RENDERBOOK")) puts(*variable);
            }
            exit(0);
        })"));
    const std::string output = grade_in_the_open(sandbox, "1.1 --seed 987654321");
    INFO(output);
    CHECK(
        contains(output, concat("refused 11, as user ", geteuid() == 0 ? 65534 : geteuid(), '\n')));
    CHECK_FALSE(contains(output, "swordfish"));
    CHECK_FALSE(contains(output, "987654321"));
    CHECK(read_bytes(kept) == "swordfish");
}

TEST_CASE("a submission is told only that a hidden test failed", "[confinement]") {
    const Sandbox sandbox;
    sandbox.write("hidden/01_raycast/more.cpp", R"(
        #include "tests/01_raycast/tasks/film_trial.h"
        TEST_CASE("swordfish", "[1.1]") { rb::raycast::check_film({7717, 3}); })");
    const auto output_if = [&](const std::string& does, const char* whose = " --submission work") {
        write_answer(
            sandbox, "1.1",
            {{"const dim3 block", concat("if (size.width > 5000) {", does, "} const dim3 block")}});
        return tools(sandbox, concat("grade 1.1 --hidden hidden", whose)).output;
    };
    const std::string prints = R"(printf("%d\n", size.width); return;)";
    for (const std::string& does :
         Words{prints, "throw std::runtime_error(std::to_string(size.width));",
               "exit(size.width % 100);"}) {
        const std::string output = output_if(does);
        INFO(output);
        CHECK(contains(output, "hidden test"));
        CHECK_FALSE(contains(output, "10 / 10"));
        for (const char* secret : {"swordfish", "7717", "code 17"}) {
            CHECK_FALSE(contains(output, secret));
        }
    }
    CHECK(contains(output_if(prints, ""), "Failed: swordfish"));  // the instructor's own answer
}

}  // namespace
}  // namespace rb
