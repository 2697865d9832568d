// The launcher, on made-up machines: its PATH holds only a few basics and our mocks.
#include <map>

#include <fmt/format.h>

#include "common/system/text.h"
#include "common/tasks/folders.h"
#include "tests/support/catch.h"
#include "tests/support/sandbox.h"

namespace rb {
namespace {

using Commands = std::map<std::string, std::string>;

// `commands` maps names to shell code.
ProcessResult launch(const Commands& commands, const std::vector<std::string>& arguments,
                     const std::string& setting = "RENDERBOOK_DEVICE=") {
    const Sandbox sandbox;
    fs::create_directories(sandbox / "labs/01_raycast");
    fs::create_directories(sandbox / "bin");
    fs::copy(source_folder() / "renderbook", sandbox / "renderbook");
    fs::copy(source_folder() / "tools", sandbox / "tools", fs::copy_options::recursive);
    for (const char* basic : {"bash", "cat", "chmod", "dirname", "env", "grep", "mkdir", "mv",
                              "nproc", "readlink", "rm", "sed", "sort"}) {
        fs::create_symlink(trim(run_process({"sh", "-c", "command -v $0", basic}).output),
                           sandbox / "bin" / basic);
    }
    for (const auto& [name, code] : commands) {
        fs::permissions(sandbox.write("bin/" + name, "#!/bin/sh\n" + code), fs::perms::owner_all);
    }
    std::vector<std::string> command{"env", "-i", "PATH=" + (sandbox / "bin").string(), setting,
                                     sandbox / "renderbook"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return run_process(command);
}

// An nvcc whose output, its last argument, is a program made of `code`.
std::string nvcc_that_builds(const std::string& code) {
    return fmt::format(
        "[ $1 = --version ] && echo 13.0 && exit\nfor out; do :; done\n"
        "printf '#!/bin/sh\\n{}' > \"$out\"; chmod +x \"$out\"",
        code);
}

TEST_CASE("without root, the packages are listed and sudo is not used unasked", "[launcher]") {
    const ProcessResult result =
        launch({{"id", "echo 1000"}, {"sudo", "echo CALLED >&2"}, {"apt-get", "echo CALLED >&2"}},
               {"run", "1"});
    CHECK(result.exit_code == 2);
    CHECK(contains(result.output, "apt-get install g++ cmake ninja-build libglm-dev"));
    CHECK_FALSE(contains(result.output, "CALLED"));
}

TEST_CASE("a format's library is needed only by a command that names such a file", "[launcher]") {
    const Sandbox sandbox;
    const std::string plain = sandbox.write("plain.json", R"({"file": "a.ply.obj"})");
    const std::string rich = sandbox.write("rich.JSON", R"({"file": "a.Stl", "sky": "b.EXR"})");
    const auto libraries_for = [](const Words& arguments) {
        const std::string output = launch({}, arguments).output;
        return std::pair(contains(output, "libassimp-dev"), contains(output, "libopenexr-dev"));
    };
    CHECK(libraries_for({"run", "1", plain, "--out", "a.png"}) == std::pair(false, false));
    CHECK(libraries_for({"view", "1", "my model.GLB"}) == std::pair(true, false));
    CHECK(libraries_for({"run", "1", "--out=a.exr"}) == std::pair(false, true));
    CHECK(libraries_for({"compare", "1", rich}) == std::pair(true, true));
}

TEST_CASE("as root, the packages are named and then installed", "[launcher]") {
    const ProcessResult result =
        launch({{"id", "echo 0"}, {"apt-get", "echo CALLED $* >&2; exit 100"}}, {"build"});
    CHECK(result.output.starts_with("Renderbook needs these packages: g++"));
    CHECK(contains(result.output, "CALLED install -y"));
    CHECK(contains(result.output, "apt-get could not install"));
    CHECK(result.exit_code == 2);
}

TEST_CASE("the GPU is chosen only if a kernel runs, and doctor says why not", "[launcher]") {
    const auto doctor = [](const std::string& nvcc, const std::string& nvidia_smi = "echo 8.6") {
        return launch({{"nvcc", nvcc}, {"nvidia-smi", nvidia_smi}}, {"doctor"}).output;
    };
    CHECK(contains(launch({}, {"doctor"}).output, "emulated (nvcc is not on the PATH)"));
    CHECK(contains(doctor(nvcc_that_builds("true")),
                   "cuda (nvcc is installed, and a test kernel ran)"));
    CHECK(
        contains(doctor(nvcc_that_builds("true"), "exit 9"), "emulated (nvidia-smi finds no GPU)"));
    CHECK(contains(doctor(nvcc_that_builds("echo CUDA driver version is insufficient; exit 1")),
                   "The driver is older than the toolkit"));
    CHECK(contains(doctor("echo nvcc fatal : Unsupported gpu architecture; exit 1"),
                   "does not know this card"));
}

TEST_CASE("RENDERBOOK_DEVICE overrides the choice", "[launcher]") {
    const Commands with_gpu{{"nvcc", nvcc_that_builds("true")}, {"nvidia-smi", "echo 8.6"}};
    CHECK(contains(launch(with_gpu, {"doctor"}, "RENDERBOOK_DEVICE=emulated").output,
                   "emulated (RENDERBOOK_DEVICE"));
    CHECK(launch(with_gpu, {"doctor"}, "RENDERBOOK_DEVICE=gpu").exit_code == 2);
}

TEST_CASE("doctor names what can go wrong on a machine that builds", "[launcher]") {
    const std::string output =
        launch({{"c++", "true"}, {"nvidia-smi", "echo Enabled"}}, {"doctor"}).output;
    CHECK(contains(output, "there is no display"));
    CHECK(contains(output, "launch timeout"));
    CHECK((contains(output, "Assimp") && contains(output, "OpenEXR")));
}

TEST_CASE("threads follow a container's quota, and compilers its memory too", "[launcher]") {
    using Case = std::pair<std::string, std::string>;
    const auto [files, counts] = GENERATE(
        Case{"echo max 100000 >cpu.max; echo max >memory.max", "2 2"},
        Case{"echo 50000 100000 >cpu.max", "1 1"},
        Case{"echo 800000 100000 >cpu.max; echo 805306368 >memory.max", "2 1"},
        Case{"echo 150000 >cpu/cpu.cfs_quota_us; echo 100000 >cpu/cpu.cfs_period_us", "1 1"},
        Case{"echo -1 >cpu/cpu.cfs_quota_us; echo 9 >memory/memory.limit_in_bytes", "2 1"});
    const std::string script = fmt::format(
        "mkdir cpu memory; {}; nproc() {{ echo 2; }}; RENDERBOOK_CGROUP=.; {}; echo $(cores) "
        "$(compilers_at_once)",
        files, as_typed({"source", source_folder() / "tools/launcher/cores.sh"}));
    CHECK(Sandbox().run_script(script).output == counts + '\n');
}

TEST_CASE("doctor fails on a machine that cannot build", "[launcher]") {
    const ProcessResult result = launch({{"cmake", "echo cmake version 3.16.3"}}, {"doctor"});
    CHECK(result.exit_code == 1);
    CHECK(contains(result.output, "3.16.3 is too old"));
}

TEST_CASE("a wrong command or lab is refused before anything is installed", "[launcher]") {
    const ProcessResult result = launch(
        {}, GENERATE(Words{"rum", "1"}, Words{"run"}, Words{"run", "9"}, Words{"build", "1"}));
    CHECK(result.exit_code == 2);
    CHECK(result.output.starts_with("error: "));
    CHECK(split(trim(result.output), '\n').size() == 1);
}

}  // namespace
}  // namespace rb
