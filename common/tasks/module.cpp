#include "common/tasks/module.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include "common/system/errors.h"
#include "common/tasks/compile_errors.h"
#include "common/tasks/folders.h"
#include "common/tasks/module_cache.h"
#include "common/tasks/off_limits.h"

namespace rb {

Answer read_answer(const fs::path& file, const fs::path& root, Author author) {
    Answer answer;
    try {
        answer.files = read_task_files(file, root, author);
    } catch (const InputError& error) {
        std::string problem = error.what();
        if (author != Author::user) {
            problem = replaced(problem, shown(file.parent_path()) + '/', "");
        }
        return {.refusal = {"cannot be built", problem}};
    }
    for (const TaskFile& source : answer.files) {
        const std::string why = forbidden_include(source.text());
        if (!why.empty()) answer.refusal = {not_own_work, why};
    }
    return answer;
}

Answer learners_answer(const Task& task) {
    const fs::path file = task.work_file();
    if (fs::exists(file)) return read_answer(file, task.work_root(), Author::user);
    return {.refusal = {"not started",
                        fmt::format("{} is missing. './renderbook start {}' writes the starters.",
                                    shown(file), task.lab)}};
}

Refusal refusal_by_compiler(const Task& task, const TaskFiles& files, const std::string& messages) {
    const std::string why = call_to_reference(messages);
    if (!why.empty()) return {not_own_work, why};
    return {not_compiled, first_error(task, files, messages)};
}

Module build_module(const Task& task, const Recipe& recipe) {
    const auto [files, refusal] = learners_answer(task);
    if (refusal) return {{}, refusal};
    const ModuleCache cache(
        modules_folder(),
        fmt::format("{}{}{}", static_cast<int>(recipe.device), recipe.purpose, recipe.has_details),
        task, files);
    if (cache.contents_of("so")) return {cache.path_of("so")};

    const Compiled compiled = compile(task, files, recipe);
    if (!compiled.succeeded) return {{}, refusal_by_compiler(task, files, compiled.messages)};
    cache.keep("so", compiled.product);
    return {cache.path_of("so")};
}

void* find_entry_point(const fs::path& module, const std::string& function) {
    void* library = dlopen(module.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) {
        throw std::runtime_error(fmt::format("cannot load a task: {}", dlerror()));
    }
    void* symbol = dlsym(library, ("renderbook_" + function).c_str());
    return symbol == nullptr ? nullptr : reinterpret_cast<void* (*)()>(symbol)();
}

void* load_entry_point(const fs::path& module, const std::string& function) {
    void* address = find_entry_point(module, function);
    if (address == nullptr) throw std::runtime_error("cannot load a task: it has no " + function);
    return address;
}

}  // namespace rb
