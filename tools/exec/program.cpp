#include "tools/exec/program.h"

#include <algorithm>
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <set>
#include <sstream>

#include <fmt/format.h>

#include "common/device/identity.h"
#include "common/system/parallel.h"
#include "common/tasks/compile_errors.h"
#include "common/tasks/compiler.h"
#include "common/tasks/module_cache.h"
#include "tools/compile/cuda_rules.h"

namespace rb {
namespace {

using Words = std::vector<std::string>;

constexpr int exit_code_of_missing_program = 127;  // the shell's

// The preprocessor marks where each file's text starts, as in `# 1 "/a/b.h" 1`. A system header
// also has the flag 3, and the kit's script reaches the kit's headers through a descriptor.
void add_own_files(std::vector<fs::path>& files, const std::string& preprocessed) {
    for (std::size_t at = preprocessed.find("# 1 \""); at != std::string::npos;
         at = preprocessed.find("\n# 1 \"", at + 1)) {
        const std::size_t name_start = preprocessed.find('"', at);
        std::istringstream marker(
            preprocessed.substr(name_start, preprocessed.find('\n', name_start) - name_start));
        std::string name;
        std::string flags;
        std::getline(marker >> std::quoted(name), flags);
        if (!contains(flags, "3") && !name.starts_with(own_descriptors) &&
            fs::is_regular_file(name) && std::ranges::count(files, fs::path(name)) == 0) {
            files.emplace_back(name);
        }
    }
}

Words prefixed(const std::string& prefix, const Words& words) {
    return names_of(words, [&](const std::string& word) { return prefix + word; });
}

Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

class Build {
public:
    Build(const Program& program, std::string purpose)
        : sources_(names_of(program.sources, &fs::path::native)),
          folders_(names_of(program.include_folders, &fs::path::native)),
          macros_(program.macros),
          libraries_(prefixed("-l", program.libraries)),
          purpose_(std::move(purpose)) {}

    BuiltProgram run() {
        if (!device_is_emulated) require_plain_names();
        const std::string version = preprocess();
        const ModuleCache cache(
            modules_folder(),
            as_typed(Words{purpose_} + sources_ + folders_ + macros_ + libraries_), version);
        if (!cache.contents_of("program")) {
            const char* reason = std::getenv("RENDERBOOK_DEVICE_REASON");
            std::cerr << "Compiling for "
                      << (device_is_emulated ? "the emulated device" : "the GPU")
                      << (reason != nullptr ? fmt::format(" ({})", reason) : "") << ".\n";
            device_is_emulated ? build_emulated() : build_for_gpu();
            for (const std::string& name : ptx_names()) {
                cache.keep(name, read_bytes(scratch_ / name));
            }
            cache.keep("program", read_bytes(scratch_ / "program"));
        }
        fs::permissions(cache.path_of("program"), fs::perms::owner_exec, fs::perm_options::add);
        BuiltProgram built{cache.path_of("program"), files_, {}};
        for (const std::string& name : ptx_names()) {
            built.ptx.push_back(cache.path_of(name));
        }
        return built;
    }

private:
    // Runs the kit's script, which explains the steps.
    ProcessResult step(const std::string& name, const fs::path& output,
                       const Words& arguments) const {
        return run_process(Words{"bash", kit_folder() / "compile_program", purpose_, name, output} +
                           arguments);
    }

    fs::path file_for(std::size_t source, const char* ending) const {
        return scratch_ / fmt::format("{}.{}", source, ending);
    }

    Words ptx_names() const {
        Words names;
        for (std::size_t i = 0; i < sources_.size() && purpose_ == "profile"; ++i) {
            if (sources_[i].ends_with(".cu")) names.push_back(file_for(i, "ptx").filename());
        }
        return names;
    }

    Words nvcc_flags() const { return prefixed("-I", folders_) + Words{"-include", host_macros_}; }

    // nvcc pastes its arguments into shell commands, where these characters would act.
    void require_plain_names() const {
        for (const std::string& name : sources_ + folders_ + libraries_) {
            const std::size_t at = name.find_first_of("$`\"\\");
            if (at == std::string::npos) continue;
            throw InputError("nvcc cannot take the {} in {}; rename it", name[at], name);
        }
    }

    // `first` goes before the user's own macros.
    fs::path header_of_macros(const char* name, const std::string& first) const {
        std::string text = "#pragma GCC system_header\n" + first;
        for (const std::string& macro : macros_) {
            const std::size_t sign = macro.find('=');
            text += fmt::format("#define {} {}\n", macro.substr(0, sign),
                                sign == std::string::npos ? "1" : macro.substr(sign + 1));
        }
        write_file(scratch_ / name,
                   text + "#include <assert.h>\n");  // nvcc includes it, and it depends on NDEBUG
        return scratch_ / name;
    }

