// A submission reads nothing, and leaves nothing. Each case runs with this kernel's Landlock, and without.
#include <fmt/format.h>
#include <unistd.h>

#include "common/tasks/folders.h"
#include "tests/support/grading.h"

namespace rb {
namespace {

// What `grade` prints for the folder hand-in, with every file of the sandbox open to everybody.
std::string grade_in_the_open(const Sandbox& sandbox, const std::string& words = "1") {
    const std::string wrapper = GENERATE("", "without_landlock ");
    return sandbox
        .run_script(fmt::format("chmod -R a+rwX ..; CUDACXX=none RENDERBOOK_SECRET=swordfish "
                                "{}renderbook_tools grade {} --submission hand-in",
                                wrapper, words))
        .output;
}

TEST_CASE("a submission's compiler reads only its own files and the book's headers",
          "[confinement][slow]") {
    const Sandbox sandbox;
    const fs::path secret = sandbox.write("other/secret.h", "#error swordfish\n");
    hand_in(sandbox, "1.1", fmt::format("#include {}\n", string_literal(secret)));
    hand_in(sandbox, "1.2", "#include \"../other/secret.h\"\n#include \"link.h\"\n");
    fs::create_symlink(secret, sandbox / "hand-in/link.h");
    hand_in(sandbox, "1.3",
            fmt::format("{}asm(R\"(.data\nsecret: .incbin {}\n.byte 0\n"
                        ".text)\");extern char secret[]; int shown = (puts(secret), abort(), 0);",
                        solved("1.3"), string_literal(secret)));
    hand_in(sandbox, "1.4",
            fmt::format("#define SOLVED {}\n#include SOLVED\n",
                        string_literal(select_tasks("1.4").front().solved_file)));
    hand_in(
        sandbox, "1.5",
        fmt::format("#define SOLVED {}\n#include SOLVED\n",
                    string_literal(build_folder() /
                                   "rewritten/labs/01_raycast/tasks/5_closest_hit_shared.cu.cpp")));
    hand_in(sandbox, "1.6",
            fmt::format("#line 1 {}\nnonsense\n#include \"/proc/self/environ\"\n",
                        string_literal(secret)));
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
            fmt::format(R"({}
        #include <fcntl.h>
        #include <signal.h>
        #include <sys/socket.h>
        #include <sys/stat.h>
        #include <unistd.h>
        #define TRY(call) if ((call) >= 0) puts("worked: " #call); else ++refused
        [[gnu::constructor]] void first() {{
            int refused = 0;
            const char* kept = {};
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
            for (char** variable = environ; *variable; ++variable) {{
                if (strstr(*variable, "RENDERBOOK")) puts(*variable);
            }}
            exit(0);
        }})",
                        solved("1.1"), string_literal(kept)));
    const std::string output = grade_in_the_open(sandbox, "1.1 --seed 987654321");
    INFO(output);
    CHECK(contains(output,
                   fmt::format("refused 11, as user {}\n", geteuid() == 0 ? 65534 : geteuid())));
    CHECK_FALSE(contains(output, "swordfish"));
    CHECK_FALSE(contains(output, "987654321"));
    CHECK(read_bytes(kept) == "swordfish");
}

TEST_CASE("a submission is told only that a hidden test failed", "[confinement][slow]") {
    const Sandbox sandbox;
    sandbox.write("hidden/01_raycast/more.cpp", R"(
        #include "tests/01_raycast/tasks/film_trial.h"
        TEST_CASE("swordfish", "[1.1][slow]") { rb::raycast::check_film({7717, 3}); })");
    const auto output_if = [&](const std::string& does, const char* whose = " --submission work") {
        write_answer(sandbox, "1.1",
                     {{"const dim3 block",
                       fmt::format("if (size.width > 5000) {{{}}} const dim3 block", does)}});
        return tools(sandbox, fmt::format("grade 1.1 --hidden hidden{}", whose)).output;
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
            CHECK_FALSE(contains(output, string_literal(secret)));
        }
    }
    CHECK(contains(output_if(prints, ""), "Failed: swordfish"));  // the instructor's own answer
}

}  // namespace
}  // namespace rb
