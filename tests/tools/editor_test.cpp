// After `start`, clangd reads the learner's files as CUDA.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "common/tasks/catalog.h"
#include "common/tasks/folders.h"
#include "tests/support/catch.h"
#include "tests/support/sandbox.h"

namespace rb {
namespace {

using nlohmann::json;

// So that clangd finds the sandbox's config/clangd/config.yaml, and not the user's.
const std::string clangd = "XDG_CONFIG_HOME=$PWD/config clangd";

ProcessResult start(const Sandbox& sandbox, const std::string& lab = "1") {
    return sandbox.run("renderbook_tools", {"start", lab});
}

// `clangd --check` reports no warnings, unless they are made errors. Without --tweaks= it would try each
// refactoring at each token, and count those that fail, as one does at any `break`.
ProcessResult check(const Sandbox& sandbox, const fs::path& file) {
    sandbox.write("config/clangd/config.yaml", "CompileFlags: {Add: -Werror}");
    return sandbox.run_script(clangd + " --tweaks= --check=" + as_typed({file.string()}));
}

void check_opens_cleanly(const Sandbox& sandbox, const fs::path& file) {
    const ProcessResult result = check(sandbox, file);
    INFO(file << '\n' << result.output);
    CHECK(result.exit_code == 0);
}

// What an editor asks clangd, with the cursor just after the first occurrence of `after`.
struct Question {
    std::string method;
    std::string after;
    std::string part_of_answer;
};

json position_after(const std::string& part, const std::string& text) {
    const Words lines = split(text.substr(0, text.find(part) + part.size()), '\n');
    return {{"line", lines.size() - 1}, {"character", lines.back().size()}};
}

// Opens the file as an editor does, and asks each question in the Language Server Protocol.
void check_answers(const Sandbox& sandbox, const fs::path& file,
                   const std::vector<Question>& questions) {
    const std::string text = sandbox.read(file);
    const json document{{"uri", "file://" + replaced(sandbox / file, " ", "%20")},
                        {"languageId", "cpp"},
                        {"text", text}};
    std::string input;
    const auto send = [&](json message) {
        message["jsonrpc"] = "2.0";
        input += message.dump() + "\n---\n";
    };
    send({{"id", "first"},
          {"method", "initialize"},
          {"params", {{"capabilities", json::object()}}}});
    send({{"method", "textDocument/didOpen"}, {"params", {{"textDocument", document}}}});
    for (const Question& question : questions) {
        send({{"id", "question"},
              {"method", "textDocument/" + question.method},
              {"params",
               {{"textDocument", document}, {"position", position_after(question.after, text)}}}});
    }
    sandbox.write("questions", input);

    const ProcessResult result =
        sandbox.run_script(clangd + " --sync --input-style=delimited <questions 2>log");
    Words answers = split(result.output, '\n');
    std::erase_if(answers, [](const auto& line) { return !contains(line, R"("id":"question")"); });
    REQUIRE(answers.size() == questions.size());
    for (std::size_t i = 0; i < answers.size(); ++i) {
        INFO(answers[i]);
        CHECK(contains(answers[i], questions[i].part_of_answer));
        CHECK_FALSE(contains(answers[i], R"(#include \")"));  // it might not compile for a GPU
    }
}

TEST_CASE("start updates its editor settings, and keeps the learner's", "[editor]") {
    const Sandbox sandbox;
    sandbox.write("work/.vscode/settings.json", "{}");
    CHECK(contains(start(sandbox).output, "Kept  work/.vscode/settings.json, which is yours"));
    CHECK(sandbox.read("work/.vscode/settings.json") == "{}");

    const std::string settings = sandbox.read("work/.clangd");
    const std::string before_a_move = "CompileFlags: {Add: -I/old/place}\n";
    sandbox.write("work/.clangd", fmt::format("# {}\n{}", hash_of(before_a_move), before_a_move));
    start(sandbox);
    CHECK(sandbox.read("work/.clangd") == settings);

    sandbox.write("work/.clangd", settings + "# mine\n");
    CHECK(contains(start(sandbox).output, "Kept  work/.clangd"));
    CHECK(sandbox.read("work/.clangd") == settings + "# mine\n");
}

TEST_CASE("start writes the starters even if it cannot write the settings", "[editor]") {
    const Sandbox sandbox;
    sandbox.write("work/.vscode", "not a folder");
    const ProcessResult result = start(sandbox);
    CHECK(result.exit_code == 0);
    CHECK(contains(result.output, "your editor is not set up for work"));
}

TEST_CASE("Git sees no file with this machine's paths", "[editor]") {
    if (!has_programs({"git"})) return;
    const Sandbox sandbox;
    start(sandbox);
    const ProcessResult result = sandbox.run_script(
        "cd work; git init -q; git add .; git grep -lF -e /common/device -e 'Task 1.1:'");
    CHECK(result.output == "01_raycast/1_first_kernel.cu\n");
}

// No test runs Microsoft's extension. This shows that its settings are complete, as C++.
TEST_CASE("the compiler reads a starter with the settings for IntelliSense", "[editor]") {
    const Sandbox sandbox;
    start(sandbox);
    const json properties = json::parse(sandbox.read("work/.vscode/c_cpp_properties.json"), nullptr,
                                        true, /*ignore_comments=*/true);
    const json& settings = properties.at("configurations").at(0);
    Words command{settings.at("compilerPath"), "-fsyntax-only", "-xc++",
                  "-std=" + settings.at("cppStandard").get<std::string>()};
    for (const auto& [flag, key] : {std::pair{"-D", "defines"}, std::pair{"-I", "includePath"},
                                    std::pair{"-include", "forcedInclude"}}) {
        for (const std::string value : settings.at(key)) {
            command.push_back(flag + value);
        }
    }
    command.push_back(sandbox / "work/01_raycast/1_first_kernel.cu");
    const ProcessResult result = run_process(command);
    INFO(result.output);
    CHECK(result.exit_code == 0);
}

TEST_CASE("clangd opens a starter cleanly, and shows real mistakes", "[editor]") {
    if (!has_programs({"clangd"})) return;
    const Sandbox sandbox;
    start(sandbox);
    CHECK(sandbox.run_script(clangd + " --check=work/01_raycast/1_first_kernel.cu").exit_code == 0);

    const fs::path wrong = sandbox.write("work/wrong.cu", R"(
        int on_host();
        __global__ void kernel(int* out) {
            out[threadIdx.q] = 1;
            out[0] = on_host();
        }
        int main() { kernel(nullptr); })");
    const std::string output = check(sandbox, wrong).output;
    INFO(output);
    CHECK(contains(output, "no member named 'q'"));
    CHECK(contains(output, "no matching function for call to 'on_host'"));
    CHECK(contains(output, "'kernel' not configured"));
    CHECK(contains(output, " 3 errors"));
}

TEST_CASE("clangd completes names, and finds them in the book's sources", "[editor]") {
    if (!has_programs({"clangd"})) return;
    const Sandbox sandbox;
    start(sandbox);
    sandbox.write("work/mine.cu", R"(
        #include "labs/01_raycast/contract.h"
        __global__ void kernel(rb::DeviceSpan<int> span, rb::raycast::Geometry geometry) {
            span[threadIdx.x] = span.size() + geometry.triangles.size();
        }
        void allocate(int** pointer) { cudaMalloc(pointer, 4); })");
    const std::string book = "file://" + replaced(fs::canonical(source_folder()), " ", "%20");
    check_answers(sandbox, "work/mine.cu",
                  {{"completion", "threadIdx.", R"("insertText":"z")"},
                   {"completion", "span.", R"("insertText":"data")"},
                   {"completion", "geometry.", R"("insertText":"triangles")"},
                   {"completion", "threadI", R"("insertText":"threadIdx")"},
                   {"completion", "cudaMal", R"("insertText":"cudaMalloc")"},
                   {"definition", "threadI", book + "/common/device/emulated/"},
                   {"definition", "span.si", book + "/common/device/span.h"},
                   {"definition", "Geom", book + "/labs/01_raycast/contract.h"},
                   {"definition", "cudaMal", book + "/common/device/emulated/"}});
}

TEST_CASE("clangd opens a learner's header and whole program cleanly", "[editor][slow]") {
    if (!has_programs({"clangd"})) return;
    const Sandbox sandbox;
    start(sandbox);
    const std::string header = R"(
        #pragma once
        __global__ void greet() { printf("thread %u\n", threadIdx.x); }
        inline void greet_twice() { greet<<<1, 2>>>(); })";
    check_opens_cleanly(sandbox, sandbox.write("work/01_raycast/mine.h", header));
    check_opens_cleanly(sandbox, sandbox.write("work/mine.cuh", header));
    check_opens_cleanly(sandbox, sandbox.write("work/hello.cu", R"(
        #include <cstdio>
        #include <iostream>
        #include <vector>
        #include "mine.cuh"
        __global__ void allocate() { delete[] new int[3]; free(malloc(4)); }
        int main() {
            delete[] new int[3];
            free(malloc(4));
            std::vector<int> numbers(3);
            printf("%d\n", abs(numbers[0]));
            std::cout << cudaGetErrorString(cudaDeviceSynchronize());
        })"));
}

TEST_CASE("clangd opens the book's own files cleanly", "[editor][slow]") {
    if (!has_programs({"clangd"})) return;
    const Sandbox sandbox;
    start(sandbox);
    for (const char* name : {"labs/01_raycast/pipeline.cu", "labs/01_raycast/contract.h",
                             "common/device/emulated/launch.h"}) {
        check_opens_cleanly(sandbox, source_folder() / name);
    }
}

TEST_CASE("clangd opens every starter and every solution cleanly", "[editor][slow]") {
    if (!has_programs({"clangd"})) return;
    const Sandbox sandbox;
    for (const Task& task : all_tasks()) {
        if (task.number == 1) start(sandbox, task.lab_folder);
        const fs::path file = fs::path("work") / task.lab_folder / task.solved_file.filename();
        check_opens_cleanly(sandbox, file);
        check_opens_cleanly(sandbox, sandbox.write(file, read_text(task.solved_file)));
    }
}

}  // namespace
}  // namespace rb