    // Returns a text that changes whenever the program does.
    std::string preprocess() {
        host_macros_ = header_of_macros("host.h", "");
        std::vector<ProcessResult> results(sources_.size());
        for_each_index(sources_.size(), [&](std::size_t i) {
            results[i] =
                step("preprocess", file_for(i, "ii"),
                     Words{sources_[i]} +
                         (device_is_emulated ? Words{host_macros_} + folders_ : nvcc_flags()));
        });
        std::string version;
        own_files_.assign(sources_.begin(), sources_.end());
        for (std::size_t i = 0; i < sources_.size(); ++i) {
            const std::string text = read_bytes(file_for(i, "ii"));
            add_own_files(own_files_, text);
            version += hash_of(replaced(text, scratch_.path().string(), ""));
        }
        std::erase(own_files_, host_macros_);
        for (const fs::path& file : own_files_) {
            files_.push_back(
                {file, file.filename(), shown(file.lexically_normal()), read_text(file)});
            version += hash_of(
                files_.back().bytes);  // the preprocessor has seen only one side of __CUDA_ARCH__
        }
        std::ranges::for_each(results, [&](const ProcessResult& result) { require(result); });
        return version;
    }

    void require(const ProcessResult& result) const {
        if (result.exit_code != 0) throw CompileError(first_error(files_, result.output));
    }

    void build_for_gpu() const {
        require(step("build", scratch_ / "program", sources_ + nvcc_flags() + libraries_));
    }

    // g++ compiles each file, while Clang says whether it is valid CUDA, or makes its PTX.
    void build_emulated() const {
        const bool tests_side = std::ranges::any_of(
            files_, [](const TaskFile& file) { return contains(file.bytes, "__CUDA_ARCH__"); });
        const fs::path device_macros = header_of_macros("device.h", "#define __CUDA_ARCH__ 900\n");
        const std::size_t count = sources_.size();
        for_each_index(2 * count, [&](std::size_t job) {
            const std::size_t i = job % count;
            const bool is_cuda = sources_[i].ends_with(".cu");
            if (job >= count && !is_cuda) return;
            if (job >= count) {
                return purpose_ == "profile" ? compile_to_ptx(i) : require_valid_cuda(i);
            }
            const fs::path for_device = file_for(i, "device.ii");
            if (!is_cuda || !tests_side ||
                step("preprocess", for_device, Words{sources_[i], device_macros} + folders_)
                        .exit_code != 0) {
                write_file(for_device, "");
            }
            require(step("compile", file_for(i, "o"), {file_for(i, "ii"), for_device}));
        });
        Words objects;
        for (std::size_t i = 0; i < count; ++i) {
            objects.push_back(file_for(i, "o"));
        }
        require(step("link", scratch_ / "program", objects + libraries_));
    }

    void compile_to_ptx(std::size_t i) const {
        const ProcessResult clang =
            step("ptx", file_for(i, "ptx"), Words{sources_[i], host_macros_} + folders_);
        if (clang.exit_code == 0) return;
        require_valid_cuda(i);
        throw CompileError(fmt::format("The profiler needs Clang, which cannot compile {}.\n{}",
                                       shown(sources_[i]), first_error(files_, clang.output)));
    }

    void require_valid_cuda(std::size_t i) const {
        if (purpose_ == "run" || !has_clang()) return;
        const ProcessResult clang =
            step("clang", file_for(i, "ll"), Words{sources_[i], host_macros_} + folders_);
        if (clang.output.starts_with("fatal error") ||
            clang.exit_code == exit_code_of_missing_program) {
            warn_once("Clang cannot check whether this is valid CUDA: " +
                      split(clang.output, '\n').front());
        }
        const bool has_output = clang.exit_code == 0;
        const std::string error = cuda_error_in_program(
            files_, {has_output, clang.output, has_output ? read_bytes(file_for(i, "ll")) : ""});
        if (!error.empty()) throw CompileError(error);
    }

    Words sources_;
    Words folders_;
    Words macros_;
    Words libraries_;
    std::string purpose_;
    TemporaryFolder scratch_;
    fs::path host_macros_;
    std::vector<fs::path> own_files_;
    TaskFiles files_;
};

}  // namespace

BuiltProgram build_program(const Program& program, const std::string& purpose) {
    return Build(program, purpose).run();
}

}  // namespace rb
