// A task file becomes a loadable module of its own, so that its mistakes cost that task only.
#pragma once

#include <string>
#include <vector>

#include "common/tasks/compiler.h"
#include "common/tasks/refusal.h"

namespace rb {

// Spans and arrays check their indices, so what is left to crash on is a pointer.
constexpr const char* likely_cause_of_crash =
    "Does host code follow a pointer to device memory, or does a kernel follow an invalid pointer?";

struct Module {
    fs::path file;
    Refusal refusal{};  // why there is no file
};

// The learner's files for a task. If there are none to compile, `refusal` says why.
struct Answer {
    TaskFiles files{};
    Refusal refusal{};
};

Answer read_answer(const fs::path& file, const fs::path& root, Author author);
Answer learners_answer(const Task& task);

// Why the compiler has refused these files, in a learner's terms.
Refusal refusal_by_compiler(const Task& task, const TaskFiles& files, const std::string& messages);

// Compiles the learner's files, with the user's own rights. Unchanged ones are compiled once.
Module build_module(const Task& task, const Recipe& recipe);

// The address of one of the task's functions. The module stays loaded.
void* load_entry_point(const fs::path& module, const std::string& function);

// The same, but null if the module has no such function.
void* find_entry_point(const fs::path& module, const std::string& function);

}  // namespace rb
