#include "tools/class/zip.h"

#include "common/system/machine_error.h"
#include "common/system/outputs.h"
#include "common/system/process.h"

namespace rb {

void put_file(const fs::path& path, const std::string& bytes) {
    fs::create_directories(path.parent_path());
    write_file(path, bytes);
}

void write_zip(const fs::path& zip, const Files& files) {
    Outputs outputs;
    outputs.reserve(shown(zip), zip);
    const TemporaryFolder scratch;
    std::vector<std::string> command{
        "env", "--chdir", scratch / "files", "TZ=UTC",       RENDERBOOK_CMAKE,     "-E",
        "tar", "cf",      "../all.zip",      "--format=zip", "--mtime=2020-01-01", "--"};
    for (const auto& [name, bytes] : files) {
        put_file(scratch / "files" / name, bytes);
        command.push_back(name);
    }
    const ProcessResult result = run_process(command);
    if (result.exit_code != 0) throw std::runtime_error("cannot make a zip file: " + result.output);
    outputs.add(zip, read_bytes(scratch / "all.zip"));
    outputs.commit();
}

void unzip_sources(const fs::path& zip, const fs::path& folder) {
    constexpr int warned = 1;  // for example, about backslashes in names
    constexpr int no_such_files = 11;
    constexpr int disk_is_full = 50;
    if (!has_program("unzip")) throw MachineError("reading a zip file needs the program unzip");
    const TemporaryFolder scratch;
    fs::create_symlink(fs::absolute(zip), scratch / "a.zip");  // unzip treats a name as a pattern
    fs::create_directory(folder);
    std::vector<std::string> command{"prlimit",  "--cpu=20", "--fsize=16000000",
                                     "--core=0", "unzip",    "-qqnC",
                                     "-P",       "",         scratch / "a.zip"};
    for (const std::string& extension : source_extensions()) {
        command.push_back('*' + extension);
    }
    command.insert(command.end(), {"-d", folder});
    const int exit_code = run_process(command).exit_code;
    if (exit_code == disk_is_full || fs::space(folder).available == 0) {
        throw MachineError("the temporary folder has no room for {}",
                           in_quotes(zip.filename().string()));
    }
    if (exit_code == 0 || exit_code == warned || exit_code == no_such_files) return;
    throw UnreadableSubmission(
        "{} cannot be unpacked: it is not a zip file, or is damaged, encrypted or far too large",
        in_quotes(zip.filename().string()));
}

}  // namespace rb
