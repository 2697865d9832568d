#include "common/tasks/module.h"

#include <array>
#include <iomanip>
#include <utility>

#include <dlfcn.h>

#include "common/device/identity.h"
#include "common/system/errors.h"
#include "common/system/process.h"
#include "common/tasks/compile_errors.h"
#include "common/tasks/folders.h"
#include "common/tasks/off_limits.h"

namespace rb {
namespace {

fs::path compile_command() {
    return build_folder() / "bin" / "compile_task";
}

fs::path contract_of(const Task& task) {
    return fs::path("labs") / task.lab_folder / "contract.h";
}

// All that a module depends on besides its own file and its contract.
std::string hash_of_surroundings() {
    std::string all = read_bytes(compile_command());
    for (const fs::path& file : fs::recursive_directory_iterator(source_folder() / "common")) {
        const bool is_header = file.extension() == ".h" || file.extension() == ".cuh";
        if (is_header && fs::is_regular_file(file)) all += read_bytes(file);
    }
    return hash_of(all);
}

std::string translation_unit(const Task& task, const fs::path& file) {
    std::string unit =
        concat("#include ", contract_of(task), '\n', "#include \"common/tasks/entry_point.h\"\n");
    for (const std::string& function : task.functions) {
        unit += concat("RENDERBOOK_ENTRY_POINT(", task.lab_name, ", ", function, ")\n");
    }
    return concat(unit, "#line 1 ", std::quoted(file.string()), '\n', read_text(file), '\n');
}

// Any answer needs a few seconds and 250 MB of the host compiler, and three times that of nvcc.
std::vector<std::string> limits_for(const std::string& purpose) {
    const bool is_nvcc = purpose == "nvcc" || !device_is_emulated;
    return {"timeout",
            "--signal=KILL",
            is_nvcc ? "180" : "30",
            "prlimit",
            "--core=0",
            "--fsize=64000000",
            is_nvcc ? "--data=4000000000" : "--data=550000000"};
}

struct Compiler {
    bool is_limited;

    ProcessResult operator()(const std::string& purpose, const std::string& unit,
                             const fs::path& module) const {
        const fs::path source = fs::path(module).replace_extension(".cu");
        write_file(source, unit);
        std::vector<std::string> command =
            is_limited ? limits_for(purpose) : std::vector<std::string>{};
        command.insert(command.end(), {compile_command(), purpose, source, module});
        ProcessResult result = run_process(command);
        if (result.signal != 0) result.output = "the compiler took too long, and was stopped";
        return result;
    }
};

// nvcc's complaint about a task, or nothing. An nvcc that cannot compile the contract alone has no say.
std::string objection_of_nvcc(const Compiler& compile, const Task& task, const fs::path& file,
                              const fs::path& folder) {
    const ProcessResult nvcc = compile("nvcc", translation_unit(task, file), folder / "task.cubin");
    if (nvcc.exit_code == 0) return "";
    const std::string contract = concat("#include ", contract_of(task), '\n');
    if (compile("nvcc", contract, folder / "contract.cubin").exit_code == 0) {
        return first_error(task, file, nvcc.output);
    }
    warn("nvcc cannot compile for Renderbook, and is left out; './renderbook doctor' may know why");
    return "";
}

Module refused(const fs::path& file, const std::string& verdict, const std::string& problem) {
    return {file, {}, verdict, problem};
}

// Makes `module`, in a folder of its own.
Module compile_module(const Compiler& compile, const Task& task, const fs::path& file,
                      Purpose purpose, const fs::path& module) {
    constexpr const char* not_own_work = "does not do the work itself";
    if (const std::string why = forbidden_include(read_text(file)); !why.empty()) {
        return refused(file, not_own_work, why);
    }
    const char* purpose_name = std::array{"run", "grade", "debug"}[static_cast<int>(purpose)];
    const ProcessResult compiler = compile(purpose_name, translation_unit(task, file), module);
    if (compiler.exit_code != 0) {
        const std::string why = call_to_reference(compiler.output);
        if (!why.empty()) return refused(file, not_own_work, why);
        return refused(file, "does not compile", first_error(task, file, compiler.output));
    }
    if (purpose != Purpose::grade) return {file, module, "", ""};

    if (const std::string why = call_to_given_version(task, module); !why.empty()) {
        return refused(file, not_own_work, why);
    }
    if (device_is_emulated && has_nvcc()) {
        const std::string why = objection_of_nvcc(compile, task, file, module.parent_path());
        if (!why.empty()) return refused(file, "does not compile with nvcc", why);
    }
    return {file, module, "", ""};
}

Module build_module(const Task& task, const fs::path& file, Purpose purpose,
                    const std::string& surroundings) {
    if (!fs::exists(file)) {
        return refused(file, "not started",
                       concat(shown(file), " is missing. './renderbook start ", task.lab,
                              "' writes the starters."));
    }
    const fs::path folder = build_folder() / "modules" /
                            hash_of(concat(file.string(), static_cast<int>(purpose), has_nvcc()));
    const std::string inputs = concat(surroundings, read_bytes(source_folder() / contract_of(task)),
                                      join(task.off_limits, " "), translation_unit(task, file));
    const fs::path kept = folder / (hash_of(inputs) + ".so");
    if (fs::exists(kept)) return {file, kept, "", ""};

    fs::create_directories(folder);
    const TemporaryFolder scratch(folder);
    Module module = compile_module({.is_limited = false}, task, file, purpose, scratch / "task.so");
    if (module.file.empty()) return module;

    for (const fs::path& older : fs::directory_iterator(folder)) {
        if (older.extension() == ".so" && older != kept) fs::remove(older);
    }
    fs::rename(std::exchange(module.file, kept), kept);
    return module;
}

}  // namespace

std::vector<Module> build_modules(const std::vector<Task>& tasks, bool solved, Purpose purpose) {
    const std::string surroundings = hash_of_surroundings();
    std::vector<Module> modules(tasks.size());
#pragma omp parallel for schedule(dynamic)
    for (std::size_t i = 0; i < tasks.size(); ++i) {
        const fs::path file = solved ? tasks[i].solved_file : tasks[i].work_file();
        try {
            modules[i] = build_module(tasks[i], file, purpose, surroundings);
        } catch (const std::exception& error) {
            modules[i] = refused(file, "cannot be built", error.what());
        }
    }
    return modules;
}

Module build_submitted_module(const Task& task, const fs::path& file) {
    return compile_module({.is_limited = true}, task, file, Purpose::grade,
                          file.parent_path() / "task.so");
}

bool has_nvcc() {
    const char* chosen = std::getenv("CUDACXX");
    static const bool is_there =
        has_program(chosen != nullptr && *chosen != '\0' ? chosen : "nvcc");
    return is_there;
}

void* load_entry_point(const fs::path& module, const std::string& function) {
    void* library = dlopen(module.c_str(), RTLD_NOW | RTLD_LOCAL);
    const std::string name = "renderbook_" + function;
    void* symbol = library == nullptr ? nullptr : dlsym(library, name.c_str());
    if (symbol == nullptr) throw std::runtime_error(concat("cannot load a task: ", dlerror()));
    return reinterpret_cast<void* (*)()>(symbol)();
}

}  // namespace rb
