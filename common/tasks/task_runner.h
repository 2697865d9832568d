// Which version of each task runs: the learner's once the lab is started, else the solved one.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "common/tasks/module.h"

namespace rb {

class TaskRunner {
public:
    // Compiles the learner's files. One that fails is reported only if its task is called.
    // `skipped` are the numbers of the tasks for which the CPU reference runs instead.
    // A `challenge` runs from its own file, whichever version the other tasks are.
    // `has_details` is for a detailed scene.
    TaskRunner(const std::string& lab_folder, bool prefer_solved, const std::set<int>& skipped,
               const std::optional<Task>& challenge, bool has_details);

    // Runs this one task from a module that is compiled already, and the reference for all others.
    TaskRunner(const Task& task, const fs::path& module);

    // Such as "your tasks in work/09_volumes".
    const std::string& whose() const { return whose_; }

    // Compiles the files that have changed, and returns whether any has.
    bool reload();

    // Each takes the name of one of a task's functions.
    bool skips(const std::string& function) const { return skipped_.contains(function); }
    bool is_learners(const std::string& function) const { return task_of_.contains(function); }

    bool skips_any() const { return !skipped_.empty(); }

    // The solved function as compiled for a detailed scene, or null if the one in the executable serves.
    void* solved_with_details(const std::string& function) const;

    // Passes the address of the learner's function to `invoke`. Errors and crashes name the task.
    void call_learners(const std::string& name, const std::function<void(void*)>& invoke);

private:
    struct LearnersTask {
        Task task;
        Module module{};
        std::optional<std::string> version{};         // of the file that the module was made from
        std::map<std::string, void*> functions{};     // each loaded at its first call
        std::string label = shown(task.work_file());  // which a confined process cannot work out
    };

    void use_learners(const Task& task, const Module& module = {});

    std::string whose_ = "the solved tasks";
    std::map<int, LearnersTask> learners_;  // by number
    std::map<std::string, int> task_of_;    // each of their functions
    std::set<std::string> skipped_;
    bool has_details_ = false;
    fs::path details_module_;  // see cmake/labs.cmake
};

}  // namespace rb
