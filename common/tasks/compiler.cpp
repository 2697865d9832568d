#include "common/tasks/compiler.h"

#include <csignal>

#include <fmt/format.h>

#include "common/tasks/folders.h"

namespace rb {
namespace {

// This text goes before the learner's code; see entry_point.h.
std::string preamble_for(const Task& task, const Recipe& recipe) {
    const bool is_graded = recipe.purpose == "grade" || recipe.purpose == "debug";
    const fs::path arguments = fs::path("tests") / task.lab_folder / "tasks/remote_arguments.h";
    std::string text = recipe.has_details ? "" : "#define RENDERBOOK_PLAIN_SCENES\n";
    text += fmt::format("#include \"labs/{}/contract.h\"\n", task.lab_folder);
    if (!is_graded && recipe.purpose != "run") return text;

    text += "#include \"common/tasks/entry_point.h\"\n";
    if (is_graded) text += "#include \"tests/grader/remote.h\"\n";
    if (is_graded && fs::exists(source_folder() / arguments)) {
        text += fmt::format("#include {}\n", string_literal(arguments));
    }
    for (const std::string& function : task.functions) {
        text += fmt::format("RENDERBOOK_ENTRY_POINT({}, {}, {})\n", is_graded ? "rb::grader" : "rb",
                            task.lab_name, function);
    }
    return text;
}

// Whether the compiler was killed from outside; its own limits send other signals. A task can make
// the compiler print these words, but only together with an error of its own.
bool was_killed(const ProcessResult& result) {
    const std::string& output = result.output;
    const bool is_only_error = output.find("rror") == output.rfind("rror");
    return result.signal == SIGKILL || result.signal == SIGINT ||
           result.exit_code == 128 + SIGKILL ||
           (is_only_error &&
            (contains(output, "error: Killed signal terminated program") ||
             contains(output, "' died due to signal 9")) &&
            !contains(output, "No such file"));
}

// The compiler gets copies, so it sees what was read, and nothing that lies beside the originals.
Compiled compile_once(const Task& task, const TaskFiles& files, const Recipe& recipe,
                      const ScriptRunner& run_script) {
    constexpr std::uintmax_t min_free_bytes = 20'000'000;
    const TemporaryFolder outer;  // stays ours, whoever the compiler runs as
    const fs::path folder = outer / "task";
    std::vector<std::string> command{
        recipe.device == Device::cuda ? "compile_cuda" : "compile_emulated", recipe.purpose};
    for (const TaskFile& file : files) {
        const bool is_task = &file == &files.front();
        const fs::path copy = "source" / file.name;
        fs::create_directories((folder / copy).parent_path());
        write_file(folder / copy,
                   fmt::format("{}#line 1 {}\n{}\n", is_task ? preamble_for(task, recipe) : "",
                               string_literal(file.path), file.text()));
        command.push_back(copy);
        if (is_task) command.emplace_back("product");
    }
    const ProcessResult result = run_script(folder, command);
    if (result.exit_code == 0) return {true, result.output, read_bytes(folder / "product")};

    const std::uintmax_t free_bytes = fs::space(folder).available;
    if (free_bytes < (contains(result.output, "No space left") ? 10 : 1) * min_free_bytes) {
        throw MachineError(
            "the temporary folder, {}, is full. Make room, or name another in TMPDIR",
            temporary_files().string());
    }
    if (was_killed(result)) {
        throw MachineError("the compiler was killed. Is the machine out of memory?");
    }
    return {false, result.output, ""};
}

}  // namespace

ProcessResult run_script_freely(const fs::path& folder, const std::vector<std::string>& command) {
    std::vector<std::string> words{"env", "--chdir", folder, "bash",
                                   kit_folder() / command.front()};
    words.insert(words.end(), command.begin() + 1, command.end());
    return run_process(words);
}

fs::path kit_folder() {
    return build_folder() / (is_installed() ? "lib/renderbook" : "kit");
}

fs::path clang_headers() {
    return kit_folder() / "headers/clang.h.pch";
}

bool has_clang() {
    return fs::exists(clang_headers()) && !fs::is_empty(clang_headers());
}

Compiled compile(const Task& task, const TaskFiles& files, const Recipe& recipe,
                 const ScriptRunner& run_script) try {
    Compiled compiled = compile_once(task, files, recipe, run_script);
    if (compiled.succeeded) return compiled;

    // A compiler that fails on the contract alone says nothing about the task.
    Task nothing = task;
    nothing.functions.clear();
    const Compiled control =
        compile_once(nothing, {{"/nothing.cu", "nothing.cu", "", ""}}, recipe, run_script);
    if (control.succeeded) return compiled;
    throw BrokenCompiler("the compiler fails on the book's own code: {}",
                         split(trim(control.messages), '\n').front());
} catch (const MachineError&) {
    throw;
} catch (const std::runtime_error& error) {
    throw MachineError(error.what());
}

}  // namespace rb
