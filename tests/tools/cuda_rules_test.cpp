// Without nvcc, Clang's front end gives nvcc's verdict on whether a task is CUDA.

#include <fmt/format.h>

#include "common/device/identity.h"
#include "common/tasks/folders.h"
#include "tests/support/grading.h"

namespace rb {
namespace {

struct Case {
    std::string words;  // of the refusal; empty for valid CUDA
    std::string outside;
    std::string in_kernel;
};

std::vector<Case> cases() {
    std::vector<Case> all;
    for (const std::string& line :
         split(read_text(source_folder() / "tests/tools/cuda_rules.txt"), '\n')) {
        const Words parts = split(line, '|');
        if (parts.size() == 3 && !line.starts_with('#')) {
            all.push_back({std::string(trim(parts[0])), parts[1], parts[2]});
        }
    }
    return all;
}

// In a namespace of its own.
std::string code_of(const Case& one, int number) {
    return fmt::format(
        "namespace case_{} {{\n{}\n"
        "__global__ void kernel(float* f, int* i, unsigned long long* u, double* d) {{\n"
        "{}\n}}}}\n",
        number, one.outside, one.in_kernel);
}

std::string answer_with(const std::string& code) {
    std::string text;
    for (const char* header : {"algorithm", "array", "cassert", "cstring", "optional"}) {
        text += fmt::format("#include <{}>\n", header);
    }
    if (contains(code, "thrust")) {
        for (const char* header :
             {"execution_policy", "device_vector", "remove", "sort", "transform"}) {
            text += fmt::format("#include <thrust/{}.h>\n", header);
        }
    }
    return fmt::format("{}using namespace rb;\n{}{}", text, code, solved("1.1"));
}

TEST_CASE("what nvcc refuses scores nothing, with a plain message", "[cuda_rules][slow]") {
    if (!device_is_emulated) return;
    const Sandbox sandbox;
    const std::vector<Case> all = cases();
    REQUIRE(all.size() > 40);
    for (const Case& one : all) {
        if (one.words.empty()) continue;
        hand_in(sandbox, "1.1", answer_with(code_of(one, 0)));
        const std::string output = tools(sandbox, "grade 1.1 --submission hand-in").output;
        INFO(one.outside << one.in_kernel << '\n' << output);
        CHECK(contains(output, " 0 / 10   does not compile"));
        CHECK(contains(output, one.words));
    }
}

TEST_CASE("what nvcc takes, Clang takes too", "[cuda_rules][slow]") {
    if (!device_is_emulated) return;
    const Sandbox sandbox;
    std::string code;
    for (int number = 0; const Case& one : cases()) {
        if (one.words.empty()) code += code_of(one, ++number);
    }
    // Clang 14 stumbles over these, and then makes no IR in which to look at the rest.
    const std::string hard = GENERATE(
        "",
        "struct S { int x = 1; }; __global__ void k(int* i) { __shared__ S s[8]; *i = s[*i].x; }\n"
        "int f() { const auto [a, b] = std::pair(1, 2); return [&] { return a + b; }(); }\n");
    hand_in(sandbox, "1.1", answer_with(code + hard));
    for (const Words& settings : {Words{"CUDACXX=none"}, Words{}}) {
        const ProcessResult result =
            sandbox.run("renderbook_tools", {"grade", "1.1", "--submission", "hand-in"}, settings);
        INFO(result.output);
        CHECK(result.exit_code == 0);
    }
}

TEST_CASE("host code cannot call a __device__ function, with nvcc either", "[cuda_rules][slow]") {
    const Sandbox sandbox;
    write_answer(sandbox, "1.2", {{"FilmFrame film_frame", "__device__ FilmFrame film_frame"}});
    const std::string output = sandbox.run("renderbook_tools", {"grade", "1.2"}).output;
    INFO(output);
    CHECK(contains(output, " 0 / 15   does not compile as CUDA"));
}

TEST_CASE("a task with every __global__ and __device__ deleted scores nothing",
          "[cuda_rules][slow]") {
    const Sandbox sandbox;
    hand_in(sandbox, "1.6", replaced(replaced(solved("1.6"), "__global__", ""), "__device__", ""));
    const std::string output = tools(sandbox, "grade 1.6 --submission hand-in").output;
    INFO(output);
    CHECK(contains(output, " 0 / 20   does not compile as CUDA"));
    CHECK(contains(output, "must be marked __global__"));
}

}  // namespace
}  // namespace rb
